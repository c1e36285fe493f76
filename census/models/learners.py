"""The one list of the models. The command, the page, the report and the saved file all follow it.

Naive Bayes and the tree are nearly always wanted. The others are imported when they are first used.
"""

from typing import TYPE_CHECKING, Any

from census.models.bayes.naive_bayes import Bayes
from census.models.bayes.options import BayesOptions
from census.models.bayes.tuning import tune_bayes
from census.models.boosting.options import BOOST, BoostingOptions
from census.models.forest.options import ForestOptions
from census.models.learner import Learner
from census.models.linear.options import LinearOptions
from census.models.tree.by_hand import GROWN, HandOptions, fit_by_hand
from census.models.tree.decision_tree import RegressionTree, Tree
from census.models.tree.options import TreeOptions
from census.models.tree.tuning import tune_tree
from census.table import CLASSIFICATION, REGRESSION

if TYPE_CHECKING:
    from census.models.boosting.gradient_boosting import Boosted
    from census.models.forest.random_forest import Forest
    from census.models.linear.linear_regression import LinearRegression
    from census.models.linear.logistic_regression import LogisticRegression


def _linear() -> list[type["LinearRegression"]]:
    from census.models.linear.linear_regression import LinearRegression

    return [LinearRegression]


def _logistic() -> list[type["LogisticRegression"]]:
    from census.models.linear.logistic_regression import LogisticRegression

    return [LogisticRegression]


def _forests() -> list[type["Forest"]]:
    from census.models.forest.random_forest import Forest, RegressionForest

    return [Forest, RegressionForest]


def _boosted() -> list[type["Boosted"]]:
    from census.models.boosting.gradient_boosting import Boosted, BoostedRegressor

    return [Boosted, BoostedRegressor]


BAYES = Learner(
    "naive_bayes",
    "Naive Bayes",
    BayesOptions,
    lambda: [Bayes],
    Bayes.fit,
    tune_bayes,
    colour="#d55e00",
    dashes=None,
    is_default=True,
    tuned_by=("tune", "tune_bayes"),
)
LINEAR = Learner(
    "linear_regression",
    "Linear regression",
    LinearOptions,
    _linear,
    lambda data, options: _linear()[0].fit(data, options),
    colour="#d55e00",  # it takes the place of Naive Bayes, and is never beside it
    dashes=None,
    tasks=(REGRESSION,),
    is_default=True,
    effort=2,
)
LOGISTIC = Learner(
    "logistic_regression",
    "Logistic regression",
    LinearOptions,
    _logistic,
    lambda data, options: _logistic()[0].fit(data, options),
    colour="#c23fc2",
    dashes="14 4",
    effort=20,
)
TREE = Learner(
    "tree",
    "Decision tree",
    TreeOptions,
    lambda: [Tree, RegressionTree],
    Tree.fit,
    tune_tree,
    colour="#009e73",
    dashes="7 3",
    tasks=(CLASSIFICATION, REGRESSION),
    is_default=True,
    effort=4,
    fit_validated=Tree.fit,
)
FOREST = Learner(
    "random_forest",
    "Random forest",
    ForestOptions,
    _forests,
    lambda data, options: _forests()[0].fit(data, options),
    colour="#96602e",
    dashes="5 2 1 2 1 2",
    tasks=(CLASSIFICATION, REGRESSION),
    effort=60,
)
BOOSTING = Learner(
    "boosted_trees",
    "Boosted trees",
    BoostingOptions,
    _boosted,
    lambda data, options: _boosted()[0].fit(data, options),
    colour="#7d6fd0",
    dashes="2 3",
    tasks=(CLASSIFICATION, REGRESSION),
    switch=BOOST,
    effort=50,
)
BY_HAND = Learner(
    "your_tree",
    "Your tree",
    HandOptions,
    lambda: [Tree],
    fit_by_hand,
    colour="#cc79a7",
    dashes="10 3 2 3",
    switch=GROWN,
    effort=2,
)

_ALL: list[Learner[Any, Any]] = [BAYES, LINEAR, LOGISTIC, TREE, FOREST, BOOSTING, BY_HAND]
LEARNERS = {learner.key: learner for learner in _ALL}
MODEL_TITLES = {learner.key: learner.title for learner in _ALL}


def model_key(name: str) -> str:
    """The key in `LEARNERS` for a name as it is typed, such as Naive-Bayes."""
    return name.strip().lower().replace("-", "_")


def is_quick(learner: Learner[Any, Any]) -> bool:
    """No slower to fit than a single tree."""
    return learner.effort <= TREE.effort
