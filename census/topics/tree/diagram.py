"""The tree as a picture. It grows to the right and downward at one scale, so no size of tree crowds it."""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

import htpy as h

from census.base.words import plural
from census.drawing.colours import GREY, PALETTE, colour
from census.drawing.svg import Key, fitted, label, legend, mark, picture, rule
from census.topics.tree.facts import NodeFacts, Shape

BOX_WIDTH, BOX_HEIGHT, COLUMN, ROW = 156, 74, 190, 82
OPEN_WHOLE_UP_TO = 16  # leaves


def is_on(path_end: str | None, id: str) -> bool:
    return f"{path_end}.".startswith(f"{id}.")


def read_folds(text: str) -> dict[str, bool]:
    """
    >>> read_folds("all,-0.1")
    {'all': True, '0.1': False}
    """
    return {id.removeprefix("-"): not id.startswith("-") for id in text.split(",") if id}


@dataclass(frozen=True)
class Look:
    folds: Mapping[str, bool] = field(default_factory=dict)  # is a node unfolded? "all" stands for every other
    chosen: str = "0"
    record_leaf: str | None = None
    interactive: bool = False

    def is_unfolded(self, shape: Shape, id: str) -> bool:
        """As the user set it; otherwise the top, and the way to the record's leaf and to the chosen node."""
        is_on_the_way = is_on(self.record_leaf, id) or is_on(self.chosen.rpartition(".")[0], id)
        by_default = shape.leaves <= OPEN_WHOLE_UP_TO or id.count(".") < 2 or is_on_the_way
        return self.folds.get(id, self.folds.get("all", by_default))

    def folds_after(self, id: str, is_unfolded: bool) -> str:
        return ",".join(("" if is_open else "-") + node for node, is_open in {**self.folds, id: is_unfolded}.items())


def _rows(ids: list[str]) -> dict[str, int]:
    """Each visible node's row: beside its parent if it is a first child, and otherwise as high as there is room."""
    visible, rows, first_free = set(ids), dict[str, int](), defaultdict[int, int](int)
    for id in ids:  # parents come first
        if id not in rows:
            line = [id]
            while line[-1] + ".0" in visible:
                line.append(line[-1] + ".0")
            depths = [descendant.count(".") for descendant in line]
            row = max(map(first_free.__getitem__, depths))
            rows |= dict.fromkeys(line, row)
            # The edge from the parent runs down beside the parent's column, so nothing else may sit there.
            first_free.update({depth: max(first_free[depth], row + 1) for depth in [depths[0] - 1, *depths]})
    return rows


def diagram(shape: Shape, look: Look, title: str) -> h.Element:
    classes, interactive = shape.classes, look.interactive
    keys = (
        [Key(name, colour(position)) for position, name in enumerate(classes)] if len(classes) <= len(PALETTE) else []
    )
    marks, top = legend(keys, 560)
    visible: dict[str, NodeFacts] = {}
    for node in shape.nodes:
        parent = node.id.rpartition(".")[0]
        if not parent or (parent in visible and look.is_unfolded(shape, parent)):
            visible[node.id] = node
    places = {id: (8 + COLUMN * id.count("."), top + 4 + ROW * row) for id, row in _rows(list(visible)).items()}
    edges: list[h.Node] = []
    for id, node in visible.items():
        (x, y), is_lit = places[id], is_on(look.record_leaf, id)
        if parent := id.rpartition(".")[0]:
            corner = f"M{x - 34} {places[parent][1] + BOX_HEIGHT / 2}h17V{y + BOX_HEIGHT / 2}H{x}"
            edges.insert(len(edges) if is_lit else 0, mark("path", d=corner, fill="none", **_stroke(is_lit)))
        marks.append(_box(node, x, y, is_lit, interactive, is_chosen=id == look.chosen))
        if node.branches and (interactive or id + ".0" not in visible):
            marks.append(_fold(node, x + BOX_WIDTH, y + BOX_HEIGHT / 2, look.is_unfolded(shape, id), look))
    right, bottom = map(max, zip(*places.values()))
    width = max(right + COLUMN, 560 if len(keys) > 2 else 320)
    return picture(title, width, bottom + ROW, [edges, marks], "group" if interactive else "img")


def _stroke(is_lit: bool) -> dict[str, str | float | None]:
    return {"stroke": "#0b6470", "stroke_width": 2.5, "class_": "accent"} if is_lit else {"stroke": GREY}


def _button(name: str, value: str, id: str, interactive: bool) -> dict[str, str]:
    if not interactive:
        return {}
    action = {"data_set": json.dumps({name: value})}
    return action | {"id": id, "role": "button", "tabindex": "0"}


def _box(node: NodeFacts, x: float, y: float, is_lit: bool, interactive: bool, is_chosen: bool) -> h.Element:
    rows, inner = sum(node.counts), BOX_WIDTH - 20
    name, condition = node.feature or "All training rows", node.condition
    outcome = f"{max(node.counts) / rows:.0%} of {rows:,}"
    words = f"{name} {condition}: {plural(rows, 'row')}, {max(node.counts) / rows:.0%} {node.answer}"
    shares, start = [], x + 9
    for position, count in enumerate(node.counts):
        if count:
            shares.append(mark("rect", x=start, y=y + 63, width=inner * count / rows, height=5, fill=colour(position)))
            start += inner * count / rows
    style = _stroke(is_lit) | {"fill": "#e4f1f2" if is_lit else "#fff", "class_": "lit accent" if is_lit else "paper"}
    return mark(
        "g",
        h.title[words + (", on the record's path" if is_lit else "")],
        is_chosen
        and interactive
        and mark(
            "rect",
            x=x - 4,
            y=y - 4,
            width=BOX_WIDTH + 8,
            height=BOX_HEIGHT + 8,
            rx=11,
            fill="none",
            stroke="currentColor",
            stroke_dasharray="4 3",
            class_="chosen",
        ),
        mark("rect", x=x, y=y, width=BOX_WIDTH, height=BOX_HEIGHT, rx=8, **style),
        mark("text", fitted(name, inner - 8, 12), x=x + 9, y=y + 15, font_size=12, font_weight=600),
        [
            mark("text", line, x=x + 9, y=y + 29 + 13 * row, font_size=12)
            for row, line in enumerate(_two_lines(condition, inner))
        ],
        mark("text", fitted(f"→ {node.answer}", inner - 6.4 * len(outcome), 11), x=x + 9, y=y + 58, font_size=11),
        label(outcome, x + 9 + inner, y + 58, anchor="end", font_size=11),
        shares,
        **_button("node", node.id, f"node-{node.id}", interactive),
    )


def _two_lines(text: str, width: float) -> list[str]:
    if (first := fitted(text, width, 12)) == text:
        return [text]
    end = first.rfind(" ") + 1 if " " in first[4:] else len(first) - 1
    return [text[:end], fitted(text[end:], width, 12)]


def _fold(node: NodeFacts, x: float, y: float, is_open: bool, look: Look) -> h.Element:
    x += 17
    words = f"{'Fold' if is_open else 'Unfold'} {node.feature or 'the root'} {node.condition}"
    return mark(
        "g",
        look.interactive and h.title[words],
        rule(x - 17, y, x, y),
        mark("circle", cx=x, cy=y, r=13, fill="transparent", fill_opacity=0),  # a larger target for a finger
        mark("circle", cx=x, cy=y, r=8.5, fill="#fff", stroke=GREY, class_="paper"),
        mark(
            "path",
            d=f"M{x - 4} {y}h8" + ("" if is_open else f"M{x} {y - 4}v8"),
            stroke="currentColor",
            stroke_width=1.5,
        ),
        **_button("unfold", look.folds_after(node.id, not is_open), f"toggle-{node.id}", look.interactive),
    )
