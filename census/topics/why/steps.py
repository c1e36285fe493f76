"""The way from an average row to an answer, a feature at a time, as a picture and as a line of arithmetic."""

from collections.abc import Iterable, Sequence
from functools import partial
from math import fsum
from typing import NamedTuple

from census.drawing import charts
from census.drawing.blocks import Block, Figure, Note, Tabular
from census.drawing.colours import LOWERS, RAISES
from census.drawing.svg import Key
from census.topics.topic import Room
from census.topics.why.arithmetic import Working
from census.topics.why.evidence import bars_in

MOST_STEPS = 15
ABOUT_SHAP = Note(
    "Each bar is a SHAP value: it shows how far one of this record's values moves the answer away from the average."
)


class Step(NamedTuple):
    name: str
    size: float


def largest_first(steps: Iterable[Step], noise: float = 0, most: int = MOST_STEPS) -> list[Step]:
    """Without those that change nothing, and with the smallest of many as one."""
    ranked = sorted((step for step in steps if abs(step.size) > noise), key=lambda step: -abs(step.size))
    if len(rest := ranked[most:]) > 1:
        ranked[most:] = [Step(f"{len(rest):,} more", fsum(step.size for step in rest))]
    return ranked


def steps_shown(
    title: str,
    steps: Sequence[Step],
    working: Working,
    colours: Sequence[str] = (RAISES, LOWERS),
    room: Room | None = None,
) -> list[Block]:
    """The `colours` are for a step that raises the answer, and for one that lowers it. A `room` is filled."""
    totals, changes = working
    bars = [charts.Bar(name, size, change, colours[size < 0]) for (name, size), change in zip(steps, changes)]
    keys = [Key("← lowers", colours[1]), Key("raises →", colours[0])]
    rows = [["an average row", "", totals[0]], *zip((step.name for step in steps), changes, totals[1:])]
    table = Tabular(title, ["step", "change", "so far"], rows)
    line = " ".join([totals[0], *(f"{change[0]} {change[1:].lstrip()}" for change in changes), "=", totals[-1]])
    draw = bars_in(room, bars, keys) if room else partial(charts.bars, bars, keys)
    return [Figure(title, draw, table), Note(line)]
