"""The features and the settings. A newcomer sees the few that matter, and the rest are folded away."""

import htpy as h

from census.base.errors import CensusError
from census.base.spec import specs_of
from census.base.words import number, shorten
from census.drawing.blocks import Slider
from census.drawing.widgets import chooser, slider
from census.experiment.settings import ADULT_PRESETS, PRESETS, SPECS, offered_learners
from census.experiment.splitting.held_out_file import NO_SHEET
from census.experiment.task.task import Task
from census.models.learners import BAYES, MODEL_TITLES, TREE
from census.models.tree.by_hand import GROWN
from census.models.tree.traversal import depth_of
from census.page.choices import RunConfig
from census.page.history import THE_SAME, PastRun
from census.page.regions.columns import feature_list
from census.page.regions.controls import button, file_button, folds_and_tuning, setting, tick
from census.page.run_cache import LoadedTable, Result
from census.page.state import State
from census.predicting.predictor import Predictor
from census.scoring.metrics import COST

OF_ROWS = ("seed", "test_where", "keep_together", "shuffle")
HINTS = {"keep_together": "auto", "test_where": "e.g. Year=2005"}  # shown in an empty field


def sidebar(state: State) -> h.Node:
    config, data = state.choices.config, state.data
    if config.model or not data:
        saved = bool(config.model) and state.shown is not None and _saved_settings(state.shown.predictor)
        return [saved, h.p(".note")["Open a table or a sample to train."], _earlier_runs(state.history, config)]
    used_before = {name for past in state.history if past.config.data == config.data for name in past.features}
    return [
        feature_list(data.task, state.sparklines, used_before),
        h.div("#main-settings")[h.h2["Training"], (setting(config, name) for name in ("use", "train"))],
        _more_settings(config, data, state.shown),
        _earlier_runs(state.history, config),
    ]


def _saved_settings(predictor: Predictor) -> h.Node:
    rows = {
        SPECS[name].label if name in SPECS else name: text.replace(",", ", ")
        for name, text in predictor.settings.items()
        if name != GROWN.name
    }
    if len(predictor.classes) == 2:
        rows["Positive class"] = predictor.classes[predictor.positive]
        rows |= {
            f"{MODEL_TITLES[key]} threshold": number(each.decision.threshold)
            for key, each in predictor.classifiers.items()
        }
    terms = ([h.dt[label], h.dd[text]] for label, text in rows.items())
    return [
        h.h2["How it was trained"],
        bool(rows) and h.dl[terms],
        h.p(".note")[f"Every {'other ' * bool(rows)}setting was the default."],
    ]


def depth_slider(state: State) -> h.Node:
    """It starts from the tree in sight, so that moving it changes nothing but the depth."""
    if "slider" not in state.choices.parts or not (state.shown and state.shown.study) or "tree" in state.absent_views:
        return None
    run, typed = state.shown.study.run, state.choices.config.text("max_depth")
    is_given = typed.isdecimal() and len(typed) < 4 and TREE.key not in run.fitted.tunings
    depth = int(typed) if is_given else max(1, depth_of(run.predictor.model(TREE).root))
    is_auto = run.options(TREE).uses_mdl and not is_given
    unsized = {name: spec.unset for name, spec in specs_of(TREE.options).items() if spec.unset}
    unsized |= {"pruning": "", "tune": "off", "tune_bayes": "on" if BAYES.key in run.fitted.tunings else ""}
    return h.div("#depth")[
        slider(Slider("max_depth", "Tree depth", depth, 1, max(20, depth)), "depth-slider", run.pinned()),
        chooser("auto", unsized, "small", aria_pressed=str(is_auto).lower(), aria_label="auto size"),
    ]


def _test_file(config: RunConfig, data: LoadedTable) -> h.Element:
    task, own = data.task, [sheet for sheet in data.grid.sheets if sheet != data.grid.sheet and not config.test]
    is_workbook = bool(config.test and config.test.name.lower().endswith((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")))
    offer = any(task.table.aliases) and button("Use Adult's own", "test_sample", "adult-test", "link")
    in_use = config.test and [h.small[shorten(config.test.name, 22)], button("Remove", "test_sample", style="link")]
    return h.div("#test-file.row", data_drop="test_file")[
        file_button("Test file", "test_file"),
        in_use or offer,
        is_workbook and setting(config, "test_sheet", default="auto"),
        bool(own) and setting(config, "test_sheet", ["", *own, NO_SHEET], "auto"),
    ]


def _chosen_models(task: Task) -> list[str]:
    try:
        return [each.key for each in task.learners]
    except CensusError:  # a mistyped one, for which the page offers the usual models
        return []


def _models(task: Task) -> h.Element:
    """The last one cannot be unticked."""
    offered = offered_learners(task.kind)
    chosen = [each for each in offered if each.key in _chosen_models(task)]
    return h.fieldset("#models")[
        h.legend["Models"],
        (
            tick(each.title, f"model-{each.key}", "models", each.key, each in chosen, chosen == [each])
            for each in offered
        ),
    ]


def _more_settings(config: RunConfig, data: LoadedTable, shown: Result | None) -> h.Element:
    """Those that every model shares. The others stand by their views: see view_settings.py."""
    presets = ["", *(name for name in PRESETS if name not in ADULT_PRESETS or any(data.task.table.aliases))]
    rows = (setting(config, name, default=HINTS.get(name, "")) for name in OF_ROWS)
    return h.details("#more")[
        h.summary["Settings"],
        _test_file(config, data),
        h.div(".row")[folds_and_tuning(shown.study.run)] if shown and shown.study else None,
        h.div(".fields")[setting(config, "preset", presets)],
        _models(data.task),
        h.fieldset[h.legend["Rows"], h.div(".fields")[rows]],
        h.p(".note")["Each model's own settings stand by its picture, under Models."],
    ]


def _earlier_runs(history: list[PastRun], config: RunConfig) -> h.Node:
    def entry(past: PastRun) -> h.Element:
        metric, costs = past.metric, COST.of_each(past.scores)
        scores = " · ".join(map(metric.show, metric.of_each(past.scores).values()))
        scores = "cost " + " · ".join(map(COST.show, costs.values())) if costs else scores
        title = ", ".join(f"{MODEL_TITLES[key]} {metric.show(of.get(metric.key))}" for key, of in past.scores.items())
        words = [h.span[past.label], h.small(title=title)[scores]]
        return h.li(id=f"run-{past.number}")[button(words, "go_back", str(past.number))]

    earlier = history[:-1] if history and history[-1].config == config else history
    entries = [entry(past) for past in earlier if past.label != THE_SAME]
    about = h.p(".note")["Choose one to go back to it. Any figures are its models' scores."]
    return entries and h.div("#history")[h.h2["Earlier runs"], about, h.ol[reversed(entries)]]
