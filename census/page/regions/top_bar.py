"""The question, as a sentence: what to predict, from what, and in which table."""

import htpy as h

from census.base.words import plural, shorten
from census.drawing.widgets import chooser, select
from census.experiment.task.target_guessing import ranked_targets
from census.experiment.task.task import Task
from census.page.choices import RunConfig
from census.page.regions.controls import setting
from census.page.state import State
from census.table import NUMBER

RUNNERS_UP = 2


def question(state: State) -> h.Node:
    config = state.choices.config
    if config.model:
        is_open = state.shown and state.shown.config.model == config.model
        asked = h.b[shorten(state.shown.predictor.schema.target.name, 40)] if state.shown and is_open else None
        return h.div(".sentence")["Predict ", asked, " with ", h.b(".table-name")[shorten(config.model.name, 40)]]
    if not state.data:
        return None
    task = state.data.task
    names, target = task.table.names, task.table.fields[task.target].column
    may_cut = target.kind == NUMBER and (len(target.values) > 2 or bool(config.text("above")))
    return [
        h.div(".sentence")[
            "Predict ",
            select("setting-target", "target", zip(names, names), target.name, "Column to predict"),
            f" from {plural(len(task.chosen), 'feature')} of the {plural(len(task.table), 'row')} in ",
            h.b(".table-name", title=task.table.name)[shorten(task.table.name, 40)],
        ],
        may_cut and setting(config, "above", default="none"),
        _guess(task, config),
    ]


def _guess(task: Task, config: RunConfig) -> h.Node:
    if config.text("target") or task.table.declared_target is not None or (config.data and config.data.is_sample):
        return None
    others = [task.table.names[position] for position in ranked_targets(task.table) if position != task.target]
    offers = [
        chooser(shorten(name, 18), {"target": name}, "link", aria_label=f"Predict {shorten(name, 18)}", title=name)
        for name in others[:RUNNERS_UP]
    ]
    return h.small(".guess")[
        "Census guessed the target.",
        bool(offers) and [" Or predict", offers[0], [[" or", each] for each in offers[1:]]],
    ]
