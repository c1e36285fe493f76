"""Negative numbers as SAP and banks write them, with the sign last: 1.40-."""

import re
from collections.abc import Sequence

from census.base.numerals import number_parts

_SIGN_LAST = re.compile(r"\s*([^-+]*[0-9])-\s*")
_GRADE_OR_RANGE = re.compile(r"[0-9] ?(?:\+|- ?[0-9])")
MOST_STRAYS = 0.1  # of a column's distinct cells: with more grades or ranges than this, its dashes are no signs


def minus_first(cell: str) -> str:
    """Move a number's sign to the front. A dash for no cents, as in 12.-, is no sign.

    >>> [minus_first(cell) for cell in ("1.40-", "$12-", "12.-", "A1-")]
    ['-1.40', '-$12', '12.-', 'A1-']
    """
    written = _SIGN_LAST.fullmatch(cell)
    return f"-{written[1]}" if written and number_parts(written[1]) else cell


def has_trailing_minus(cells: Sequence[str]) -> bool:
    """Is a dash after a number plainly its sign? 12- may be a code, so one must have a decimal or thousands mark.

    >>> has_trailing_minus(["7", "12-", "1.40-"]), has_trailing_minus(["7", "12-"])
    (True, False)
    """
    if "-\n" not in "\n".join([*cells, ""]).replace(" ", ""):
        return False
    return any(("." in cell or "," in cell) and minus_first(cell) != cell for cell in cells)


def with_minus_first(cells: Sequence[str]) -> Sequence[str]:
    """A training column with its signs in front, unless it holds grades or ranges.

    >>> with_minus_first(["12-", "1.40-"]), with_minus_first(["5.9+", "5.9-"]), with_minus_first(["0-2.5", "2.5-"])
    (['-12', '-1.40'], ['5.9+', '5.9-'], ['0-2.5', '2.5-'])
    """
    if not has_trailing_minus(cells) or sum(map(bool, map(_GRADE_OR_RANGE.search, cells))) > MOST_STRAYS * len(cells):
        return cells
    return list(map(minus_first, cells))


def signed_as_trained(cells: Sequence[str], trained_forms: Sequence[str]) -> Sequence[str]:
    """New cells for a column that is known to hold numbers, so a range among them is only a stray.

    >>> signed_as_trained(["30-60", "1.40-"], ["7.5"]), signed_as_trained(["12-"], ["7.5-"])
    (['30-60', '-1.40'], ['-12'])
    """
    return list(map(minus_first, cells)) if has_trailing_minus([*cells, *trained_forms]) else cells
