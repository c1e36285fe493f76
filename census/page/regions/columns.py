"""The table's columns: which are features, and how they are prepared."""

from collections.abc import Collection

import htpy as h

from census.base.spec import split_list
from census.base.words import plural, shorten
from census.drawing.widgets import labelled, select
from census.experiment.task.merged_values import value_names
from census.experiment.task.task import Task
from census.page.choices import DRAFT, Choices
from census.page.regions.controls import button, setting, tick
from census.page.regions.notices import alert
from census.page.run_cache import LoadedTable
from census.page.sparklines import Sparklines
from census.reading.values.kinds import CHOOSABLE, CODE, chosen_kinds
from census.table import DATE, NUMBER, TEXT

GROUPABLE_VALUES = 100
KIND_NAMES = {CODE: "exact category"}


def feature_list(task: Task, sparklines: Sparklines, used_before: Collection[str]) -> h.Element:
    """Unused columns are folded away. One that has just been unticked stays, so that it can be ticked again."""

    def row(position: int) -> h.Element:
        field, is_chosen = task.table.fields[position], position in task.chosen
        facts = [field.unfit, field.column.missing and f"{field.column.missing:,} missing"]
        name = h.span[shorten(field.column.name, 80)]
        return h.div(".column", title="; ".join(str(fact) for fact in facts if fact) or None)[
            tick(name, f"feature-{position}", "features", field.column.name, is_chosen),
            h.small[_in_brief(field.unfit)]
            if field.unfit
            else h.small[TEXT]
            if field.column.kind == TEXT
            else sparklines.of(task.table, position),
        ]

    columns = [position for position in range(len(task.table.fields)) if position != task.target]
    in_sight = {at for at in columns if at in task.chosen or task.table.names[at] in used_before} or set(columns)
    folded = [row(position) for position in columns if position not in in_sight]
    return h.div("#features", role="group", aria_labelledby="features-title")[
        h.h2("#features-title")["Features"],
        sparklines.fault is not None and alert(sparklines.fault),
        h.div("#columns.scroll")[
            map(row, sorted(in_sight)),
            bool(folded) and h.details("#unused")[h.summary[plural(len(folded), "more column")], folded],
        ],
    ]


def _in_brief(reason: str) -> str:
    return "few repeats" if "few values repeat" in reason else reason.partition(",")[0]


def preparing(data: LoadedTable, choices: Choices) -> h.Node:
    gaps = h.div(".fields")[setting(choices.config, "missing")]
    return [gaps, _kinds(data), _binning(data.task, choices), _grouping(data.task, choices)]


def _kinds(data: LoadedTable) -> h.Element:
    chosen = chosen_kinds(data.grid, data.task.settings.reading.kind)

    def row(position: int) -> h.Element:
        column, id = data.task.table.fields[position].column, f"kind-{position}"
        kind = chosen.get(position, "")
        # Dates are used only when asked for, so that kind is on offer even where it was detected.
        found = "auto" if kind or column.kind == DATE else column.kind
        others = [other for other in dict.fromkeys([*CHOOSABLE, DATE]) if other != found]
        options = (
            h.option(value=value, selected=value == kind)[KIND_NAMES.get(text, text)]
            for value, text in [("", found), *zip(others, others)]
        )
        picker = h.select(id=id, data_action="set_kind", data_name=column.name, aria_label=f"Kind of {column.name}")
        return h.div(".column")[h.span[shorten(column.name, 80)], picker[options]]

    shared = {chosen.get(position, "") for position in data.task.chosen if position < len(data.grid.columns)}
    offered = {"": "as detected", **{kind: KIND_NAMES.get(kind, kind) for kind in CHOOSABLE if kind != DATE}}
    now = shared.pop() if len(shared) == 1 else None
    at_once = h.select(id="kind-all", data_action="set_kind", data_name="")[
        now not in offered and h.option(selected=True, disabled=True)["several"],
        (h.option(value=kind, selected=kind == now)[text] for kind, text in offered.items()),
    ]
    return h.fieldset[
        h.legend["Kinds"],
        h.div(".fields")[labelled("Kind of every ticked feature", "kind-all", at_once, whole=True)],
        h.div("#kinds.scroll")[map(row, range(len(data.task.table.own_fields)))],
    ]


def _draft_box(choices: Choices, label: str, id: str, name: str, **shape: str) -> h.Element:
    box = h.input({"type": "text", **shape}, id=id, value=choices.draft.get(name, ""), data_key=DRAFT + name)
    return labelled(label, id, box)


def _binning(task: Task, choices: Choices) -> h.Element:
    """The form writes a rule into the Bins box."""
    numbers = [task.table.names[position] for position in task.chosen if task.feature(position).kind == NUMBER]
    chosen = choices.draft.get("binned", "")
    options = [("", "choose…"), *([("*", "every number")] if len(numbers) > 1 else []), *zip(numbers, numbers)]
    picker = select("bins-column", DRAFT + "binned", options, chosen)
    maker = bool(chosen) and [
        h.div(".fields")[
            _draft_box(choices, "Equal shares", "bins-shares", "shares", inputmode="numeric", placeholder="4"),
            _draft_box(choices, "Or cut at", "bins-cuts", "cuts", placeholder="18, 30, 65"),
        ],
        h.div(".row")[button("Add bins", "add_bins")],
    ]
    return h.fieldset[
        h.legend["Cut numbers into bins"],
        h.div(".fields")[labelled("Number to cut", "bins-column", picker, whole=True)],
        maker,
        h.div(".fields")[setting(choices.config, "bins")],
    ]


def _grouping(task: Task, choices: Choices) -> h.Element:
    """Ticking values writes a rule into the Groups box."""
    draft = choices.draft
    columns = {field.column.name: field for field in task.table.fields if len(field.column.values) <= GROUPABLE_VALUES}
    chosen, ticked = draft.get("column", ""), split_list(draft.get("values", ""))
    picker = select("group-column", DRAFT + "column", [("", "choose…"), *zip(columns, columns)], chosen)

    def name_box(label: str, name: str) -> h.Element:
        return _draft_box(choices, label, f"group-{name}", name)

    maker = chosen in columns and [
        (
            tick(value, f"group-value-{place}", DRAFT + "values", value, value in ticked)
            for place, value in enumerate(value_names(columns[chosen].column, columns[chosen].notation))
        ),
        h.div(".fields")[name_box("Call the ticked values", "name"), name_box("Call the rest (optional)", "rest")],
        h.div(".row")[button("Add group", "add_group")],
    ]
    return h.fieldset[
        h.legend["Group values"],
        h.div(".fields")[labelled("Column to group", "group-column", picker, whole=True)],
        maker,
        h.div(".fields")[setting(choices.config, "group")],
    ]
