"""Numbers and dates as people type them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from census.base.words import INFINITE

LARGEST = INFINITE  # beyond this, a variance would overflow
EXACT_WHOLE = 2**53  # beyond this, a float skips whole numbers

MISSING_WORDS = {"", "?", "na", "n/a", "n.a.", "nan", "null", "none", "nil", "missing", "<na>", "#n/a", "\\n"}
MISSING_WORDS |= {"-", "--", "–", "—", "."}
# What a spreadsheet or pandas writes where it has no value. Unlike NA, none of these can be a real one.
_ERROR = re.compile(
    r"#(?:NULL|DIV/0|VALUE|REF|NUM|SPILL|CALC|ERROR|FIELD|WERT|BEZUG|ZAHL|VALEUR|NOMBRE|NUL|VALOR|VALORE|NÚM|WAARDE)!"
    r"|#¡[A-Z/0]+!|#¿?(?:NAME|NOM|NOME|NOMBRE|NAAM)\?|#N/[AD]|#NV|#{5,}|Err:5[0-9]{2}|<NA>"
)
_CURRENCY = r"(?:(?:[A-Z]{1,2})?[$€£¥₹₩₽₺₪₫฿]|USD|EUR|GBP|CHF)"
_PARTS = re.compile(
    rf"(?P<open>\()?(?P<sign>[-+])? ?(?:{_CURRENCY} ?)?(?P<inner>-)?"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,]|[ '’](?=[0-9]{3}))*+)(?P<power>[eE][-+]?[0-9]{1,3})?"
    rf" ?(?:%|{_CURRENCY}|(?<! )(?P<times>[kKM])|(?P<unit>[^0-9()+.,\s-][^0-9()]{{0,11}}))?(?(open)\))"
)
_DIGITS = {
    mark: re.compile(
        rf"(?:[0-9]*|[1-9][0-9]{{0,2}}(?:[{other} '’][0-9]{{3}})+|[1-9][0-9]?(?:{re.escape(other)}[0-9]{{2}})+"
        rf"{re.escape(other)}[0-9]{{3}})(?:{re.escape(mark)}[0-9]*)?"
    )
    for mark, other in (".,", ",.")
}
_PLAIN = re.compile(r"[-+0-9.eE \n]*")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_TIME = r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)? ?(?:[ap]m)? ?(?:z|[a-z]{2,3}t|utc)?(?:[-+][0-9:]{1,5})?"
_DATE = re.compile(
    r"(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    r"(?:[12][0-9]{3}([-/.])[01]?[0-9]\1[0-3]?[0-9]|[0-3]?[0-9]([-/.])[0-3]?[0-9]\2(?:[12][0-9])?[0-9]{2}"
    r"|(?:19|20)[0-9]{2}[-/][01][0-9]|[01]?[0-9]/(?:19|20)[0-9]{2}|[0-9]{4}年[0-9]{1,2}月[0-9]{1,2}日"
    rf"|(?:[0-3]?[0-9](?:st|nd|rd|th|\.)?[- ]?)?{_MONTH}[- ]?"
    r"(?:[0-3]?[0-9](?:st|nd|rd|th)?,? )?(?:[12][0-9])?[0-9]{2})"
    rf"(?:,?[ T]{_TIME})?|{_TIME}|[12][0-9]{{7}}T[0-9]{{6}}Z?"
    rf"|[0-3]?[0-9][- ]{_MONTH}|[a-z]{{3}} {_MONTH} +[0-3]?[0-9] {_TIME} ?[12][0-9]{{3}}"
)


def is_missing_number(cell: str) -> bool:
    return cell.strip().lower() in MISSING_WORDS or is_error(cell.strip())


def is_error(cell: str) -> bool:
    return _ERROR.fullmatch(cell) is not None


def is_date(cell: str) -> bool:
    return _DATE.fullmatch(cell.strip()) is not None


def _parts(cell: str) -> re.Match[str] | None:
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-")
    return _PARTS.fullmatch(cell.strip())


def looks_like_number(cell: str) -> bool:
    """With or without a unit."""
    parts = _parts(cell)
    return parts is not None and (parts["unit"] is None or " " in cell.strip()) and bool(_marks(parts["digits"]))


def _marks(digits: str) -> str:
    """The decimal marks under which these digits are a number."""
    return "".join(mark for mark, pattern in _DIGITS.items() if pattern.fullmatch(digits))


def parse_number(cell: str, decimal: str = ".", unit: str = "") -> float | None:
    """`decimal` only settles a number that could be read either way.

    >>> [parse_number(cell) for cell in ("$1,234.50", "1.234,5", "12 %", "(7)", "1,234", "ten")]
    [1234.5, 1234.5, 12.0, -7.0, 1234.0, None]
    """
    parts = _parts(cell)
    if parts is None or (parts["unit"] or unit).strip().casefold() != unit.casefold():
        return None
    marks = _marks(parts["digits"])
    if not marks:
        return None
    mark = decimal if decimal in marks else marks[0]
    digits = re.sub(rf"[^0-9{mark}]", "", parts["digits"]).replace(",", ".")
    value = float(digits + (parts["power"] or {"k": "e3", "K": "e3", "M": "e6"}.get(parts["times"], "")))
    negative = parts["open"] or parts["sign"] == "-" or parts["inner"]
    return None if value > LARGEST else -value if negative else value


def parse_numbers(cells: Sequence[str], decimal: str, unit: str) -> list[float | None]:
    """Like `parse_number` for each cell, and much faster for the plain ones."""
    if decimal == "." and _PLAIN.fullmatch("\n".join(cells)):
        try:
            values = list(map(float, cells))
            if max(map(abs, values), default=0) <= LARGEST:
                return list(values)
        except ValueError:
            pass
    if len(cells) > 64:  # a few odd cells should not slow down all the others
        middle = len(cells) // 2
        return parse_numbers(cells[:middle], decimal, unit) + parse_numbers(cells[middle:], decimal, unit)
    return [parse_number(cell, decimal, unit) for cell in cells]


def merged_wholes(wholes: Iterable[int]) -> tuple[int, int] | None:
    """Two that differ, and yet are one float.

    >>> merged_wholes([2**53 + 1, 7, 2**53]), merged_wholes([2**60, 2**61])
    ((9007199254740992, 9007199254740993), None)
    """
    long = sorted({whole for whole in wholes if EXACT_WHOLE <= abs(whole) <= LARGEST})
    return next((pair for pair in pairwise(long) if float(pair[0]) == float(pair[1])), None)


def style_of(cells: Sequence[str]) -> tuple[str, str]:
    """The decimal mark that a column's cells show ("" if none, "?" if it could be either), and their unit."""
    votes, units = Counter[str](), Counter[str]()
    for parts in filter(None, (_parts(cell.lstrip(" <>=≤≥")) for cell in cells[:: len(cells) // 200 + 1])):
        units[(parts["unit"] or "").strip()] += 1
        if "." in parts["digits"] or "," in parts["digits"]:
            votes[_marks(parts["digits"])] += 1
    mark = "," if votes[","] > votes["."] else "." if votes["."] else "?" if votes[".,"] else ""
    unit, cells_with = max(units.items(), key=lambda item: (item[1], not item[0]), default=("", 0))
    is_shared = cells_with > 2 and cells_with + units[""] >= 0.9 * units.total() and cells_with >= 0.7 * units.total()
    return mark, unit if is_shared else ""


def mixed_signs(cells: Sequence[str]) -> list[str]:
    """Examples of numbers that may not be on one scale: in two currencies, or as 50% and 0.5."""
    examples: dict[str, str] = {}
    for cell in cells[:: len(cells) // 200 + 1]:
        sign = re.search(r"[%$€£¥₹]|^\s*0?[.,][0-9]+\s*$", cell)
        if sign:
            examples.setdefault(sign[0] if len(sign[0]) == 1 else "fraction", cell.strip())
    if "%" not in examples:
        examples.pop("fraction", None)
    return list(examples.values()) if len(examples) > 1 else []
