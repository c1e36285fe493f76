"""Fit every model that the settings ask for, on training rows alone."""

from dataclasses import dataclass, replace
from random import Random

from census.base.progress import Job, Stages
from census.experiment.settings import Settings
from census.models.boosting import SMALL_TABLE, Boosted
from census.models.naive_bayes import Bayes, BayesOptions
from census.models.tree import Tree, TreeOptions
from census.models.tuning import Choice, tune_bayes, tune_tree
from census.predicting.predictor import Models
from census.scoring.splits import holdout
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
    stages = Stages(5)
    bayes = yield from stages.run(Bayes.fit(data, for_bayes), 1)
    tree = yield from stages.run(Tree.fit(data, for_tree), 4)
    return Models(bayes, tree)


def fit_as_given(data: Dataset, settings: Settings) -> Job[Models]:
    return fit_simple_models(data, bayes_options(settings), tree_options(settings))


def fit_boosted(data: Dataset, seed: int) -> Job[Boosted]:
    """A tenth of the rows decide when to stop; a fifth, if that would be very few."""
    return Boosted.fit(data, holdout(data.labels, 100, 90 if len(data) > SMALL_TABLE else 80, Random(seed)).test, seed)


def fit_models(data: Dataset, settings: Settings) -> Job[tuple[Models, Tuning | None]]:
    stages = Stages(1 + 24 * settings.tune + 10 * settings.boost)  # weighed by how long each tends to take
    models, tuning = (yield from stages.run(fit_as_given(data, settings), 1)), None
    if settings.tune:
        bayes = yield from stages.run(tune_bayes(data, bayes_options(settings), settings.seed), 6)
        tree = yield from stages.run(tune_tree(data, tree_options(settings), settings.seed), 17)
        tuning = Tuning(bayes, tree, models)
        models = yield from stages.run(fit_simple_models(data, bayes.options, tree.options), 1)
    if settings.boost:
        models = replace(models, boosted_trees=(yield from stages.run(fit_boosted(data, settings.seed), 10)))
    return models, tuning
