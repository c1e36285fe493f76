"""The settings that stand above the view which they change: the commonest in sight, and the rest in one fold."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import htpy as h

from census.base.errors import CensusError
from census.base.spec import specs_of
from census.base.words import shorten
from census.experiment.settings import SPECS, offered_learners
from census.experiment.task.task import Task
from census.models.learners import BAYES, TREE
from census.models.text.vocabulary import TextOptions
from census.page.choices import RunConfig
from census.page.parts import PARTS
from census.page.regions.columns import preparing
from census.page.regions.controls import setting
from census.page.regions.reading import what_was_read
from census.page.regions.sidebar import depth_slider
from census.page.state import State
from census.scoring.metrics import SCORINGS
from census.scoring.objective import DecisionOptions
from census.table import CLASSIFICATION, REGRESSION, TEXT


class Group(NamedTuple):
    title: str
    views: tuple[str, ...]  # that its settings change
    names: tuple[str, ...]


_MODEL_VIEWS = {
    TREE.key: ("tree", "rules", "grow", "depth", "pruning"),
    BAYES.key: ("bayes", "nomogram", "why"),
    "linear_regression": ("coefficients", "nomogram"),
    "logistic_regression": ("coefficients", "nomogram"),
    "random_forest": ("ensemble",),
    "boosted_trees": ("ensemble",),
}
_TUNING = {TREE.key: ("tune",), BAYES.key: ("tune_bayes",)}
_TEXT = Group("Text", ("rows", "bayes", "why"), ("word_model", *specs_of(TextOptions)))
_OTHERS = (
    Group("Target", ("residuals", "coefficients"), ("log_target",)),
    Group("Testing", ("spread",), ("folds", "trials", "validation")),
    Group("Deciding", ("decide", "residuals"), ("positive", *specs_of(DecisionOptions))),
)
_IN_SIGHT = {
    "tree": ("criterion",),
    "bayes": ("smoothing", "numbers"),
    "nomogram": ("smoothing", "penalty"),
    "why": ("smoothing",),
    "coefficients": ("penalty", "log_target"),
    "residuals": ("log_target",),
    "ensemble": ("forest_trees", "boost_rounds"),
    "spread": ("folds",),
    "pruning": ("prune",),
    "grow": ("criterion",),
}
_WHEN_EMPTY = {"folds": "none"}
_WITH_SLIDER = ("tree", "rules", "map", "depth")
_ONLY_FOR = {"log_target": REGRESSION} | dict.fromkeys(
    ("positive", "threshold", "miss_cost", "alarm_cost", "criterion", "word_model", "tune_bayes"), CLASSIFICATION
)


def view_settings(state: State) -> h.Node:
    config, data, view, parts = state.choices.config, state.data, state.view, state.parts
    if config.model or not data or "data" not in parts:
        return None
    is_lesson = len(state.choices.parts) < len(PARTS)

    def belongs(*views: str) -> bool:
        """What has none of its views on this page stands above the others, so that it can still be reached."""
        return view in views or (not set(views) & set(parts) and (is_lesson or view != "summary"))

    here = {
        group.title: {name: control for name in group.names if (control := _control(name, state, data.task))}
        for group in _groups(data.task, config)
        if belongs(*group.views)
    }
    in_sight = [each.pop(name) for name in _IN_SIGHT.get(view, ()) for each in here.values() if name in each]
    folded = [
        h.fieldset[h.legend[title], h.div(".fields")[list(each.values())]] for title, each in here.items() if each
    ]
    return [
        (is_lesson or view in _WITH_SLIDER) and depth_slider(state),
        in_sight,
        belongs("rows") and what_was_read(data, config),
        belongs("rows") and _fold("preparing", "Prepare columns", preparing(data, state.choices)),
        bool(folded) and _fold(f"settings-of-{view}", "More settings", folded),
    ]


def _fold(id: str, title: str, contents: h.Node) -> h.Element:
    return h.details(id=id)[h.summary[title], h.div[contents]]


def _groups(task: Task, config: RunConfig) -> Iterator[Group]:
    """A model's settings are there while it is on, or while one that was typed may need mending."""
    chosen = []
    with suppress(CensusError):  # a mistyped model, for which the page offers the usual ones
        chosen = [each.key for each in task.learners]
    for learner in offered_learners(task.kind):
        own = [name for name in specs_of(learner.options) if name not in _TEXT.names]
        names = (*own, *_TUNING.get(learner.key, ())) if learner.key in chosen else tuple(filter(config.texts.get, own))
        yield Group(learner.title, _MODEL_VIEWS.get(learner.key, ()), names)
    has_text = any(task.table.fields[position].column.kind == TEXT for position in task.chosen)
    if has_text or any(name in config.texts for name in _TEXT.names):
        yield _TEXT
    yield from _OTHERS


def _control(name: str, state: State, task: Task) -> h.Node:
    """Nothing, if the setting does not suit the target."""
    config = state.choices.config
    if _ONLY_FOR.get(name, task.kind) != task.kind:
        return None
    if name == "goal":
        goals = ["auto", *(key for key in SPECS[name].choices if key in SCORINGS[task.kind].kept)]
        return setting(config, name, list(dict.fromkeys([*goals, config.text(name)])))
    return (
        _positive_class(state, task) if name == "positive" else setting(config, name, default=_WHEN_EMPTY.get(name, ""))
    )


def _positive_class(state: State, task: Task) -> h.Node:
    """It stands beside the costs, and names the class that they are about."""
    classes: Sequence[str] = []
    with suppress(CensusError):
        classes = task.labels.values
    shown = state.shown and state.shown.predictor
    in_use = shown.classes[shown.positive] if shown and shown.classes and not shown.settings.get("positive") else None
    auto = f"auto: {shorten(in_use, 20)}" if in_use and in_use in classes else "auto"
    return len(classes) == 2 and setting(state.choices.config, "positive", ["", *classes], auto)
