"""The models that predict a class, with scikit-learn's conventions. Using them needs no scikit-learn."""

from dataclasses import KW_ONLY, dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from census.base.errors import CensusError
from census.base.words import listing
from census.experiment.settings import Settings
from census.experiment.task.target import positive_class
from census.library.base import BaseEstimator, target_name, training_columns
from census.library.coefficients import Coefficients, by_column, intercept_at_zero, slopes
from census.library.frames import names_of, text_of
from census.library.inputs import classes_of, labels_of, weights_of
from census.library.origin import Origin
from census.library.parameters import BoostingParameters, ForestParameters
from census.models.bayes.options import BayesOptions
from census.models.learner import SumModel
from census.models.learners import BAYES, BOOSTING, FOREST, LOGISTIC, TREE
from census.models.linear.linear_model import Equation
from census.models.linear.options import LinearOptions
from census.models.softmax import softmax
from census.models.tree.options import TreeOptions
from census.predicting.feature import Feature
from census.predicting.predictor import Classifier, Predictor
from census.reading.grid import unique
from census.scoring.objective import DecisionOptions, Objective
from census.table import CATEGORY, CLASSIFICATION, Classes, Column, Dataset


@dataclass(eq=False, repr=False)
class _Classifier(BaseEstimator):
    _task = CLASSIFICATION

    _: KW_ONLY
    positive: Any = None
    threshold: float | None = None
    miss_cost: float | None = None
    alarm_cost: float | None = None

    def fit(self, X: Any, y: Any) -> Self:
        settings, columns, origin = self._settings(), training_columns(X), Origin.of_inputs(X, y)
        labels, classes = labels_of(y, len(columns[0].codes))
        data = Dataset(columns, Classes(labels, unique(list(map(text_of, classes.tolist())))))
        target = Feature(target_name(y, columns, "class"), CATEGORY, holds_numbers=False)
        if classes.dtype.kind in "iuf":
            target = replace(origin.feature(Column.of(target.name, CATEGORY, data.classes)), holds_numbers=True)
        objective = self._objective(data, target.name, settings)
        classifier = self._learn(data, settings, objective, can_tune=len(classes) > 1)
        predictor = self._predictor(classifier, data, replace(target, values=list(data.classes)), origin)
        self.classes_ = classes
        return self._adopt(predictor, names_of(X))

    def _objective(self, data: Dataset, target: str, settings: Settings) -> Objective:
        if len(data.classes) == 1:  # as in a bootstrap sample that misses a rare class. There is nothing to decide
            return Objective(0)
        positive = positive_class(data, "" if self.positive is None else text_of(self.positive), target)
        return Objective.of(settings.section(DecisionOptions), positive, len(data.classes))

    def _adopt(self, predictor: Predictor, column_labels: list[Any] | None) -> Self:
        self.threshold_ = predictor.classifiers[self._learner.key].decision.threshold
        return super()._adopt(predictor, column_labels)

    def _classifier(self) -> Classifier:
        return self._fitted().classifiers[self._learner.key]

    def predict(self, X: Any) -> NDArray[Any]:
        answers = self._classifier().answers(self._columns(X))
        return self.classes_[np.frombuffer(answers, np.uint8)]

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """A row per record, and a column per class in the order of `classes_`."""
        return np.array(self._model().predict(self._columns(X)), dtype=np.float64).T

    def predict_log_proba(self, X: Any) -> NDArray[np.float64]:
        """The logarithms of `predict_proba`, even of a probability that is too small for a float."""
        model = self._model()
        if not isinstance(model, SumModel) or model.link is not softmax:
            with np.errstate(divide="ignore"):
                return np.log(self.predict_proba(X))
        scores = np.array(model.scores(self._columns(X)), dtype=np.float64).T
        scores -= scores.max(axis=1, keepdims=True)
        return np.subtract(scores, np.logaddexp.reduce(scores, axis=1, keepdims=True), dtype=np.float64)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The accuracy. Labels are matched as a test file's are, so `>50K.` is `>50K`."""
        answers, truth = self._classifier().answers(self._columns(X)), np.asarray(y, dtype=object).ravel()
        if len(answers) != len(truth) or pd.isna(truth).any():
            raise CensusError("y must have one label for each row of X, and none missing.")
        classes = self._fitted().classes
        names = dict(zip(self.classes_.tolist(), classes))  # "a" and "a " are two classes, with the same text
        labels = Column.of("y", CATEGORY, (names.get(label) or text_of(label) for label in truth))
        labels = replace(self._fitted().schema.target, above=None, groups={}).align(labels)
        if not set(labels.values) & set(classes):
            raise CensusError(f"No label in y is one of the classes, {listing(classes)}. Use the labels that fit had.")
        is_right = np.array(classes, dtype=object)[list(answers)] == np.array(labels.cells(), dtype=object)
        return float(np.average(is_right, weights=weights_of(sample_weight, len(is_right))))

    def save(self, path: str | Path) -> None:
        if len(self._fitted().classes) == 1:
            raise CensusError("A model of only one class cannot be saved. Fit it on rows of two classes or more.")
        super().save(path)

    @classmethod
    def _of(cls, predictor: Predictor) -> Self:
        loaded = super()._of(predictor)
        loaded.classes_ = classes_of(predictor.schema.target)
        if loaded.positive is not None:
            loaded.positive = loaded.classes_.tolist()[predictor.positive]
        return loaded

    def _repr_html_(self) -> str | None:
        return super()._repr_html_() if len(getattr(self, "classes_", ())) > 1 else None


@dataclass(eq=False, repr=False)
class NaiveBayes(_Classifier):
    smoothing: float = BayesOptions.smoothing
    smooth_prior: bool = BayesOptions.smooth_prior
    numbers: str = BayesOptions.numbers
    tune: bool = False
    seed: int = 0
    word_model: str = BayesOptions.word_model

    _learner = BAYES


@dataclass(eq=False, repr=False)
class LogisticRegression(_Classifier):
    """As in scikit-learn, there is an equation for each class, or of two classes one, for the second's log odds."""

    penalty: float | None = LinearOptions.penalty

    _learner = LOGISTIC

    def _equations(self) -> list[Equation]:
        equations = self._fitted().model(LOGISTIC).equations
        return equations[1:] if len(equations) == 2 else equations

    @property
    def coefficients_(self) -> list[Coefficients]:
        """By equation and column: what one more unit of a number adds, or what each category or word adds."""
        return [by_column(equation, self._fitted().schema.features) for equation in self._equations()]

    @property
    def coef_(self) -> NDArray[np.float64]:
        """A row for each equation, with a coefficient for each column, if all are numbers."""
        return np.array(list(map(slopes, self.coefficients_)), dtype=np.float64)

    @property
    def intercept_(self) -> NDArray[np.float64]:
        """Each equation's score where every number is 0, before any category or word is added."""
        intercepts = np.array(list(map(intercept_at_zero, self._equations())), dtype=np.float64)
        # What all classes share changes no probability, and scikit-learn leaves it out.
        return intercepts - intercepts.mean() if len(intercepts) > 1 else intercepts


@dataclass(eq=False, repr=False)
class DecisionTree(_Classifier):
    max_depth: int | str | None = "auto"  # None allows the deepest, as in scikit-learn
    min_leaf: int | None = TreeOptions.min_leaf
    criterion: str = TreeOptions.criterion
    splits: str = TreeOptions.splits
    prune: float | None = TreeOptions.prune
    tune: bool = False
    seed: int = 0
    min_split: int | None = TreeOptions.min_split
    max_leaves: int | None = TreeOptions.max_leaves
    pruning: str | None = None

    _learner = TREE


@dataclass(eq=False, repr=False)
class RandomForest(ForestParameters, _Classifier):
    _learner = FOREST

    @property
    def oob_score_(self) -> float:
        """The accuracy on the training rows, each answered by the trees that did not draw it."""
        return self._own_score()


@dataclass(eq=False, repr=False)
class BoostedTrees(BoostingParameters, _Classifier):
    _learner = BOOSTING
