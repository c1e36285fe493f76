"""Each model's accuracy against the number of its training rows."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from random import Random

from census.base.progress import Job, part
from census.base.words import in_sentence, listing, percent, plural, rounded
from census.drawing import charts
from census.drawing.blocks import Block, Cards, Figure, Lead, Note, Tabular
from census.drawing.charts import Axis
from census.experiment.outcome import accuracy_on, pooled
from census.experiment.training import fit_with
from census.models.learners import MODEL_TITLES
from census.scoring.metrics import mean
from census.scoring.splits import holdout
from census.topics.experiments import Fit, fit_lines, slow_learners, splits_of
from census.topics.study import Study
from census.topics.topic import Focus, Topic

PERCENTS = (0.1, 0.3, 1, 3, 10, 20, 40, 70, 100)


@dataclass(frozen=True)
class AtSize:
    rows: int
    models: dict[str, Fit]


@dataclass(frozen=True)
class LearningCurve:
    scored_on: str
    points: list[AtSize]


def find(study: Study, focus: Focus) -> Job[LearningCurve]:
    run, random = study.run, Random(study.run.settings.testing.seed)
    splits, slow = splits_of(run), slow_learners(run)
    shares = [share for share in PERCENTS if len(run.first.train) * share / 100 >= 2 * len(run.classes) or share == 100]
    sizes: defaultdict[float, list[int]] = defaultdict(list)
    fits: defaultdict[tuple[float, str], list[tuple[Fit, int]]] = defaultdict(list)
    for number, (trial, options) in enumerate(splits.each):
        for step, share in enumerate(shares):
            for again in range(3 if splits.count == 1 and share < 100 else 1):  # one small sample is mostly luck
                some = trial.train.where(holdout(trial.train.labels, share, 100, random, trial.train.families).train)
                wanted = {key: used for key, used in options.items() if not (again and key in slow)}
                place = number * len(shares) + step, splits.count * len(shares)
                classifiers = yield from part(
                    fit_with(some, wanted, run.task.aim, run.settings.testing.seed), *place, "Training on more rows"
                )
                sizes[share].append(len(some))
                for key, classifier in classifiers.items():
                    fit = Fit(accuracy_on(classifier, some), accuracy_on(classifier, trial.test))
                    fits[share, key].append((fit, len(trial.test)))
    points = [
        AtSize(round(mean(sizes[share])), {key: _mean_fit(fits[share, key]) for key in run.fitted.options})
        for share in shares
    ]
    return LearningCurve(splits.words, points)


def _mean_fit(with_test_rows: list[tuple[Fit, int]]) -> Fit:
    fits, rows = zip(*with_test_rows)
    return Fit(mean([fit.training_accuracy for fit in fits]), pooled([fit.accuracy for fit in fits], rows))


def view(facts: LearningCurve) -> list[Block]:
    sizes, first, last = [point.rows for point in facts.points], facts.points[0].models, facts.points[-1].models
    every_score = [score for point in facts.points for fit in point.models.values() for score in vars(fit).values()]
    axes = Axis("training rows", rounded, logarithmic=True), Axis("accuracy", limits=charts.padded(every_score))
    cards = []
    for key in first:
        fits = [point.models[key] for point in facts.points]
        title = f"{MODEL_TITLES[key]}: accuracy against training rows"
        rows = [[f"{size:,}", percent(fit.training_accuracy), percent(fit.accuracy)] for size, fit in zip(sizes, fits)]
        draw = partial(charts.lines, fit_lines(sizes, fits, key), *axes)
        cards.append([Figure(title, draw, Tabular(title, ["rows", "training", "held out"], rows))])
    changes = [
        f"{in_sentence(MODEL_TITLES[key])} from {percent(first[key].accuracy)} to {percent(last[key].accuracy)}"
        for key in first
    ]
    lead = f"With only {plural(sizes[0], 'training row')}, there is no smaller size to try."
    if len(sizes) > 1:
        lead = f"Going from {sizes[0]:,} to {plural(sizes[-1], 'training row')} takes {listing(changes)}."
    return [
        Cards(cards),
        Lead(lead),
        Note(
            f"Scored on {facts.scored_on}. "
            "A held-out line that still climbs at the right says that more data would help."
        ),
    ]


TOPIC = Topic(find, view)
