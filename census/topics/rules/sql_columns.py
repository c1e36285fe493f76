"""How SQL reads a column of each kind, whether it is typed or is text straight from a CSV file."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from string import ascii_lowercase, ascii_uppercase

from census.base.words import number
from census.predicting.feature import Feature
from census.predicting.preparation import UNKNOWN
from census.reading import dates
from census.reading.numbers import MISSING_WORDS, parse_number
from census.table import NUMBER

_ASCII_LOWER = str.maketrans(ascii_uppercase, ascii_lowercase)  # all that SQLite's LOWER does
_AS_STORED = {"true": "1", "false": "0"}
ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "<NA>")


def literal(value: str) -> str:
    return "'" + value.replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _among(values: Iterable[str]) -> str:
    return f"IN ({', '.join(map(literal, dict.fromkeys(values)))})"


class SqlColumn:
    """Of categories. `tidied` is the cell as text, or NULL if it is missing. `value` is made from that."""

    def __init__(self, feature: Feature, also_missing: Sequence[str]) -> None:
        self.name = self.cell = identifier(feature.name)  # of its `value`, and of what is `tidied`
        self.preparation, self._feature, self._also_missing = feature.preparation, feature.unprepared, also_missing
        self._text = f"TRIM(CAST(data.{self.name} AS TEXT))"
        self._known = _spellings(feature.unprepared)
        # Census takes “poor” for “Poor”, but some codes differ by case on purpose.
        self._ignores_case = len({value.lower() for value in self._known}) == len(self._known)

    @property
    def tidied(self) -> str:
        known = {value.lower() for value in self._known}
        missing = [word for word in ("", "?", "NA", *ERRORS, *self._also_missing) if word.lower() not in known]
        return self._unless(missing, f"LOWER({self._text})" if self._ignores_case else self._text)

    @property
    def value(self) -> str:
        return self.name

    @property
    def is_readable(self) -> str:
        return ""

    def bound(self, threshold: float) -> str:
        return number(threshold)

    def is_one_of(self, categories: Sequence[str]) -> str:
        values = [value for value in self._known if self._feature.groups.get(value, value) in categories]
        return f"{self.name} {self._listed(values)}" if values else "1 = 0"

    def is_in_ranges(self, names: Sequence[str]) -> str:
        tests = []
        for name, ends in zip(self.preparation.ranges, pairwise([None, *self.preparation.cuts, None])):
            if name in names:
                bounds = [
                    f"{self.name} {sign} {self.bound(cut)}" for sign, cut in zip((">", "<="), ends) if cut is not None
                ]
                tests.append(" AND ".join(bounds) or f"{self.name} IS NOT NULL")
        return f"({' OR '.join(tests) or '1 = 0'})"

    def _listed(self, values: list[str]) -> str:
        if not self._ignores_case:
            return _among(values)
        forms = [form.translate(_ASCII_LOWER) for value in values for form in _cases_of(value)]
        if {value.lower() for value in self._known} <= _AS_STORED.keys():
            forms += [_AS_STORED[value.lower()] for value in values]
        return _among(forms)

    def _unless(self, missing: Iterable[str], text: str) -> str:
        words = (word.translate(_ASCII_LOWER) for word in missing)
        return f"CASE WHEN LOWER({self._text}) {_among(words)} THEN NULL ELSE {text} END"


class _Numbers(SqlColumn):
    @property
    def tidied(self) -> str:
        text, has_comma = self._text, self._feature.decimal == ","
        for decoration in filter(None, (self._feature.unit, *"$€£% ", "." if has_comma else ",")):
            text = f"REPLACE({text}, {literal(decoration)}, '')"
        if has_comma:  # a stored 1.234 is not the text 1.234
            text = (
                f"CASE WHEN TYPEOF(data.{self.name}) IN ('integer', 'real') THEN {self._text} "
                f"WHEN {self._text} LIKE '%.%' AND {self._text} NOT LIKE '%.___%' THEN {self._text} "
                f"ELSE REPLACE({text}, ',', '.') END"
            )
        stored = [f"{word}.0" for word in self._also_missing if word.removeprefix("-").isdecimal()]
        return self._unless([*sorted(MISSING_WORDS), *ERRORS, *self._also_missing, *stored], text)

    @property
    def value(self) -> str:
        return f"CAST({self.name} AS DOUBLE PRECISION)"

    @property
    def is_readable(self) -> str:
        """SQLite would take any other text for the number that it starts with, or for 0."""
        return f"TRIM(COALESCE(tidied.{self.name}, ''), '0123456789.+-eE') = ''"

    def _listed(self, values: list[str]) -> str:
        return f"IN ({', '.join(number(parse_number(value) or 0) for value in values)})"


class _Dates(SqlColumn):
    """As text with the year first, whose order is that of the dates."""

    @property
    def tidied(self) -> str:
        text, order = self._text, self._feature.notation.removesuffix(dates.WITH_TIME)
        if order != dates.YEAR_FIRST:
            first, second = f"SUBSTR({text}, 1, 2)", f"SUBSTR({text}, 4, 2)"
            month, day = (first, second) if order == dates.MONTH_FIRST else (second, first)
            turned = f"SUBSTR({text}, 7, 4) || '-' || {month} || '-' || {day} || SUBSTR({text}, 11)"
            text = f"CASE WHEN {text} LIKE '__{order[1]}__{order[1]}____%' THEN {turned} ELSE {text} END"
        return self._unless([*sorted(MISSING_WORDS), *ERRORS, *self._also_missing], f"REPLACE({text}, 'T', ' ')")

    @property
    def value(self) -> str:
        if not self._has_time:
            return f"SUBSTR({self.name}, 1, 10)"
        return f"{self.name} || SUBSTR('0000-00-00 00:00:00', LENGTH({self.name}) + 1)"

    @property
    def is_readable(self) -> str:
        text = f"COALESCE(tidied.{self.name}, '0000-00-00')"
        shapes = ["", " __:__", " __:__:__"] if self._has_time else ["", " %"]
        shaped = " OR ".join(f"{text} LIKE '____-__-__{shape}'" for shape in shapes)
        return f"({shaped}) AND TRIM(SUBSTR({text}, 1, 10), '0123456789-') = ''"

    def bound(self, threshold: float) -> str:
        day, _, clock = dates.show_date(threshold, dates.YEAR_FIRST + dates.WITH_TIME).partition(" ")
        parts = [part.zfill(2) for part in [*clock.split(":"), "0"][:3]]
        return literal(f"{day} {':'.join(parts)}" if self._has_time else day)

    @property
    def _has_time(self) -> bool:
        return self._feature.notation.endswith(dates.WITH_TIME)


def _spellings(feature: Feature) -> list[str]:
    """The values that a file may have: a group's members, and those that are in no group."""
    names = {UNKNOWN, *(feature.groups.values() if feature.holds_numbers else ())}
    return list(dict.fromkeys([*feature.groups, *(value for value in feature.values if value not in names)]))


def _cases_of(value: str) -> list[str]:
    return [value.lower(), value, value.capitalize(), value.title(), value.upper()]


def sql_column(feature: Feature, also_missing: Sequence[str]) -> SqlColumn:
    if feature.unprepared.kind == NUMBER:
        return (_Dates if feature.notation in dates.NOTATIONS else _Numbers)(feature, also_missing)
    are_numbers = feature.holds_numbers and None not in map(parse_number, _spellings(feature))
    return (_Numbers if are_numbers else SqlColumn)(feature, also_missing)
