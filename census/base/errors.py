"""The one exception that users are meant to see."""

from collections.abc import Mapping


class CensusError(ValueError):
    """A problem with the user's input. The message names the cause and says what to do."""

    def __init__(self, message: str, fixes: Mapping[str, Mapping[str, str]] | None = None) -> None:
        super().__init__(message)
        self.fixes = fixes or {}  # each way out, in words, with the settings that take it
