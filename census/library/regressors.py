"""The models that predict a number, with scikit-learn's conventions."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from census.base.errors import CensusError
from census.base.progress import finish
from census.base.words import number
from census.experiment.calibration import with_intervals
from census.library.base import BaseEstimator, target_name, training_columns
from census.library.coefficients import Coefficients, by_column, intercept_at_zero, slopes
from census.library.frames import names_of, number_column
from census.library.inputs import amounts_of, weights_of
from census.library.origin import Origin
from census.library.parameters import BoostingParameters, ForestParameters
from census.models.learners import BOOSTING, FOREST, LINEAR, TREE
from census.models.linear.linear_model import Equation
from census.models.linear.options import LinearOptions
from census.models.tree.options import TreeOptions
from census.predicting.intervals import FEWEST_ROWS
from census.predicting.predictor import Predictor, Regressor
from census.predicting.preparation import AS_IT_IS
from census.scoring.objective import DecisionOptions, Objective
from census.table import REGRESSION, Dataset, Numbers


@dataclass(eq=False, repr=False)
class _Regressor(BaseEstimator):
    _task = REGRESSION

    _: KW_ONLY
    log_target: bool = False
    intervals: bool = False  # they take up to five more fits

    def fit(self, X: Any, y: Any) -> Self:
        settings, columns, origin = self._settings(), training_columns(X), Origin.of_inputs(X, y)
        amounts, key = amounts_of(y, len(columns[0].codes)), self._learner.key
        if settings["log_target"] and (least := float(amounts.min())) <= 0:
            raise CensusError(f"y holds {number(least)}, which has no logarithm. Fit without log_target.")
        column = number_column(target_name(y, columns, "target"), amounts)
        data = Dataset(columns, Numbers(amounts.tolist(), settings["log_target"]))
        objective = Objective.for_numbers(settings.section(DecisionOptions))
        regressor = self._learn(data, settings, objective, can_tune=len(data) > 1)
        if self.intervals:
            regressor = finish(with_intervals({key: regressor}, data, {key: self.options_}, settings.testing.seed))[key]
        target = origin.amount(column).prepared_by(AS_IT_IS, column)
        return self._adopt(self._predictor(regressor, data, target, origin), names_of(X))

    def _regressor(self) -> Regressor:
        return self._fitted().regressors[self._learner.key]

    def predict(self, X: Any) -> NDArray[np.float64]:
        """In the target's own unit, also with `log_target`."""
        return np.array(self._regressor().answers(self._columns(X)), dtype=np.float64)

    def predict_interval(self, X: Any) -> NDArray[np.float64]:
        """A row per record, with the low and the high end of its 80% interval."""
        regressor, columns = self._regressor(), self._columns(X)
        if not (bounds := regressor.bounds(regressor.answers(columns), columns)):
            raise CensusError(
                f"This model has no intervals. Fit it with intervals=True, on {FEWEST_ROWS} rows or more."
            )
        return np.array(bounds, dtype=np.float64).T

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """R². As in scikit-learn, a y that never varies scores 1 if it is predicted exactly, and otherwise 0."""
        answers = self.predict(X)
        truth, weights = amounts_of(y, len(answers)), weights_of(sample_weight, len(answers))
        errors = truth - answers
        if truth.min() == truth.max():
            return float(not errors.any())
        deviations, width = truth - np.average(truth, weights=weights), np.ptp(truth)
        left, total = (np.average((each / width) ** 2, weights=weights) for each in (errors, deviations))
        return float(1 - left / total if total else not left)

    @classmethod
    def _of(cls, predictor: Predictor) -> Self:
        return super()._of(predictor).set_params(intervals=bool(predictor.regressors[cls._learner.key].intervals))


@dataclass(eq=False, repr=False)
class LinearRegression(_Regressor):
    """With `log_target`, the coefficients and the intercept give the logarithm of the answer."""

    penalty: float | None = LinearOptions.penalty
    seed: int = 0  # for the intervals' folds

    _learner = LINEAR

    def _equation(self) -> Equation:
        return self._fitted().model(LINEAR).by_output()[0]

    @property
    def coefficients_(self) -> Coefficients:
        """By column: what one more unit of a number adds, or what each category or word adds."""
        return by_column(self._equation(), self._fitted().schema.features)

    @property
    def coef_(self) -> NDArray[np.float64]:
        """A coefficient for each column, if all are numbers."""
        return np.array(slopes(self.coefficients_), dtype=np.float64)

    @property
    def intercept_(self) -> float:
        """The answer where every number is 0, before any category or word is added."""
        return intercept_at_zero(self._equation())


@dataclass(eq=False, repr=False)
class DecisionTreeRegressor(_Regressor):
    max_depth: int | str | None = "auto"  # None allows the deepest, as in scikit-learn
    min_leaf: int | None = TreeOptions.min_leaf
    splits: str = TreeOptions.splits
    prune: float | None = TreeOptions.prune
    tune: bool = False
    seed: int = 0
    min_split: int | None = TreeOptions.min_split
    max_leaves: int | None = TreeOptions.max_leaves
    pruning: str | None = None

    _learner = TREE


@dataclass(eq=False, repr=False)
class RandomForestRegressor(ForestParameters, _Regressor):
    _learner = FOREST

    def fit(self, X: Any, y: Any) -> Self:
        super().fit(X, y)
        rmse, deviation = self.oob_rmse_, float(np.asarray(y, dtype=np.float64).std())
        self.oob_score_ = 1 - (rmse / deviation) ** 2 if deviation else 1.0  # R², as in scikit-learn
        return self

    @property
    def oob_rmse_(self) -> float:
        """The RMSE on the training rows, each answered by the trees that did not draw it."""
        return self._own_score()


@dataclass(eq=False, repr=False)
class BoostedTreesRegressor(BoostingParameters, _Regressor):
    _learner = BOOSTING
