"""What an experiment found."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import Any, cast

from census.experiment.settings import SPECS, Settings
from census.experiment.task import Task
from census.experiment.training import Tuning, tree_options
from census.experiment.trials import TestFile, Trial
from census.models.naive_bayes import Bayes
from census.models.tree import Tree, TreeOptions
from census.predicting.predictor import Models, Predictor
from census.scoring.metrics import mean, standard_deviation
from census.table import Column, Dataset
from census.table.codes import Sieve, pack


@dataclass(frozen=True)
class Score:
    """One model in one trial."""

    accuracy: float | None
    training_accuracy: float
    auc: float | None


@dataclass(frozen=True)
class Outcome:
    """One trial."""

    train_rows: int
    test_rows: int
    baseline: float
    scores: dict[str, Score]
    untuned: dict[str, float]  # with tuning, the held-out accuracies that the given settings get


@dataclass
class Answers:
    """Each model's probabilities for rows that it did not train on: the first trial's, or every fold's."""

    truth: bytes = b""
    masks: list[bytes] = field(default_factory=list)  # of the usable rows, in the order that they were answered
    probabilities: dict[str, list[list[float]]] = field(default_factory=dict)

    def add(self, truth: bytes, mask: bytes, probabilities: dict[str, list[Sequence[float]]]) -> None:
        self.truth += truth
        self.masks.append(mask)
        for name, by_class in probabilities.items():
            for kept, more in zip(self.probabilities.setdefault(name, [[] for _ in by_class]), by_class):
                kept += more


@dataclass(frozen=True)
class Result:
    task: Task
    test_file: TestFile | None
    outcomes: list[Outcome]
    first: Trial
    tested: list[tuple[Models, Dataset]]  # the models and rows behind `answers`
    train: Dataset  # what the predictor learned from: the first trial's rows, or after cross-validation all rows
    predictor: Predictor
    tuning: Tuning | None  # the predictor's
    answers: Answers  # for the training rows, if none were held out
    notes: list[str]

    @property
    def settings(self) -> Settings:
        return self.task.settings

    @property
    def is_held_out(self) -> bool:
        return len(self.first.test) > 0

    @property
    def classes(self) -> list[str]:
        """The training classes, then any that only the test file has."""
        return list(self.first.test.classes)

    @property
    def tree(self) -> Tree:
        return cast(Tree, self.predictor.models.tree)

    @property
    def bayes(self) -> Bayes:
        return cast(Bayes, self.predictor.models.naive_bayes)

    @property
    def tree_options(self) -> TreeOptions:
        return self.tuning.tree.options if self.tuning else tree_options(self.settings)

    def answered_column(self, at: int) -> Column:
        """Any column of the table, for the rows in `answers`."""
        if self.test_file:
            return self.test_file.column(at)
        column = self.task.column(at).where(Sieve(self.task.usable))
        codes = [code for mask in self.answers.masks for code in compress(column.codes, mask)]
        return replace(column, codes=pack(codes, column.size))

    def _tuned(self) -> dict[str, dict[str, Any]]:
        """For each tuned model, the settings that changed and the validation accuracy before and after."""
        if self.tuning is None:
            return {}
        tuned = {}
        for name, choice in (("naive_bayes", self.tuning.bayes), ("tree", self.tuning.tree)):
            changed = {
                key: new
                for key, new in vars(choice.options).items()
                if key in SPECS and new != getattr(self.settings, key)
            }
            tuned[name] = {"changed": changed, "validation_before": choice.before, "validation_after": choice.after}
        tuned["naive_bayes"]["left_out"] = [
            self.train.columns[at].name for at in sorted(self.tuning.bayes.options.ignored)
        ]
        return tuned

    def summary(self) -> dict[str, Any]:
        """The headline figures, as `census train --json` prints them. Over trials or folds, each is the mean."""
        models: dict[str, dict[str, Any]] = {}
        for name, _ in self.predictor.models.items():
            scores = [outcome.scores[name] for outcome in self.outcomes]
            models[name] = {key: _mean_of([vars(score)[key] for score in scores]) for key in vars(scores[0])}
            if len(scores) > 1 and self.is_held_out:
                models[name]["accuracy_sd"] = standard_deviation([score.accuracy or 0 for score in scores])
        models["tree"]["leaves"] = self.tree.leaf_count
        if boosted := self.predictor.models.boosted_trees:
            models["boosted_trees"]["rounds"] = boosted.rounds
        for name, tuned in self._tuned().items():
            models[name]["tuning"] = tuned | {
                "accuracy_before": _mean_of([own.untuned.get(name) for own in self.outcomes])
            }
        return {
            "data": self.task.table.name,
            "target": self.predictor.schema.target.name,
            "classes": self.predictor.classes,
            "features": [feature.name for feature in self.predictor.schema.features],
            "train_rows": round(mean([outcome.train_rows for outcome in self.outcomes])),
            "test_rows": round(mean([outcome.test_rows for outcome in self.outcomes])),
            "folds" if self.settings.folds else "trials": len(self.outcomes),
            "baseline": mean([outcome.baseline for outcome in self.outcomes]),
            "models": models,
            "settings": self.settings.changes(),
            "notes": self.notes,
        }


def _mean_of(values: list[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return mean(known) if known else None
