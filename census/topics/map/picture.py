"""The maps as one SVG. Only the record's handle is drawn anew as it moves."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from census.drawing.colours import GREY
from census.drawing.interaction import RECORD, Track, draggable, is_live
from census.drawing.svg import label, mark, picture
from census.table import Value
from census.topics.map.axes import stops
from census.topics.map.facts import Surface
from census.topics.map.layout import MapLayout, arrange, axis_labels
from census.topics.map.marks import answer_names, class_key, density_symbols, point_places, shade_key, shaded, symbols
from census.topics.topic import Room


class Backdrop(NamedTuple):
    markup: Markup
    layout: MapLayout
    height: float
    stops: list[list[tuple[float, str]]]  # across, and down: in a map's own pixels


def draw(surface: Surface, record: Sequence[Value] | None, room: Room, is_brief: bool, title: str) -> h.Element:
    backdrop = _backdrop(surface, room, is_brief)
    handles = [
        _handle(surface, record, backdrop, model, corner)
        for model, corner in zip(surface.regions, backdrop.layout.corners)
        if record
    ]
    role = "group" if handles and is_live() else "img"
    return picture(title, max(backdrop.layout.size[0], room.width), backdrop.height, [backdrop.markup, handles], role)


@lru_cache(maxsize=2)
def _backdrop(surface: Surface, room: Room, is_brief: bool) -> Backdrop:
    key, key_height = shade_key(surface, room.width) if surface.is_shaded else class_key(surface, room.width, is_brief)
    if is_brief or not room.is_narrow:  # on a phone, a key of many classes would leave the maps no room
        room = Room(room.width, max(200, room.height - key_height))
    layout = arrange(surface, room)
    places = point_places(surface, layout)
    points = Markup(h.fragment[(symbols(surface, *each) for each in places.items()), density_symbols(surface, layout)])
    maps = [
        mark(
            "g",
            label(surface.keys[model].name, 0, -5, layout.width + 12),
            mark("g", shaded(surface, regions, layout), shape_rendering="crispEdges"),
            mark("rect", width=layout.width, height=layout.height, fill="none", stroke=GREY, stroke_width="0.5"),
            points,
            answer_names(surface, regions, layout, places),
            transform=f"translate({left} {top})",
        )
        for (model, regions), (left, top) in zip(surface.regions.items(), layout.corners)
    ]
    under = mark("g", key, transform=f"translate(0 {layout.size[1]:.0f})")
    across = [(share * layout.width, text) for share, text in stops(surface.x, surface.features[0])]
    up = stops(surface.y, surface.features[1]) if surface.y.name else []
    down = [((1 - share) * layout.height, text) for share, text in reversed(up)]
    markup = Markup(mark("g", maps, axis_labels(surface, layout, room), under))
    return Backdrop(markup, layout, layout.size[1] + key_height, [across, down])


def _handle(
    surface: Surface, record: Sequence[Value], backdrop: Backdrop, model: str, corner: tuple[float, float]
) -> h.Element:
    """Where the record's value is missing or off the map, its ring is dashed."""
    layout = backdrop.layout
    coordinates = surface.x.coordinate(record[0]), surface.y.coordinate(record[-1])
    sides = list(zip((surface.x, surface.y), coordinates))
    across, up = (0.5 if coordinate is None else axis.share(coordinate) for axis, coordinate in sides)
    is_on_map = all(coordinate is not None and axis.low <= coordinate <= axis.high for axis, coordinate in sides)
    x, y = across * layout.width, (1 - up) * layout.height
    sideways, upward = (
        Track(RECORD + surface.features[side].name, places, (x, y)[side]) if places else None
        for side, places in enumerate(backdrop.stops)
    )
    in_words = ", ".join(f"{feature.name} {feature.show(value)}" for feature, value in zip(surface.features, record))
    name = f"The record on the map: {surface.keys[model].name}"
    slider = draggable(f"map-{model}", name, in_words, sideways, upward) if sideways or upward else {}
    dashes = None if is_on_map else "3 2.5"
    ring = mark(
        "g",
        mark("circle", r=16, fill="transparent"),  # for a finger
        mark("circle", r=7, fill="none", stroke="#fff", stroke_width=5),
        mark("circle", r=7, fill="none", stroke="#1c2426", stroke_width="2.5", stroke_dasharray=dashes),
        class_="handle",
        transform=f"translate({x:.1f} {y:.1f})",
    )
    area = mark("rect", width=layout.width, height=layout.height, fill="transparent")
    return h.Element("g")(slider, transform=f"translate({corner[0]} {corner[1]})")[area, ring]
