"""Choose a model's settings by cross-validation. It is given training rows only, so it cannot learn from others."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product, repeat
from math import sqrt
from operator import add, sub
from random import Random
from typing import Generic, NamedTuple, TypeVar

from census.base.progress import Job, Progress, part
from census.models.naive_bayes import Bayes, BayesOptions
from census.models.scores import Scores, highest, on_grid
from census.models.subtrees import arrivals, rows_right
from census.models.tree import Tree, TreeOptions, cut_back
from census.scoring.metrics import hits
from census.scoring.splits import cross_validation, holdout
from census.table import NUMBER, Dataset
from census.table.codes import both

FOLDS = 5
DEPTHS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 16)
LEAF_SIZES = (1, 5, 20)
LEAF_COSTS = (0, 1, 2, 4, 8, 16, 32)  # in rows; α is this divided by the training rows
IMPOSSIBLE = -4000.0  # stands for the logarithm of zero, which could not be subtracted again
SWEEPS = 8  # over the features
MOST_TERMS = 4_000_000  # rows × features × classes of evidence held at once

Options = TypeVar("Options")


@dataclass(frozen=True)
class Choice(Generic[Options]):
    options: Options
    before: float  # the validation accuracy of the settings that were given
    after: float


def _folds(data: Dataset, seed: int, repeats: int = 1) -> Iterator[tuple[Dataset, Dataset]]:
    random = Random(seed)
    for _ in range(repeats):
        for split in cross_validation(data.labels, 100, min(FOLDS, len(data)), random):
            yield data.where(split.train), data.where(split.test)


def tune_tree(data: Dataset, given: TreeOptions, seed: int) -> Job[Choice[TreeOptions]]:
    """Grow one deep tree per criterion and leaf size, and score every way of cutting it back."""
    repeats = 3 if len(data) < 3000 else 1  # a small table's folds are mostly luck
    alphas = [float(f"{cost / len(data):.2g}") for cost in LEAF_COSTS]
    # With many classes, Gini tends to peel off one class at a time, and so runs out of depth.
    criteria = {given.criterion, "entropy"} if len(data.classes) > 2 else {given.criterion}
    shapes = [
        replace(given, criterion=criterion, min_leaf=size)
        for criterion in sorted(criteria)
        for size in sorted({given.min_leaf, *LEAF_SIZES})
    ]
    right, leaves = Counter[TreeOptions](), Counter[TreeOptions]()
    for at, ((train, check), shape) in enumerate(product(_folds(data, seed, repeats), shapes)):
        growing = Tree.fit(train, replace(shape, max_depth=max(*DEPTHS, given.max_depth), prune=0))
        root = (yield from part(growing, at, repeats * FOLDS * len(shapes), "Tuning the tree")).root
        arrived, subtrees = arrivals(root, check), {}
        for depth in DEPTHS:
            subtree = root
            for alpha in alphas:  # more pruning gives a subtree of less pruning
                options = replace(shape, max_depth=depth, prune=alpha)
                subtree = subtrees[options] = cut_back(subtree, options)
        if shape == given:
            subtrees[given] = cut_back(root, given)
        for options, subtree in subtrees.items():
            right[options] += rows_right(subtree, arrived)
            leaves[options] += Tree(subtree).leaf_count
    best = max(right, key=lambda options: (right[options], options == given, -leaves[options]))
    return Choice(best, *(right[options] / (repeats * len(data)) for options in (given, best)))


def tune_bayes(data: Dataset, given: BayesOptions, seed: int) -> Job[Choice[BayesOptions]]:
    """Try numbers both ways, and with each, leave out the features that hurt."""
    share = min(1, MOST_TERMS / (len(data) * len(data.columns) * len(data.classes)))
    folds = [
        (train, check.where(holdout(check.labels, 100 * share, 100, Random(seed)).train))
        for train, check in _folds(data, seed)
    ]
    truth = b"".join(check.labels for _, check in folds)
    ways = [given.numbers]
    if any(column.kind == NUMBER for column in data.columns):
        ways.append("binned" if given.numbers == "gaussian" else "gaussian")
    found: dict[str, _Selection] = {}
    for at, numbers in enumerate(ways):
        found[numbers] = yield from part(
            _select(folds, truth, replace(given, numbers=numbers)), at, len(ways), "Tuning Naive Bayes"
        )
    as_given = found[given.numbers].with_all
    numbers, best = max(found.items(), key=lambda way: _margin(way[1].without_ignored, as_given))
    before, after = (right.count(1) / len(truth) for right in (as_given, best.without_ignored))
    if _margin(best.without_ignored, as_given) <= 0:
        return Choice(given, before, before)
    return Choice(replace(given, numbers=numbers, ignored=best.ignored), before, after)


class _Selection(NamedTuple):
    ignored: frozenset[int]
    with_all: bytes  # masks of the rows answered right
    without_ignored: bytes


def _margin(new: bytes, old: bytes) -> float:
    """By how many rows the new answers win, beyond two standard deviations of luck. Each masks the rows right."""
    shared = both(new, old).count(1)
    wins, losses = new.count(1) - shared, old.count(1) - shared
    return wins - losses - 2 * sqrt(wins + losses)


def _select(folds: list[tuple[Dataset, Dataset]], truth: bytes, options: BayesOptions) -> Job[_Selection]:
    """Leave out, or take back, one feature at a time for as long as that helps.

    A score is a sum, so each feature's evidence is worked out once and then only added or taken away.
    """
    features, labels = range(len(folds[0][0].columns)), range(len(folds[0][0].classes))
    evidence: list[list[list[float]]] = [[[] for _ in labels] for _ in features]
    priors: list[list[float]] = [[] for _ in labels]
    for at, (train, check) in enumerate(folds):
        model = yield from part(Bayes.fit(train, options), at, 2 * len(folds))
        for label, prior in enumerate(model.log_priors()):
            priors[label] += [on_grid(prior)] * len(check)
            for feature, column in enumerate(check.columns):
                evidence[feature][label] += map(max, model.evidence(feature, column, label), repeat(IMPOSSIBLE))
    scores: Scores = [list(map(sum, zip(priors[label], *(own[label] for own in evidence)))) for label in labels]
    with_all = right = hits(truth, highest(scores))
    ignored: frozenset[int] = frozenset()

    def switched(feature: int) -> tuple[Scores, bytes]:
        new = [list(map(add if feature in ignored else sub, *pair)) for pair in zip(scores, evidence[feature])]
        return new, hits(truth, highest(new))

    for sweep in range(SWEEPS):
        margins = {}
        for feature in features:
            yield Progress("", 0.5 + (sweep + feature / len(features)) / SWEEPS / 2)
            margins[feature] = _margin(switched(feature)[1], right)
        hopeful = [
            feature for feature in sorted(features, key=margins.__getitem__, reverse=True) if margins[feature] > 0
        ]
        for feature in hopeful:
            new_scores, new_right = switched(feature)
            if _margin(new_right, right) > 0 and len(ignored ^ {feature}) < len(features):
                scores, right, ignored = new_scores, new_right, ignored ^ {feature}
        if not hopeful:
            break
    return _Selection(ignored, with_all, right)
