"""Fit every model that the settings ask for, on training rows alone."""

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


def fit_simple_models(data: Dataset, settings: Settings) -> Job[Models]:
    bayes = yield from part(Bayes.fit(data, bayes_options(settings)), 0, 5)
    tree = yield from part(Tree.fit(data, tree_options(settings)), 0.25, 1.25)
    return Models(bayes, tree)


fit_models = fit_simple_models
