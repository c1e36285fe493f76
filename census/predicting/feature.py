"""A column as a model sees it: how to read it from new data, and what was typical in training."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from math import fsum, sqrt

from census.base.errors import CensusError
from census.base.words import number, quoted
from census.reading.cells import Cells
from census.reading.grid import RawColumn
from census.reading.numbers import is_missing_number, parse_number
from census.reading.spelling import clean, matcher, spelling_key
from census.table import CATEGORY, NUMBER, Column, Value


@dataclass(frozen=True)
class Feature:
    name: str
    kind: str
    holds_numbers: bool  # in the file, even if they are used as categories
    alias: str = ""
    decimal: str = ""
    unit: str = ""
    groups: dict[str, str] = field(default_factory=dict)  # each grouped value's group
    above: float | None = None  # a target's cut-off
    values: list[str] = field(default_factory=list)  # the categories in the training rows
    typical: float | str | None = None  # the median, or the commonest category
    low: float = 0
    high: float = 0
    step: float = 0  # the smallest gap between two values
    spread: float = 0  # the standard deviation

    def prepare(self, column: Column) -> Column:
        """Apply the cut-off or the groups."""
        if (above := self.above) is not None:
            column = column.converted(CATEGORY, lambda value: self.sides[value > above])
        elif self.kind == CATEGORY and column.kind == NUMBER:
            column = column.converted(CATEGORY, number)
        if self.groups:
            groups = {name: name for name in self.groups.values()} | self.groups
            match = matcher(groups)
            return column.converted(CATEGORY, lambda value: groups.get(match(value), value))
        return column if column.kind == self.kind else replace(column, kind=self.kind)

    @property
    def sides(self) -> tuple[str, str]:
        cut = f"{self.above or 0:,.15g}"
        return f"at most {cut}", f"above {cut}"

    def read(self, cells: Cells, raw: RawColumn) -> Column:
        """This feature from another file's column, with the kind and spellings that it had in training."""
        if self.holds_numbers and not self.groups:
            column = cells.number_column(raw, cells.numbers(raw, self.decimal, self.unit))
        else:
            column = cells.text_column(raw, CATEGORY)
        return self.align(column)

    def align(self, column: Column) -> Column:
        column = replace(self.prepare(column), name=self.name)
        return column if self.kind == NUMBER else column.converted(CATEGORY, matcher(self.values))

    def parse(self, text: str, also_missing: Sequence[str] = (), decimal: str = "") -> Value:
        """One typed value. Without a `decimal` mark, a number is written as in the training file."""
        text = clean(text)
        if text in ("", "?") or spelling_key(text) in map(spelling_key, also_missing):
            return None
        if self.kind == CATEGORY:
            return matcher(self.values)(self.prepare(Column.of(self.name, CATEGORY, [text])).values[0])
        value = parse_number(text, decimal or self.decimal or ".", self.unit)
        if value is None and not is_missing_number(text):
            raise CensusError(
                f"{quoted(self.name)} needs a number, not {quoted(text)}. Leave it empty if it is unknown."
            )
        return value

    def typed(self, value: Value) -> str:
        """As a person would type it for the training file. `parse` reads it back."""
        if value is None or isinstance(value, str):
            return value or ""
        return number(value).replace(".", self.decimal or ".")

    def described(self, column: Column) -> "Feature":
        """With the facts of these training rows."""
        values, counts = column.seen(), list(filter(None, column.counts[:-1]))
        if not values:
            return self
        if self.kind == CATEGORY:
            return replace(self, values=values, typical=values[counts.index(max(counts))])
        rows = sum(counts)
        mean = fsum([value * count for value, count in zip(values, counts)]) / rows
        spread = sqrt(fsum([count * (value - mean) ** 2 for value, count in zip(values, counts)]) / rows)
        median = values[bisect_left(list(accumulate(counts)), rows / 2)]
        step = float(f"{min((after - before for before, after in pairwise(values)), default=0):.6g}")
        return replace(self, typical=median, low=values[0], high=values[-1], step=step, spread=spread)
