"""One number as people write it, in a cell or in a setting."""

import re
import unicodedata

from census.base.words import INFINITE

LARGEST = INFINITE  # beyond this, a variance would overflow

CURRENCY = r"(?:(?:[A-Z]{1,2})?[$€£¥₹₩₽₺₪₫฿]|USD|EUR|GBP|CHF)"
_PARTS = re.compile(
    rf"(?P<open>\()?(?P<sign>[-+])? ?(?:{CURRENCY} ?)?(?P<inner>-)?"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,]|[ '’](?=[0-9]{3}))*+)(?P<power>[eE][-+]?[0-9]{1,3})?"
    rf" ?(?:%|{CURRENCY}|(?<! )(?P<times>[kKM])|(?P<unit>[^0-9()+.,\s-][^0-9()]{{0,11}}))?(?(open)\))"
)
_DIGITS = {
    mark: re.compile(
        rf"(?:[0-9]*|[1-9][0-9]{{0,2}}(?:[{other} '’][0-9]{{3}})+|[1-9][0-9]?(?:{re.escape(other)}[0-9]{{2}})+"
        rf"{re.escape(other)}[0-9]{{3}})(?:{re.escape(mark)}[0-9]*)?"
    )
    for mark, other in (".,", ",.")
}


def number_parts(cell: str) -> re.Match[str] | None:
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-")
    return _PARTS.fullmatch(cell.strip())


def decimal_marks(digits: str) -> str:
    """The decimal marks under which these digits are a number."""
    return "".join(mark for mark, pattern in _DIGITS.items() if pattern.fullmatch(digits))


def parse_number(cell: str, decimal: str = ".", unit: str = "", largest: float = LARGEST) -> float | None:
    """`decimal` only settles a number that could be read either way.

    >>> [parse_number(cell) for cell in ("$1,234.50", "1.234,5", "12 %", "(7)", "1,234", "ten")]
    [1234.5, 1234.5, 12.0, -7.0, 1234.0, None]
    """
    parts = number_parts(cell)
    if parts is None or (parts["unit"] or unit).strip().casefold() != unit.casefold():
        return None
    marks = decimal_marks(parts["digits"])
    if not marks:
        return None
    mark = decimal if decimal in marks else marks[0]
    digits = re.sub(rf"[^0-9{mark}]", "", parts["digits"]).replace(",", ".")
    value = float(digits + (parts["power"] or {"k": "e3", "K": "e3", "M": "e6"}.get(parts["times"], "")))
    negative = parts["open"] or parts["sign"] == "-" or parts["inner"]
    return None if value > largest else -value if negative else value
