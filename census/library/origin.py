"""How a frame's file wrote its cells, so that a model that is fitted on the frame can read such files.

`census.read` keeps this in `attrs`, which pandas carries through a selection of rows or columns. It is plain JSON,
because pandas saves `attrs` in a Parquet file.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any

from census.base.numerals import parse_number
from census.base.words import INFINITE, number
from census.predicting.feature import Feature
from census.predicting.schema import Schema
from census.reading.options import Reading
from census.reading.values.amounts import currency_in
from census.reading.values.spelling import spelling_key
from census.reading.values.trailing_minus import has_trailing_minus, minus_first
from census.table import CATEGORY, NUMBER, Column, Field, Table

KEY = "origin"


@dataclass(frozen=True)
class Origin:
    columns: list[str] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    numbers: dict[str, dict[str, Any]] = field(default_factory=dict)  # how each column of them was written
    also_missing: list[str] = field(default_factory=list)
    encoding: str = ""
    is_encoding_set: bool = False
    quotes_all_text: bool = False

    @classmethod
    def of_table(cls, table: Table, settings: Reading) -> "Origin":
        numbers = {each.column.name: _written(each, table) for each in table.fields if each.column.kind == NUMBER}
        encoding, is_set = settings.encoding or table.encoding, bool(settings.encoding)
        return cls(
            table.own_names,
            table.aliases[: len(table.own_names)],
            numbers,
            list(settings.na),
            encoding,
            is_set,
            table.quotes_all_text,
        )

    @classmethod
    def of_inputs(cls, *inputs: Any) -> "Origin":
        """A merge or a transformer drops the `attrs` of X, and then y may still have them."""
        for attrs in (getattr(each, "attrs", {}) for each in inputs):
            if isinstance(kept := attrs.get(KEY), dict) and kept.keys() == vars(cls()).keys():
                return cls(**kept)
        return cls()

    def feature(self, column: Column) -> Feature:
        alias = self.aliases[self.columns.index(column.name)] if column.name in self.columns else ""
        feature = Feature(column.name, column.kind, column.kind == NUMBER, alias)
        if not (written := self.numbers.get(column.name)) or column.kind not in (NUMBER, CATEGORY):
            return feature
        if column.kind == CATEGORY and (written["notation"] or None in map(parse_number, column.values)):
            return feature
        feature = replace(feature, holds_numbers=True, decimal=written["decimal"])
        if not _are_as_read(_finite(column), written):
            return feature
        # With True, a frame's own 0.5 could be taken for 50%. None reads a file's 20% as 20 all the same.
        percent = None if written["percent"] else False
        return replace(feature, percent=percent, **{key: written[key] for key in ("unit", "notation", "open_ended")})

    def amount(self, column: Column) -> Feature:
        """A target's answers are written in its currency."""
        written = self.numbers.get(column.name, {})
        is_money = written.get("currency") and _are_as_read(_finite(column), written)
        return replace(self.feature(column), spellings=written["currency"] if is_money else None)

    def as_trained(self, column: Column, name: str, feature: Feature) -> Column:
        """`census.read` made numbers of cells such as <0.5, which an older model took for missing, and 1.40-."""
        written = self.numbers.get(name, {})
        if written.get("trailing_minus") and column.kind == CATEGORY and not feature.holds_numbers:
            return _as_categories(column, feature, written["decimal"] or ".")
        extremes = set(written.get("extremes", ()))
        if feature.rules.extremes or column.kind != NUMBER or not extremes:
            return column
        return column.converted(NUMBER, lambda value: None if value in extremes else value)

    def schema(self, target: Feature, features: list[Feature], columns: Sequence[Column]) -> Schema:
        described = [*features, target]
        names = [feature.name for feature in described]
        is_ascii = all(word.isascii() for feature in described for word in [feature.name, *feature.values])
        return Schema(
            target,
            features,
            self.columns if set(names) <= set(self.columns) else names,
            # One that the frame holds, as after fillna(0), is a value to the model.
            [word for word in self.also_missing if not any(_holds(column, word) for column in columns)],
            self.encoding if self.is_encoding_set or not is_ascii else "",
            self.quotes_all_text,
        )


def _as_categories(column: Column, feature: Feature, decimal: str) -> Column:
    """Give each number the name that it had as a category in training: -1.4 is 1.40-."""
    names = {value: value for value in feature.values} | feature.groups
    numbers = {text: parse_number(minus_first(text), decimal) for text in names}
    known = {number(value): names[text] for text, value in numbers.items() if value is not None}
    return column.converted(CATEGORY, lambda value: known.get(value, value))


def _finite(column: Column) -> list[float]:
    values = column.values if column.kind == NUMBER else map(parse_number, column.values)
    return [value for value in values if value is not None and abs(value) < INFINITE]


def _places(value: float) -> int:
    return -int(Decimal(repr(value)).normalize().as_tuple().exponent)


def _sample(values: list[float]) -> list[float]:
    return values[:: len(values) // 200 + 1]


def _written(field: Field, table: Table) -> dict[str, Any]:
    values = _finite(field.column) or [0.0]
    return {
        "decimal": field.decimal or table.decimal,
        "unit": field.unit,
        "currency": [form for form in field.spellings if any(currency_in([form]))],
        "percent": field.percent,
        "notation": field.notation,
        "open_ended": field.open_ended,
        "extremes": list(field.extremes),
        "trailing_minus": has_trailing_minus(field.spellings),
        "low": values[0],
        "high": values[-1],
        "places": max(0, *map(_places, _sample(values))),
    }


def _are_as_read(values: list[float], written: dict[str, Any]) -> bool:
    """Numbers in another unit leave the file's range or gain decimal places. Filled gaps are only a few values."""
    alike = [
        written["low"] <= value <= written["high"]
        and abs(round(value, written["places"]) - value) <= 1e-6 * abs(value)  # as near as a float32 comes
        for value in _sample(values)
    ]
    return 2 * sum(alike) >= len(alike)


def _holds(column: Column, word: str) -> bool:
    if column.kind == NUMBER:
        return parse_number(word) in column.values
    return spelling_key(word) in map(spelling_key, column.values)
