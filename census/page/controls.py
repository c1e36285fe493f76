"""Form controls. An element's data-action names the function in census.page.actions that answers it."""

import json
from collections.abc import Iterable, Mapping, Sequence
from math import isfinite

import htpy as h

from census.base.words import number, shorten
from census.experiment.settings import SPECS, Settings


def select(options: Iterable[tuple[str, str]], chosen: str, **attributes: str | None) -> h.Element:
    return h.select(attributes_of(attributes))[
        (h.option(value=value, selected=value == chosen)[shorten(label, 80)] for value, label in options)
    ]


def attributes_of(keywords: Mapping[str, str | None]) -> dict[str, str | None]:
    return {name.replace("_", "-"): value for name, value in keywords.items()}


def labelled(label: str, id: str, control: h.Node, whole: bool = False) -> h.Element:
    return h.div(class_="whole" if whole else None)[h.label(for_=id)[label], control]


def setting(settings: Settings, name: str, action: str | None = None, options: Sequence[str] = ()) -> h.Element:
    """The control for one setting. `options` turns a free text into a choice."""
    spec, text, id = SPECS[name], settings.text(name), f"setting-{name}"
    common = {"id": id, "name": name, "title": spec.help[0].upper() + spec.help[1:], "data-action": action}
    if spec.form == "flag":
        return h.label(".check.whole")[h.input(common, type="checkbox", checked=text == "on"), spec.label]
    control: h.Node
    if choices := options or spec.choices:
        control = select(
            [(choice, choice or ("none" if name == "preset" else "auto")) for choice in choices], text, **common
        )
    elif spec.form == "lines":
        control = h.textarea(common, rows=3, wrap="off", spellcheck="false")[text]
    elif spec.form == "number":
        low, high = (number(bound) if isfinite(bound) else None for bound in spec.bounds)
        control = h.input(
            common,
            type="number",
            value="" if text == spec.unset else text,
            placeholder=spec.unset or None,
            min=low,
            max=high,
            step="1" if spec.whole else "any",
        )
    else:
        control = h.input(
            common,
            type="text",
            value=text,
            placeholder="auto" if name in ("header", "encoding", "keep_together") else None,
        )
    return labelled(spec.label, id, control, whole=spec.form == "lines")


def button(label: str, action: str, value: str = "", style: str | None = None, **set: str) -> h.Element:
    """`set` changes those settings first."""
    id = "-".join([action, value, *set]).strip("-")
    attributes = {"data-action": action, "data-set": json.dumps(set) if set else None}
    return h.button(attributes, id=f"do-{id}", class_=style, type="button", value=value)[label]


def file_button(label: str, action: str) -> h.Node:
    id = f"file-{action}"
    return [h.input(id=id, type="file", data_action=action), h.label(".button", for_=id)[label]]


def notes_list(notes: Sequence[str], id: str) -> h.Node:
    """The first notes in sight, and the rest folded."""
    if not notes:
        return None
    more = (
        notes[3:]
        and h.details(id=id)[h.summary[f"{len(notes) - 3:,} more"], h.ul(".notes")[(h.li[note] for note in notes[3:])]]
    )
    return [h.ul(".notes")[(h.li[note] for note in notes[:3])], more]
