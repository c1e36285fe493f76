"""A column as a model sees it: how to read it from new data, and what was typical in training."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, compress
from math import dist, fsum, hypot, sqrt
from operator import ge, gt, mul, sub

from census.base.csv_text import csv_cell
from census.base.errors import CensusError
from census.base.numerals import parse_number
from census.base.words import INFINITE, Caution, in_style, number, quoted, rounded
from census.predicting.migrations import VERSION
from census.predicting.preparation import AS_IT_IS, Preparation
from census.predicting.rescaling import TrainingRange, shifted, truth_as_trained
from census.reading.grid import RawColumn
from census.reading.values import dates, durations
from census.reading.values.amounts import currency_in, decimal_places, in_digits
from census.reading.values.cells import Cells
from census.reading.values.notation import parse_in, show_in
from census.reading.values.numbers import is_error, is_missing_number, parse_extreme
from census.reading.values.spelling import clean, matcher, spelling_key
from census.reading.values.trailing_minus import signed_as_trained
from census.reading.versions import ReadingRules, rules_of
from census.table import CATEGORY, NUMBER, TEXT, Column, Value
from census.table.date_parts import DatePart
from census.table.rare_values import rounded_range, rounded_within

SHOWN_DIGITS, WRITTEN_DIGITS = 4, 8  # significant ones


@dataclass(frozen=True)
class Feature:
    name: str
    kind: str
    holds_numbers: bool  # in the file, even if they are used as categories
    alias: str = ""
    decimal: str = ""
    unit: str = ""
    percent: bool | None = False  # whether its numbers had a % sign; None if that is not known
    groups: dict[str, str] = field(default_factory=dict)  # each grouped value's group
    above: float | None = None  # a target's cut-off
    values: list[str] = field(default_factory=list)  # the categories in the training rows
    typical: float | str | None = None  # the median, or the commonest category
    low: float = 0
    high: float = 0
    step: float = 0  # the smallest gap between two values
    spread: float = 0  # the standard deviation
    notation: str = ""  # where its numbers are dates or durations
    open_ended: bool = False  # whether its file had cells such as <0.5 or inf
    preparation: Preparation = AS_IT_IS
    at_least: bool = False  # whether the cut-off itself is in the high class
    # The format version whose rules read its training column. A rule that came later must not change its answers.
    reading_version: int = VERSION
    heading: str = ""  # as typed in its file, where that differs from its name
    # How its file wrote the cells (see reading/values/written_forms.py), or None if that is not known.
    spellings: list[str] | None = None
    date_part: DatePart | None = None

    @cached_property
    def source(self) -> "Feature":
        """The column of a file that it is read from: itself, or the dates that it is a part of."""
        if not (of := self.date_part):
            return self
        return Feature(of.column, NUMBER, True, notation=of.notation, heading=of.heading, spellings=of.spellings)

    @property
    def rules(self) -> ReadingRules:
        return rules_of(self.reading_version)

    @cached_property
    def unprepared(self) -> "Feature":
        """The feature before imputation and binning, as a file or a person gives it."""
        if not self.preparation.ranges:
            return self if self.preparation == AS_IT_IS else replace(self, preparation=AS_IT_IS)
        typical = self._number_within(str(self.typical))
        return replace(self, kind=NUMBER, values=[], typical=typical, preparation=AS_IT_IS)

    def _number_within(self, name: str) -> float | None:
        """Pick a number to stand for a bin: its upper edge, or the training maximum if that is in the bin."""
        cuts, ranges = self.preparation.cuts, self.preparation.ranges
        numbers = [*cuts, cuts[-1] + max(self.step, 1) if cuts else self.high]
        numbers[bisect_left(cuts, self.high)] = self.high
        return dict(zip(ranges, numbers)).get(name)

    def show(self, value: Value) -> str:
        """A value as the user writes it, so that it can be typed back."""
        if value is None or isinstance(value, str):
            return "missing" if value is None else value
        return show_in(self.notation, value) if self.notation else self.styled(number(value))

    def styled(self, digits: str) -> str:
        """Add the file's decimal mark and % sign, unless the number only names a category."""
        is_quantity = self.kind == NUMBER or self.preparation.ranges
        return in_style(digits, self.decimal, self.percent) if is_quantity else digits

    def show_briefly(self, value: float) -> str:
        """Round a value for a chart's axis. A column of four digits may hold years, which take no comma."""
        if self.notation:
            return self.show(value)
        return self.styled(rounded(value).replace(",", "") if max(abs(value), self.high) < 10_000 else rounded(value))

    def show_amount(self, value: float) -> str:
        """A predicted value of this target, rounded for people to read."""
        return self._amount(value, SHOWN_DIGITS, self.spread, thousands=",")

    def show_error(self, value: float) -> str:
        """A difference between two values, rounded for people to read. Dates differ by days, and percents by points."""
        if self.notation in dates.NOTATIONS or self.percent:
            digits = in_style(in_digits(value, decimal_places(value, SHOWN_DIGITS - 1), ","), self.decimal, False)
            return f"{digits} {'point' if self.percent else 'day'}{'s' * (digits != '1')}"
        return self._amount(value, SHOWN_DIGITS, 0, thousands=",")

    def written(self, value: float) -> str:
        """A predicted value for a file of answers, in this target's own notation. It reads back as a number."""
        text = self._amount(value, SHOWN_DIGITS + 1 if self.percent else WRITTEN_DIGITS, self.spread)
        if value < 0 and not self.notation and "'" in csv_cell(text):  # a spreadsheet takes -3 kg for a formula
            return self.styled(in_digits(value, decimal_places(value, WRITTEN_DIGITS, self.spread)))
        return text

    def _amount(self, value: float, digits: int, spread: float, thousands: str = "") -> str:
        if not abs(value) < INFINITE:
            return number(value)
        if self.notation in dates.NOTATIONS:  # to the nearest minute or day
            steps = 24 * 60 if self.notation.endswith(dates.WITH_TIME) else 1
            return self.show(round(value * steps) / steps)
        if self.notation:
            return self._duration(value, is_error=not spread)
        before, after = self._currency
        places, is_money = decimal_places(value, digits, spread), bool(before or after)
        if (
            is_money and self.spread >= 1 and (abs(value) >= 0.1 or self.low < 0)
        ):  # fractions of a cent say nothing there
            places = min(places, 2)
        text = self.styled(in_digits(value, places, thousands, is_money))
        unit = f" {self.unit}" if self.unit else after
        return f"{'-' * text.startswith('-')}{before}{text.removeprefix('-')}{unit}"

    def _duration(self, seconds: float, is_error: bool) -> str:
        """All of a target's answers have one form, and an error has its seconds, or 0:13 could be either."""
        seconds = round(seconds, decimal_places(self.spread or seconds, 3))
        if self.notation != durations.HOURS:
            return self.show(seconds)
        has_seconds = is_error or self.spread < 600 or any(form.count(":") > 1 for form in self.spellings or ())
        return show_in(durations.IN_FULL, seconds) if has_seconds else self.show(round(seconds / 60) * 60)

    @cached_property
    def _currency(self) -> tuple[str, str]:
        return currency_in(self.spellings or ()) if self.kind == NUMBER and not self.percent else ("", "")

    def is_far_out(self, value: float) -> bool:
        """Beyond the training range by half its width, or so far under it that a decimal mark was likely mistaken."""
        if self.typical is None or (self.open_ended and abs(value) == INFINITE):
            return False
        return max(self.low - value, value - self.high) > (self.high - self.low) / 2 or 0 < 100 * value < self.low

    def prepare(self, column: Column) -> Column:
        """Apply the cut-off or the groups."""
        if (above := self.above) is not None:
            is_high = ge if self.at_least else gt
            column = column.converted(CATEGORY, lambda value: self.sides[is_high(value, above)])
        elif self.kind == CATEGORY and column.kind == NUMBER:
            column = column.converted(CATEGORY, self.show)
        if self.groups:
            groups = {name: name for name in self.groups.values()} | self.groups
            match = matcher(groups, self.rules)
            return column.converted(CATEGORY, lambda value: groups.get(match(value), value))
        return column if column.kind == self.kind else replace(column, kind=self.kind)

    @property
    def sides(self) -> tuple[str, str]:
        cut = self.show(self.above) if self.notation else f"{self.above or 0:,.15g}"
        return (f"below {cut}", f"at least {cut}") if self.at_least else (f"at most {cut}", f"above {cut}")

    def read(self, cells: Cells, raw: RawColumn) -> Column:
        """This feature from another file's column, with the kind and spellings that it had in training."""
        if self.unprepared is not self:
            return self.preparation.of_column(self.unprepared.read(cells, raw))
        if self.date_part:
            return self.align(self.date_part.of_column(self.source.read(cells, raw)))
        if self.kind == TEXT:
            return replace(cells.text_column(raw, TEXT, merge=False), name=self.name)
        if not self.holds_numbers or (self.groups and not self.rules.numbers_by_value):
            return self.align(cells.text_column(raw, CATEGORY, known={*self.values, *self.groups}))
        if self.notation:
            return self.align(cells.time_column(raw, self.notation))
        raw = cells.signed(replace(raw, cells=self._booleans_as_trained(list(raw.cells))), self.spellings or ())
        numbers = cells.numbers(raw, self._decimal_in(raw.cells, cells.grid.separator), self.unit)
        values = self.on_training_scale(numbers.values, raw.cells)
        trained, given = ("".join(signs).strip() for signs in (self._currency, currency_in(raw.cells[:200])))
        if trained and given and trained != given:
            cells.notes.append(
                Caution(f"{quoted(raw.name)} is in {given}, and was in {trained} in training. Convert it.")
            )
        if is_rescaled := values != numbers.values:
            code = next(code for code, value in enumerate(values) if value != numbers.values[code])
            cells.notes.append(
                f"In {quoted(raw.name)}, {quoted(clean(raw.cells[code]))} was read as {self.typed(values[code])}, "
                "and the others likewise, to be on the scale of the training data."
            )
        if not self.groups:
            return self.align(cells.number_column(raw, replace(numbers, values=values), rescaled=is_rescaled))
        names: list[Value] = [None if value is None else number(value) for value in values]
        for code in numbers.non_numbers:  # such as a group's own name
            names[code] = clean(raw.cells[code])
        return self.align(Column.coded(raw.name, CATEGORY, names, raw.codes))

    def align(self, column: Column) -> Column:
        if self.kind == TEXT:
            return replace(column.converted(TEXT, self.show), name=self.name)
        if column.kind != NUMBER:
            column = column.converted(CATEGORY, lambda value: truth_as_trained(value, self._booleans))
        column = replace(self.prepare(column), name=self.name)
        return column if self.kind == NUMBER else column.converted(CATEGORY, matcher(self.values, self.rules))

    def parse(self, text: str, also_missing: Sequence[str] = (), decimal: str = "") -> Value:
        """One typed value. Without a `decimal` mark, a number is written as in the training file."""
        if self.unprepared is not self:
            is_range = text in self.preparation.ranges
            return text if is_range else self.preparation.of_value(self.unprepared.parse(text, also_missing, decimal))
        text, rules = clean(text, self.rules), self.rules
        is_fault = rules.errors and is_error(text) and text not in [*self.values, *self.groups]
        is_no_value = text in ("", "?") or is_fault
        signed = self.signed(text) if self.holds_numbers else text
        spellings = {spelling_key(each, rules) for each in {text, signed}}
        if is_no_value or any(spelling_key(value, rules) in spellings for value in also_missing):
            return None
        if self.kind == TEXT:
            return text
        if self.holds_numbers and text not in self.values and (self.kind == NUMBER or rules.numbers_by_value):
            if is_missing_number(text) or (not rules.extremes and parse_extreme(text, unit=self.unit) is not None):
                return None
            value = self._typed_number(signed, decimal or self._typed_mark(signed))
            if self.kind == NUMBER:
                return value
            text = text if value is None else self.show(value)
        return self.align(Column.of(self.name, CATEGORY, [text])).cell(0)

    def signed(self, text: str) -> str:
        """1.40- as -1.40, where this column would be read so."""
        return signed_as_trained([text], self.spellings or ())[0] if self.rules.trailing_minus else text

    def part_of(self, date: Value) -> str:
        """This weekday, month or hour as it would be typed, for a value of its source."""
        return self.date_part.of_date(date) if self.date_part and isinstance(date, int | float) else ""

    def _typed_mark(self, text: str) -> str:
        """Use the training file's decimal mark, unless only a point puts the number near the training range."""
        if self.rules.typed_point and self.decimal == "," and self.kind == NUMBER and "," not in text:
            by_comma, by_point = (parse_number(text, mark, self.unit) for mark in ",.")
            if by_comma and by_point and self.is_far_out(by_comma) and not self.is_far_out(by_point):
                return "."
        return self.decimal or "."

    def _typed_number(self, text: str, decimal: str) -> float | None:
        as_typed = self.number_in(truth_as_trained(text, self._booleans), decimal)
        if as_typed is None and self.kind == NUMBER:
            wanted = f"a value like {self.show(self.typical or 0.0)}" if self.notation else "a number"
            raise CensusError(
                f"{quoted(self.name)} needs {wanted}, not {quoted(text)}. Leave it empty if it is unknown."
            )
        (value,) = self.on_training_scale([as_typed], [text])
        if self.percent and value != as_typed and self.step < 1 and self.low <= (as_typed or 0) <= self.high:
            raise CensusError(
                f"In {quoted(self.name)}, {quoted(text)} could be {self.typed(as_typed)} or {self.typed(value)}. "
                "Type it with its % sign."
            )
        return value

    def typed(self, value: Value) -> str:
        """As a person would type it for the training file. `parse` reads it back."""
        if self.preparation.ranges and isinstance(value, str):
            value = self._number_within(value)
        if value is None or isinstance(value, str):
            return value or ""
        return self.show(value) if self.notation else in_style(number(value), self.decimal, self.percent)

    def on_training_scale(self, values: list[float | None], cells: Sequence[str]) -> list[float | None]:
        """20% is 20 or 0.2, as training had it, and 0.2 is 20 if training had 20%. `cells` are the values as typed."""
        if not self.rules.percent_scale or (not self.percent and "%" not in "".join(cells)):
            return values
        is_other_way = [
            value is not None and abs(value) < INFINITE and ("%" in cell) != bool(self.percent)
            for value, cell in zip(values, cells)
        ]
        others = [value or 0 for value in compress(values, is_other_way)]
        if not others or not self._range.largest:
            return values
        if self.percent:
            places = 2 if self._range.are_fractions(others, self.step) else 0
        else:
            places = -2 if self._range.were_fractions(others, surely_bare=self.percent is not None) else 0
        return [
            shifted(value, places) if value and places and moves else value
            for value, moves in zip(values, is_other_way)
        ]

    def _decimal_in(self, cells: Sequence[str], separator: str) -> str:
        """The mark for numbers such as 1,250: training's, unless the file's form and their size both say otherwise."""
        if not self.rules.trained_mark:
            return "." if separator in (",", "") else self.decimal
        usual = {",": ".", "": ".", ";": ","}.get(separator)  # a workbook has no separator
        if not self.decimal or not usual or usual == self.decimal:
            return self.decimal
        for cell in cells[:200]:
            trained, other = parse_number(cell, self.decimal, self.unit), parse_number(cell, usual, self.unit)
            if trained and other and trained != other:
                is_stored_number = not separator and "." in cell
                is_likelier = self._range.unlikeness(trained) <= self._range.unlikeness(other)
                fits = is_likelier or self._range.outside([trained]) == 0
                return usual if is_stored_number or not fits else self.decimal
        return self.decimal

    def _booleans_as_trained(self, cells: list[str]) -> list[str]:
        return [truth_as_trained(cell, self._booleans) for cell in cells] if len(cells) < 20 else cells

    @cached_property
    def _booleans(self) -> set[str]:
        """The training values, if they are few enough to be true and false."""
        values = [number(self.low), number(self.high)] if self.kind == NUMBER else list(self.groups or self.values)
        return set(map(spelling_key, values)) if len(values) <= 2 and self.rules.truths else set()

    @cached_property
    def _range(self) -> TrainingRange:
        if self.kind == NUMBER:
            return TrainingRange(self.low, self.high, float(self.typical or 0))
        known = [self.above] if self.above is not None else map(parse_number, [*self.groups, *self.values])
        numbers = sorted(value for value in known if value is not None) or [0]
        return TrainingRange(numbers[0], numbers[-1], numbers[len(numbers) // 2])

    def number_in(self, text: str, decimal: str) -> float | None:
        if self.notation:
            return parse_in(self.notation, [text], self.name)[0]
        value = parse_number(text, decimal, self.unit)
        return parse_extreme(text, decimal, self.unit) if value is None and self.rules.extremes else value

    def _own_spellings(self) -> "Feature":
        """Drop the spellings of categories that only test rows have."""
        if self.holds_numbers or not self.spellings:
            return self
        known = {"", "?", *self.values, *self.groups}
        match = matcher(known, self.rules)
        kept = [cell for cell in self.spellings if match(clean(cell)) in known or is_error(clean(cell))]
        return replace(self, spellings=kept)

    def described(self, column: Column) -> "Feature":
        """Add the statistics of these training rows: the categories, or the median, range and standard deviation."""
        values, counts = column.values, column.counts[:-1]
        if not all(counts):
            values, counts = column.seen(), list(filter(None, counts))
        if self.kind == NUMBER and values and INFINITE in (-values[0], values[-1]):
            counts = [count for value, count in zip(values, counts) if abs(value) < INFINITE]
            values = [value for value in values if abs(value) < INFINITE]
        if not values or self.kind == TEXT:  # a text is never kept
            return self
        if self.kind == CATEGORY:
            return replace(self, values=column.possible(), typical=values[counts.index(max(counts))])._own_spellings()
        rows = sum(counts)
        repeats = rows > len(values)  # measurements seldom do, and then need no weights
        mean = fsum(map(mul, values, counts) if repeats else values) / rows
        if repeats:
            distance = hypot(*((value - mean) * sqrt(count) for value, count in zip(values, counts)))
        else:
            distance = dist(values, [mean] * rows)
        spread = float(f"{distance / sqrt(rows):.6g}")  # rounded, because Pythons differ in the last digit
        median = values[bisect_left(list(accumulate(counts)), rows / 2) if repeats else (rows - 1) // 2]
        step = float(f"{min(map(sub, values[1:], values), default=0):.6g}")
        return replace(self, typical=median, low=values[0], high=values[-1], step=step, spread=spread)

    def _rounded(self, column: Column) -> "Feature":
        """Round the range, median and step, since a saved model is shared and each could reveal one person's value."""
        if self.kind != NUMBER or self.typical is None:
            return self
        low, high = rounded_range(column)
        is_only_gap = (low, high) != (self.low, self.high) and self.step > 0.9 * (self.high - self.low)
        (median,) = rounded_within(column, [float(self.typical)])  # which is some row's value
        typical, step = min(high, max(low, median)), high - low if is_only_gap else self.step
        return replace(self, typical=typical, low=low, high=high, step=step)

    def prepared_by(self, preparation: Preparation, column: Column) -> "Feature":
        """Add the preparation and the training rows' statistics. `column` is not yet imputed or binned."""
        if not preparation.ranges:
            return replace(self, preparation=preparation).described(preparation.of_column(column))._rounded(column)
        number = self.described(column)._rounded(column)
        values, typical = preparation.of_column(column).possible(), preparation.of_value(number.typical)
        return replace(number, kind=CATEGORY, values=values, typical=typical, preparation=preparation)
