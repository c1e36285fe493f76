"""How far luck alone moves each model's accuracy."""

from dataclasses import dataclass, replace
from functools import partial

from census.base.errors import CensusError
from census.base.progress import Job, part
from census.base.words import in_sentence, listing, percent, sentences
from census.drawing import charts
from census.drawing.blocks import Block, Cards, Figure, Lead, Note, Tabular
from census.drawing.charts import Strip
from census.experiment.outcome import accuracy_on, baseline, pooled
from census.experiment.run import Run
from census.experiment.training import fit_with
from census.experiment.trials import trials
from census.models.learners import MODEL_TITLES
from census.scoring.metrics import standard_deviation
from census.topics.experiments import TUNING_SAW_THEM, slow_learners
from census.topics.study import Study
from census.topics.styles import MODEL_COLOURS
from census.topics.topic import Focus, Topic

REPEATS, SLOW_REPEATS = 20, 5


@dataclass(frozen=True)
class Accuracies:
    accuracies: list[float]
    mean: float
    sd: float

    @classmethod
    def of(cls, accuracies: list[float], rows: list[int]) -> "Accuracies":
        return cls(accuracies, pooled(accuracies, rows), standard_deviation(accuracies))


@dataclass(frozen=True)
class Spread:
    over: str
    like_the_result: bool
    baseline: float
    models: dict[str, Accuracies]


def find(study: Study, focus: Focus) -> Job[Spread]:
    """The Run's own trials or folds. If it has only one, fresh random splits of its table."""
    run = study.run
    if len(run.trials) == 1 or not run.is_held_out:
        return (yield from _fresh_splits(run))
    rows = [outcome.test_rows for outcome in run.outcomes]
    models = {
        key: Accuracies.of([outcome.scores[key].accuracy or 0 for outcome in run.outcomes], rows)
        for key in run.fitted.options
    }
    return Spread(
        f"{len(run.trials)} {'folds' if run.settings.testing.folds else 'trials'}", True, run.baseline.accuracy, models
    )


def _fresh_splits(run: Run) -> Job[Spread]:
    testing, was_split = run.settings.testing, run.is_held_out and not (run.test_file or run.task.condition)
    count, share = SLOW_REPEATS if slow_learners(run) else REPEATS, testing.train if was_split else 75
    rows, baselines, accuracies = list[int](), list[float](), {key: list[float]() for key in run.fitted.options}
    for number, trial in enumerate(
        trials(run.task, replace(testing, trials=count, train=share, shuffle=True, test_where=""), None)
    ):
        if not trial.test.labels:
            raise CensusError("There are too few rows to hold any out. Add rows, or use all of the data.")
        fitting = fit_with(trial.train, run.fitted.options, run.task.aim, testing.seed)
        classifiers = yield from part(fitting, number, count, f"Trial {number + 1} of {count}")
        rows.append(len(trial.test))
        baselines.append(baseline(trial.train, trial.test))
        for key, classifier in classifiers.items():
            accuracies[key].append(accuracy_on(classifier, trial.test))
    over = f"{count} fresh random splits of {run.task.table.name}, each training on {share:g}%"
    return Spread(
        over=over + (f" {TUNING_SAW_THEM}" if run.fitted.tunings else ""),
        like_the_result=len(run.trials) > 1 or (testing.shuffle and was_split),
        baseline=pooled(baselines, rows),
        models={key: Accuracies.of(scores, rows) for key, scores in accuracies.items()},
    )


def view(facts: Spread) -> list[Block]:
    strips, rows, ranges = [], [], []
    for key, scores in facts.models.items():
        title, lowest, highest = MODEL_TITLES[key], percent(min(scores.accuracies)), percent(max(scores.accuracies))
        span = max(0, scores.mean - scores.sd), min(1, scores.mean + scores.sd)
        strips.append(Strip(title, MODEL_COLOURS[key], scores.mean, span, scores.accuracies))
        rows.append([title, percent(scores.mean), f"{100 * scores.sd:.1f}", lowest, highest])
        ranges.append(f"{in_sentence(title)} from {lowest} to {highest}")
    by_trial = zip(*(scores.accuracies for scores in facts.models.values()))
    every = [[str(number), *map(percent, scores)] for number, scores in enumerate(by_trial, 1)]
    title = "Accuracy in each trial"
    figure = Figure(
        title,
        partial(charts.strips, strips, facts.baseline),
        Tabular(title, ["trial", *(row[0] for row in rows)], every),
    )
    table = Tabular(
        "Means and ranges",
        ["", "mean", "±", "lowest", "highest"],
        [*rows, ["Baseline", percent(facts.baseline), "", "", ""]],
        folded=True,
    )
    note = sentences(
        "Each dot is a trial, and each bar reaches one standard deviation to either side of the mean.",
        not facts.like_the_result and "The result above was tested in another way, so it can lie outside these.",
    )
    lead = Lead(f"Over {facts.over}, luck alone moves {listing(ranges)}.")
    return [Cards([[figure], [lead, Note(note), table]])]


TOPIC = Topic(find, view)
