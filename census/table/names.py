"""Find a column by a name that may be spelled another way."""

from collections.abc import Sequence
from functools import lru_cache

from census.base.errors import CensusError
from census.base.words import listing, quoted, shorten


@lru_cache(maxsize=10_000)
def name_key(name: str) -> str:
    """What two spellings of a column's name have in common.

    >>> name_key("Marital Status") == name_key("marital.status")
    True
    """
    return "".join(filter(str.isalnum, name.casefold())) or name


def find_name(wanted: str, names: Sequence[str], aliases: Sequence[str] = ()) -> int | None:
    """The position of a name: as spelled, else the only one spelled much like it, else by alias."""
    if wanted in names:
        return names.index(wanted)
    for spelling, candidates in ((str.casefold, names), (name_key, names), (name_key, aliases)):
        key = spelling(wanted)
        matches = [position for position, name in enumerate(candidates) if name and spelling(name) == key]
        if len(matches) == 1:
            return matches[0]
    return None


def find_column(wanted: str, names: Sequence[str], aliases: Sequence[str]) -> int:
    """A column's position, from its name or its 1-based number."""
    if (found := find_name(wanted, names, aliases)) is not None:
        return found
    if wanted.isdecimal() and len(wanted) < 9 and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    choices = listing(list(map(shorten, names)), "or", most=20)
    raise CensusError(f"There is no column {quoted(wanted)}. Choose {choices}, or a position from 1 to {len(names)}.")
