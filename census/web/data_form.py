"""Step 1: what was read, and the settings."""

from dataclasses import replace

import htpy as h

from census.errors import CensusError
from census.groups import value_names
from census.progress import Job, Progress
from census.reading.kinds import CHOOSABLE, chosen_kinds
from census.table import NUMBER, Column, Dataset
from census.task import Task
from census.views import html
from census.views.blocks import Tabular
from census.views.colours import colour
from census.views.quality import ABOUT_ADULT
from census.views.sparks import spark
from census.web.controls import button, file_button, labelled, notes_list, select, setting
from census.web.data import Data
from census.words import plural, shorten

PREVIEW_ROWS, PREVIEW_COLUMNS, GROUPABLE_VALUES = 4, 60, 100

FOLDED = {
    "Rows": ("folds", "seed", "missing", "shuffle"),
    "Naive Bayes": ("smoothing", "numbers", "smooth_prior"),
    "Decision tree": ("max_depth", "min_leaf", "criterion", "splits", "prune"),
    "Going further": ("tune", "boost"),
}


def data_form(data: Data, trained: Data | None) -> Job[h.Node]:
    task, table, settings = data.task, data.task.table, data.settings
    labels, problem = None, ""
    try:
        labels = task.labels
    except CensusError as error:
        problem = str(error)
    rows, kinds = [], chosen_kinds(data.grid, settings.kind)
    everyone = _by_class(labels, len(table))
    for at in range(len(table.fields)):
        yield Progress("Describing the columns", at / len(table.fields))
        rows.append(_column_row(task, at, kinds.get(at, ""), everyone))

    target = table.fields[task.target].column
    may_cut = target.kind == NUMBER and (len(target.values) > 2 or bool(settings.above))
    names = [(name, name) for name in table.names]
    shown = replace(settings, positive=settings.positive if labels and settings.positive in labels.values else "")
    header = f"header on line {data.grid.header_line}" if data.grid.header_line else "no header"
    return [
        h.input(
            type="hidden", name="files", value=f"{data.source.serial} {data.test and data.test.serial}"
        ),  # new data makes results stale
        h.p(".loaded")[
            h.b[table.name],
            f": {plural(len(table), 'row')}, {plural(len(table.fields), 'column')}",
            h.br,
            h.small[data.grid.form if data.grid.form == "ARFF" else f"{data.grid.form}, {header}"],
        ],
        trained is not None
        and trained.source is not data.source
        and button(f"Go back to {shorten(trained.source.name, 30)}", "restore", style="link"),
        notes_list(table.notes, "reading-notes"),
        any(table.aliases) and h.details("#about")[h.summary["About this data"], h.p(".note")[ABOUT_ADULT]],
        h.details(".preview", id=f"preview-{data.source.serial}", open=data.source.name != "adult")[
            h.summary["Preview"], html.render([_preview(data)])
        ],
        h.div(".fields")[
            labelled(
                "Column to predict",
                "setting-target",
                select(names, table.names[task.target], id="setting-target", name="target", data_action="configure"),
            ),
            may_cut and setting(settings, "above", "configure"),
            (any(table.aliases) or settings.preset) and setting(settings, "preset", "configure"),
        ],
        problem and h.p(".caution")[problem],
        h.div(".fields.three")[(setting(settings, name) for name in ("use", "train", "trials"))],
        _test_file(data),
        h.fieldset[
            h.legend["Features"],
            labels is not None and _class_key(labels),
            h.div("#columns", class_="scroll" if len(rows) > 24 else None)[rows],
        ],
        h.details("#more")[
            h.summary["More settings"],
            (
                h.fieldset[h.legend[title], h.div(".fields")[(setting(settings, name) for name in group)]]
                for title, group in FOLDED.items()
            ),
            labels is not None
            and len(labels.values) == 2
            and h.div(".fields")[setting(shown, "positive", options=["", *labels.values])],
        ],
        h.details("#grouping")[
            h.summary["Group values"],
            h.div("#group-maker")[group_maker(task, "")],
            setting(settings, "group", "configure"),
        ],
        h.details("#reading")[
            h.summary["How the file is read"],
            h.div(".fields")[
                setting(settings, "sheet", "configure", ["", *data.grid.sheets])
                if data.grid.sheets
                else setting(settings, "separator", "configure"),
                (
                    setting(settings, name, "configure")
                    for name in ("header", "decimal", "na", "ragged", "encoding", "quotes")
                ),
            ],
            h.small["Header row takes a line number, or none. Also missing takes values with commas between them."],
        ],
    ]


def _preview(data: Data) -> Tabular:
    columns, count = data.grid.columns[:PREVIEW_COLUMNS], min(PREVIEW_ROWS, len(data.grid.lines))
    rows = [
        [str(data.grid.lines[row]), *(shorten(raw.cells[raw.codes[row]]) for raw in columns)] for row in range(count)
    ]
    return Tabular("", ["line", *(raw.name for raw in columns)], rows, text_columns=len(columns) + 1)


def _by_class(labels: Column | None, rows: int) -> Dataset:
    """No features, only classes: enough to count any column by class."""
    if labels is None or not labels.values or not isinstance(labels.codes, bytes):
        return Dataset([], bytes(rows), [""])
    return Dataset([], labels.codes, labels.values)


def _class_key(labels: Column) -> h.Element:
    entries = [
        h.span[h.i(style=f"background:{colour(at)}"), f"{shorten(name, 24)} ({count:,})"]
        for at, (name, count) in enumerate(zip(labels.values[:9], labels.counts))
    ]
    return h.p(".key")[entries, len(labels.values) > 9 and h.span[f"and {len(labels.values) - 9} more classes"]]


def _column_row(task: Task, at: int, chosen_kind: str, everyone: Dataset) -> h.Element:
    field, is_target = task.table.fields[at], at == task.target
    column = task.column(at) if at in task.groups else field.column
    facts = [
        "to predict"
        if is_target
        else field.unfit and f"{'Normally left out' if at in task.chosen else 'Left out'}: {field.unfit}",
        at in task.groups and f"{len(column.values)} groups",
        column.missing and f"{column.missing:,} missing",
    ]
    others = [kind for kind in CHOOSABLE if chosen_kind or kind != field.column.kind]
    kinds = [("", "auto" if chosen_kind else field.column.kind), *((f"{column.name}={kind}", kind) for kind in others)]
    tick = h.input(
        id=f"feature-{at}",
        type="checkbox",
        name="features",
        value=column.name,
        checked=at in task.chosen,
        disabled=is_target,
    )
    return h.div(".column")[
        h.div[
            h.label(".check")[tick, shorten(column.name, 80)],
            any(facts) and h.small["; ".join(str(fact) for fact in facts if fact)],
        ],
        spark(column, everyone) if column.kind in CHOOSABLE else h.span,
        select(
            kinds,
            chosen_kind and f"{column.name}={chosen_kind}",
            id=f"kind-{at}",
            name="kind",
            aria_label=f"Kind of {column.name}",
            data_action="configure",
        ),
    ]


def _test_file(data: Data) -> h.Element:
    if data.test:
        return h.div(".row")[h.span["Testing on ", h.b[data.test.name]], button("Remove", "test_sample", style="link")]
    return h.div(".row", data_drop="test_file")[
        file_button("Test file", "test_file"),
        h.small["optional"],
        any(data.task.table.aliases) and button("Use Adult's own", "test_sample", "adult-test", "link"),
    ]


def group_maker(task: Task, chosen: str) -> h.Node:
    """Ticking values writes a rule into the Groups box. Its fields belong to the form `extra`."""
    fields = {
        field.column.name: field.column for field in task.table.fields if len(field.column.values) <= GROUPABLE_VALUES
    }
    options = [("", "choose…"), *((name, name) for name in fields)]
    picker = select(options, chosen, id="group-column", name="group_column", form="extra", data_action="group_column")
    if chosen not in fields:
        return h.div(".fields")[labelled("Column to group", "group-column", picker)]
    values = value_names(fields[chosen])

    def name_box(label: str, name: str) -> h.Element:
        return labelled(label, name, h.input(id=name, name=name, type="text", form="extra", data_enter="do-group"))

    return [
        h.div(".fields")[labelled("Column to group", "group-column", picker)],
        (
            h.label(".check")[h.input(type="checkbox", name="group_value", value=value, form="extra"), value]
            for value in values
        ),
        h.div(".fields")[
            name_box("Call the ticked values", "group_name"), name_box("Call the rest (optional)", "group_rest")
        ],
        h.div(".row")[button("Add group", "group")],
    ]
