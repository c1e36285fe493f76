"""Step 1: what was read, and the settings."""

from collections.abc import Sequence

import htpy as h

from census.base.errors import CensusError
from census.base.progress import Job
from census.base.spec import specs_of
from census.base.words import plural, shorten
from census.drawing import html
from census.drawing.blocks import Tabular
from census.experiment.groups import value_names
from census.experiment.settings import Settings
from census.experiment.task import Task
from census.models.learners import LEARNERS
from census.page.column_list import column_list
from census.page.controls import button, file_button, labelled, notes_list, select, setting
from census.page.data import Data
from census.table import NUMBER
from census.topics.overview import ABOUT_ADULT

PREVIEW_ROWS, PREVIEW_COLUMNS, GROUPABLE_VALUES = 4, 60, 100

FOLDED = {
    "Rows": ("folds", "seed", "missing", "keep_together", "shuffle"),
    **{learner.title: tuple(specs_of(learner.options)) for learner in LEARNERS.values() if specs_of(learner.options)},
    "Going further": ("tune", *(learner.switch.name for learner in LEARNERS.values() if learner.switch)),
}


def data_form(data: Data, trained: Data | None) -> Job[h.Node]:
    labels, problem = None, ""
    try:
        labels = data.task.labels
    except CensusError as error:
        problem = str(error)
    columns = yield from column_list(data, labels)
    files = f"{data.source.serial} {data.test and data.test.serial}"  # in a field, so that new data makes results stale
    return [
        h.input(type="hidden", name="files", value=files),
        _what_was_read(data, trained),
        _question(data.task),
        problem and h.p(".caution")[problem],
        h.div(".fields.three")[(setting(data.settings, name) for name in ("use", "train", "trials"))],
        _test_file(data),
        columns,
        _more_settings(data.settings, labels.values if labels else []),
        h.details("#grouping")[
            h.summary["Group values"],
            h.div("#group-maker")[group_maker(data.task, "")],
            setting(data.settings, "group", "configure"),
        ],
        _reading_settings(data),
    ]


def _what_was_read(data: Data, trained: Data | None) -> h.Node:
    table, grid = data.task.table, data.grid
    header = f"header on line {grid.header_line}" if grid.header_line else "no header"
    size = f": {plural(len(table), 'row')}, {plural(len(table.fields), 'column')}"
    earlier = shorten(trained.source.name, 30) if trained and trained.source is not data.source else ""
    is_new_to_user = not (data.source.is_sample and any(table.aliases))
    return [
        h.p(".loaded")[
            h.b[table.name], size, h.br, h.small[grid.form if grid.form == "ARFF" else f"{grid.form}, {header}"]
        ],
        earlier and button(f"Go back to {earlier}", "restore", style="link"),
        notes_list(table.notes, "reading-notes"),
        any(table.aliases) and h.details("#about")[h.summary["About this data"], h.p(".note")[ABOUT_ADULT]],
        h.details(".preview", id=f"preview-{data.source.serial}", open=is_new_to_user)[
            h.summary["Preview"], html.render([_preview(data)])
        ],
    ]


def _question(task: Task) -> h.Element:
    settings, names, target = task.settings, task.table.names, task.table.fields[task.target].column
    picker = select(zip(names, names), target.name, id="setting-target", name="target", data_action="configure")
    may_cut = target.kind == NUMBER and (len(target.values) > 2 or bool(settings["above"]))
    return h.div(".fields")[
        labelled("Column to predict", "setting-target", picker),
        may_cut and setting(settings, "above", "configure"),
        (any(task.table.aliases) or settings["preset"]) and setting(settings, "preset", "configure"),
    ]


def _more_settings(settings: Settings, classes: Sequence[str]) -> h.Element:
    groups = (
        h.fieldset[h.legend[title], h.div(".fields")[(setting(settings, name) for name in names)]]
        for title, names in FOLDED.items()
    )
    positive = len(classes) == 2 and h.div(".fields")[setting(settings, "positive", options=["", *classes])]
    return h.details("#more")[h.summary["More settings"], groups, positive]


def _reading_settings(data: Data) -> h.Element:
    sheets, settings = data.grid.sheets, data.settings
    first = (
        setting(settings, "sheet", "configure", ["", *sheets])
        if sheets
        else setting(settings, "separator", "configure")
    )
    others = (
        setting(settings, name, "configure") for name in ("header", "decimal", "na", "ragged", "encoding", "quotes")
    )
    hint = h.small["Header row takes a line number, or none. Also missing takes values with commas between them."]
    return h.details("#reading")[h.summary["How the file is read"], h.div(".fields")[first, others], hint]


def _preview(data: Data) -> Tabular:
    columns, count = data.grid.columns[:PREVIEW_COLUMNS], min(PREVIEW_ROWS, len(data.grid.lines))
    rows = [
        [str(data.grid.lines[row]), *(shorten(raw.cells[raw.codes[row]]) for raw in columns)] for row in range(count)
    ]
    return Tabular("", ["line", *(raw.name for raw in columns)], rows, text_columns=len(columns) + 1)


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
    fields = {field.column.name: field for field in task.table.fields if len(field.column.values) <= GROUPABLE_VALUES}
    options = [("", "choose…"), *((name, name) for name in fields)]
    picker = select(options, chosen, id="group-column", name="group_column", form="extra", data_action="group_column")
    if chosen not in fields:
        return h.div(".fields")[labelled("Column to group", "group-column", picker)]
    values = value_names(fields[chosen].column, fields[chosen].notation)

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
