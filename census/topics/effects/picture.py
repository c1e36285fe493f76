"""One feature's partial dependence: a line for each model, or for categories a dot, with the rows' spread in grey."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import cast

import htpy as h

from census.drawing.charts import Axis, polyline
from census.drawing.colours import GREY
from census.drawing.svg import (
    LINE,
    WIDTH,
    Scale,
    label,
    labels,
    legend,
    mark,
    paragraph,
    picture,
    rule,
    text_width,
    turned_label,
    widest,
)
from census.topics.effects.facts import Effect
from census.topics.shared.model_colours import model_key

PLOT, SPREAD, ROW = 160, 26, 24  # heights


def _ticks(x: Scale, axis: Axis, end: float = WIDTH) -> Iterator[tuple[float, str]]:
    """The places of round values, evenly thinned until their labels have room."""
    for tick in x.thinned(x.ticks(6, axis.whole), axis.spell, margin=6):
        reach = text_width(text := axis.spell(tick)) / 2
        if reach <= x(tick) <= end - reach:
            yield x(tick), text


def curves(effect: Effect, answer: Axis, title: str) -> h.Element:
    assert answer.limits
    values, (marks, top) = cast(list[float], effect.values), legend(list(map(model_key, effect.models)))
    y, floor = Scale(*answer.limits, top + PLOT, top), top + PLOT + 6 + SPREAD
    levels = {tick: answer.spell(tick) for tick in y.ticks(6)}
    left = 26 + max((text_width(text) for text in [*levels.values(), "rows"]), default=0)
    x = Scale(values[0], values[-1], left + 10, WIDTH - 20)
    marks.append(turned_label(answer.title, 12, top + PLOT / 2, PLOT + 10, "middle"))
    for tick, text in levels.items():
        marks.append(rule(left, y(tick), WIDTH - 10, y(tick), stroke_opacity="0.2"))
        marks.append(label(text, left - 5, y(tick) + 4, anchor="end"))
    across = Axis(effect.name, effect.feature.show_briefly, whole=all(value.is_integer() for value in values))
    for place, text in _ticks(x, across):
        marks.append(rule(place, top, place, floor + 4, stroke_opacity="0.2"))
        marks.append(label(text, place, floor + 17, anchor="middle"))
    width = min(18.0, max(3.0, min((x(b) - x(a) for a, b in pairwise(values)), default=WIDTH) - 1))
    for value, rows in zip(values, effect.rows):
        if rows:
            height = max(1.0, SPREAD * rows / max(effect.rows))
            marks.append(
                mark(
                    "rect",
                    x=x(value) - width / 2,
                    y=floor - height,
                    width=width,
                    height=height,
                    fill=GREY,
                    fill_opacity="0.55",
                )
            )
    marks += [rule(left, floor, WIDTH - 10, floor), label("rows", left - 5, floor - 6, anchor="end")]
    for key, means in effect.models.items():
        corners = list(zip(map(x, values), map(y, means)))
        marks.append(polyline(corners, model_key(key), stroke_linejoin="round"))
        marks += [mark("circle", cx=a, cy=b, r=3, fill=model_key(key).colour) for a, b in corners if len(values) < 8]
    return picture(title, WIDTH, floor + 24, marks)


def dots(effect: Effect, answer: Axis, title: str) -> h.Element:
    """A line for each category. Each model has a level of its own within it, so that equal answers hide nothing."""
    assert answer.limits
    names, keys = list(map(str, effect.values)), [model_key(key)._replace(dashes=None) for key in effect.models]
    marks, top = legend(keys)
    wrapped = [paragraph(name, 110) for name in names]
    edges = list(accumulate((max(ROW, LINE * len(lines) + 4) for lines in wrapped), initial=top))
    room, bottom = min(150.0, max(map(widest, wrapped)) + 2), edges[-1]
    x, bars = Scale(*answer.limits, room + 10, WIDTH - 48), WIDTH - 32
    for place, text in _ticks(x, answer, bars - 2):
        marks.append(rule(place, top, place, bottom + 4, stroke_opacity="0.2"))
        marks.append(label(text, place, bottom + 17, anchor="middle"))
    for position, (lines, rows, (above, below)) in enumerate(zip(wrapped, effect.rows, pairwise(edges))):
        middle, length = (above + below) / 2, max(1.0, 30 * rows / max(effect.rows))
        marks += [
            labels(lines, room, middle, room, "end"),
            rule(x.start, below, x.end, below, stroke_opacity="0.2"),
            mark("rect", x=bars, y=middle - 6, width=length, height=12, fill=GREY, fill_opacity="0.55"),
        ]
        for level, (key, means) in enumerate(zip(keys, effect.models.values())):
            shift = (level - (len(keys) - 1) / 2) * min(5, 14 / len(keys))
            marks.append(mark("circle", cx=x(means[position]), cy=middle + shift, r=3.6, fill=key.colour))
    marks.append(label("rows", WIDTH - 2, bottom + 34, anchor="end"))
    marks.append(label(answer.title, WIDTH / 2, bottom + 34, WIDTH - 80, "middle"))
    return picture(title, WIDTH, bottom + 40, marks)
