"""Decide each column's kind, and whether it is fit to be a feature."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from census.base.errors import CensusError
from census.base.limits import MAX_CLASSES
from census.base.progress import Job, Progress
from census.base.words import listing, quoted
from census.reading.formats import bare_na
from census.reading.formats.orange import IGNORED
from census.reading.grid import Grid, RawColumn
from census.reading.options import Reading
from census.reading.values import dates, durations
from census.reading.values.cells import Cells, Numbers
from census.reading.values.free_text import holds_prose
from census.reading.values.numbers import is_date, is_limit, is_missing_number
from census.reading.values.spelling import clean
from census.reading.values.unfit_columns import MOST_CATEGORIES, is_free_text, unfit, uninformative
from census.reading.values.written_forms import with_spellings
from census.table import CATEGORY, DATE, NUMBER, TEXT, Column, Field, Table
from census.table.codes import tally
from census.table.date_parts import PARTS_OF_A_DATE, DatePart
from census.table.names import find_columns

CODE = "code"
CHOOSABLE = (NUMBER, CATEGORY, CODE, DATE, TEXT)
DATE_ORDERS = {"date-dmy": dates.DAY_FIRST, "date-mdy": dates.MONTH_FIRST}  # for dates that do not show theirs

_ZERO_PADDED = re.compile(r"(?m)\n *0[0-9]+ *$")
_FAULT_CODE = re.compile(r"Err:[0-9]+")
_SECTION = re.compile(r"[0-9]+[.,][1-9][0-9]*")
_TOO_MANY_DIGITS = re.compile(r"(?m)\n *[0-9]{16,} *$")  # more than a float keeps


def interpret(grid: Grid, settings: Reading) -> Job[Table]:
    chosen, cells, fields = chosen_kinds(grid, settings.kind), Cells(grid, settings.na, settings.decimal), []
    for position, raw in enumerate(grid.columns):
        yield Progress(f"Reading {grid.name}", position / len(grid.columns))
        raw = replace(raw, cells=list(raw.cells))  # unpacked once, for the many looks at it
        kind, earlier = chosen.get(position, ""), len(cells.notes)
        is_dated = kind == DATE or kind in DATE_ORDERS
        field = _date_field(cells, raw, kind, settings.kind) if is_dated else _field(cells, raw, kind, position)
        fields.append(with_spellings(replace(field, notes=tuple(cells.notes[earlier:])), raw, settings.na))
    fields += _date_parts(fields)
    return Table(
        grid.name, fields, grid.notes, grid.target, grid.header_line, grid.encoding, grid.sheet, grid.quotes_all_text
    )


def _date_parts(fields: Sequence[Field]) -> list[Field]:
    """The weekday, month and hour of each column that is used as dates, where they vary."""
    parts, taken = [], {field.column.name for field in fields}
    for field in (field for field in fields if field.notation in dates.NOTATIONS):
        days = field.column.values
        for part, (_, cycle) in PARTS_OF_A_DATE.items():
            source = DatePart(part, field.column.name, field.notation, field.heading, list(field.spellings))
            column = source.of_column(field.column)
            if len(column.values) > 1 and column.name not in taken:
                parts.append(Field(column, "" if days[-1] - days[0] >= cycle else "does not recur", date_part=source))
    return parts


def chosen_kinds(grid: Grid, rules: Sequence[str]) -> dict[int, str]:
    names, chosen = [raw.name for raw in grid.columns], dict[int, str]()
    for rule in rules:
        name, _, kind = map(str.strip, rule.rpartition("="))
        if kind not in (*CHOOSABLE, *DATE_ORDERS) or not name:
            raise CensusError(
                f"A kind is written COLUMN=KIND, where KIND is {listing(CHOOSABLE, 'or')}, not {quoted(rule)}."
            )
        chosen |= dict.fromkeys(find_columns(name, names, [raw.alias for raw in grid.columns]), kind)
    return chosen


def kind_rules(names: Sequence[str], chosen: Mapping[int, str]) -> list[str]:
    """The rules that `chosen_kinds` reads back, with a long run of one kind as a range of positions."""
    rules = []
    for kind, neighbours in groupby(range(len(names)), chosen.get):
        run = list(neighbours)
        span = f"{run[0] + 1}-{run[-1] + 1}"
        columns = [span] if len(run) > 3 and span not in names else [names[position] for position in run]
        rules += [f"{column}={kind}" for column in columns if kind]
    return rules


def _date_field(cells: Cells, raw: RawColumn, kind: str, rules: Sequence[str]) -> Field:
    if _mostly(durations.is_duration, raw):  # times of day
        return _timed_field(cells, raw, durations.notation_of(raw.cells))
    order, in_doubt = dates.order_of(raw.cells, DATE_ORDERS.get(kind, ""))
    if in_doubt:
        own = f"{raw.name}={DATE}"
        others = [rule for rule in rules if chosen_kinds(cells.grid, [rule]) != chosen_kinds(cells.grid, [own])]
        raise CensusError(
            f"In {quoted(raw.name)}, {quoted(in_doubt)} could have its day or its month first, and no other date "
            "settles it. Say which.",
            {
                words: {"kind": "\n".join([*others, f"{raw.name}={choice}"])}
                for words, choice in zip(("Day first", "Month first"), DATE_ORDERS)
            },
        )
    field = _timed_field(cells, raw, order + dates.WITH_TIME * dates.has_times(raw.cells))
    if not field.column.values:
        raise CensusError(f"{quoted(raw.name)} holds no dates. Write them like 2024-03-31, or choose another kind.")
    return field


def _timed_field(cells: Cells, raw: RawColumn, notation: str) -> Field:
    column = cells.time_column(raw, notation)
    return Field(column, uninformative(column), raw.alias, notation=notation)


def _field(cells: Cells, raw: RawColumn, chosen: str, position: int) -> Field:
    kind = chosen or ("" if raw.declared == IGNORED else raw.declared)

    def reason(column: Column) -> str:
        return uninformative(column) or ("" if chosen else unfit(raw, column, position))

    may_be_prose = kind in ("", TEXT) and raw.declared != IGNORED
    if chosen == TEXT or (may_be_prose and holds_prose(raw.name, raw.cells, len(raw.codes), _empty_rows(raw))):
        column = cells.text_column(raw, TEXT, merge=False)
        return Field(column, uninformative(column), raw.alias)
    may_be_timed = raw.declared != IGNORED and kind in ("", NUMBER)
    if may_be_timed and (_mostly(durations.is_duration, raw) or durations.are_in_words(raw.cells)):
        return _timed_field(cells, raw, durations.notation_of(raw.cells))
    numbers = cells.numbers(cells.signed(raw)) if kind == NUMBER or (not kind and _may_be_numbers(raw)) else None
    if numbers and (kind or _holds_numbers(cells, raw, numbers)):
        column = cells.number_column(raw, numbers)
        unread = [cell for cell, value in zip(raw.cells, numbers.values) if value is None]
        words = [cell.strip() for cell in unread if is_missing_number(cell)]
        as_classes = None if kind else _numbered_classes(raw, numbers)
        if as_classes and len(column.values) == 1:
            return Field(as_classes, alias=raw.alias)
        return Field(
            column,
            reason(column),
            raw.alias,
            numbers.decimal,
            numbers.unit,
            tuple(filter(str.isalpha, words)),
            percent=_mostly(re.compile("%").search, raw, 0.5),
            open_ended=numbers.open_ended,
            extremes=numbers.extremes,
            as_classes=as_classes,
        )
    if kind == DATE or (not kind and _mostly(is_date, raw)):
        return Field(cells.text_column(raw, DATE), "dates", raw.alias)
    is_exact = kind == CODE or (raw.declared == CATEGORY and not chosen) or len(raw.cells) > 5 * MOST_CATEGORIES
    column = cells.text_column(raw, CATEGORY, merge=not is_exact, known=_fault_codes(raw))
    if raw.declared_values:
        column = replace(column, declared=_declared(cells, raw, column))
    if not kind and is_free_text(column):
        return Field(replace(column, kind=TEXT), reason(column), raw.alias)
    has_bare_na = not kind and not cells.grid.quotes_all_text and bare_na.is_no_label(column)
    return Field(column, reason(column), raw.alias, as_classes=bare_na.without_na(column) if has_bare_na else None)


def _fault_codes(raw: RawColumn) -> set[str]:
    """LibreOffice writes Err:502 for a failed formula. Several such codes, or one in most rows, are a device's own."""
    if "Err:" not in "".join(raw.cells):
        return set()
    counts = zip(map(clean, raw.cells), tally(raw.codes, len(raw.cells)))
    found = [(cell, rows) for cell, rows in counts if _FAULT_CODE.fullmatch(cell)]
    codes, rows = {cell for cell, _ in found}, sum(rows for _, rows in found)
    are_values = (len(codes) > 1 and rows > len(raw.codes) / 20) or rows > len(raw.codes) / 2
    return codes if are_values else set()


def _declared(cells: Cells, raw: RawColumn, column: Column) -> tuple[str, ...]:
    """List the categories that the file declares, without those that mean missing or that were merged."""
    listed = cells.text_column(RawColumn(raw.name, list(raw.declared_values), b""), CATEGORY, known=column.values)
    merged = set(map(clean, raw.cells)).difference(column.values)
    return tuple(value for value in listed.values if value not in merged)


def _empty_rows(raw: RawColumn) -> int:
    return raw.codes.count(raw.cells.index("")) if "" in raw.cells else 0


def _numbered_classes(raw: RawColumn, numbers: Numbers) -> Column | None:
    """The cells as typed, if they are numbered like sections and two of them, such as 1.1 and 1.10, are one number."""
    if len(raw.cells) > min(MAX_CLASSES, len(raw.codes) / 2):
        return None
    typed = [None if value is None else cell.strip() for cell, value in zip(raw.cells, numbers.values)]
    sections = {cell for cell in typed if cell and _SECTION.fullmatch(cell)}
    do_collide = any(f"{cell}0" in sections for cell in sections)
    return Column.coded(raw.name, CATEGORY, typed, raw.codes) if do_collide else None


def _are_codes(cells: Sequence[str]) -> bool:
    """Leading zeros make codes if they are common, or fill a fixed width as in postal codes. One 05 does not."""
    text = "\n" + "\n".join(cells)  # a pattern that starts with a newline is much faster than one with ^
    if not (padded := len(_ZERO_PADDED.findall(text))):
        return bool(_TOO_MANY_DIGITS.search(text))
    widths = {len(cell) for cell in map(str.strip, cells) if cell.isdecimal()}
    return padded >= 0.2 * len(cells) or (len(widths) == 1 and min(widths) >= 3)


def _mostly(test: Callable[[str], object], raw: RawColumn, share: float = 0.7) -> bool:
    sample = [cell for cell in raw.cells[:: len(raw.cells) // 100 + 1] if not is_missing_number(cell)]
    return sum(map(bool, map(test, sample))) > share * len(sample)


def _may_be_numbers(raw: RawColumn) -> bool:
    """Check a sample of the cells, so that names and free text are not all parsed as numbers."""
    return _mostly(re.compile(r"\W*(?:(?:[A-Z]{1,3}\W+)?\d|[Ii]nf)").match, raw, 0.3) and not _mostly(is_date, raw)


def _are_ranges(raw: RawColumn, numbers: Numbers) -> bool:
    """Tell whether limits such as <=50K and >50K are categories, as they are with few plain numbers beside."""
    read = [cell for cell, value in zip(raw.cells, numbers.values) if value is not None]
    measured = [cell for cell in read if not is_limit(cell)]
    return len(measured) < min(5, len(read)) and all(cell.strip().isdecimal() for cell in measured)


def _holds_numbers(cells: Cells, raw: RawColumn, numbers: Numbers) -> bool:
    """Are the words among the numbers typos, or is this a column of categories such as 0, 1, 2 and 3+?"""
    if _are_codes(raw.cells):
        return False
    distinct = len(numbers.values) - numbers.values.count(None)
    if (distinct < 8 and _are_ranges(raw, numbers)) or (distinct == 1 and _fault_codes(raw)):  # 0 is no fault
        return False
    if not numbers.non_numbers or not distinct:
        return distinct > 0
    counts = tally(raw.codes, len(raw.cells))
    words = sum(counts[code] for code in numbers.non_numbers)
    figures = sum(count for count, value in zip(counts, numbers.values) if value is not None)
    if figures <= words:
        return distinct >= 10 and len(numbers.non_numbers) <= 2  # such as "unknown"
    have_digits = all(re.search("[0-9]", raw.cells[code]) for code in numbers.non_numbers)
    is_top_category = distinct < 10 and have_digits and words > 2
    if not is_top_category and (words <= max(2, figures / 20) or (distinct >= 10 and len(numbers.non_numbers) <= 5)):
        return True
    if len(raw.cells) < len(raw.codes) / 2:
        where = cells.grid.places(raw, numbers.non_numbers)
        cells.notes.append(
            f"{quoted(raw.name)} mixes numbers with words ({where}), so it is read as categories. "
            "Change its kind to number to count the words as missing."
        )
    return False
