"""The models for pandas, with scikit-learn's conventions. Using them needs no scikit-learn."""

import sys
from dataclasses import KW_ONLY, dataclass, fields, replace
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from census.base.errors import CensusError
from census.base.limits import MAX_CLASSES, check_width
from census.base.progress import finish
from census.base.words import listing, plural, quoted
from census.experiment.positive import positive_class
from census.experiment.settings import Settings
from census.experiment.training import fit_with
from census.library import notebook
from census.library.frames import as_frame, column_of, text_of
from census.models.learner import Learner
from census.models.learners import BAYES, BOOSTING, MODEL_TITLES, TREE
from census.models.naive_bayes import BayesOptions
from census.models.sizing import DEEPEST_TREE
from census.models.tree import TreeOptions
from census.predicting import model_file
from census.predicting.drift import profile_of
from census.predicting.feature import Feature
from census.predicting.names import position_of
from census.predicting.predictor import Classifier, Predictor
from census.predicting.schema import Schema
from census.reading import open_source
from census.reading.grid import unique
from census.scoring.aim import Aim, Deciding
from census.table import CATEGORY, NUMBER, Column, Dataset


@dataclass(eq=False, repr=False)
class _Estimator:
    """A subclass's fields are its parameters, with the names and meanings of the command's settings."""

    _learner: ClassVar[Learner[Any, Any]]

    _: KW_ONLY
    positive: Any = None
    threshold: float | None = None
    miss_cost: float | None = None
    alarm_cost: float | None = None
    goal: str = Deciding.goal

    def _learn(self, data: Dataset, settings: Settings) -> Classifier:
        learner, positive = self._learner, positive_class(data, "" if self.positive is None else text_of(self.positive))
        aim = Aim.of(settings.section(Deciding), positive, len(data.classes))
        self.options_ = settings.section(learner.options)
        if settings["tune"] and learner.tune:
            self.options_ = finish(learner.tune(data, self.options_, aim)).options
        return finish(fit_with(data, {learner.key: self.options_}, aim, settings.testing.seed))[learner.key]

    def _settings(self) -> Settings:
        return Settings.of(**self.get_params())

    def fit(self, X: Any, y: Any) -> Self:
        frame, settings = as_frame(X), self._settings()
        check_width(frame.shape[1], "X")
        names = unique(list(map(str, frame.columns)))
        labels, classes = _labels(y, len(frame))
        if not names:
            raise CensusError("X has no columns. Give at least one feature.")
        columns = [column_of(name, frame.iloc[:, position]) for position, name in enumerate(names)]
        data = Dataset(columns, labels, unique(list(map(text_of, classes.tolist()))))
        features = [Feature(column.name, column.kind, column.kind == NUMBER).described(column) for column in columns]
        target_name = unique([*names, str(getattr(y, "name", None) or "class")])[-1]
        target = Feature(target_name, CATEGORY, classes.dtype.kind in "iuf", values=list(data.classes))
        profiles = list(map(profile_of, features, columns))
        schema = Schema(target, features, [*names, target_name])
        predictor = Predictor(
            schema, {self._learner.key: self._learn(data, settings)}, settings.changes(), profiles=profiles
        )
        return self._adopt(predictor, classes, has_names=_has_names(X))

    def _adopt(self, predictor: Predictor, classes: NDArray[Any], has_names: bool) -> Self:
        self.predictor_, self.classes_ = predictor, classes
        self.threshold_ = predictor.classifiers[self._learner.key].decision.threshold
        self.n_features_in_ = len(predictor.schema.features)
        vars(self).pop("feature_names_in_", None)
        if has_names:
            self.feature_names_in_ = np.array([feature.name for feature in predictor.schema.features], dtype=object)
        return self

    def _fitted(self) -> Predictor:
        if not hasattr(self, "predictor_"):
            # scikit-learn's tools look for their own exception.
            error = getattr(sys.modules.get("sklearn.exceptions"), "NotFittedError", CensusError)
            raise error(f"This {type(self).__name__} is not fitted yet. Call fit first.")
        return self.predictor_

    def _classifier(self) -> Classifier:
        return self._fitted().classifiers[self._learner.key]

    def _columns(self, table: Any) -> list[Column]:
        """By name where both sides have names, so that order and extra columns do not matter; else by position."""
        schema, frame = self._fitted().schema, as_frame(table)
        positions = list(range(frame.shape[1]))
        if _has_names(table) and hasattr(self, "feature_names_in_"):
            names = unique(list(frame.columns))
            found = {feature.name: position_of(feature.name, names, schema.columns) for feature in schema.features}
            if absent := [quoted(name) for name, position in found.items() if position is None]:
                raise CensusError(
                    f"X has no column {listing(absent, 'or')}. Add it, even if all its cells are missing."
                )
            positions = [position for position in found.values() if position is not None]
        if len(positions) != self.n_features_in_:
            raise CensusError(
                f"X has {len(positions)} features, "
                f"but {type(self).__name__} is expecting {self.n_features_in_} features as input."
            )
        return [
            feature.preparation.of_column(
                column_of(feature.name, frame.iloc[:, position], feature.unprepared, schema.also_missing)
            )
            for feature, position in zip(schema.features, positions)
        ]

    def predict(self, X: Any) -> NDArray[Any]:
        answers = self._classifier().answers(self._columns(X))
        return self.classes_[np.frombuffer(answers, np.uint8)]

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """A row per record, and a column per class in the order of `classes_`."""
        return np.array(self._classifier().model.probabilities(self._columns(X)), dtype=np.float64).T

    def score(self, X: Any, y: Any) -> float:
        """The accuracy. Labels are matched as a test file's are, so `>50K.` is `>50K`."""
        answers, truth = self._classifier().answers(self._columns(X)), np.asarray(y, dtype=object).ravel()
        if len(answers) != len(truth) or pd.isna(truth).any():
            raise CensusError("y must have one label for each row of X, and none missing.")
        classes = self._fitted().classes
        labels = Column.of("y", CATEGORY, map(text_of, truth))
        labels = replace(self._fitted().schema.target, above=None, groups={}).align(labels)
        if not set(labels.values) & set(classes):
            raise CensusError(f"No label in y is one of the classes, {listing(classes)}. Use the labels that fit had.")
        return float(np.mean(np.array(classes, dtype=object)[list(answers)] == np.array(labels.cells(), dtype=object)))

    def save(self, path: str | Path) -> None:
        """As a file that the page and the command open too."""
        model_file.write(self._fitted(), path)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """This kind of model from a file saved by Python, the page or the command."""
        source = open_source(str(path))
        predictor = model_file.load(source.name, source.data)
        if cls._learner.key not in predictor.classifiers:
            held = listing([MODEL_TITLES[key] for key in predictor.classifiers])
            raise CensusError(f"{source.name} holds {held} only. Load it with that class.")
        target, classes = predictor.schema.target, np.array(predictor.classes, dtype=object)
        if target.holds_numbers and target.above is None and not target.groups:
            classes = np.asarray(pd.to_numeric(classes))
        elif set(predictor.classes) == {"False", "True"}:
            classes = classes == "True"
        settings = Settings.parse(predictor.settings)
        given = {field.name: settings[field.name] for field in fields(cls) if settings[field.name] not in (None, "")}
        return cls(**given)._adopt(predictor, classes, has_names=True)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **params: Any) -> Self:
        if unknown := params.keys() - self.get_params():
            raise CensusError(
                f"{type(self).__name__} takes {listing(list(self.get_params()))}, not {listing(sorted(unknown))}."
            )
        vars(self).update(params)
        return self

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags  # only scikit-learn calls this

        inputs = InputTags(allow_nan=True, string=True, categorical=True)
        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags(), input_tags=inputs)

    def __repr__(self) -> str:
        changed = [
            f"{field.name}={value!r}" for field in fields(self) if (value := getattr(self, field.name)) != field.default
        ]
        return f"{type(self).__name__}({', '.join(changed)})"

    def _repr_html_(self) -> str | None:
        return notebook.drawing(self.predictor_, self._learner.key) if hasattr(self, "predictor_") else None


def _has_names(table: Any) -> bool:
    return isinstance(table, pd.DataFrame) and all(isinstance(name, str) for name in table.columns)


def _labels(y: Any, rows: int) -> tuple[bytes, NDArray[Any]]:
    """Each row's class number, and the classes in sorted order."""
    cells = np.asarray(y, dtype=object)
    if cells.shape not in ((rows,), (rows, 1)):
        raise CensusError(f"y must have one label for each of the {rows:,} rows of X.")
    codes, classes = pd.factorize(pd.Series(cells.ravel()).infer_objects(), sort=True)
    if (codes < 0).any():
        raise CensusError("y has missing labels. Leave those rows out, for example with dropna(subset=[target]).")
    if not 2 <= len(classes) <= MAX_CLASSES or (classes.dtype.kind == "f" and (classes % 1).to_numpy().any()):
        raise CensusError(
            f"y must have from 2 to {MAX_CLASSES} classes and not be continuous, "
            f"but it has {plural(len(classes), 'class', 'classes')}."
        )
    return bytes(codes.tolist()), classes.to_numpy()


@dataclass(eq=False, repr=False)
class NaiveBayes(_Estimator):
    smoothing: float = BayesOptions.smoothing
    smooth_prior: bool = BayesOptions.smooth_prior
    numbers: str = BayesOptions.numbers
    tune: bool = False
    seed: int = 0

    _learner = BAYES


@dataclass(eq=False, repr=False)
class DecisionTree(_Estimator):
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

    def _settings(self) -> Settings:
        return Settings.of(
            **self.get_params() | {"max_depth": DEEPEST_TREE if self.max_depth is None else self.max_depth}
        )


@dataclass(eq=False, repr=False)
class BoostedTrees(_Estimator):
    seed: int = 0

    _learner = BOOSTING
