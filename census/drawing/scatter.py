"""Rows as points, or as counts on a grid where no single row may be shown. And a histogram of them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from math import ceil, floor, isqrt, sqrt
from random import Random
from typing import NamedTuple

import htpy as h

from census.drawing.charts import DASHED, Axis, Line, Point, PointChoice, polyline
from census.drawing.interaction import is_live, pressable
from census.drawing.svg import WIDTH, Scale, label, legend, mark, picture, rule, text_width, turned_label
from census.table.rare_values import FEWEST_ROWS, round_step

HEIGHT = 260
MOST_POINTS, TAB_STOPS = 500, 5
FEWEST_CELLS, MOST_CELLS, ROWS_PER_CELL = 4, 24, 2  # the first two along a side
BARS = 16  # at least


class Cloud(NamedTuple):
    xs: Sequence[float]
    ys: Sequence[float]
    colour: str
    is_private: bool
    choice: Callable[[int], PointChoice]  # for a point, by its position
    id: str
    perfect: float | None = 0  # the slope of the line through the origin on which perfect points lie

    def distance(self, point: int) -> float:
        return abs(self.ys[point] - self.xs[point] * (self.perfect or 0))


def round_limits(values: Iterable[float]) -> Point:
    """A range with round ends, which are thus no row's values.

    >>> round_limits([1234.5, 48_765])
    (0.0, 50000.0)
    """
    low, high = min(known := list(values)), max(known)
    step = round_step((high - low) / 12 or abs(high) / 4 or 1)
    return step * (ceil(low / step) - 1), step * (floor(high / step) + 1)


def _frame(across: Axis, up: Axis, width: float, height: float, top: float = 6) -> tuple[Scale, Scale, list[h.Node]]:
    assert across.limits and up.limits
    y = Scale(*up.limits, height - 40, top + 2)
    levels = {tick: up.spell(tick) for tick in y.ticks(max(3, int(height / 50)), up.whole)}
    left = 26 + max((text_width(text) for text in levels.values()), default=0)
    x = Scale(*across.limits, left, width - 14)
    marks: list[h.Node] = [
        rule(x.start, y.start, x.end, y.start),
        label(across.title, (x.start + x.end) / 2, height - 6, x.end - x.start, "middle"),
        turned_label(up.title, 12, (y.start + y.end) / 2, y.start - y.end, "middle"),
    ]
    for tick, text in levels.items():
        marks.append(rule(x.start, y(tick), x.end, y(tick), stroke_opacity="0.2"))
        marks.append(label(text, left - 5, y(tick) + 4, anchor="end"))
    for tick in x.thinned(x.ticks(12 if across.whole else 6, across.whole), across.spell, margin=8):
        reach = text_width(text := across.spell(tick)) / 2
        if reach <= x(tick) <= width - reach:
            marks.append(rule(x(tick), y.end, x(tick), y.start + 4, stroke_opacity="0.2"))
            marks.append(label(text, x(tick), y.start + 17, anchor="middle"))
    return x, y, marks


def scatter(
    cloud: Cloud, across: Axis, up: Axis, title: str, size: Point = (WIDTH, HEIGHT), lines: Sequence[Line] = ()
) -> h.Element:
    """Both axes need their limits. A dashed line shows where perfect points would lie."""
    keys, top = legend([line.key for line in lines], size[0])
    x, y, marks = _frame(across, up, *size, top)
    if cloud.perfect is not None:
        start, end = y(cloud.perfect * x.low), y(cloud.perfect * x.high)
        marks.append(rule(x.start, start, x.end, end, stroke_width=1.5, stroke_dasharray=DASHED))
    dots = _counts(cloud, x, y, across.whole) if cloud.is_private else _points(cloud, x, y)
    marks.append(
        mark("g", dots, class_="counts" if cloud.is_private else "points", fill=cloud.colour, fill_opacity="0.55")
    )
    marks += [polyline(((x(a), y(b)) for a, b in line.points), line.key, pointer_events="none") for line in lines]
    return picture(title, *size, [keys, marks], "group" if is_live() and not cloud.is_private else "img")


def _points(cloud: Cloud, x: Scale, y: Scale) -> list[h.Element]:
    """A sample, and on top those that are furthest off. Only these are stops for the Tab key, or it would take ages."""
    rows, random = range(len(cloud.xs)), Random(0)
    furthest = sorted(rows, key=cloud.distance, reverse=True)[:TAB_STOPS]
    sample = [row for row in rows if random.random() * len(rows) < MOST_POINTS and row not in furthest]
    dots = []
    for row in sample + furthest:
        place = {"cx": x(cloud.xs[row]), "cy": y(cloud.ys[row])}
        choice = cloud.choice(row) if is_live() else None
        if choice and (attributes := pressable(f"{cloud.id}-{row}", *choice)):
            attributes |= {} if row in furthest else {"tabindex": "-1", "aria-hidden": "true"}
            around = mark("circle", **place, r=6, class_="area", fill="transparent")
            dots.append(h.g(attributes)[h.title[choice.label], around, mark("circle", **place, r=3)])
        else:
            dots.append(mark("circle", **place, r=3))
    return dots


def _counts(cloud: Cloud, x: Scale, y: Scale, has_categories: bool) -> list[h.Element]:
    """A circle's area shows the rows in its cell. A cell with too few is left empty."""
    side = min(MOST_CELLS, max(FEWEST_CELLS, isqrt(len(cloud.xs) // ROWS_PER_CELL)))
    columns = round(x.high - x.low) if has_categories else side
    column_of, row_of = Scale(x.low, x.high, 0, columns), Scale(y.low, y.high, 0, side)
    counts = Counter((int(column_of(a)), int(row_of(b))) for a, b in zip(cloud.xs, cloud.ys))
    width, height = (x.end - x.start) / columns, (y.start - y.end) / side
    unit = min(width, height, 30) * 0.7 / sqrt(max(counts.values(), default=1))
    return [
        mark("circle", cx=x.start + (column + 0.5) * width, cy=y.start - (row + 0.5) * height, r=unit * sqrt(rows))
        for (column, row), rows in sorted(counts.items())
        if rows >= FEWEST_ROWS
    ]


class Bin(NamedTuple):
    low: float
    high: float
    rows: int


def bins_of(values: Sequence[float], limits: Point, fewest: int = 1) -> list[Bin]:
    """Of a round width, with an edge at 0. Those with under `fewest` rows are left out."""
    step = round_step((limits[1] - limits[0]) / min(BARS, isqrt(len(values)) + 1))
    counts = Counter(floor(value / step) for value in values)
    return [Bin(step * at, step * (at + 1), rows) for at, rows in sorted(counts.items()) if rows >= fewest]


def histogram(bins: Sequence[Bin], across: Axis, colour: str, title: str) -> h.Element:
    """With a dashed line at 0."""
    tallest = max((each.rows for each in bins), default=1)
    x, y, marks = _frame(across, Axis("rows", "{:,.0f}".format, (0, 1.05 * tallest), whole=True), WIDTH, HEIGHT)
    for low, high, rows in bins:
        left, right = max(x(low), x.start), min(x(high), x.end)
        size = {"width": max(1.0, right - left - 1), "height": y.start - y(rows)}
        marks.append(mark("rect", x=left, y=y(rows), **size, fill=colour, fill_opacity="0.75"))
    marks.append(rule(x(0), y.start, x(0), y.end, stroke_width=1.5, stroke_dasharray=DASHED))
    return picture(title, WIDTH, HEIGHT, marks)
