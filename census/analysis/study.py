"""A result, what has been worked out about it so far, and what the user is looking at."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

from census.base.errors import CensusError
from census.base.words import listing, quoted
from census.experiment.result import Result
from census.models.scores import highest
from census.reading.spelling import matcher
from census.scoring.metrics import roc_curve
from census.table import Record

Facts: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Focus:
    """Choices within the views. None of them changes the models."""

    threshold: float = 0.5
    label: str = ""  # the class that counts as positive, among more than two
    by: str = ""  # the column to break errors down by
    node: str = "0"  # the root is 0, and its children 0.0 and 0.1
    unfolded: Mapping[str, bool] = field(default_factory=dict)  # by node; "all" for every other node
    record: Record | None = None


def parse_threshold(text: str) -> float:
    try:
        if 0 <= float(text) <= 1:
            return float(text)
    except ValueError:
        pass
    raise CensusError(f"Threshold must be a number from 0 to 1, not {quoted(text)}.")


class Study:
    def __init__(self, result: Result) -> None:
        self.result = result
        # What has been worked out is kept, so that reopening a view is instant.
        self.topics: dict[str, Facts] = {}
        self.tree: Facts | None = None
        self.splits: dict[str, list[Facts]] = {}  # by node
        self._curves: dict[tuple[str, int], list[tuple[float, float]]] = {}

    @property
    def has_two_classes(self) -> bool:
        return len(self.result.predictor.classes) == 2

    def positive(self, focus: Focus) -> int:
        classes = self.result.predictor.classes
        if focus.label and self.has_two_classes:
            raise CensusError("--label is for three or more classes. Of two, choose the positive one with --positive.")
        if focus.threshold != 0.5 and not self.has_two_classes:
            raise CensusError(f"A threshold needs two classes, and there are {len(classes)}. Leave it out.")
        if not focus.label:
            return self.result.predictor.positive
        if (label := matcher(classes)(focus.label)) not in classes:
            raise CensusError(f"There is no class {quoted(label)}. Choose {listing(classes, 'or')}.")
        return classes.index(label)

    def decide(self, probabilities: Sequence[Sequence[float]], threshold: float) -> bytes:
        """Of two classes, answer the positive one when its probability is above the threshold."""
        if not self.has_two_classes or threshold == 0.5:
            return highest(probabilities)
        positive = self.result.predictor.positive
        return bytes(map(threshold.__lt__ if positive else threshold.__ge__, probabilities[positive]))

    def curve(self, model: str, label: int) -> list[tuple[float, float]]:
        if (model, label) not in self._curves:
            answers = self.result.answers
            self._curves[model, label] = roc_curve(answers.truth, label, answers.probabilities[model][label])
        return self._curves[model, label]

    @cached_property
    def training_probabilities(self) -> dict[str, list[Sequence[float]]]:
        return {
            name: model.probabilities(self.result.train.columns) for name, model in self.result.predictor.models.items()
        }

    @property
    def rows_in_words(self) -> str:
        """Which rows `result.answers` covers."""
        result = self.result
        if result.settings.folds:
            return "held-out rows, pooled from all folds"
        if not result.is_held_out:
            return "training rows"
        return "held-out rows of the first trial" if len(result.outcomes) > 1 else "held-out rows"
