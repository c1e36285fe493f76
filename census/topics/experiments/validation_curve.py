"""Each model's score, and the tree's size, as any numeric setting takes some values."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from census.base.errors import CensusError
from census.base.plain_json import NOT_IN_JSON
from census.base.progress import Job, part
from census.base.spec import specs_of
from census.base.words import in_sentence, listing, number, quoted, rounded, sentences
from census.drawing import charts
from census.drawing.blocks import Block, Cards, Entry, Figure, Hint, Lead, Note, Select, Tabular, Widget
from census.drawing.charts import Axis, PointChoice
from census.experiment.run import Run
from census.experiment.settings import SPECS
from census.experiment.splitting.trials import Trial
from census.experiment.task.task import Task
from census.models.learners import BY_HAND, LEARNERS, MODEL_TITLES, TREE
from census.models.text.vocabulary import TextOptions
from census.models.text.word_columns import has_text
from census.scoring.objective import DecisionOptions, Objective
from census.topics.experiments.common import TUNING_SAW_THEM, Averaging, FitScores, best_validated, splits_of, tree_size
from census.topics.experiments.figures import fit_lines, metric_axis, presses, size_figure
from census.topics.experiments.model_in_use import InUseLabel, in_use_label, is_in_use
from census.topics.experiments.number_lists import numbers_in
from census.topics.experiments.retraining import CUT_BACK, cut_back_trees, on_every_split, refitted
from census.topics.experiments.slow_models import RETRAIN, left_out, offer
from census.topics.topic import Control, Focus, Study, Topic, as_typed

ROW_COUNTS, COSTS = "2, 5, 10, 20, 50, 100, 200, 500", "0.25, 0.5, 1, 2, 4, 8"
USUAL_VALUES = {
    "min_split": ROW_COUNTS,
    "min_leaf": "1, " + ROW_COUNTS,
    "max_leaves": "2, 3, 4, 6, 8, 12, 16, 24, 32, 64",
    "max_depth": "1..12",
    "prune": "0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1",
    "smoothing": "0.01, 0.1, 1, 10, 100",
    "penalty": "0.01, 0.1, 1, 10, 100",
    "forest_features": "1, 2, 4, 8, 16",
    "forest_min_leaf": "1, 5, 20",
    "forest_trees": "1, 3, 10, 30, 100",
    "boost_depth": "1, 2, 4, 6",
    "boost_rate": "0.03, 0.1, 0.3, 1",
    "boost_rounds": "1, 3, 10, 30, 100",
    "threshold": "0.1..0.9 by 0.1",
    "miss_cost": COSTS,
    "alarm_cost": COSTS,
    "use": "20..100 by 20",
    "train": "10..90 by 20",
    "validation": "10..50 by 10",
    "folds": "2, 3, 5, 10",
    "trials": "1, 2, 5, 10",
}
OTHER_VALUES = "1..5"
FOR_TWO_CLASSES = ("threshold", "miss_cost", "alarm_cost")


def _sweepable(task: Task) -> list[str]:
    names = dict.fromkeys([*USUAL_VALUES, *(name for name, spec in SPECS.items() if spec.form == "number")])
    suited = {name for each in task.learners if each is not BY_HAND for name in specs_of(each.options)}
    unsuited = {name for each in LEARNERS.values() for name in specs_of(each.options)} - suited
    if task.is_regression or len(task.data.classes) != 2:
        unsuited.update(FOR_TWO_CLASSES)
    return [name for name in names if name in SPECS and name not in unsuited]


def _key(name: str) -> str:
    return name.replace("_", "-")


def _setting(task: Task, text: str) -> str:
    names = _sweepable(task)
    name = text.strip().lower().replace("-", "_") or names[0]
    if name not in names:
        raise CensusError(f"{quoted(text)} cannot be varied. Choose {listing(list(map(_key, names)), 'or', 30)}.")
    return name


def _setting_list(task: Task, chosen: str) -> list[Widget]:
    idle = () if has_text(task.data) else specs_of(TextOptions)
    options = {_key(name): SPECS[name].label for name in _sweepable(task) if name == chosen or name not in idle}
    return [Select("sweep", "Setting to vary", options, _key(chosen), keys={"values": ""})]


SETTING = Control("sweep", "the numeric setting to vary (default: min-split)", _setting, _setting_list)
VALUES = Control(
    "values",
    "the values to try, such as 2,5,10 or 1..10 or '10..50 by 10'",
    as_typed,
    lambda task, text: [Entry("values", "Values to try", text, "2, 5, 10 or 1..10")],
    is_typed=True,
)


@dataclass(frozen=True)
class AtValue:
    value: float
    models: dict[str, FitScores]  # those that the setting changes
    leaves: float | None
    nodes: float | None


@dataclass(frozen=True)
class ValidationCurve:
    setting: str
    scored_on: str
    current: float | None
    points: list[AtValue]
    in_use: dict[str, float]  # each model's held-out score, if the current value is among the points
    apart: dict[str, InUseLabel] = field(metadata=NOT_IN_JSON)  # for those whose point there is not the model in use
    averaging: Averaging = field(metadata=NOT_IN_JSON)
    pinned: dict[str, str] = field(metadata=NOT_IN_JSON)  # see Run.pinned
    left_out: list[str]  # slow models


def find(study: Study, focus: Focus) -> Job[ValidationCurve]:
    run, name = study.run, focus.value(SETTING, study.run.task)
    values = _values(run, name, focus.value(VALUES, run.task))
    models = [key for key, options in run.fitted.options.items() if name != "seed" and hasattr(options, name)]
    skipped = [key for key in left_out(run, focus) if models != [key] and key in (models or run.fitted.options)]
    models = [key for key in models or run.fitted.options if key not in skipped]
    splits = splits_of(run)
    if name in CUT_BACK:

        def cut(trial: Trial, options: dict[str, Any]) -> Job[list[FitScores]]:
            return cut_back_trees(study, trial, [replace(options[TREE.key], **{name: value}) for value in values])

        models = [TREE.key]
        by_value = [[fit] for fit in (yield from on_every_split(splits, cut))]
    else:
        by_value = []
        for step, value in enumerate(values):
            by_value.append((yield from part(_train_again(run, name, value, models), step, len(values))))
    points = [AtValue(value, dict(zip(models, fits)), *tree_size(fits)) for value, fits in zip(values, by_value)]
    in_use, apart = {}, {}
    for key, fit in next((point.models for point in points if point.value == run.used[name]), {}).items():
        in_use[key], score = fit.held_out, run.scores[key].get(run.metric.key)
        if score is not None and not is_in_use(run, splits.averaging, key, fit):
            in_use[key], apart[key] = score, in_use_label(run, splits.averaging, key, in_sentence(MODEL_TITLES[key]))
    scored_on, averaging = splits.words, splits.averaging
    if hasattr(run.settings.testing, name):
        scored_on = "the held-out rows of each value's own splits" + f", {TUNING_SAW_THEM}" * bool(run.fitted.tunings)
        averaging = replace(averaging, noun={"folds": "fold", "trials": "trial"}.get(name, averaging.noun))
    current = None if isinstance(run.used[name], str) else run.used[name]  # such as auto
    return ValidationCurve(_key(name), scored_on, current, points, in_use, apart, averaging, run.pinned(), skipped)


def _values(run: Run, name: str, text: str) -> list[float]:
    typed = [value for value, _ in numbers_in(text)]
    usual = [value for value, _ in numbers_in(USUAL_VALUES.get(name, OTHER_VALUES))]
    if name == "prune":  # α is in the unit of the impurity
        usual = [float(f"{value * run.predictor.model(TREE).root.scale:.1g}") for value in usual]
    if name in ("min_split", "min_leaf", "max_leaves", "folds"):
        usual = [value for value in usual if value <= max(2, run.train.independent_rows)]
    if name == "forest_features" and not has_text(run.train):
        usual = [min(value, len(run.train.columns)) for value in usual]
    if name == "forest_features" and any(value < 1 for value in typed):
        raise CensusError("To vary the features per question, give counts of features, such as 1, 2, 4.")
    return sorted({SPECS[name].value(number(value)) for value in typed or usual})


def _train_again(run: Run, name: str, value: float, models: Sequence[str]) -> Job[list[FitScores]]:
    settings = run.settings.changed(**{name: value})
    objective = run.task.objective
    if not run.is_regression:
        objective = Objective.of(settings.section(DecisionOptions), run.task.positive, len(run.task.data.classes))

    def score(trial: Trial, options: dict[str, Any]) -> Job[list[FitScores]]:
        changed = {
            key: replace(options[key], **{name: value}) if hasattr(options[key], name) else options[key]
            for key in models
        }
        return refitted(run.metric, trial, changed, objective, settings.testing.seed)

    return on_every_split(splits_of(run, settings.testing), score)


def view(facts: ValidationCurve) -> list[Block]:
    name, points = facts.setting.replace("-", "_"), facts.points
    label, values = SPECS[name].label.lower(), [point.value for point in points]
    across = Axis(label, rounded, logarithmic=0 < 25 * values[0] < values[-1], whole=SPECS[name].whole)
    sizes = [(point.leaves, point.nodes) for point in points if point.leaves and point.nodes]
    cards, bests, off_the_curve = [], [], []
    for key in points[0].models:
        fits = [point.models[key] for point in points]
        best, metric, apart = best_validated(fits), fits[0].metric, facts.apart.get(key)
        choices = [
            PointChoice(f"Use {label} {text}{facts.averaging.expected(key, fit)}", facts.pinned | {name: text})
            for text, fit in zip(map(number, values), fits)
        ]
        place = (facts.current, facts.in_use[key]) if facts.current is not None and facts.in_use else None
        lines = fit_lines(values, fits, key, place, apart)
        lines[0] = lines[0]._replace(choices=choices)
        off_the_curve.append(apart and apart.sentence(metric.show(facts.in_use[key])))
        title = f"{MODEL_TITLES[key]}: {metric.title} against {label}"
        rows = [[number(value), *fit.columns.values()] for value, fit in zip(values, fits)]
        table = Tabular(title, [label, *fits[0].columns], rows, marked=frozenset([best]), presses=presses(choices))
        cards.append([Figure(title, partial(charts.lines, lines, across, metric_axis(metric)), table)])
        is_validated = fits[0].validation is not None
        score = fits[best].shown + " held out" * is_validated
        bests.append(f"{number(values[best])} for {in_sentence(MODEL_TITLES[key])} ({score})")
    lead = f"On {'validation' if is_validated else 'held-out'} rows, the best value of {label} is "
    note = sentences(
        f"Scored on {facts.scored_on}.",
        facts.averaging.note,
        not is_validated
        and "A value chosen by those rows scores too well, so set a validation share and choose by that.",
    )
    return [
        Cards([*cards, [size_figure(values, sizes, across, bool(facts.averaging.noun))]] if sizes else cards),
        Lead(sentences(f"{lead}{listing(bests)}.", *off_the_curve)),
        Hint("Choose a point to use its value."),
        Note(note),
        *offer(facts.left_out),
    ]


TOPIC = Topic(find, view, (SETTING, VALUES, RETRAIN), retrains=True)
