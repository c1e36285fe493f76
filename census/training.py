"""Fit every model that the settings ask for, on training rows alone."""

from dataclasses import dataclass, replace
from random import Random

from census.evaluation.splits import holdout
from census.evaluation.tuning import Choice, tune_bayes, tune_tree
from census.models.boosting import Boosted
from census.models.naive_bayes import Bayes, BayesOptions
from census.models.tree import Tree, TreeOptions
from census.predictor import Models
from census.progress import Job, part
from census.settings import Settings
from census.table import Dataset


def bayes_options(settings: Settings) -> BayesOptions:
    return BayesOptions(settings.smoothing, settings.smooth_prior, settings.numbers)


def tree_options(settings: Settings) -> TreeOptions:
    return TreeOptions(settings.max_depth, settings.min_leaf, settings.criterion, settings.splits, settings.prune)


@dataclass(frozen=True)
class Tuning:
    bayes: Choice[BayesOptions]
    tree: Choice[TreeOptions]
    untuned: Models  # to compare with


def fit_simple_models(data: Dataset, for_bayes: BayesOptions, for_tree: TreeOptions) -> Job[Models]:
    bayes = yield from part(Bayes.fit(data, for_bayes), 0, 5)
    tree = yield from part(Tree.fit(data, for_tree), 0.25, 1.25)
    return Models(bayes, tree)


def fit_as_given(data: Dataset, settings: Settings) -> Job[Models]:
    return fit_simple_models(data, bayes_options(settings), tree_options(settings))


def fit_boosted(data: Dataset, seed: int) -> Job[Boosted]:
    """A tenth of the rows decide when to stop; a fifth, if that would be very few."""
    return Boosted.fit(data, holdout(data.labels, 100, 90 if len(data) > 2000 else 80, Random(seed)).test, seed)


def fit_models(data: Dataset, settings: Settings) -> Job[tuple[Models, Tuning | None]]:
    steps = 1 + 3 * settings.tune + settings.boost
    models, tuning = (yield from part(fit_as_given(data, settings), 0, steps**2)), None
    if settings.tune:
        bayes = yield from part(tune_bayes(data, bayes_options(settings), settings.seed), 1, steps)
        tree = yield from part(tune_tree(data, tree_options(settings), settings.seed), 1, steps / 2)
        tuning = Tuning(bayes, tree, models)
        models = yield from part(fit_simple_models(data, bayes.options, tree.options), 4 * steps - 1, steps**2)
    if settings.boost:
        models = replace(models, boosted_trees=(yield from part(fit_boosted(data, settings.seed), steps - 1, steps)))
    return models, tuning
