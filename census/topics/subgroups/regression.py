"""The size and the direction of each regressor's errors, within each value of a column."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from census.base.plain_json import NOT_IN_JSON
from census.base.progress import Job, Progress
from census.base.words import in_sentence, plural, quoted, sentences
from census.drawing import charts
from census.drawing.blocks import Block, Cards, Figure, Fold, Hint, Lead, Note, Tabular
from census.drawing.charts import Bar
from census.drawing.grouped_bars import Cluster, clusters
from census.experiment.task.merged_values import value_names
from census.models.learners import MODEL_TITLES
from census.predicting.feature import Feature
from census.scoring.statistics import mean
from census.scoring.student import mean_interval
from census.table.codes import gather
from census.table.rare_values import FEWEST_ROWS
from census.topics.residuals.scored_rows import ScoredRows, best_model
from census.topics.shared.model_colours import MODEL_COLOURS, model_key
from census.topics.subgroups.facts import MOST_DRAWN, MOST_SHOWN, SMALL_GROUP, Group
from census.topics.topic import Study


@dataclass(frozen=True)
class Errors:
    mae: float
    interval: tuple[float, float] | None  # of that
    bias: float  # the mean of predicted − actual

    @classmethod
    def of(cls, residuals: list[float]) -> "Errors":
        sizes = list(map(abs, residuals))
        return cls(mean(sizes), mean_interval(sizes), 0 - mean(residuals))


@dataclass(frozen=True)
class AmountGroup(Group):
    mean_actual: float
    models: dict[str, Errors]


@dataclass(frozen=True)
class GroupErrors:
    rows_are: str
    column: str
    groups: list[AmountGroup]
    best: str = field(metadata=NOT_IN_JSON)  # the model
    target: Feature = field(metadata=NOT_IN_JSON)
    drawn: list[str] = field(default_factory=list, metadata=NOT_IN_JSON)  # the models in the pictures


def find(study: Study, position: int) -> Job[GroupErrors]:
    yield Progress("Measuring errors", 0)
    run, members = study.run, defaultdict[int, list[int]](list)
    column, scored = run.answered_column(position), [ScoredRows.of(run, key) for key in run.predictor.estimators]
    for row, code in enumerate(column.codes):
        members[code].append(row)
    names = [*value_names(column, run.task.table.fields[position].notation), None]
    groups = [
        AmountGroup(
            names[code],
            len(rows),
            len(rows) < SMALL_GROUP,
            position,
            code,
            mean(gather(run.y, rows)),
            {each.model: Errors.of([each.residuals[row] for row in rows]) for each in scored},
        )
        for code, rows in sorted(members.items(), key=lambda group: (-len(group[1]), group[0]))
        if len(rows) >= FEWEST_ROWS or not scored[0].is_private
    ]
    return GroupErrors(study.rows_in_words, column.name, groups, best_model(run), run.predictor.schema.target)


def view(facts: GroupErrors) -> list[Block]:
    if not (groups := facts.groups[:MOST_SHOWN]):
        return [Lead(f"By {quoted(facts.column)}, no group has {FEWEST_ROWS} rows.")]
    show = facts.target.show_error

    def signed(bias: float) -> str:
        return "+" * (bias > 0) + show(bias)

    def row(group: AmountGroup, model: str) -> list[str]:
        errors, actual = group.models[model], facts.target.show_amount(group.mean_actual)
        return [group.marked_name, f"{group.rows:,}", actual, show(errors.mae), signed(errors.bias)]

    head = [facts.column, "rows", "mean actual", "mean absolute error", "bias"]
    presses = {(number, 0): group.keys for number, group in enumerate(groups)}
    tables = [
        Tabular(MODEL_TITLES[key], head, [row(group, key) for group in groups], presses=presses)
        for key in groups[0].models
    ]
    note = sentences(
        f"Measured on the {facts.rows_are}. Bias is the mean of predicted minus actual: above 0, a group's answers "
        "are too high.",
        any(group.small for group in groups) and f"† With fewer than {SMALL_GROUP} rows, this is mostly chance.",
        len(groups) > MOST_DRAWN and f"The pictures have the {MOST_DRAWN} largest of {len(facts.groups):,} groups.",
    )
    drawn = [replace(each, models={key: each.models[key] for key in facts.drawn}) for each in groups[:MOST_DRAWN]]
    pictures = [
        [figure] for figure in _figures(drawn, show, signed, tables[list(groups[0].models).index(facts.drawn[0])])
    ]
    hint = Hint("Choose a group to see its rows.", "rows")
    return [Cards(pictures), Lead(_lead(facts)), Note(note), hint, Fold("As tables", tables)]


def _figures(
    groups: list[AmountGroup], show: Callable[[float], str], signed: Callable[[float], str], table: Tabular
) -> list[Figure]:
    sizes, biases = [], []
    for group in groups:
        bars = [Bar(MODEL_TITLES[key], of.mae, show(of.mae), MODEL_COLOURS[key]) for key, of in group.models.items()]
        sizes.append(Cluster(group.marked_name, f"of {plural(group.rows, 'row')}", bars, group.keys))
        names = [group.marked_name, *[""] * len(bars)]
        biases += [
            Bar(name, of.bias, signed(of.bias), MODEL_COLOURS[key])
            for name, (key, of) in zip(names, group.models.items())
        ]
    keys = [model_key(key)._replace(dashes=None) for key in groups[0].models]
    return [
        Figure("Mean absolute error", partial(clusters, sizes, "group-0"), table, repeats=True),
        Figure("Bias: too low or too high", partial(charts.bars, biases, keys), table, repeats=True),
    ]


def _lead(facts: GroupErrors) -> str:
    column, key = quoted(facts.column), facts.best if facts.best in facts.drawn else facts.drawn[0]
    large = sorted((group for group in facts.groups if not group.small), key=lambda group: group.models[key].mae)
    if len(large) < 2:
        return f"By {column}, fewer than two groups have {SMALL_GROUP} rows, so read these errors with care."
    ends = [(group.name, group.models[key]) for group in (large[0], large[-1])]
    lowest, highest = (f"{facts.target.show_error(errors.mae)} for {quoted(name)}" for name, errors in ends)
    lower, upper = (errors.interval for _, errors in ends)
    overlap = ", but their 95% intervals overlap" if lower and upper and lower[1] >= upper[0] else ""
    model = in_sentence(MODEL_TITLES[key])
    return f"By {column}, the mean absolute error of {model} runs from {lowest} to {highest}{overlap}."
