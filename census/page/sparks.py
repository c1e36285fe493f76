"""A column's distribution by class, small enough to sit in a list."""

from contextlib import suppress

import htpy as h
from markupsafe import Markup

from census.base.errors import CensusError
from census.base.progress import Job, Memo, Progress
from census.base.words import rounded, shorten
from census.drawing.colours import GREY, colour
from census.experiment.task import Task
from census.reading.notation import show_in
from census.table import CATEGORY, NUMBER, Column, Dataset, Table
from census.topics.histogram import histogram

WIDTH, HEIGHT, BARS = 56, 22, 12


class Sparks:
    """The picture of each column, by its position. They are drawn last, and again only when the classes change."""

    def __init__(self) -> None:
        self.drawn: list[Markup] = []
        self._table: Table | None = None
        self._memo = Memo[list[Markup]]()

    def update(self, task: Task) -> Job[None]:
        given = id(task.table), task.target, task.settings.question.above, task.groups
        self.drawn, self._table = (yield from self._memo.get(given, lambda: _of_every_column(task))), task.table

    def of(self, table: Table, position: int) -> Markup | None:
        return self.drawn[position] if table is self._table else None


def _of_every_column(task: Task) -> Job[list[Markup]]:
    everyone, drawn = Dataset([], bytes(len(task.table)), [""]), []
    with suppress(CensusError):  # a target that cannot be used leaves the pictures grey
        if task.labels.values and isinstance(task.labels.codes, bytes):
            everyone = Dataset([], task.labels.codes, task.labels.values)
    for position, field in enumerate(task.table.fields):
        yield Progress("Describing the columns", position / len(task.table.fields))
        column = task.column(position) if position in task.groups else field.column
        drawn.append(Markup(spark(column, everyone, field.notation) if column.kind in (NUMBER, CATEGORY) else ""))
    return drawn


def spark(column: Column, everyone: Dataset, notation: str) -> h.Element:
    if not column.values:
        return h.span
    counts = everyone.counts(column)
    if column.kind == NUMBER:
        stacks = list(zip(*histogram(column, counts, BARS)[1]))
        ends = column.values[0], column.values[-1]
        summary = "from " + " to ".join(show_in(notation, end) if notation else rounded(end) for end in ends)
    else:
        commonest = sorted(range(len(column.values)), key=column.counts.__getitem__, reverse=True)[:BARS]
        stacks = [tuple(row[code] for row in counts) for code in commonest]
        summary = f"{len(column.values):,} values, most often {shorten(column.values[commonest[0]], 30)}"
    step, scale = WIDTH / len(stacks), HEIGHT / (max(map(sum, stacks)) or 1)
    outlines = [""] * len(counts)
    for bar, stack in enumerate(stacks):
        floor = float(HEIGHT)
        for label, rows in enumerate(stack):
            if rows:
                outlines[label] += f"M{bar * step:.1f} {floor:.1f}v{-rows * scale:.1f}h{step - 1:.1f}V{floor:.1f}z"
                floor -= rows * scale
    return h.svg(width=WIDTH, height=HEIGHT, role="img", aria_label=summary)[
        h.title[summary],
        (
            h.path(d=outline, fill=colour(label) if len(counts) > 1 else GREY)
            for label, outline in enumerate(outlines)
            if outline
        ),
    ]
