"""The tree as a picture. It grows to the right and downward at one scale, so no size of tree crowds it."""

from collections import defaultdict
from collections.abc import Mapping

import htpy as h

from census.analysis.study import Facts
from census.base.words import plural
from census.drawing.colours import GREY, PALETTE, colour
from census.drawing.svg import Key, fitted, label, legend, mark, picture, rule

BOX_WIDTH, BOX_HEIGHT, COLUMN, ROW = 156, 74, 190, 82
OPEN_WHOLE_UP_TO = 16  # leaves


def is_on(path_end: str | None, id: str) -> bool:
    return f"{path_end}.".startswith(f"{id}.")


def is_unfolded(facts: Facts, unfolded: Mapping[str, bool], id: str) -> bool:
    """As the user set it; otherwise the top of the tree, and the way to the record's leaf and to the chosen node."""
    by_default = facts["leaves"] <= OPEN_WHOLE_UP_TO or id.count(".") < 2 or is_on(facts["record_leaf"], id)
    return unfolded.get(id, unfolded.get("all", by_default or is_on(facts["node"]["id"].rpartition(".")[0], id)))


def _rows(ids: list[str]) -> dict[str, int]:
    """Each visible node's row: beside its parent if it is a first child, and otherwise as high as there is room."""
    visible, rows, first_free = set(ids), dict[str, int](), defaultdict[int, int](int)
    for id in ids:  # parents come first
        if id not in rows:
            line = [id]
            while line[-1] + ".0" in visible:
                line.append(line[-1] + ".0")
            depths = [own.count(".") for own in line]
            row = max(map(first_free.__getitem__, depths))
            rows |= dict.fromkeys(line, row)
            # The edge from the parent runs down beside the parent's column, so nothing else may sit there.
            first_free.update({depth: max(first_free[depth], row + 1) for depth in [depths[0] - 1, *depths]})
    return rows


def diagram(facts: Facts, unfolded: Mapping[str, bool], interactive: bool, title: str) -> h.Element:
    classes = facts["classes"]
    keys = [Key(name, colour(at)) for at, name in enumerate(classes)] if len(classes) <= len(PALETTE) else []
    marks, top = legend(keys, 560)
    visible: dict[str, Facts] = {}
    for node in facts["nodes"]:
        parent = node["id"].rpartition(".")[0]
        if not parent or (parent in visible and is_unfolded(facts, unfolded, parent)):
            visible[node["id"]] = node
    places = {id: (8 + COLUMN * id.count("."), top + 4 + ROW * row) for id, row in _rows(list(visible)).items()}
    edges: list[h.Node] = []
    for id, node in visible.items():
        (x, y), is_lit = places[id], is_on(facts["record_leaf"], id)
        if parent := id.rpartition(".")[0]:
            corner = f"M{x - 34} {places[parent][1] + BOX_HEIGHT / 2}h17V{y + BOX_HEIGHT / 2}H{x}"
            edges.insert(len(edges) if is_lit else 0, mark("path", d=corner, fill="none", **_stroke(is_lit)))
        marks.append(_box(node, x, y, is_lit, interactive, is_chosen=id == facts["node"]["id"]))
        if node["branches"] and (interactive or id + ".0" not in visible):
            marks.append(_fold(node, x + BOX_WIDTH, y + BOX_HEIGHT / 2, is_unfolded(facts, unfolded, id), interactive))
    right, bottom = map(max, zip(*places.values()))
    width = max(right + COLUMN, 560 if len(keys) > 2 else 320)
    return picture(title, width, bottom + ROW, [edges, marks], "group" if interactive else "img")


def _stroke(is_lit: bool) -> dict[str, str | float | None]:
    return {"stroke": "#0b6470", "stroke_width": 2.5, "class_": "accent"} if is_lit else {"stroke": GREY}


def _button(name: str, node: Facts, interactive: bool) -> dict[str, str]:
    if not interactive:
        return {}
    action = {"data_action": "view", "data_name": name, "data_value": node["id"]}
    return action | {"id": f"{name}-{node['id']}", "role": "button", "tabindex": "0"}


def _box(node: Facts, x: float, y: float, is_lit: bool, interactive: bool, is_chosen: bool) -> h.Element:
    rows, inner = sum(node["counts"]), BOX_WIDTH - 20
    name, condition = node["feature"] or "All training rows", node["condition"]
    outcome = f"{max(node['counts']) / rows:.0%} of {rows:,}"
    words = f"{name} {condition}: {plural(rows, 'row')}, {max(node['counts']) / rows:.0%} {node['answer']}"
    shares, start = [], x + 9
    for at, count in enumerate(node["counts"]):
        if count:
            shares.append(mark("rect", x=start, y=y + 63, width=inner * count / rows, height=5, fill=colour(at)))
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
            mark("text", line, x=x + 9, y=y + 29 + 13 * at, font_size=12)
            for at, line in enumerate(_two_lines(condition, inner))
        ],
        mark("text", fitted(f"→ {node['answer']}", inner - 6.4 * len(outcome), 11), x=x + 9, y=y + 58, font_size=11),
        label(outcome, x + 9 + inner, y + 58, anchor="end", font_size=11),
        shares,
        **_button("node", node, interactive),
    )


def _two_lines(text: str, width: float) -> list[str]:
    if (first := fitted(text, width, 12)) == text:
        return [text]
    end = first.rfind(" ") + 1 if " " in first[4:] else len(first) - 1
    return [text[:end], fitted(text[end:], width, 12)]


def _fold(node: Facts, x: float, y: float, is_open: bool, interactive: bool) -> h.Element:
    x += 17
    words = f"{'Fold' if is_open else 'Unfold'} {node['feature'] or 'the root'} {node['condition']}"
    return mark(
        "g",
        interactive and h.title[words],
        rule(x - 17, y, x, y),
        mark("circle", cx=x, cy=y, r=13, fill="transparent", fill_opacity=0),  # a larger target for a finger
        mark("circle", cx=x, cy=y, r=8.5, fill="#fff", stroke=GREY, class_="paper"),
        mark(
            "path",
            d=f"M{x - 4} {y}h8" + ("" if is_open else f"M{x} {y - 4}v8"),
            stroke="currentColor",
            stroke_width=1.5,
        ),
        **_button("fold" if is_open else "unfold", node, interactive)
        | ({"id": f"toggle-{node['id']}"} if interactive else {}),
    )
