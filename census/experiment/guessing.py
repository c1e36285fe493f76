"""What to predict, and from what, when the user has not said."""

import re

from census.base.limits import MAX_CLASSES
from census.reading.fitness import COUNTER
from census.table import CATEGORY, NUMBER, Column, Table, name_key

_SURE_TARGETS = re.compile(
    "target|labels?|classlabel|survived|churn(ed)?|attrition|exited|(is)?(fraud|spam)|loanstatus"
)
_LIKELY_TARGETS = re.compile(
    "class|y|diagnosis|outcome|result|species|response|default|approved|stroke|income|quality|play|category"
)
_ASIDES = re.compile("remarks?|notes?|comments?|source|description")


def is_continuous(column: Column) -> bool:
    distinct, is_whole = len(column.values), all(value.is_integer() for value in column.values[:MAX_CLASSES])
    return distinct > MAX_CLASSES or (distinct > 10 and (not is_whole or distinct > len(column.codes) / 2))


def guess_target(table: Table) -> int:
    """The column that the file or its names point to; else the last that could hold classes, or the first."""
    if table.declared_target is not None:
        return table.declared_target
    columns = [field.column for field in table.fields]
    filled = [
        position
        for position, column in enumerate(columns)
        if column.values and not _ASIDES.fullmatch(name_key(column.name))
    ] or [0]
    last = filled[-1]

    def has_classes(position: int) -> bool:
        column = columns[position]
        most = 20 if column.kind == NUMBER else MAX_CLASSES
        return not table.fields[position].unfit and 2 <= len(column.values) <= most and not _repeats_little(column)

    def named(pattern: re.Pattern[str]) -> list[int]:
        return [position for position in reversed(filled) if pattern.fullmatch(name_key(columns[position].name))]

    # A column that is plainly meant as the target is kept even if it cannot be one, so that the user hears why.
    sure, likely = named(_SURE_TARGETS), named(_LIKELY_TARGETS)
    if last in sure or (last in likely and (has_classes(last) or columns[last].kind != NUMBER)):
        return last
    usable = [position for position in filled if not table.fields[position].unfit]
    # A word such as "class" or "default" also names features, so a last column of two values outweighs it.
    is_coordinate = "x" in map(name_key, table.names)
    likely = [
        position
        for position in likely
        if has_classes(position) and not (is_coordinate and name_key(columns[position].name) == "y")
    ]
    if pointed := sure or [position for position in likely if position == usable[0] or len(columns[last].values) != 2]:
        return pointed[0]
    is_measure = columns[last].kind == NUMBER and len(columns[last].values) > 10
    if (
        usable
        and has_classes(usable[0])
        and is_measure
        and (columns[usable[0]].kind == CATEGORY or not has_classes(last))
    ):
        return usable[0]
    if (
        has_classes(last)
        or len(columns[last].values) == 1
        or (columns[last].kind == CATEGORY and not _repeats_little(columns[last]))
    ):
        return last
    ends = [0] if len(columns[0].values) == 2 else []
    return next(filter(has_classes, [*ends, *reversed(filled)]), last)


def _repeats_little(column: Column) -> bool:
    return len(column.values) > max(2, 0.7 * len(column.codes)) or (column.kind == NUMBER and is_continuous(column))


def default_features(table: Table, target: int) -> list[int]:
    others = [position for position in range(len(table.fields)) if position != target]
    fit = [position for position in others if not table.fields[position].unfit]
    # In a table of x = 1, 2, 3, … and a class, x only looks like a counter.
    return fit or [position for position in others if table.fields[position].unfit == COUNTER]
