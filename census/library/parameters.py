"""The parameters that a classifier shares with its regressor, in the order that their constructors take them."""

from dataclasses import dataclass

from census.models.boosting.options import BoostingOptions
from census.models.forest.options import Amount, ForestOptions


@dataclass(eq=False, repr=False)
class ForestParameters:
    forest_trees: int | None = ForestOptions.forest_trees
    forest_features: Amount = ForestOptions.forest_features
    forest_min_leaf: int | None = ForestOptions.forest_min_leaf
    forest_rows: Amount = ForestOptions.forest_rows
    seed: int = 0
    n_jobs: int | None = None


@dataclass(eq=False, repr=False)
class BoostingParameters:
    seed: int = 0
    boost_rounds: int | None = BoostingOptions.boost_rounds
    boost_rate: float | None = BoostingOptions.boost_rate
    boost_depth: int | None = BoostingOptions.boost_depth
