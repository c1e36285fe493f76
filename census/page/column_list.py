"""Step 1's list of columns: each with its tick, its kind and its distribution by class."""

import htpy as h

from census.base.progress import Job, Progress
from census.base.words import shorten
from census.drawing.colours import colour
from census.experiment.task import Task
from census.page.controls import select
from census.page.data import Data
from census.page.sparks import spark
from census.reading.kinds import CHOOSABLE, chosen_kinds
from census.table import CATEGORY, DATE, NUMBER, Column, Dataset


def column_list(data: Data, labels: Column | None) -> Job[h.Element]:
    """`labels` is None where the target cannot be used."""
    table, kinds = data.task.table, chosen_kinds(data.grid, data.settings.reading.kind)
    rows, everyone = [], _by_class(labels, len(table))
    for position in range(len(table.fields)):
        yield Progress("Describing the columns", position / len(table.fields))
        rows.append(_column_row(data.task, position, kinds.get(position, ""), everyone))
    key = labels is not None and _class_key(labels)
    return h.fieldset[h.legend["Features"], key, h.div("#columns", class_="scroll" if len(rows) > 24 else None)[rows]]


def _by_class(labels: Column | None, rows: int) -> Dataset:
    """No features, only classes: enough to count any column by class."""
    if labels is None or not labels.values or not isinstance(labels.codes, bytes):
        return Dataset([], bytes(rows), [""])
    return Dataset([], labels.codes, labels.values)


def _class_key(labels: Column) -> h.Element:
    entries = [
        h.span[h.i(style=f"background:{colour(position)}"), f"{shorten(name, 24)} ({count:,})"]
        for position, (name, count) in enumerate(zip(labels.values[:9], labels.counts))
    ]
    return h.p(".key")[entries, len(labels.values) > 9 and h.span[f"and {len(labels.values) - 9} more classes"]]


def _column_row(task: Task, position: int, chosen_kind: str, everyone: Dataset) -> h.Element:
    field, is_target = task.table.fields[position], position == task.target
    column = task.column(position) if position in task.groups else field.column
    facts = [
        "to predict"
        if is_target
        else field.unfit and f"{'Normally left out' if position in task.chosen else 'Left out'}: {field.unfit}",
        position in task.groups and f"{len(column.values)} groups",
        column.missing and f"{column.missing:,} missing",
    ]
    # Dates are only used when asked for, so that kind is on offer even where it was detected.
    offered = dict.fromkeys([*CHOOSABLE, chosen_kind or DATE])
    others = [kind for kind in offered if chosen_kind or kind != field.column.kind or kind == DATE]
    kinds = [
        ("", "auto" if chosen_kind or field.column.kind == DATE else field.column.kind),
        *((f"{column.name}={kind}", kind) for kind in others),
    ]
    tick = h.input(
        id=f"feature-{position}",
        type="checkbox",
        name="features",
        value=column.name,
        checked=position in task.chosen,
        disabled=is_target,
    )
    return h.div(".column")[
        h.div[
            h.label(".check")[tick, shorten(column.name, 80)],
            any(facts) and h.small["; ".join(str(fact) for fact in facts if fact)],
        ],
        spark(column, everyone, field.notation) if column.kind in (NUMBER, CATEGORY) else h.span,
        select(
            kinds,
            chosen_kind and f"{column.name}={chosen_kind}",
            id=f"kind-{position}",
            name="kind",
            aria_label=f"Kind of {column.name}",
            data_action="configure",
        ),
    ]
