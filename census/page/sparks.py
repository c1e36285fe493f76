"""The small pictures in the list of features."""

from contextlib import suppress

from markupsafe import Markup

from census.base.errors import CensusError
from census.base.progress import Job, Memo, Progress
from census.experiment.task import Task
from census.table import CATEGORY, NUMBER, Dataset, Table
from census.topics.spark import spark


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
