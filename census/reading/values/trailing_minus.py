"""Negative numbers as SAP and banks write them, with the sign last: 1.40-."""

import re
from collections.abc import Sequence

from census.base.numerals import number_parts

_SIGN_LAST = re.compile(r"\s*([^-+]*[0-9])-\s*")
_GRADE_OR_RANGE = re.compile(r"[0-9] ?(?:\+|- ?[0-9])")


def minus_first(cell: str) -> str:
    """Move a number's sign to the front. A dash for no cents, as in 12.-, is no sign.

    >>> [minus_first(cell) for cell in ("1.40-", "$12-", "12.-", "A1-")]
    ['-1.40', '-$12', '12.-', 'A1-']
    """
    written = _SIGN_LAST.fullmatch(cell)
    return f"-{written[1]}" if written and number_parts(written[1]) else cell


def has_trailing_minus(cells: Sequence[str]) -> bool:
    """Is a dash after a number its sign? 12- may be a code, so one of them must have a decimal or thousands mark.

    >>> has_trailing_minus(["7", "12-", "1.40-"]), has_trailing_minus(["7", "12-"])
    (True, False)
    >>> has_trailing_minus(["5.9+", "5.9-"]), has_trailing_minus(["0-2.5", "2.5-"])
    (False, False)
    """
    text = "\n".join([*cells, ""])
    if "-\n" not in text.replace(" ", "") or _GRADE_OR_RANGE.search(text):
        return False
    return any(("." in cell or "," in cell) and minus_first(cell) != cell for cell in cells)


def with_minus_first(cells: Sequence[str], trained_forms: Sequence[str] = ()) -> Sequence[str]:
    """A column with its signs in front. `trained_forms` are how a model's training file wrote that column."""
    are_signs = has_trailing_minus(trained_forms) or has_trailing_minus([*cells, *trained_forms])
    return list(map(minus_first, cells)) if are_signs else cells
