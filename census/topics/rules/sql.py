"""The tree as one SQL statement. Names and values are always quoted, and never go into a comment."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import floor

from census.base.words import number
from census.models.node import Node
from census.models.questions import Question
from census.predicting.feature import Feature
from census.predicting.preparation import UNKNOWN
from census.predicting.schema import Schema
from census.reading import dates
from census.reading.numbers import parse_number
from census.scoring.decision import Decision
from census.table import NUMBER

MISSING, MISSING_NUMBER = ("", "?"), ("NA", "N/A", "NaN", "nan", "NULL", "null")
OPENING = """-- A decision tree from Census. The first WHEN that holds gives the answer.
-- It expects plain numbers (durations in seconds), and dates such as 2024-01-31.
"""


def sql_of(root: Node, decision: Decision, schema: Schema) -> str:
    *cases, (_, otherwise) = _cases(root, [], schema)

    def answer(leaf: Node) -> str:
        return _text(schema.target.values[decision.of_counts(leaf.counts)])

    whens = "".join(
        f"    WHEN {(chr(10) + '     AND ').join(tests)}\n      THEN {answer(leaf)}\n" for tests, leaf in cases
    )
    value = f"CASE\n{whens}    ELSE {answer(otherwise)}\n  END" if cases else answer(otherwise)
    return f"{OPENING}SELECT data.*,\n  {value} AS tree\nFROM data;\n"


def _cases(node: Node, tests: list[str], schema: Schema) -> Iterator[tuple[list[str], Node]]:
    """Each leaf with its tests. The branch for everything else comes last, and so needs no test of its own."""
    if (question := node.question) is None:
        yield tests, node
        return
    column = _Column(schema.features[question.feature], schema.also_missing)
    for branch, child in enumerate(node.children):
        if branch != question.largest:
            yield from _cases(child, [*tests, column.takes(question, branch)], schema)
    yield from _cases(node.children[question.largest], tests, schema)


def _text(value: str) -> str:
    return "'" + value.replace("'", "''") + "'"


class _Column:
    """It may hold numbers or, straight from a CSV file, text."""

    def __init__(self, feature: Feature, also_missing: Sequence[str]) -> None:
        self._feature = feature
        name = 'data."' + feature.name.replace('"', '""') + '"'
        self._as_text, self._as_number = f"TRIM(CAST({name} AS TEXT))", f"CAST({name} AS DOUBLE PRECISION)"
        words = [*MISSING, *(MISSING_NUMBER if feature.holds_numbers else ()), *also_missing]
        self._missing = f"COALESCE({self._as_text}, '') IN ({', '.join(map(_text, words))})"

    def takes(self, question: Question, branch: int) -> str:
        preparation = self._feature.preparation
        if question.groups is not None:
            categories = [value for value in question.groups[branch] if value != UNKNOWN]
            known = self._is_in_ranges(categories) if preparation.ranges else self._is_one_of(categories)
        elif question.threshold is None:
            return self._missing if branch else f"NOT {self._missing}"
        else:
            known = self._compared(">" if branch else "<=", question.threshold)
        if question.branch(preparation.of_value(None)) == branch:
            return f"({self._missing} OR {known})"
        # Empty text would be cast to the number 0.
        return (
            f"NOT {self._missing} AND {known}" if self._feature.holds_numbers or self._feature.kind == NUMBER else known
        )

    def _compared(self, sign: str, threshold: float) -> str:
        notation = self._feature.notation
        if notation not in dates.NOTATIONS:
            return f"{self._as_number} {sign} {number(threshold)}"
        if notation.endswith(dates.WITH_TIME):
            return f"{self._as_text} {sign} {_text(dates.show_date(threshold, dates.YEAR_FIRST + dates.WITH_TIME))}"
        return f"SUBSTR({self._as_text}, 1, 10) {sign} {_text(dates.show_date(floor(threshold), dates.YEAR_FIRST))}"

    def _is_in_ranges(self, names: Sequence[str]) -> str:
        preparation, tests = self._feature.preparation, []
        for name, (above, at_most) in zip(preparation.ranges, pairwise([None, *preparation.cuts, None])):
            if name in names:
                bounds = [self._compared(sign, cut) for sign, cut in ((">", above), ("<=", at_most)) if cut is not None]
                tests.append(" AND ".join(bounds) or "1 = 1")
        return f"({' OR '.join(tests) or '1 = 0'})"

    def _is_one_of(self, categories: Sequence[str]) -> str:
        feature = self._feature
        values = [value for value, group in feature.groups.items() if group in categories]
        values += [
            name
            for name in categories
            if name not in feature.groups and not (feature.holds_numbers and values and name in feature.groups.values())
        ]
        numbers = [parse_number(value, ".", "") for value in values]
        if not values:
            return "1 = 0"
        if feature.holds_numbers and None not in numbers:
            return f"{self._as_number} IN ({', '.join(number(value or 0) for value in numbers)})"
        every = {*feature.values, *feature.groups}
        # Census takes “poor” for “Poor”. SQLite's LOWER knows only ASCII, and some codes differ by case on purpose.
        if "".join(every).isascii() and len({value.lower() for value in every}) == len(every):
            return f"LOWER({self._as_text}) IN ({', '.join(_text(value.lower()) for value in values)})"
        return f"{self._as_text} IN ({', '.join(map(_text, values))})"
