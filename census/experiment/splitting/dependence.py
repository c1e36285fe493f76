"""Find rows that are not independent, from the data alone: repeated people or stores, copied texts, and time order.

There is one clue for all three. Pairs of rows that share a value, nearly share a text, or are neighbours in time
agree in the target far more often than other pairs do.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, compress, islice
from operator import ge, le
from typing import Any

from census.experiment.splitting.duplicates import FEWEST_WORDS, originals
from census.reading.values import dates
from census.scoring.agreement import (
    Pairs,
    agreement,
    by_chance,
    differences,
    pairs_within,
    rows_by_group,
    shuffled,
    significant_agreement,
)
from census.table import CATEGORY, DATE, NUMBER, Column, Field
from census.table.codes import RowFilter, gather, to_bytes
from census.table.tokens import WORDS, tokenised, tokens_of

# Levels of agreement (kappa). In real tables, hardly a column of many values passes 0.7 in the target.
STRONG, MODERATE, ALIKE = 0.8, 0.4, 0.7
FEWEST_GROUPS, MANY_GROUPS, FEWEST_STAND_INS = 10, 20, 30
REPEATED_VALUES, REPEATED_TEXTS = 0.25, 0.1  # the share of the rows that must repeat an earlier one
PLACEHOLDER = 0.25  # a value that this share of the rows have stands for "unknown"
FEWEST_CHANGES = 6  # of class, in time order. With fewer, the table is merely sorted by class
FEWEST_DRIFTING = 2  # measurements, to show that the file's own order is that of time
MOST_VALUES, MOST_ROWS, MOST_TEXTS, MOST_FEATURES = 400, 3000, 20_000, 24  # a large table is judged by a sample
RUNS = 40
_NUMBERED_TIMES = [(1800_01_01, 2200_12_31), (5e8, 4e9), (5e11, 4e12)]  # days, seconds and milliseconds
_SORTS_AS_TEXT = re.compile(r"\d{4}-\d\d-\d\d(?:$|[T ]\d\d:[\d:.]+Z?$)")
_CLOCK = re.compile(r"[T ](\d\d?:\d\d.*)")


@dataclass(frozen=True)
class FoundGroups:
    field: int  # a position in the fields that were searched
    numbers: Sequence[int]  # one per row. Rows that share one are a group
    is_id: bool = False  # whether the column only names the groups, and so says nothing about a new one


@dataclass(frozen=True)
class TimeOrder:
    field: int | None  # None for the file's own order
    times: Sequence[int]  # a rank per row


def _as_classes(target: Column) -> Column:
    """A number as its lower and its upper half, so that the levels of agreement mean what they do for classes."""
    if target.kind != NUMBER:
        return target
    below = list(accumulate(target.counts))
    cut = min(range(len(below)), key=lambda code: abs(2 * below[code] - len(target.codes)))
    return Column(target.name, CATEGORY, range(2), bytes(code > cut for code in target.codes))


def repeated_values(fields: Sequence[Field], target: Column) -> FoundGroups | None:
    """Group rows by the column that says who or what each is about. Of several, the clearest and coarsest wins."""
    # A measure that a town's houses or a model's cars share explains part of most amounts, and is still no id.
    found, least = [], STRONG if target.kind == NUMBER else MODERATE
    target = _as_classes(target)
    for position, field in enumerate(fields):
        if not (field.is_prose or _holds_dates(field)) and (clue := _names_groups(field, fields, target, least)):
            strength, is_id = clue
            found.append((round(strength, 1), is_id, field.column.kind != NUMBER, -field.column.size, -position))
    if not found:
        return None
    _, is_id, *_, last = max(found)
    column = fields[-last].column
    return FoundGroups(-last, sharing(column, placeholders(column)), is_id)


def sharing(column: Column, unknown: Sequence[int] = ()) -> list[int]:
    """A group for each value. A row whose value is missing, or has one of these codes, is a group by itself."""
    alone = {len(column.values), *unknown}
    return [column.size + row if code in alone else code for row, code in enumerate(column.codes)]


def placeholders(column: Column) -> list[int]:
    return [code for code, count in enumerate(column.counts) if count > PLACEHOLDER * len(column.codes)]


def _names_groups(field: Field, fields: Sequence[Field], target: Column, least: float) -> tuple[float, bool] | None:
    """The agreement of rows that share a value, and whether the column is an id. None if it names no groups.

    A category or a number can decide the class too. So the rows must also be alike in their other features, or
    else the values must look like ids: many codes with few rows each, whose order says nothing.
    A measurement that stands in for an id needs an agreement of `least`.
    """
    column, rows = field.column, len(target.codes)
    groups = _some_groups(column) if len(column.values) >= FEWEST_GROUPS else []
    if len(groups) < max(FEWEST_GROUPS, 3 * len(target.values)):
        return None
    pairs = pairs_within(groups)
    chance = by_chance(pairs)
    if (strength := significant_agreement(target, pairs, chance)) < MODERATE:
        return None
    is_number = column.kind == NUMBER
    # Where a threshold decides the class, neighbouring values agree too.
    is_ordered = is_number and abs(agreement(target, _pairs_between(groups, 1), chance)) > strength / 2
    is_id = not is_number or (not is_ordered and all(value.is_integer() for value in column.values))
    are_codes = is_id and (is_number or field.unfit or all(map(_is_code, column.values[:MANY_GROUPS])))
    are_many = len(groups) >= MANY_GROUPS and len(column.values) ** 2 > 2 * rows
    features = [other.column for other in fields if other is not field and not other.unfit]
    if features and strength >= STRONG and are_codes and are_many:
        return strength, is_id
    others = _pairs_between(groups, 1) + _pairs_between(groups, 2)
    is_clear = strength >= STRONG or (is_id and are_many)
    fewest = 1 if is_clear and are_codes else 2
    if (is_clear or are_codes) and _are_alike(features, target, pairs, others, fewest, share=1 / 3):
        return strength, is_id and is_clear and (strength >= STRONG or not is_number)
    # Where there is no id, a person's exact age or height stands in for one: only equal values agree.
    stands_in = is_number and not is_ordered and are_many and len(groups) >= FEWEST_STAND_INS
    return (strength, False) if stands_in and strength >= least else None


def _is_code(value: str) -> bool:
    """Tell whether a value has digits or is a whole sentence, and so is unlike an ordinary category."""
    return any(map(str.isdigit, value)) or len(tokens_of(value)) >= FEWEST_WORDS


def _some_groups(column: Column) -> list[list[int]]:
    """The rows of each value, in the values' order. They are shuffled, since the file may be sorted by class."""
    rows: Sequence[int] = range(len(column.codes))
    most = PLACEHOLDER * len(rows)
    counts = [count if count <= most else 0 for count in column.counts[:-1]]
    if sum(counts) - sum(map(bool, counts)) < REPEATED_VALUES * len(rows):
        return []
    if len(counts) > MOST_VALUES:
        rows = list(compress(rows, _with_some_values(column, MOST_VALUES)))
    found = rows_by_group(column.codes, shuffled(rows[:: len(rows) // MOST_ROWS + 1]))
    return [found[code] for code in sorted(found) if code < len(counts) and counts[code]]


def _with_some_values(column: Column, most: int) -> bytes:
    """A mask of the rows that have about so many of the values. These come in runs, and so keep their neighbours."""
    run, step = most // RUNS, len(column.values) // most + 1
    return to_bytes(column.codes, bytes(code // run % step == 0 for code in range(column.size)))


def _pairs_between(groups: list[list[int]], lag: int) -> Pairs:
    return [pair for ones, others in zip(groups, groups[lag:]) for pair in zip(ones, others)]


def _are_alike(
    features: Sequence[Column], target: Column, pairs: Pairs, others: Pairs, fewest: int, share: float
) -> bool:
    """Tell whether `pairs` agree in enough features, compared with `others` that also share a class."""
    others = [pair for pair, differs in zip(others, differences(target, others)) if not differs]
    some = features[:: len(features) // MOST_FEATURES + 1]
    return sum(agreement(feature, pairs, others) >= ALIKE for feature in some) >= max(fewest, share * len(some))


def repeated_texts(fields: Sequence[Field], target: Column) -> FoundGroups | None:
    """Group the rows whose texts are the same or nearly so, if such rows also agree in the target."""
    target = _as_classes(target)
    for position, field in enumerate(fields):
        if not field.is_prose:
            continue
        column, rows = field.column, range(len(target.codes))
        for firsts in _same_texts(column):
            numbers = [firsts[code] if code < len(firsts) else code + row for row, code in enumerate(column.codes)]
            if not MANY_GROUPS <= len(set(numbers)) <= (1 - REPEATED_TEXTS) * len(rows):
                continue
            pairs = pairs_within(rows_by_group(numbers, shuffled(rows)).values())
            pairs = pairs[:: len(pairs) // MOST_ROWS + 1]
            if significant_agreement(target, pairs, by_chance(pairs)) >= MODERATE:
                return FoundGroups(position, numbers)
    return None


def _same_texts(column: Column) -> Iterator[Sequence[int]]:
    """Yield two groupings of the texts to try: by near duplicates, and then by exact duplicates."""
    step = len(column.values) // MOST_TEXTS + 1
    if step == 1 or _has_near_copies(shuffled(column.values)[::step], REPEATED_TEXTS / step):
        yield originals(tokenised(column.values, WORDS))
    yield range(len(column.values))


def _has_near_copies(texts: Sequence[str], share: float) -> bool:
    return len(set(originals([tuple(tokens_of(text)) for text in texts]))) <= (1 - share) * len(texts)


def time_order(fields: Sequence[Field], target: Column) -> TimeOrder | None:
    """Find a time order that the target follows: by a date column, or by file order if the features drift."""
    for position, when in _dates_in(fields):
        if _is_timed_by(when, [each.column for each in fields], target):
            return TimeOrder(position, _times(when))
    rows = range(len(target.codes))
    # Neither a column that the file is sorted by nor the few steps of a grid are such measurements.
    numbers = [field.column for field in fields if field.column.kind == NUMBER and not field.unfit]
    fine = min(MOST_VALUES, max(MANY_GROUPS, len(rows) ** 0.5))
    measured = [column for column in numbers if len(column.values) > fine and not _is_sorted(column.codes)]
    if len(measured) < FEWEST_DRIFTING or _is_sorted(target.codes):
        return None
    near, far = _near_and_far([rows])
    if not _has_runs(target, near, far, STRONG):
        return None
    return TimeOrder(None, rows) if _are_alike(measured, target, near, far, FEWEST_DRIFTING, share=1 / 2) else None


def _dates_in(fields: Sequence[Field]) -> Iterator[tuple[int, Column]]:
    """Yield the date columns, including numbers: 20210301, seconds since 1970, or year, month and day columns."""
    columns = [field.column for field in fields]
    for position, (field, column) in enumerate(zip(fields, columns)):
        if _holds_dates(field) or any(_spans(column, *ends) for ends in _NUMBERED_TIMES):
            yield position, column
        elif _spans(column, 1800, 2200):
            for beside in (columns[position + 1 : position + 3], columns[max(position - 2, 0) : position]):
                beside = list(map(_unpadded, beside))
                for parts in (beside, beside[::-1]) if len(beside) == 2 else ():
                    if _spans(parts[0], 1, 12) and _spans(parts[1], 1, 31):
                        days = zip(column.cells(), *(part.cells() for part in parts))
                        yield position, Column.of(column.name, NUMBER, list(map(_numbered_day, days)))
                        break


def _unpadded(column: Column) -> Column:
    """Months and days such as 03 are read as categories."""
    if column.kind == NUMBER or not all(map(str.isdecimal, column.values)):
        return column
    return Column.coded(column.name, NUMBER, [*map(float, column.values), None], column.codes)


def _spans(column: Column, low: float, high: float) -> bool:
    values = column.values
    is_within = column.kind == NUMBER and bool(values) and low <= values[0] and values[-1] <= high
    return is_within and all(value.is_integer() for value in values[:MOST_VALUES])


def _numbered_day(parts: Sequence[Any]) -> float | None:
    return None if None in parts else float(10_000 * parts[0] + 100 * parts[1] + parts[2])


def _is_timed_by(when: Column, columns: Sequence[Column], target: Column) -> bool:
    if len(when.values) > MOST_TEXTS:  # dates are slow to read
        row_filter = RowFilter(_with_some_values(when, MOST_TEXTS))
        when = Column.of(when.name, when.kind, when.where(row_filter).cells())
        columns, target = [column.where(row_filter) for column in columns], target.where(row_filter)
    if len(when.values) < FEWEST_GROUPS:
        return False
    return any(_has_runs(target, *_near_and_far(series), MODERATE) for series in _series(_times(when), columns))


def _has_runs(target: Column, near: Pairs, far: Pairs, least: float) -> bool:
    changes = sum(map(bool, differences(target, near)))
    # An amount that only ever rises with the date is a time series, though it enters each range just once.
    is_often = target.kind == NUMBER or changes >= max(FEWEST_CHANGES, 2 * len(target.values))
    return is_often and significant_agreement(target, near, far) >= least


def _holds_dates(field: Field) -> bool:
    return field.column.kind == DATE or field.notation in dates.NOTATIONS or field.unfit.startswith("dates")


def _is_sorted(values: Sequence[float]) -> bool:
    return any(all(map(compare, values, islice(values, 1, None))) for compare in (le, ge))


def _times(column: Column) -> Sequence[int]:
    """Each row's rank in time. A row with no date comes first, so that it trains."""
    if column.kind == DATE and not all(map(_SORTS_AS_TEXT.match, column.values)):
        column = Column.coded(column.name, NUMBER, [*_days(column.values), None], column.codes)
    return gather([*range(len(column.values)), -1], column.codes)


def _days(cells: Sequence[str]) -> list[float | None]:
    """Days and times of day are read apart, because each repeats far more often than the two together."""
    parts = [(cell[: clock.start()], clock[1]) if (clock := _CLOCK.search(cell)) else (cell, "") for cell in cells]
    days, clocks = (sorted({part[side] for part in parts}) for side in (0, 1))
    order, _ = dates.order_of(days)
    day_of = {day: dates.parse_date(day, order) for day in days}
    time_of = {clock: dates.parse_date(f"1970-01-01 {clock}") or 0 for clock in clocks}
    return [None if (start := day_of[day]) is None else start + time_of[clock] for day, clock in parts]


def _series(times: Sequence[int], columns: Sequence[Column]) -> Iterator[list[list[int]]]:
    """Ways to line the rows up in time: all in one series, or in one for each machine, store or the like."""
    rows = [row for row, time in enumerate(times) if time >= 0]
    if len(rows) < len(times) / 2:
        return
    known = gather(times, rows)
    # Within a day, the file's order counts only if the whole file is in order. It might be sorted by class.
    rows = rows if _is_sorted(known) else sorted(shuffled(rows), key=times.__getitem__)
    yield [rows]
    first = rows[: 10 * MOST_ROWS]
    moments = gather(times, first)
    if len(set(moments)) <= len(first) / 1.5:
        for column in (column for column in columns if 2 < column.size < len(rows) / 10):
            if len(set(zip(moments, gather(column.codes, first)))) > 0.98 * len(first):
                yield list(rows_by_group(column.codes, rows).values())


def _near_and_far(series: Sequence[Sequence[int]]) -> tuple[Pairs, Pairs]:
    """Pair rows with their neighbours, and with distant rows to discount a trend. Varied lags even out weeks."""
    step = sum(map(len, series)) // (10 * MOST_ROWS) + 1
    near = [pair for rows in series for pair in zip(rows[::step], rows[1::step])]
    far = [
        pair
        for rows in series
        for shift in range(7)
        for pair in zip(rows[shift :: 3 * step], rows[shift + max(3, len(rows) // 10) + shift :: 3 * step])
    ]
    return near, far
