"""The charts. Each takes its title last, so that a view can hand it to a Figure with `partial`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

import htpy as h

from census.drawing.colours import GREY
from census.drawing.interaction import is_live, pressable
from census.drawing.svg import (
    HALO,
    LINE,
    WIDTH,
    Key,
    Scale,
    label,
    labels,
    legend,
    mark,
    paragraph,
    picture,
    points,
    rule,
    text_width,
    turned_label,
    widest,
)

DASHED = "5 4"
Point = tuple[float, float]


def as_percent(share: float) -> str:
    return f"{round(100 * share, 2):g}%"


class Axis(NamedTuple):
    title: str
    spell: Callable[[float], str] = as_percent
    limits: Point | None = None
    logarithmic: bool = False
    whole: bool = False

    @property
    def is_share(self) -> bool:
        return self.spell is as_percent

    def around(self, values: Sequence[float]) -> Point:
        """Its limits, or else the values' range with some room. Shares stay within 0 and 1."""
        low, high = min(values), max(values)
        room = (high - low) * 0.08 + 0.002 * (1 if self.is_share else abs(high))
        padded = (max(0, low - room), min(1 + room / 2, high + room)) if self.is_share else (low - room, high + room)
        return self.limits or padded


ACCURACY_AXIS = Axis("accuracy")


class PointChoice(NamedTuple):
    """What a press on a dot does."""

    label: str
    keys: Mapping[str, str]


class Line(NamedTuple):
    key: Key
    points: Sequence[Point]
    dots: Sequence[Point] = ()
    choices: Sequence[PointChoice] = ()  # one for each dot, from left to right
    in_use: Point | None = None


def polyline(coordinates: Iterable[Point], key: Key, **style: str | float) -> h.Element:
    stroke: dict[str, Any] = {"stroke": key.colour, "stroke_width": 2.2, "stroke_dasharray": key.dashes}
    return mark("polyline", points=points(coordinates), fill="none", **stroke, **style)


def _x_axis(x: Scale, axis: Axis, top: float, bottom: float) -> list[h.Node]:
    marks: list[h.Node] = [
        rule(x.start, bottom, x.end, bottom),
        label(axis.title, (x.start + x.end) / 2, bottom + 34, 2 * WIDTH - x.start - x.end, "middle"),
    ]
    ticks = x.ticks(least_step=axis.whole)
    if max((len(axis.spell(tick)) for tick in ticks), default=0) >= 10:  # dates need room, at the ends too
        ticks = [x.low + (x.high - x.low) * share for share in (0.15, 0.5, 0.85)] if x.high > x.low else ticks
    for tick in x.thinned(ticks, axis.spell, margin=4):
        half = text_width(axis.spell(tick)) / 2
        marks += [
            rule(x(tick), top, x(tick), bottom + 4, stroke_opacity="0.2"),
            label(axis.spell(tick), max(half, min(WIDTH - half, x(tick))), bottom + 17, anchor="middle"),
        ]
    return marks


def lines(series: Sequence[Line], across: Axis, up: Axis, title: str, at: float | None = None) -> h.Element:
    """`at` is marked by an upright line."""
    marks, top = legend([line.key for line in series])
    xs, ys = zip(*(point for line in series for point in line.points))
    bottom = top + 190
    left, right = across.limits or (min(xs), max(xs))
    y = Scale(*up.around(ys), bottom, top + 4)
    x = Scale(left, right, 26 + widest(map(up.spell, y.ticks())), WIDTH - 14, across.logarithmic)
    marks += [*_x_axis(x, across, top + 4, bottom), turned_label(up.title, 12, top + 107, 214, "middle")]
    for tick in y.ticks():
        marks += [
            rule(x.start, y(tick), x.end, y(tick), stroke_opacity="0.2"),
            label(up.spell(tick), x.start - 5, y(tick) + 4, anchor="end"),
        ]
    if at is not None:
        marks.append(rule(x(at), top + 4, x(at), bottom, "currentColor", stroke_width=1.2))
    for line in series:
        marks.append(polyline(((x(a), y(b)) for a, b in line.points), line.key, stroke_linejoin="round"))
        marks += [mark("circle", cx=x(dot[0]), cy=y(dot[1]), r=3.8, fill=line.key.colour) for dot in line.dots]
    for line in series:
        if line.in_use:
            marks.append(_ring(x(line.in_use[0]), y(line.in_use[1]), bottom))
        if line.choices and is_live():
            marks.append(_bands(line, x, top, bottom))
    is_pressable = is_live() and any(line.choices for line in series)
    return picture(title, WIDTH, bottom + 40, marks, "group" if is_pressable else "img")


def _ring(x: float, y: float, bottom: float) -> h.Element:
    ring = mark("circle", cx=x, cy=y, r=7.5, fill="none", stroke="currentColor", stroke_width=1.8)
    level = y + 22 if y + 26 < bottom else y - 13
    words = label("in use", min(max(x, 80), WIDTH - 28), level, anchor="middle", font_weight=600, **HALO)
    return h.g(".in-use")[ring, words]


def _bands(line: Line, x: Scale, top: float, bottom: float) -> list[h.Node]:
    """A dot is too small for a finger, so each takes the whole strip that is nearest to it."""
    places = [x(across) for across, _ in line.dots]
    edges = [places[0] - 10, *((left + right) / 2 for left, right in pairwise(places)), places[-1] + 10]
    return [
        h.g(pressable(f"point-{number}", *choice))[
            h.title[choice.label],
            mark(
                "rect", class_="area", x=left, y=top, width=abs(right - left), height=bottom - top, fill="transparent"
            ),
        ]
        for number, (choice, (left, right)) in enumerate(zip(line.choices, pairwise(edges)))
    ]


class Bar(NamedTuple):
    name: str
    value: float
    text: str
    colour: str


def bars(rows: Sequence[Bar], keys: Sequence[Key], title: str, width: float = WIDTH, step: float = 22) -> h.Element:
    """Bars to the left and right of zero, at least `step` apart. An infinite one fills its side."""
    marks, top = legend(keys, width)
    reach = max((abs(row.value) for row in rows if abs(row.value) < inf), default=0) or 1
    values = [min(max(row.value, -1.2 * reach), 1.2 * reach) for row in rows]
    figures = widest(row.text for row in rows)
    room = width - figures - 16  # for the names and the bars
    names = [paragraph(row.name, room * 0.6) for row in rows]
    left = min(room * 0.8, max(map(widest, names)) + 4)
    x, y = Scale(min(0, *values), max(0, *values) or reach * 0.02, left + 8, width - 8 - figures), top
    thick = min(22, step - 8)
    for row, name, value in zip(rows, names, values):
        tall = max(step, LINE * len(name) + 6)
        middle, y = y + tall / 2, y + tall
        size = {"width": abs(x(value) - x(0)), "height": thick}
        marks += [
            labels(name, left, middle, left, "end"),
            mark("rect", x=min(x(0), x(value)), y=middle - thick / 2, **size, rx=2, fill=row.colour),
            label(row.text, width - 1, middle + 4.5, anchor="end"),
        ]
    return picture(title, width, y + 4, [marks, rule(x(0), top - 2, x(0), y)])


class Strip(NamedTuple):
    name: str
    colour: str
    centre: float
    span: Point
    dots: Sequence[float] = ()


def strips(rows: Sequence[Strip], baseline: float, title: str, axis: Axis = ACCURACY_AXIS) -> h.Element:
    """Scores on one axis: for each row a centre, a span, and perhaps a dot per trial."""
    values = [baseline, *(value for row in rows for value in (*row.span, *row.dots))]
    marks, top = legend([Key("baseline", GREY, DASHED)])
    x, bottom = Scale(*axis.around(values), 20, WIDTH - 20), top + 54 * len(rows)
    marks += [
        *_x_axis(x, axis, top, bottom),
        rule(x(baseline), top, x(baseline), bottom, stroke_width=2, stroke_dasharray=DASHED),
    ]
    for position, row in enumerate(rows):
        y = top + 54 * position + 34
        name = f"{row.name} {format(row.centre, '.1%') if axis.is_share else axis.spell(row.centre)}"
        half = min(WIDTH, text_width(name)) / 2
        marks += [
            label(name, max(half, min(WIDTH - half, x(row.centre))), y - 18, anchor="middle", **HALO),
            rule(x(row.span[0]), y, x(row.span[1]), y, row.colour, stroke_width=4, stroke_linecap="round"),
            [
                mark("circle", cx=x(dot), cy=y + (n * 7) % 19 - 9, r=3, fill=row.colour, fill_opacity="0.55")
                for n, dot in enumerate(row.dots)
            ],
            rule(x(row.centre), y - 10, x(row.centre), y + 10, "currentColor", stroke_width=2),
        ]
    return picture(title, WIDTH, bottom + 40, marks)


class DensityCurve(NamedTuple):
    key: Key
    density: Callable[[float], float]
    peak: float
    width: float  # of that peak
    counts: Sequence[int]


def density_curves(
    edges: Sequence[float], classes: Sequence[DensityCurve], spell: Callable[[float], str], title: str
) -> h.Element:
    """Each class's histogram as a density, with its fitted curve drawn over it."""
    marks, top = legend([curve.key for curve in classes])
    bottom, width = top + 150, (edges[1] - edges[0]) or 1
    heights = [[count / (sum(curve.counts) or 1) / width for count in curve.counts] for curve in classes]
    tallest = max(map(max, heights)) or 1
    peak = max(curve.density(curve.peak) for curve in classes)
    x, y = Scale(edges[0], edges[-1], 22, WIDTH - 22), Scale(0, max(tallest, min(peak, 1.5 * tallest)), bottom, top)
    marks += _x_axis(x, Axis("", spell), bottom, bottom)
    for curve, densities in zip(classes, heights):
        outline = [(x(edge), y(density)) for bar, density in enumerate(densities) for edge in edges[bar : bar + 2]]
        corners = points([(x.start, bottom), *outline, (x.end, bottom)])
        marks.append(mark("polygon", points=corners, fill=curve.key.colour, fill_opacity="0.28"))
    for curve in classes:
        near_peak = [curve.peak + curve.width * steps / 3 for steps in range(-12, 13)]
        grid = [x.low + (x.high - x.low) * step / 100 for step in range(101)]
        values = sorted(value for value in grid + near_peak if x.low <= value <= x.high)
        marks.append(polyline(((x(value), max(y(curve.density(value)), top)) for value in values), curve.key))
    return picture(title, WIDTH, bottom + 24, marks)
