"""The maps as one SVG. Only the record's handle is drawn anew as it moves."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from census.drawing.colours import GREY, colour
from census.drawing.svg import label, mark, picture, text_width
from census.drawing.touch import RECORD, Track, draggable, is_live
from census.models.learners import MODEL_TITLES
from census.table import Value
from census.topics.map.axes import stops
from census.topics.map.facts import Ground
from census.topics.map.layout import SMALL, Layout, arrange, axis_labels
from census.topics.map.regions import Region
from census.topics.topic import Room

# Paths from a point's centre. Five shapes and nine colours tell 45 classes apart.
SHAPES = (
    "m-2.6 0a2.6 2.6 0 1 0 5.2 0a2.6 2.6 0 1 0-5.2 0",
    "m0-3.8l3.5 6.2h-7z",
    "m-2.4-2.4h4.8v4.8h-4.8z",
    "m0-3.6l3.6 3.6l-3.6 3.6l-3.6-3.6z",
    "m0 3.8l3.5-6.2h-7z",
)
PIXELS_PER_POINT = 170
PALEST, DEEPEST = 0.14, 0.48  # a region's opacity, from a toss-up to certainty
FEW_CLASSES, KEY_LINE = 6, 15


class Backdrop(NamedTuple):
    markup: Markup
    layout: Layout
    height: float
    stops: list[list[tuple[float, str]]]  # across, and down: in a map's own pixels


def draw(ground: Ground, record: Sequence[Value] | None, room: Room, is_brief: bool, title: str) -> h.Element:
    backdrop = _backdrop(ground, room, is_brief)
    handles = [
        _handle(ground, record, backdrop, model, corner)
        for model, corner in zip(ground.regions, backdrop.layout.corners)
        if record
    ]
    role = "group" if handles and is_live() else "img"
    return picture(title, max(backdrop.layout.size[0], room.width), backdrop.height, [backdrop.markup, handles], role)


@lru_cache(maxsize=2)
def _backdrop(ground: Ground, room: Room, is_brief: bool) -> Backdrop:
    key, key_height = _key(ground, room.width, is_brief)
    room = Room(room.width, max(200, room.height - key_height))
    layout = arrange(ground, room)
    points = Markup(h.fragment[_points(ground, layout)])
    maps = [
        mark(
            "g",
            label(MODEL_TITLES[model], 0, -5, layout.width + 12, font_size=min(12, layout.width / 7.2)),
            mark("g", _regions(ground, regions, layout), shape_rendering="crispEdges"),
            mark("rect", width=layout.width, height=layout.height, fill="none", stroke=GREY, stroke_width="0.5"),
            points,
            _answer_names(ground, regions, layout),
            transform=f"translate({left} {top})",
        )
        for (model, regions), (left, top) in zip(ground.regions.items(), layout.corners)
    ]
    under = mark("g", key, transform=f"translate(0 {layout.size[1]:.0f})")
    across = [(share * layout.width, text) for share, text in stops(ground.x, ground.features[0])]
    up = stops(ground.y, ground.features[1]) if ground.y.name else []
    down = [((1 - share) * layout.height, text) for share, text in reversed(up)]
    markup = Markup(mark("g", maps, axis_labels(ground, layout, room), under))
    return Backdrop(markup, layout, layout.size[1] + key_height, [across, down])


def _regions(ground: Ground, regions: list[Region], layout: Layout) -> list[h.Element]:
    xs = {edge for region in regions for edge in (region.left, region.right)}
    ys = {edge for region in regions for edge in (region.bottom, region.top)}
    across = {edge: f"{ground.x.share(edge) * layout.width:.1f}" for edge in xs}
    down = {edge: f"{(1 - ground.y.share(edge)) * layout.height:.1f}" for edge in ys}
    paths = defaultdict[tuple[int, float], list[str]](list)
    for region in regions:
        left, right, bottom, top = across[region.left], across[region.right], down[region.bottom], down[region.top]
        paths[region.answer, region.probability].append(f"M{left} {top}H{right}V{bottom}H{left}z")
    toss_up = 1 / max(2, len(ground.classes))

    def opacity(probability: float) -> str:
        return f"{PALEST + (DEEPEST - PALEST) * max(0, probability - toss_up) / (1 - toss_up):.2f}"

    return [
        mark("path", d="".join(path), fill=colour(answer), fill_opacity=opacity(probability))
        for (answer, probability), path in sorted(paths.items())
    ]


def _answer_names(ground: Ground, regions: list[Region], layout: Layout) -> list[h.Element]:
    """Each answer's name, in the outer corner of its largest rectangle that can hold it, so colour is not alone."""
    largest: dict[int, tuple[float, float, float, str]] = {}
    for region in regions:
        left, right = (ground.x.share(edge) * layout.width for edge in (region.left, region.right))
        top, bottom = ((1 - ground.y.share(edge)) * layout.height for edge in (region.top, region.bottom))
        if bottom - top > SMALL + 2 and right - left > text_width(ground.classes[region.answer], SMALL) + 4:
            x, anchor = (left + 3, "start") if left + right < layout.width else (right - 3, "end")
            y = top + SMALL if top + bottom < layout.height else bottom - 4
            place = (right - left) * (bottom - top), x, y, anchor
            largest[region.answer] = max(place, largest.get(region.answer, place))
    return [
        label(ground.classes[answer], x, y, layout.width, anchor, font_size=SMALL, font_weight="600")
        for answer, (_, x, y, anchor) in largest.items()
    ]


def _symbols(answer: int, places: Sequence[tuple[float, float]]) -> h.Element:
    path = "".join(f"M{x:.1f} {y:.1f}{SHAPES[answer % len(SHAPES)]}" for x, y in places)
    return mark("path", d=path, fill=colour(answer), stroke="#1c2426", stroke_width="0.6", stroke_opacity="0.75")


def _points(ground: Ground, layout: Layout) -> list[h.Element]:
    """As many as the map has room for. The rarer classes lie on top."""
    places = defaultdict[int, list[tuple[float, float]]](list)
    for point in ground.points[: max(120, int(layout.width * layout.height / PIXELS_PER_POINT))]:
        across, up = ground.x.share(point.x), ground.y.share(point.y)
        places[point.label].append((across * layout.width, (1 - up) * layout.height))
    return [_symbols(answer, places[answer]) for answer in sorted(places, key=lambda answer: -len(places[answer]))]


def _key(ground: Ground, width: float, is_brief: bool) -> tuple[list[h.Node], int]:
    """Each class's symbol, and the height that they take. Of many classes, a brief one names only those answered."""
    answered = {region.answer for regions in ground.regions.values() for region in regions}
    names_all = not is_brief or len(ground.classes) <= FEW_CLASSES
    marks: list[h.Node] = []
    x, y = 0.0, KEY_LINE - 2
    for answer, name in enumerate(ground.classes):
        if names_all or answer in answered:
            needed = text_width(name, SMALL) + 22
            if x and x + needed > width:
                x, y = 0.0, y + KEY_LINE
            marks += [_symbols(answer, [(x + 5, y - 4)]), label(name, x + 13, y, width - 13, font_size=SMALL)]
            x += needed
    return marks, y + 4


def _handle(
    ground: Ground, record: Sequence[Value], backdrop: Backdrop, model: str, corner: tuple[float, float]
) -> h.Element:
    """Where the record's value is missing or off the map, its ring is dashed."""
    layout = backdrop.layout
    coordinates = ground.x.coordinate(record[0]), ground.y.coordinate(record[-1])
    sides = list(zip((ground.x, ground.y), coordinates))
    across, up = (0.5 if coordinate is None else axis.share(coordinate) for axis, coordinate in sides)
    is_on_map = all(coordinate is not None and axis.low <= coordinate <= axis.high for axis, coordinate in sides)
    x, y = across * layout.width, (1 - up) * layout.height
    tracks = [
        Track(RECORD + feature.name, places, now) if places else None
        for feature, places, now in zip(ground.features, backdrop.stops, (x, y))
    ]
    in_words = ", ".join(f"{feature.name} {feature.show(value)}" for feature, value in zip(ground.features, record))
    name = f"The record on the map: {MODEL_TITLES[model]}"
    slider = (
        draggable(f"map-{model}", name, in_words, tracks[0], tracks[1] if ground.y.name else None)
        if any(tracks)
        else {}
    )
    ring = mark(
        "g",
        mark("circle", r=16, fill="transparent"),  # for a finger
        mark("circle", r=7, fill="none", stroke="#fff", stroke_width=5),
        mark(
            "circle",
            r=7,
            fill="none",
            stroke="#1c2426",
            stroke_width="2.5",
            stroke_dasharray=None if is_on_map else "3 2.5",
        ),
        class_="handle",
        transform=f"translate({x:.1f} {y:.1f})",
    )
    area = mark("rect", width=layout.width, height=layout.height, fill="transparent")
    return h.Element("g")(slider, transform=f"translate({corner[0]} {corner[1]})")[area, ring]
