"""What can go wrong with what a user gives us."""

from collections.abc import Mapping


class CensusError(ValueError):
    """A problem with the user's input. The message names the cause and says what to do."""

    def __init__(self, message: str, fixes: Mapping[str, Mapping[str, str]] | None = None) -> None:
        super().__init__(message)
        self.fixes = fixes or {}  # each way out, in words, with the settings that take it


class Damaged(Exception):
    """A saved model that cannot be relied on. Whoever opened the file turns this into a CensusError."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Damaged(otherwise)
