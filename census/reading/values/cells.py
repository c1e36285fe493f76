"""Turn one column's cells into numbers or categories. Each distinct cell is converted once."""

import re
from array import array
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import repeat

from census.base.numerals import parse_number
from census.base.words import listing, plural, quoted
from census.reading.grid import Grid, RawColumn
from census.reading.values.notation import parse_in
from census.reading.values.numbers import (
    EXACT_WHOLE,
    is_error,
    is_missing_number,
    merged_wholes,
    mixed_signs,
    parse_extreme,
    parse_numbers,
    style_of,
)
from census.reading.values.spelling import clean, merge_spellings, spelling_key
from census.reading.values.trailing_minus import signed_as_trained, with_minus_first
from census.reading.versions import TODAY, ReadingRules
from census.table import NUMBER, Column
from census.table.codes import BYTE_CODES, tally

MARKS = {"point": ".", "comma": ","}
_LONG_WHOLE = re.compile(r" *[-+]?[0-9]{16,100} *")


@dataclass(frozen=True)
class Numbers:
    values: list[float | None]  # by raw code
    non_numbers: list[int]  # the raw codes that are neither numbers nor missing
    decimal: str
    unit: str
    doubt: str  # a note, if the decimal mark was a guess
    open_ended: bool = False
    extremes: tuple[float, ...] = ()  # the values that only cells such as <0.5 have


class Cells:
    """Reads the columns of one grid, and collects what the user should be told."""

    def __init__(
        self, grid: Grid, also_missing: tuple[str, ...], decimal: str = "auto", rules: ReadingRules = TODAY
    ) -> None:
        self.grid, self.notes = grid, list(grid.notes)
        self._rules = rules
        self._also_missing = {spelling_key(value, rules) for value in also_missing}
        self._chosen_mark = MARKS.get(decimal)

    @cached_property
    def file_mark(self) -> str:
        """The decimal mark of the columns that leave no doubt."""
        marks = {style_of(self.signed(raw).cells, self._rules)[0] for raw in self.grid.columns} & {".", ","}
        return marks.pop() if len(marks) == 1 else ""

    def _is_also_missing(self, cell: str) -> bool:
        return bool(self._also_missing) and spelling_key(cell, self._rules) in self._also_missing

    def signed(self, raw: RawColumn, trained_forms: Sequence[str] | None = None) -> RawColumn:
        """With 1.40- as -1.40, ready for `numbers`. A cell that was named as missing keeps its spelling."""
        if not self._rules.trailing_minus:
            return raw
        moved = with_minus_first(raw.cells) if trained_forms is None else signed_as_trained(raw.cells, trained_forms)
        if moved is raw.cells:
            return raw
        return replace(raw, cells=[old if self._is_also_missing(old) else new for old, new in zip(raw.cells, moved)])

    def numbers(self, raw: RawColumn, trained_mark: str = "", trained_unit: str | None = None) -> Numbers:
        mark, unit = style_of(raw.cells, self._rules)
        unit, doubt = unit if trained_unit is None else trained_unit, ""
        if self._chosen_mark:
            mark = self._chosen_mark
        elif mark == "?":
            mark = self.file_mark or trained_mark or ("." if self.grid.separator in (",", "") else "")
            if not mark:
                mark, doubt = self._guess_mark(raw)
        values = ordinary = parse_numbers(raw.cells, mark or ".", unit)
        if (unread := values.count(None)) and self._rules.extremes:
            values = [
                parse_extreme(cell, mark or ".", unit) if value is None else value
                for cell, value in zip(raw.cells, values)
            ]
        numbers = self._with_non_numbers(raw, values, mark, unit, doubt)
        if values.count(None) == unread:
            return numbers
        extremes = sorted(value for value in set(values).difference(ordinary) if value is not None)
        return replace(numbers, open_ended=True, extremes=tuple(extremes))

    def time_column(self, raw: RawColumn, notation: str) -> Column:
        """Dates or durations, as numbers."""
        numbers = self._with_non_numbers(raw, parse_in(notation, raw.cells, raw.name))
        return self.number_column(raw, numbers, "dates or times")

    def _with_non_numbers(
        self, raw: RawColumn, values: list[float | None], mark: str = "", unit: str = "", doubt: str = ""
    ) -> Numbers:
        if self._also_missing:
            values = [None if self._is_also_missing(cell) else value for cell, value in zip(raw.cells, values)]
        unread = [code for code, value in enumerate(values) if value is None]
        non_numbers = [
            code
            for code in unread
            if not (is_missing_number(raw.cells[code]) or self._is_also_missing(raw.cells[code]))
        ]
        return Numbers(values, non_numbers, mark, unit, doubt)

    def _guess_mark(self, raw: RawColumn) -> tuple[str, str]:
        """Guess the decimal mark of numbers like 1,234. If others are like 567, the mark separates thousands."""
        example = next(cell.strip() for cell in raw.cells if "," in cell or "." in cell)
        shown, other = (",", ".") if "," in example else (".", ",")
        has_hundreds = any(len(cell) == 3 and cell.isdecimal() for cell in map(str.strip, raw.cells))
        mark = other if has_hundreds or (shown == "," and self.grid.separator != ";") else shown
        if mark == shown == "." and self.grid.separator != ";":
            return mark, ""
        return mark, (
            f"In {quoted(raw.name)}, {quoted(example)} could be read two ways and was read as "
            f"{parse_number(example, mark) or 0:g}. Set the decimal mark if that is wrong."
        )

    def number_column(self, raw: RawColumn, numbers: Numbers, holds: str = "numbers", rescaled: bool = False) -> Column:
        if numbers.doubt:
            self.notes.append(numbers.doubt)
        if not rescaled and (examples := mixed_signs(raw.cells)):
            self.notes.append(
                f"{quoted(raw.name)} mixes {listing(list(map(quoted, examples)))}. "
                "The signs are ignored, so put its numbers on one scale."
            )
        if numbers.non_numbers:
            where = self.grid.places(raw, numbers.non_numbers)
            self.notes.append(f"{quoted(raw.name)} holds {holds}, so these count as missing: {where}.")
        column = Column.coded(raw.name, NUMBER, numbers.values, raw.codes)
        if column.values and max(-column.values[0], column.values[-1]) >= EXACT_WHOLE:
            wholes = (int(cell) for cell in raw.cells if _LONG_WHOLE.fullmatch(cell))
            if pair := merged_wholes(wholes):
                self.notes.append(
                    f"{quoted(raw.name)} has more digits than a number keeps, so {pair[0]} and {pair[1]} count as "
                    "the same. If they are labels, change its kind to code."
                )
        # An array holds a number in 8 bytes, and a list in 32.
        return replace(column, values=array("d", column.values)) if column.size > BYTE_CODES else column

    def text_column(self, raw: RawColumn, kind: str, merge: bool = False, known: Collection[str] = ()) -> Column:
        """A `known` value was a category in training, so it stays one."""
        cleaned, errors = map(clean, raw.cells, repeat(self._rules)), self._rules.errors
        values = [
            None
            if value in ("", "?") or (errors and is_error(value) and value not in known) or self._is_also_missing(value)
            else value
            for value in cleaned
        ]
        if errors and raw.bare_na is not None:
            values[raw.bare_na] = None
        if merge:
            rows_with = Counter[str]()
            for value, rows in zip(values, tally(raw.codes, len(values))):
                if value is not None:
                    rows_with[value] += rows
            if merged := merge_spellings(rows_with):
                values = [value and merged.get(value, value) for value in values]
                pairs = listing([f"{quoted(variant)} as {quoted(usual)}" for variant, usual in merged.items()], most=3)
                self.notes.append(f"In {quoted(raw.name)}, {plural(len(merged), 'spelling')} merged: {pairs}.")
        return Column.coded(raw.name, kind, values, raw.codes)
