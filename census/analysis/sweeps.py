"""Experiments: accuracy as one thing changes. They use the settings as given, never tuned ones."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from census.analysis.study import Facts, Focus, Study
from census.base.errors import CensusError
from census.base.progress import Job, part
from census.base.words import plural
from census.experiment.result import Result
from census.experiment.run import baseline
from census.experiment.training import fit_as_given, tree_options
from census.experiment.trials import Trial, trial_count, trials
from census.models import Model
from census.models.subtrees import arrivals, rows_right
from census.models.tree import Node, Tree, TreeOptions, cut_back
from census.models.walking import depth_of
from census.scoring.metrics import accuracy, mean, standard_deviation
from census.scoring.splits import holdout
from census.table import Dataset

DEEPEST = 20
MOST_SPLITS = 10  # unless the table is small
PERCENTS = (0.1, 0.3, 1, 3, 10, 20, 40, 70, 100)
REPEATS = 20


def _splits(result: Result) -> tuple[Iterator[Trial], int, str]:
    """The result's own splits, how many, and their description. If it held nothing out, five folds."""
    settings = result.settings
    if not result.is_held_out:
        settings = replace(settings, folds=min(5, len(result.train)))
    total = trial_count(settings, result.test_file)
    count, noun = min(total, max(MOST_SPLITS, 20_000 // len(result.train))), "fold" if settings.folds else "trial"
    words = (
        "the held-out rows"
        if count == 1
        else f"the mean of {'the first ' if count < total else ''}{plural(count, noun)}"
    )
    if not result.is_held_out:
        words += ", made for this view"
    return islice(trials(result.task.data, settings, result.test_file), count), count, words


def _subtree_scores(root: Node, trial: Trial, cuts: Sequence[TreeOptions]) -> list[list[float]]:
    """For each way to cut the tree back: training accuracy, held-out accuracy and leaves."""
    arrived, subtrees = arrivals(root, trial.test), (cut_back(root, options) for options in cuts)
    return [
        [rows_right(own, root) / root.size, rows_right(own, arrived) / arrived.size, Tree(own).leaf_count]
        for own in subtrees
    ]


def _subtree_sweep(
    result: Result, grown: TreeOptions, cuts: Sequence[TreeOptions]
) -> Job[tuple[list[Facts], int, str]]:
    splits, count, words = _splits(result)
    scores, deepest = [], 1
    for at, trial in enumerate(splits):
        tree = yield from part(Tree.fit(trial.train, grown), at, count, "Growing deep trees")
        scores.append(_subtree_scores(tree.root, trial, cuts))
        deepest = max(deepest, depth_of(tree.root))
    keys = ("training_accuracy", "accuracy", "leaves")
    return [dict(zip(keys, map(mean, zip(*of_cut)))) for of_cut in zip(*scores)], deepest, words


def depths(study: Study, focus: Focus) -> Job[Facts]:
    """A shallower tree is the top of a deeper one, so each split grows only the deepest."""
    options = tree_options(study.result.settings)
    cuts = [replace(options, max_depth=depth) for depth in range(1, max(DEEPEST, options.max_depth) + 1)]
    points, deepest, words = yield from _subtree_sweep(study.result, replace(cuts[-1], prune=0), cuts)
    points = [{"depth": cut.max_depth} | point for cut, point in zip(cuts[:deepest], points)]
    return {"scored_on": words, "current": options.max_depth, "points": points}


def pruning(study: Study, focus: Focus) -> Job[Facts]:
    """From a deep tree to a stump, as each leaf is made to cost more."""
    result = study.result
    grown = replace(tree_options(result.settings), max_depth=max(DEEPEST, result.settings.max_depth), prune=0)
    alphas = [float(f"{10 ** (power / 4):.2g}") for power in range(-24, 1)]
    cuts = [
        replace(grown, prune=alpha)
        for alpha in [0, *(alpha for alpha in alphas if alpha * len(result.first.train) > 0.4)]
    ]
    points, _, words = yield from _subtree_sweep(result, grown, cuts)
    by_size = {point["leaves"]: {"prune": cut.prune} | point for cut, point in reversed(list(zip(cuts, points)))}
    return {"scored_on": words, "max_depth": grown.max_depth, "points": list(by_size.values())}


def learning_curve(study: Study, focus: Focus) -> Job[Facts]:
    result, random = study.result, Random(study.result.settings.seed)
    splits, count, words = _splits(result)
    rows = len(result.first.train)
    percents = [percent for percent in PERCENTS if rows * percent / 100 >= 2 * len(result.classes) or percent == 100]
    sizes: list[list[int]] = [[] for _ in percents]
    scores: list[list[dict[str, tuple[float, float]]]] = [[] for _ in percents]
    for at, trial in enumerate(splits):
        for step, percent in enumerate(percents):
            for _ in range(3 if count == 1 and percent < 100 else 1):  # one small sample would be mostly luck
                some = trial.train.where(holdout(trial.train.labels, percent, 100, random).train)
                fitting = fit_as_given(some, result.settings)
                models = yield from part(
                    fitting, at * len(percents) + step, count * len(percents), "Training on more rows"
                )
                sizes[step].append(len(some))
                scores[step].append(
                    {name: (_score(model, some), _score(model, trial.test)) for name, model in models.items()}
                )

    def point(own: list[dict[str, tuple[float, float]]]) -> Facts:
        keys = ("training_accuracy", "accuracy")
        return {name: dict(zip(keys, map(mean, zip(*(score[name] for score in own))))) for name in own[0]}

    return {
        "scored_on": words,
        "points": [{"rows": round(mean(size)), "models": point(own)} for size, own in zip(sizes, scores)],
    }


def _score(model: Model, data: Dataset) -> float:
    return accuracy(data.labels, model.predict(data.columns))


def spread(study: Study, focus: Focus) -> Job[Facts]:
    """The result's own trials or folds. If it has only one, fresh random splits of its table."""
    result, settings = study.result, study.result.settings
    scores: list[dict[str, float]] = []
    if len(result.outcomes) > 1 and result.is_held_out:
        scores = [{name: own.accuracy or 0 for name, own in outcome.scores.items()} for outcome in result.outcomes]
        baselines, words = [outcome.baseline for outcome in result.outcomes], "folds" if settings.folds else "trials"
    else:
        share = settings.train if result.is_held_out and not result.test_file else 75
        baselines, words = [], f"fresh random splits of {result.task.table.name}, each training on {share:g}%"
        for at, trial in enumerate(
            trials(result.task.data, replace(settings, trials=REPEATS, train=share, shuffle=True), None)
        ):
            if not trial.test.labels:
                raise CensusError("There are too few rows to hold any out. Add rows, or use all of the data.")
            models = yield from part(fit_as_given(trial.train, settings), at, REPEATS, f"Trial {at + 1} of {REPEATS}")
            scores.append({name: _score(model, trial.test) for name, model in models.items()})
            baselines.append(baseline(trial))
    by_model = {name: [score[name] for score in scores] for name in scores[0]}
    return {
        "over": f"{len(scores)} {words}",
        "like_the_result": len(result.outcomes) > 1
        or (settings.shuffle and result.is_held_out and not result.test_file),
        "baseline": mean(baselines),
        "models": {
            name: {"accuracies": own, "mean": mean(own), "sd": standard_deviation(own)}
            for name, own in by_model.items()
        },
    }
