"""Cost against the threshold, with the threshold as a handle."""

from itertools import pairwise

import htpy as h

from census.base.words import number, rounded
from census.drawing.interaction import Track, draggable, is_live
from census.drawing.svg import HALO, Scale, label, legend, mark, picture, points, rule, text_width
from census.scoring.curves import CurvePoint
from census.topics.decide.facts import THRESHOLDS, Decide
from census.topics.shared.model_colours import MODEL_COLOURS, MODEL_DASHES, model_key

HEADROOM = 1.6  # times the cost of acting on nobody or everybody, whichever is less: the top of the picture


def cost_picture(facts: Decide, width: float, height: float, title: str) -> h.Element:
    lines = {key: list(map(facts.costs.of, model.errors)) for key, model in facts.models.items()}
    in_use = max(model.cost for model in facts.models.values())
    dearest = max(facts.nobody, facts.everybody)
    top_cost = 1.08 * max(min(dearest, HEADROOM * min(facts.nobody, facts.everybody)) or dearest, in_use)
    keys, top = legend([model_key(key) for key in lines], width)
    top += 24  # for the handle
    y = Scale(0, top_cost, height - 36, top)
    left = max(text_width(rounded(tick)) for tick in y.ticks(5)) + 10
    x = Scale(0, 1, left + 8, width - 24)

    marks: list[h.Node] = [*keys, label("threshold", x(0.5), height - 3, anchor="middle")]
    for tick in y.ticks(5):
        marks += [
            rule(x.start, y(tick), x.end, y(tick), stroke_opacity=0.25),
            label(rounded(tick), left, y(tick) + 4, anchor="end"),
        ]
    marks += [label(number(tick), x(tick), height - 20, anchor="middle") for tick in x.ticks()]
    for key, costs in lines.items():
        style = {"stroke": MODEL_COLOURS[key], "stroke_dasharray": MODEL_DASHES[key], "stroke_width": 2, "fill": "none"}
        for stretch in _below(list(zip(THRESHOLDS, costs)), y.high):
            marks.append(mark("polyline", points=points((x(at), y(cost)) for at, cost in stretch), **style))
    marks += _trivial(facts, x, y)
    marks += [
        mark("circle", cx=x(model.threshold), cy=y(model.cost), r=5, fill=MODEL_COLOURS[key], stroke="currentColor")
        for key, model in facts.models.items()
    ]
    return picture(title, width, height, [marks, _handle(facts, x, y)], role="group" if is_live() else "img")


def _below(curve: list[CurvePoint], limit: float) -> list[list[CurvePoint]]:
    """The stretches of a curve that stay under a limit, each up to where it crosses.

    >>> _below([(0, 3), (1, 1), (2, 0)], limit=2)
    [[(0.5, 2), (1, 1), (2, 0)]]
    """
    stretches = [curve[:1]] if curve[0][1] <= limit else []
    for (x1, y1), (x2, y2) in pairwise(curve):
        if y1 > limit >= y2:
            stretches.append([])
        if (y1 > limit) != (y2 > limit):
            stretches[-1].append((x1 + (x2 - x1) * (limit - y1) / (y2 - y1), limit))
        if y2 <= limit:
            stretches[-1].append((x2, y2))
    return stretches


def _trivial(facts: Decide, x: Scale, y: Scale) -> list[h.Node]:
    """Everybody is at the left, where the threshold is 0, and nobody at the right."""
    marks: list[h.Node] = []
    for who, cost, place, anchor in (
        ("everybody", facts.everybody, x.start + 4, "start"),
        ("nobody", facts.nobody, x.end, "end"),
    ):
        level, is_above = y(min(cost, y.high)), cost > y.high
        if not is_above:
            marks.append(rule(x.start, level, x.end, level, stroke_dasharray="2 3", stroke_width=1.5))
        words = f"{'↑ ' * is_above}{who}: {rounded(cost)}"
        marks.append(label(words, place, level + (12 if is_above else -5), anchor=anchor, **HALO))
    return marks


def _handle(facts: Decide, x: Scale, y: Scale) -> h.Element:
    """Where costs gave each model a threshold of its own, it stands at the cheapest model's."""
    now = min(facts.models.values(), key=lambda model: model.cost).threshold
    text = f"{now:.3g}" if now < 0.9995 else number(now)
    half = text_width(f"◂ {text} ▸") / 2 + 7
    middle = min(max(x(now), half), x.end + 24 - half)
    grip = h.Element("g")(class_="handle")[
        rule(x(now), y.end - 6, x(now), y.start, "currentColor", stroke_width=1.5),
        rule(x(now), y.end - 6, x(now), y.start, "transparent", stroke_width=24),
        mark("rect", x=middle - half, y=y.end - 26, width=2 * half, height=22, rx=11, fill="#0b6470"),
        label(f"◂ {text} ▸" if is_live() else text, middle, y.end - 11, anchor="middle", fill="#fff"),
    ]
    area = mark("rect", x=x.start, y=y.end - 26, width=x.end - x.start, height=y.start - y.end + 26, fill="transparent")
    track = Track("threshold", [(x(threshold), number(threshold)) for threshold in THRESHOLDS], x(now))
    return h.Element("g")(draggable("threshold-handle", "Threshold", text, track))[area, grip]
