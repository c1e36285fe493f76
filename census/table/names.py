"""Find a column by a name that may be spelled another way."""

import re
from collections.abc import Sequence
from functools import lru_cache

from census.base.errors import CensusError
from census.base.spec import split_list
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


def find_columns(wanted: str, names: Sequence[str], aliases: Sequence[str]) -> list[int]:
    """One column; or * for all; or a list of columns and of ranges of positions.

    >>> find_columns("1-2, d", ["a", "b", "c", "d"], [])
    [0, 1, 3]
    """
    if wanted in names:
        return [names.index(wanted)]
    if wanted == "*":
        return list(range(len(names)))
    if ends := re.fullmatch(r"([0-9]{1,8}) *[-–] *([0-9]{1,8})", wanted):
        first, last = sorted(map(int, ends.groups()))
        if first < 1 or last > len(names):
            raise CensusError(f"There are no columns {wanted}. Their positions run from 1 to {len(names)}.")
        return list(range(first - 1, last))
    items = split_list(wanted)
    is_one_name = not re.fullmatch(r"[0-9, –-]*", wanted) and find_name(wanted, names, aliases) is not None
    if is_one_name or len(items) < 2:
        return [find_column(wanted, names, aliases)]
    return [position for item in items for position in find_columns(item, names, aliases)]
