"""The tree as a flow: the rows run down it in ribbons, one for each class, as wide as they are many."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import accumulate

import htpy as h
from markupsafe import Markup, escape

from census.base.words import plural
from census.drawing.colours import GREY, PALETTE, colour, shades
from census.drawing.interaction import is_live, pressable
from census.drawing.svg import mark, picture, text_width
from census.topics.topic import Room
from census.topics.tree.amounts import Amounts
from census.topics.tree.cut_pictures import lines_of_text
from census.topics.tree.flow import SPARK_HEIGHT, SPARK_WIDTH, Flow, FlowNode, NumberFlow
from census.topics.tree.labels import first_words
from census.topics.tree.layout import BAR, FEW_ENDS, GAP, LEAST_LEVEL, PADDING, NodeBox, TreeLayout, lay_out

KEY_LINE, KEY_STEP, MARGIN, SCROLLBAR = 17, 7, 3, 16
ONWARD, ONWARD_LETTER = 34, 7.8  # pixels: two lines about the rest of the record's path, and a letter of them
MAGNIFIED, FEW_LEAVES = 1.2, 10  # a small tree is drawn larger, but none is ever shrunk
PAPER, HALO = 'fill="#fff" class="paper"', 'class="halo" stroke="#fff" stroke-width="3" paint-order="stroke"'
NAME = 'font-weight="600"'


@dataclass(frozen=True)
class Look:
    room: Room = field(default_factory=Room)
    top: str = "0"  # the node that is zoomed into
    chosen: str | None = None
    record_leaf: str | None = None
    # The keys that pressing a node sets, given its id and whether it is a folded subtree.
    press: Callable[[str, bool], Mapping[str, str]] | None = None
    is_brief: bool = False  # a few nodes, which are pressed as one


def flow_picture(flow: Flow, look: Look, title: str) -> h.Element:
    top = flow.path_to(look.top)[-1]
    path = flow.path_to(look.record_leaf) if look.record_leaf else []
    lit = {flow_node.id for flow_node in path}
    layout, size, onward = _fit_path(top, path[path.index(top) :] if top in path else [], look)
    # The key sits beside the root if it can. Otherwise it goes above, except on the page, which has one for classes.
    key, key_height = _key(flow, (layout.top.x - layout.top.width / 2) * size - GAP, lines=1)[0], 0
    if look.is_brief and is_live() and not isinstance(flow, NumberFlow):
        key = ""
    if not key and (not is_live() or isinstance(flow, NumberFlow)):
        key, key_height = _key(flow, layout.width * size, lines=3)
    boxes = list(layout.top.walk())
    marks = (
        f'{key}<g transform="translate(0 {key_height + MARGIN}) scale({size:.3f})" '
        f'text-anchor="middle" stroke-linejoin="round">{_ribbons(boxes, layout.scale, lit)}'
        f"{''.join(_node(box, layout.scale, look, box.flow_node.id in lit) for box in boxes)}</g>"
    )
    width, height = layout.width * size - 0.01, layout.height * size + key_height + 2 * MARGIN - 0.01
    whole = (
        pressable("whole-tree", "Open the whole tree", look.press(top.id, False))
        if look.is_brief and look.press
        else {}
    )
    cover = mark("rect", width=width, height=height, fill="transparent")
    contents = [Markup(marks), bool(whole) and h.g(whole)[cover]]
    drawn = picture(title, width, height, contents, "group" if look.press and is_live() else "img")
    words = bool(onward) and h.p(".onward")[_onward_words(onward, look)]
    if is_live() and (width > look.room.width or height > look.room.height):
        tallest = f"max-height:{look.room.height}px"
        return h.div(".flow.scroll", style=tallest, tabindex="0", role="group", aria_label=title)[drawn, words]
    # Another record would unfold other nodes, and what is beneath must not move while that record is dragged.
    may_change = is_live() and path and any(box.is_folded for box in boxes)
    return h.div(".flow", style=f"height:{look.room.height}px" if may_change else None)[drawn, words]


def _fit_path(top: FlowNode, path: list[FlowNode], look: Look) -> tuple[TreeLayout, float, list[FlowNode]]:
    """A path that is too long for the screen ends in a stub, so that the top stays in sight. Its rest comes last."""
    width, height = look.room.width, look.room.height - 2 * MARGIN - KEY_LINE * isinstance(top.flow, NumberFlow)
    to_chosen = {flow_node.id for flow_node in top.flow.path_to(look.chosen or "0")[:-1]}
    most_open = int(height / LEAST_LEVEL) if is_live() else len(path)
    for opened in range(min(len(path), most_open), -1, -1):
        room = Room(width, height - ONWARD * (opened < len(path) or (look.is_brief and top.leaves > FEW_ENDS)))
        layout, size = _fit(top, room, to_chosen | {flow_node.id for flow_node in path[:opened]}, look.is_brief)
        if not is_live() or layout.height * size < room.height + 1:
            break
    in_sight = {box.flow_node for box in layout.top.walk()}
    return layout, size, [flow_node for flow_node in path if flow_node not in in_sight]


def _onward_words(onward: list[FlowNode], look: Look) -> str:
    leaf = onward[-1]
    ending = f"The path goes on to {leaf.in_sentence} ({leaf.tallies[-1].lines[0]})"
    if look.is_brief:
        return f"After {plural(len(onward), 'more question')}: {leaf.in_sentence} ({leaf.tallies[0].lines[0]})."
    conditions = "; ".join(flow_node.condition for flow_node in onward)
    return first_words(f"{ending}: {conditions}.", int(2 * look.room.width / ONWARD_LETTER))


def _fit(top: FlowNode, room: Room, kept_open: set[str], is_brief: bool) -> tuple[TreeLayout, float]:
    """The layout, and the size at which to draw it."""
    width, height = room
    if top.leaves <= FEW_LEAVES:
        large = lay_out(top, width / MAGNIFIED, height / MAGNIFIED, kept_open, is_brief)
        is_whole = all(box.is_wordy and not box.is_folded for box in large.top.walk())
        if is_whole and max(large.width / width, large.height / height) * MAGNIFIED < 1.0001:
            return large, MAGNIFIED
    layout = lay_out(top, width, height, kept_open, is_brief)
    if layout.width < width + 0.01 and layout.height < height + 0.01:
        return layout, 1
    return lay_out(top, width - SCROLLBAR, height, kept_open, is_brief), 1


def _key(flow: Flow, width: float, lines: int) -> tuple[str, int]:
    """The classes' colours, if they differ and these lines hold them. Each leaf names its class in any case."""
    if isinstance(flow, NumberFlow):
        return _shades_key(flow.amounts, width)
    marks, x, y = "", 0.0, 0
    for label, name in enumerate(flow.classes):
        needed = text_width(name) + 14
        if x and x + needed > width:
            x, y = 0, y + KEY_LINE
        if y >= lines * KEY_LINE or needed > width or label >= len(PALETTE):
            return "", 0
        marks += f'<rect x="{x:.1f}" y="{y + 2}" width="10" height="10" rx="2" fill="{colour(label)}"/>'
        marks += lines_of_text([name], x + 14, y + 1)
        x += needed + 14
    return marks, y + KEY_LINE


def _shades_key(amounts: Amounts, width: float) -> tuple[str, int]:
    low, high = map(amounts.shown, amounts.ends)
    start, colours = text_width(low) + 4, shades()
    end = start + KEY_STEP * len(colours) + 4
    if low == high or end + text_width(high) > width:
        return "", 0
    steps = (
        f'<rect x="{start + KEY_STEP * step:.1f}" y="2" width="{KEY_STEP + 0.5}" height="10" fill="{fill}"/>'
        for step, fill in enumerate(colours)
    )
    words = lines_of_text([low], 0, 1) + lines_of_text([high], end, 1)
    return words + "".join(steps), KEY_LINE


def _filled(outlines: Mapping[str, str]) -> str:
    """From the outline of each colour."""
    return "".join(f'<path d="{outline}" fill="{fill}"/>' for fill, outline in outlines.items())


def _starts(box: NodeBox, scale: float) -> list[float]:
    """Where each class begins in a node's bar."""
    return list(accumulate((count * scale for count in box.flow_node.counts), initial=box.x - box.bar / 2))


def _ribbons(boxes: list[NodeBox], scale: float, lit: set[str]) -> str:
    dim, bright, threads = defaultdict[str, str](str), defaultdict[str, str](str), ["", ""]
    for box in boxes:
        sources, top = _starts(box, scale), box.y + BAR
        for child in box.children:
            is_lit, end, bend = child.flow_node.id in lit, child.y, f"{(top + child.y) / 2:.1f}"
            if child.bar < 3:  # too few rows to see, so a thread shows the way
                threads[is_lit] += (
                    f"M{box.x:.1f} {top:.1f}C{box.x:.1f} {bend} {child.x:.1f} {bend} {child.x:.1f} {end:.1f}"
                )
            for label, (count, sink) in enumerate(zip(child.flow_node.counts, _starts(child, scale))):
                if count:
                    source, wide = sources[label], count * scale
                    (bright if is_lit else dim)[child.flow_node.colour(label)] += (
                        f"M{source:.1f} {top:.1f}C{source:.1f} {bend} {sink:.1f} {bend} {sink:.1f} {end:.1f}h{wide:.2f}"
                        f"C{sink + wide:.1f} {bend} {source + wide:.1f} {bend} {source + wide:.1f} {top:.1f}z"
                    )
                    sources[label] += wide
    return (
        f'<g fill-opacity="{0.26 if bright else 0.42}">{_filled(dim)}</g><g fill-opacity=".62">{_filled(bright)}</g>'
        f'<path d="{threads[0]}" fill="none" stroke="{GREY}" stroke-opacity=".5"/>'
        f'<path d="{threads[1]}" fill="none" stroke="currentColor" stroke-width="1.4"/>'
    )


def _box(x: float, y: float, width: float, height: float, style: str) -> str:
    """Centred on `x`."""
    return f'<rect x="{x - width / 2:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" {style}/>'


def _node(box: NodeBox, scale: float, look: Look, is_lit: bool) -> str:
    flow_node, x, y, above = box.flow_node, box.x, box.y, box.above[1]
    words = flow_node.description + (f", with {flow_node.leaves:,} leaves folded" if box.is_folded else "")
    words += ", on the record's path" if is_lit else ""
    press = None if look.is_brief else look.press
    attributes = pressable(f"node-{flow_node.id}", words, press(flow_node.id, box.is_folded)) if press else {}
    attributes.pop("aria-label", None)  # its tooltip names it
    is_wanted = is_lit and not box.children if look.chosen in (None, "0", look.top) else flow_node.id == look.chosen
    if is_live() and is_wanted:
        attributes["data-keep-in-sight"] = flow_node.id
    area = x, y - above - 1, box.width - GAP + 5, above + BAR + box.below[1] + 3
    is_chosen = is_live() and flow_node.id == look.chosen
    shares = defaultdict[str, str](str)
    for label, (count, start) in enumerate(zip(flow_node.counts, _starts(box, scale))):
        if count:
            shares[flow_node.colour(label)] += f"M{start:.1f} {y:.1f}h{count * scale:.2f}v{BAR}H{start:.1f}z"
    marks = [
        _box(*area, f'rx="6" fill-opacity="0" class="{"area chosen" if is_chosen else "area" * bool(press)}"'),
        lines_of_text(box.answer.lines, x, y - above, HALO),
        _box(x, y, 2, BAR, f'fill="{flow_node.colour(flow_node.label)}"') if box.bar < 2 else _filled(shares),
        _box(x, y - 1, box.bar + 3, BAR + 2, 'rx="2.5" fill="none" stroke="currentColor" stroke-width="1.6"') * is_lit,
        _beneath(box, is_lit),
    ]
    written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
    return f"<g{written}><title>{escape(words)}</title>{''.join(marks)}</g>"


def _beneath(box: NodeBox, is_lit: bool) -> str:
    flow_node, x, top, (width, height) = box.flow_node, box.x, box.y + BAR + 3, box.below
    if flow_node.is_leaf:
        beneath = top + flow_node.name.height + 1
        tally = lines_of_text(flow_node.tallies[box.has_extra].lines, x, beneath, 'opacity=".8"')
        return lines_of_text(flow_node.name.lines, x, top + 1, NAME) + tally
    height -= 3
    if box.is_folded:
        ink = "currentColor" if is_lit else GREY
        card = _box(x, top, width, height, f'rx="9" {PAPER} stroke="{ink}" stroke-dasharray="3 2"')
        return card + lines_of_text(box.stub.lines, x, top + (height - box.stub.height) / 2)
    edge = 'stroke="currentColor"' if is_lit else f'stroke="{GREY}" stroke-opacity=".55"'
    card = _box(x, top, width, height, f'rx="5" {PAPER} {edge}')
    if box.has_extra:
        corner = f"{x + width / 2 - PADDING - SPARK_WIDTH:.1f} {top + (height - SPARK_HEIGHT) / 2:.1f}"
        card += f'<g transform="translate({corner})">{flow_node.sparkline}</g>'
        x -= (SPARK_WIDTH + PADDING) / 2
    return card + lines_of_text(flow_node.name.lines, x, top + (height - flow_node.name.height) / 2, NAME)
