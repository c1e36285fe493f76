"""Form controls. One with a data-key sets that key to its value, and one with data-set sets the keys in it."""

import json
from collections.abc import Iterable, Mapping
from math import inf

import htpy as h

from census.base.words import number, shorten
from census.drawing.blocks import Button, Entry, Select, Slider, Widget


def select(
    id: str,
    key: str,
    options: Iterable[tuple[str, str]],
    chosen: str,
    label: str | None = None,
    keys: Mapping[str, str] | None = None,
) -> h.Element:
    return h.select(id=id, data_key=key, aria_label=label, data_set=json.dumps(dict(keys)) if keys else None)[
        (h.option(value=value, selected=value == chosen)[shorten(text, 80)] for value, text in options)
    ]


def labelled(
    label: str, id: str, control: h.Node, whole: bool = False, help: str = "", **attributes: h.Attribute
) -> h.Element:
    """`help` is shown when the label is pointed at or tapped, and when the Tab key reaches the control."""
    field = h.div(class_="field whole" if whole else "field", **attributes)
    return field[h.label(for_=id, data_help=help or None)[label], control]


def number_box(low: float = -inf, high: float = inf) -> dict[str, str]:
    """The attributes of a text field that arrow keys step. The browser's own number field drops the comma of 4,5."""
    bounds = {"aria-valuemin": low, "aria-valuemax": high}
    shape = {"type": "text", "role": "spinbutton", "autocomplete": "off"}
    keypad = {"inputmode": "decimal"} if low >= 0 else {}  # a phone's has no minus sign
    written = {name: number(bound) for name, bound in bounds.items() if abs(bound) < 1e15}  # ARIA has no exponents
    return shape | keypad | written


def chooser(label: h.Node, keys: Mapping[str, str], style: str | None = None, **attributes: str | None) -> h.Element:
    return h.button(type="button", class_=style, data_set=json.dumps(dict(keys)), **attributes)[label]


def slider(slider: Slider, id: str, keys: Mapping[str, str] | None = None) -> h.Element:
    """`keys` are set with every move."""
    span = {"min": number(slider.low), "max": number(slider.high), "step": number(slider.step)}
    also = json.dumps(dict(keys)) if keys else None
    letters = max(map(len, span.values()))  # room for any value, so that the track keeps its length under the pointer
    return h.div(".slider")[
        h.label(for_=id, data_help=slider.help or None)[slider.label],
        h.input(span, id=id, type="range", value=number(slider.value), data_key=slider.name, data_set=also),
        h.b(style=f"min-width:{letters}ch")[number(slider.value)],
    ]


def widget(shown: Widget) -> h.Element:
    if isinstance(shown, Button):
        return chooser(
            shown.label,
            shown.keys,
            aria_disabled=None if shown.is_enabled else "true",
            aria_pressed=None if shown.pressed is None else str(shown.pressed).lower(),
        )
    id = f"view-{shown.name}"
    match shown:
        case Select(name, label, options, chosen):
            id = f"view-{shown.id or name}"
            pairs = options.items() if isinstance(options, Mapping) else zip(options, options)
            return labelled(label, id, select(id, name, pairs, chosen, keys=shown.keys))
        case Entry(name, label, text, placeholder, help):
            box = h.input(id=id, type="text", value=text, placeholder=placeholder or None, data_key=name)
            return labelled(label, id, box, help=help)
        case Slider():
            return slider(shown, id)
