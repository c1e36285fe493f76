"""A regression tree's cut: the rows as points, with a line at each branch's mean."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from math import log, sqrt
from typing import NamedTuple

import htpy as h

from census.base.words import INFINITE, plural, sentences
from census.drawing.blocks import Block, Figure, Hint, Tabular
from census.drawing.colours import GREY, RIGHT
from census.drawing.svg import HALO, Scale, label, mark, picture, rule, text_width
from census.models.tree.nodes import NumberNode
from census.models.tree.number_rows import NumberRows
from census.table import Value
from census.topics.tree.amounts import Amounts
from census.topics.tree.conditions import Place

TOP, BOTTOM, MOST_POINTS, NARROWEST_NAMED = 22, 172, 400, 34
GOLDEN = 0.6180339887  # its multiples spread points evenly, with no need of chance


class Branch(NamedTuple):
    name: str
    node: NumberNode


class Row(NamedTuple):
    value: Value
    branch: int
    y: float  # on the scale that the tree learned


def number_cut(place: Place, rows: NumberRows, amounts: Amounts, width: float) -> list[Block]:
    question = place.node.question
    assert question
    name, column = place.features[question.feature].name, rows.features[question.feature].column
    branches = [Branch(child.answer, child.node) for child in place.children() if isinstance(child.node, NumberNode)]
    chosen = [] if column.is_private else range(0, rows.size, -(-rows.size // MOST_POINTS))
    values = [column.cell(rows.row_numbers[row]) for row in chosen]
    points = [Row(value, question.branch(value), rows.y[row]) for row, value in zip(chosen, values)]
    cells = [[words, f"{node.size:,}", amounts.shown(node), amounts.spread(node.variance)] for words, node in branches]
    table = Tabular("The rows here, by branch", [name, "rows", amounts.average, "standard deviation"], cells)
    legend = sentences(
        f"Each line is a branch's {amounts.average} {amounts.target.name}.",
        "The points are training rows." if points else "Its band reaches one standard deviation each way.",
        0 < len(points) < rows.size and f"Of {plural(rows.size, 'row')}, {len(points):,} are drawn.",
        question.threshold is not None and None in values and "Those with no value cannot be placed.",
    )
    return [Figure(f"The cut in {name}", partial(_draw, place, branches, points, amounts, width), table), Hint(legend)]


def _draw(
    place: Place, branches: list[Branch], rows: list[Row], amounts: Amounts, width: float, title: str
) -> h.Element:
    bands = [(node.mean - sqrt(node.variance), node.mean + sqrt(node.variance)) for _, node in branches]
    heights = [row.y for row in rows] or [end for band in bands for end in band]
    heights += [node.mean for _, node in branches]
    y = Scale(min(heights), max(heights), BOTTOM - 4, TOP + 12)
    ticks = _ticks(y, amounts)
    left = max((text_width(text) for text in ticks), default=0) + 8
    edges, across, marks = _along_a_number(place, rows, left, width) or _side_by_side(branches, rows, left, width)
    marks += [label(text, left - 6, at + 4, anchor="end") for text, at in ticks.items()]
    dots = "".join(f"M{x:.1f} {y(height):.1f}h0" for x, height in across)
    marks += [
        mark("path", d=f"M{left:.1f} {TOP}V{BOTTOM}H{width:.1f}", fill="none", stroke=GREY),
        mark("path", d=dots, stroke=RIGHT, stroke_width=4, stroke_linecap="round", stroke_opacity=".5"),
        *(rule(edge, TOP - 4, edge, BOTTOM, "currentColor", stroke_dasharray="4 3") for edge in edges[1:-1]),
    ]
    for (_, node), (low, high), (start, end) in zip(branches, bands, pairwise(edges)):
        if not rows:
            size = {"width": end - start, "height": y(low) - y(high)}
            marks.append(mark("rect", x=start, y=y(high), fill=RIGHT, fill_opacity=".25", **size))
        marks.append(rule(start, y(node.mean), end, y(node.mean), "currentColor", stroke_width=2))
        if len(branches) == 2 or end - start > text_width(amounts.shown(node)):
            half = text_width(amounts.shown(node)) / 2
            middle = max(left + half, min(width - half, (start + end) / 2))
            marks.append(label(amounts.shown(node), middle, y(node.mean) - 5, anchor="middle", font_weight=600, **HALO))
    return picture(title, width, BOTTOM + 20, marks)


def _ticks(y: Scale, amounts: Amounts) -> dict[str, float]:
    """Round amounts, with their heights."""
    low, high = amounts.unscaled(y.low), amounts.unscaled(y.high)
    ticks = Scale(low, high, 0, 1, amounts.is_log and high > 10 * low).ticks(4)
    return {amounts.target.show_amount(tick): y(log(tick) if amounts.is_log else tick) for tick in ticks}


# Where the branches begin and end, each point's place and y, and the labels.
Across = tuple[Sequence[float], list[tuple[float, float]], list[h.Node]]


def _along_a_number(place: Place, rows: list[Row], left: float, width: float) -> Across | None:
    question = place.node.question
    known = [(row.value, row.y) for row in rows if isinstance(row.value, float | int) and abs(row.value) < INFINITE]
    if not (question and known) or (threshold := question.threshold) is None:
        return None
    feature, values = place.features[question.feature], [threshold, *(value for value, _ in known)]
    x, words = Scale(min(values), max(values), left + 6, width - 6), f"cut at {feature.show(threshold)}"
    half = text_width(words) * 0.6
    labels: list[h.Node] = [
        label(words, max(half, min(width - half, x(threshold))), 13, anchor="middle", font_weight=600),
        label(feature.show_briefly(x.low), left, BOTTOM + 15),
        label(feature.show_briefly(x.high), width, BOTTOM + 15, anchor="end"),
    ]
    return [left, x(threshold), width], [(x(value), y) for value, y in known], labels


def _side_by_side(branches: list[Branch], rows: list[Row], left: float, width: float) -> Across:
    step = (width - left) / len(branches)
    edges = [left + step * branch for branch in range(len(branches) + 1)]
    points = [(edges[row.branch] + step * (0.15 + 0.7 * (at * GOLDEN % 1)), row.y) for at, row in enumerate(rows)]
    labels: list[h.Node] = [
        label(branch.name.removeprefix("is "), start + step / 2, BOTTOM + 15, step - 4, "middle")
        for branch, start in zip(branches, edges)
        if step >= NARROWEST_NAMED
    ]
    return edges, points, labels
