"""Decide each column's kind, and whether it is fit to be a feature."""

import re
from collections.abc import Callable, Sequence

from census.codes import tally
from census.errors import CensusError
from census.progress import Job, Progress
from census.reading.cells import Cells, Numbers
from census.reading.grid import Grid, RawColumn
from census.reading.numbers import is_date, is_missing_number
from census.settings import Settings
from census.table import CATEGORY, NUMBER, Column, Field, Table, column_number, find_name, name_key
from census.words import quoted

CODE, DATE, TEXT = "code", "date", "text"
CHOOSABLE = (NUMBER, CATEGORY, CODE)
COUNTER = "a row counter"
MOST_CATEGORIES = 1000

_CODE_DIGITS = re.compile(r"(?m)^ *(?:0[0-9]+|[0-9]{16,}) *$")  # 007, or more digits than a float keeps
_ID_NAME = re.compile(r"(?:^|[\W_])(?i:id|uuid|key|index|idx|no|nr|number|row|rownames|serial|0)\W*$|[a-z]I[Dd]$|^#$")
_ID_PREFIX = re.compile(r"(?i)id[\W_]")
_DATE_NAME = re.compile(r"date|datum|fecha|dob$|born|joined|created|updated")
_CONTACT_NAME = re.compile(r"(?:zip|post|postal)code|zip$|(?:tele)?phone(?:number|no)?$")


def interpret(grid: Grid, settings: Settings) -> Job[Table]:
    chosen, cells, fields = chosen_kinds(grid, settings.kind), Cells(grid, settings.na, settings.decimal), []
    for at, raw in enumerate(grid.columns):
        yield Progress(f"Reading {grid.name}", at / len(grid.columns))
        fields.append(_field(cells, raw, chosen.get(at, ""), at))
    return Table(grid.name, fields, cells.notes, grid.target)


def chosen_kinds(grid: Grid, rules: Sequence[str]) -> dict[int, str]:
    names, chosen = [raw.name for raw in grid.columns], {}
    for rule in rules:
        name, _, kind = map(str.strip, rule.rpartition("="))
        if kind not in CHOOSABLE or not name:
            raise CensusError(f"A kind is written COLUMN=number, COLUMN=category or COLUMN=code, not {quoted(rule)}.")
        found = find_name(name, names, [raw.alias for raw in grid.columns])
        chosen[column_number(name, names) if found is None else found] = kind
    return chosen


def _field(cells: Cells, raw: RawColumn, chosen: str, position: int) -> Field:
    kind = chosen or raw.declared.replace("meta", "")
    numbers = None
    if kind == NUMBER or (not kind and _may_be_numbers(raw)):
        numbers = cells.numbers(raw)
    if numbers and (kind or _holds_numbers(cells, raw, numbers)):
        column = cells.number_column(raw, numbers)
        unfit = _always_unfit(column) or ("" if chosen else _unfit(raw, column, position))
        return Field(column, unfit, raw.alias, numbers.decimal, numbers.unit)
    if kind == DATE or (not kind and _mostly(is_date, raw)):
        return Field(cells.text_column(raw, DATE), "dates", raw.alias)
    column = cells.text_column(raw, CATEGORY, merge=kind != CODE and len(raw.cells) <= 5 * MOST_CATEGORIES)
    unfit = _always_unfit(column) or ("" if chosen else _unfit(raw, column, position))
    if not kind and _is_free_text(column):
        column = Column(column.name, TEXT, column.values, column.codes)
    return Field(column, unfit, raw.alias)


def _mostly(test: Callable[[str], object], raw: RawColumn, share: float = 0.7) -> bool:
    sample = [cell for cell in raw.cells[:: len(raw.cells) // 100 + 1] if not is_missing_number(cell)]
    return sum(map(bool, map(test, sample))) > share * len(sample)


def _may_be_numbers(raw: RawColumn) -> bool:
    """A quick look, which spares names and free text a full attempt."""
    return _mostly(re.compile(r"\W*(?:[A-Z]{1,3}\W+)?\d").match, raw, 0.3) and not _mostly(is_date, raw)


def _holds_numbers(cells: Cells, raw: RawColumn, numbers: Numbers) -> bool:
    """Are the words among the numbers slips, or is this a column of categories such as 0, 1, 2 and 3+?"""
    if _CODE_DIGITS.search("\n".join(raw.cells)):
        return False
    distinct = len(numbers.values) - numbers.values.count(None)
    if not numbers.strays or not distinct:
        return distinct > 0
    counts = tally(raw.codes, len(raw.cells))
    words = sum(counts[code] for code in numbers.strays)
    figures = sum(count for count, value in zip(counts, numbers.values) if value is not None)
    if figures <= words:
        return False
    is_top_category = (
        distinct < 10 and all(re.search("[0-9]", raw.cells[code]) for code in numbers.strays) and words > 2
    )
    if not is_top_category and (words <= max(2, figures / 20) or (distinct >= 10 and len(numbers.strays) <= 5)):
        return True
    if len(raw.cells) < len(raw.codes) / 2:
        cells.notes.append(
            f"{quoted(raw.name)} mixes numbers with words ({cells.grid.places(raw, numbers.strays)}), so it is read "
            "as categories. Change its kind to number to count the words as missing."
        )
    return False


def _always_unfit(column: Column) -> str:
    if not column.values:
        return "empty"
    return "the same in every row" if len(column.values) == 1 and not column.missing else ""


def _unfit(raw: RawColumn, column: Column, position: int) -> str:
    """Why a model should not learn from this column unless the user says so."""
    distinct, known = len(column.values), len(column.codes) - column.missing
    is_whole = column.kind != NUMBER or all(value.is_integer() for value in column.values[:1000])
    if raw.declared == "meta":
        return "marked in the file as not a feature"
    if "fnlwgt" in (raw.alias, name_key(raw.name)):
        return "a survey weight, not a trait of the person"
    if column.kind == NUMBER and _DATE_NAME.search(name_key(raw.name)) and _are_day_numbers(column):
        return "dates, written as numbers"
    if is_whole and _CONTACT_NAME.match(name_key(raw.name)) and distinct > 20:
        return "a postal code or phone number"
    if is_whole and distinct > 2 and (_ID_NAME.search(raw.name) or _ID_PREFIX.match(raw.name)):
        says_id = re.search(r"(?i:(?:^|[\W_])id(?:[\W_]|$))|[a-z]I[Dd]$", raw.name)
        if distinct > 0.9 * known or (says_id and distinct > (10 if column.kind == NUMBER else max(10, known / 10))):
            return "an id"
    if column.kind == NUMBER:
        return _counter(raw, column, position) if is_whole else ""
    if _is_free_text(column) and raw.declared != CATEGORY:
        return "names, ids or free text: few values repeat" if distinct > known / 2 else "over 1,000 different values"
    return ""


def _are_day_numbers(column: Column) -> bool:
    """As a spreadsheet counts days, or like 20240131."""
    return any(low < column.values[0] and column.values[-1] < high for low, high in ((1e4, 6e4), (19e6, 21e6)))


def _counter(raw: RawColumn, column: Column, position: int) -> str:
    distinct, known = len(column.values), len(column.codes) - column.missing
    is_unnamed_first = position == 0 and not raw.heading.strip()
    fill = distinct / (column.values[-1] - column.values[0] + 1)  # 1 if no whole number is skipped
    if distinct == known:
        rises = list(column.codes[:1000]) == sorted(column.codes[:1000])
        if (fill > 0.9 and known >= 30) or (fill == 1 and rises and position == 0 and known >= 8):
            return COUNTER
        if is_unnamed_first and rises and known >= (4 if fill == 1 else 30):
            return COUNTER
    return "an id" if is_unnamed_first and known >= 30 and distinct > 0.9 * known and column.values[0] >= 10_000 else ""


def _is_free_text(column: Column) -> bool:
    distinct, known = len(column.values), len(column.codes) - column.missing
    if distinct == known and (known >= 8 or (known >= 4 and name_key(column.name).endswith("name"))):
        return True
    return distinct > MOST_CATEGORIES or distinct > max(20, known / 2)
