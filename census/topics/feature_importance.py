"""Which features matter to each model, by permutation importance on the held-out rows."""

from dataclasses import dataclass, field
from functools import partial
from random import Random

from census.base.plain_json import NOT_IN_JSON
from census.base.progress import Job, part
from census.base.words import decimals, in_sentence, listing, quoted
from census.drawing import charts
from census.drawing.blocks import Block, Cards, Figure, Lead, Note, Tabular
from census.drawing.charts import Bar
from census.experiment.run import Run
from census.explain.permutation import ScoreDrop, permutation_importance
from census.models.learners import MODEL_TITLES
from census.scoring.metrics import AUC, COST, METRICS, Metric
from census.scoring.splits import holdout
from census.topics.experiments.common import is_very_large
from census.topics.shared.drawn_models import is_many
from census.topics.shared.imbalance import unmet_imbalance
from census.topics.shared.model_colours import MODEL_COLOURS
from census.topics.summaries.overview import RARE, is_deciding
from census.topics.topic import Focus, Study, Topic

SHUFFLES = 5
MOST_ROWS, MOST_BARS = 10_000, 10
SPARING_SHUFFLES, SPARING_ROWS = 3, 2500  # on a very large table


@dataclass(frozen=True)
class Importance:
    rows: int
    rows_are: str
    shuffles: int
    metric: str  # the key of the metric that each drop is of
    models: dict[str, dict[str, ScoreDrop]]  # then by feature
    measure: Metric = field(metadata=NOT_IN_JSON)  # that metric, in the target's unit


def find(study: Study, focus: Focus) -> Job[Importance]:
    """After cross-validation, values are shuffled among all folds, and each row is answered by its fold's model."""
    run, random = study.run, Random(study.run.settings.testing.seed)
    # A rare class has too few rows in a small sample.
    spares = is_very_large(run.train) and (run.is_regression or not _has_rare(run))
    shuffles, most_rows = (SPARING_SHUFFLES, SPARING_ROWS) if spares else (SHUFFLES, MOST_ROWS)
    percent = min(100, 100 * most_rows / len(run.y))
    folds = [fold.rows.where(holdout(fold.rows.target.strata(), percent, 100, random).train) for fold in run.answered]
    if len(folds) == 1:  # several must keep the codes that they share
        folds = [folds[0].trimmed()]
    rows = sum(map(len, folds))
    orders = [sorted(range(rows), key=lambda _: random.random()) for _ in range(shuffles)]
    has_classes = not run.is_regression and len(set(b"".join(fold.labels for fold in folds))) > 1
    metric = _metric(run) if has_classes else run.metric
    models: dict[str, dict[str, ScoreDrop]] = {}
    for key in run.outputs:
        shuffling = permutation_importance([fold.estimators[key] for fold in run.answered], folds, orders, metric)
        models[key] = yield from part(shuffling, len(models), len(run.outputs))
    return Importance(rows, study.rows_in_words, shuffles, metric.key, models, metric)


def _metric(run: Run) -> Metric:
    """A model may rank a rare class well and never answer it, so that no shuffle moves its accuracy."""
    if (goal := run.settings["goal"]) != "auto":
        return AUC if goal == COST.key else METRICS[goal]
    return AUC if _has_rare(run) or is_deciding(run) or unmet_imbalance(run) else run.metric


def _has_rare(run: Run) -> bool:
    counts = run.train.class_counts
    return min(counts) < RARE * 2 * len(run.train) / len(counts)  # of two classes, under RARE of the rows


def view(facts: Importance) -> list[Block]:
    def spelled(drop: float, places: int) -> str:
        if metric.has_unit:
            return metric.show(drop)
        return decimals(100 * drop, places) if metric.is_share else decimals(drop, places + 2)

    def named(models: list[str], last: str) -> str:
        is_all = is_many(models) and len(models) == len(facts.models)
        return f"{'every' if last == 'and' else 'any'} model" if is_all else listing(models, last)

    metric = facts.measure
    change = "added" if metric.has_unit else "lost"
    lost, unit = (f"points of {metric.title}", "points") if metric.is_share else (metric.title, metric.title)
    cards, leaders = [], dict[str, list[str]]()
    for key, losses in facts.models.items():
        ranked = sorted(losses.items(), key=lambda entry: -entry[1].drop)
        finer = 0 < ranked[0][1].drop < 0.01  # or most bars would have the same figure
        rows = [[feature, spelled(loss.drop, 2), spelled(loss.sd, 2)] for feature, loss in ranked]
        bars = [
            Bar(name, loss.drop, spelled(loss.drop, 1 + finer), MODEL_COLOURS[key]) for name, loss in ranked[:MOST_BARS]
        ]
        cut = f" (top {MOST_BARS})" if len(ranked) > MOST_BARS else ""
        title = f"{MODEL_TITLES[key]}: {lost} {change}{cut}"
        cards.append([Figure(title, partial(charts.bars, bars, []), Tabular(title, ["feature", unit, "±"], rows))])
        leader = quoted(ranked[0][0]) if ranked[0][1].drop > 0 else ""
        leaders.setdefault(leader, []).append(in_sentence(MODEL_TITLES[key]))
    sentence = "; ".join(
        f"{leader} matters most to {named(models, 'and')}"
        if leader
        else f"none, taken alone, helps {named(models, 'or')}"
        for leader, models in leaders.items()
    )
    lead = Lead(f"Of all the features, {sentence}.")
    opening: list[Block] = [lead, Cards(cards)] if is_many(cards) else [Cards(cards), lead]
    return [
        *opening,
        Note(
            f"This is permutation importance: the {lost} {change} when each feature in turn is shuffled among "
            f"{facts.rows:,} {facts.rows_are}, {facts.shuffles} times. "
            "Two features that say the same thing can both look unimportant, since either covers for the other."
        ),
    ]


TOPIC = Topic(find, view)
