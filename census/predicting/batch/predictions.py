"""Each model's predictions for every row of a file, and the rows in order: the likeliest or the highest first."""

from array import array
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import fsum, inf, log
from operator import getitem

from census.base.errors import CensusError
from census.base.progress import Job, Progress
from census.base.words import listing, quoted
from census.models.learners import model_key
from census.predicting.feature import Feature
from census.predicting.predictor import Classifier, Predictor, Regressor
from census.scoring.decision import ByClass
from census.scoring.metrics import AUC
from census.table import Column

CHUNK_CELLS = 400_000
MOST_CLASSES = 10  # that each get a column of probabilities
NEARLY_SURE = 1 - 1e-9


@dataclass
class PredictedClasses:
    """By one classifier, for every row."""

    classifier: Classifier
    shown: Sequence[int]  # the classes whose probabilities are kept
    answers: bytearray = field(default_factory=bytearray)
    of_answers: "array[float]" = field(default_factory=lambda: array("d"))
    of_class: dict[int, "array[float]"] = field(default_factory=lambda: defaultdict(lambda: array("d")))
    to_rank_by: "array[float]" = field(default_factory=lambda: array("d"))  # the sureness of the positive class

    def extend(self, columns: Sequence[Column]) -> None:
        probabilities = self.classifier.model.predict(columns)
        self.answers += (answers := self.classifier.decision(probabilities))
        self.of_answers.extend(map(getitem, zip(*probabilities), answers))
        self.to_rank_by.extend(sureness(probabilities, self.classifier.decision.positive))
        for label in self.shown:
            self.of_class[label].extend(probabilities[label])

    def preview(self, row: int, target: Feature) -> tuple[float, str]:
        """The probability of the positive class, and the answer."""
        return self.of_class[self.classifier.decision.positive][row], target.values[self.answers[row]]

    def probabilities(self, classes: int) -> ByClass:
        """By class, or none where there were too many to keep."""
        kept: dict[int, Sequence[float]] = dict(self.of_class)
        if classes == 2:
            kept |= {1 - label: [1 - chance for chance in chances] for label, chances in kept.items()}
        return [kept[label] for label in range(classes)] if len(kept) == classes else []


@dataclass
class PredictedAmounts:
    """By one regressor, for every row. One with no intervals has no lows or highs."""

    regressor: Regressor
    answers: "array[float]" = field(default_factory=lambda: array("d"))
    lows: "array[float]" = field(default_factory=lambda: array("d"))
    highs: "array[float]" = field(default_factory=lambda: array("d"))

    @property
    def to_rank_by(self) -> Sequence[float]:
        return self.answers

    def extend(self, columns: Sequence[Column]) -> None:
        self.answers.extend(answers := self.regressor.answers(columns))
        if bounds := self.regressor.bounds(answers, columns):
            self.lows.extend(bounds.lows)
            self.highs.extend(bounds.highs)

    def preview(self, row: int, target: Feature) -> tuple[float, str]:
        return self.answers[row], target.show_amount(self.answers[row])


ModelPredictions = PredictedClasses | PredictedAmounts


def _shown_classes(predictor: Predictor) -> Sequence[int]:
    return range(len(predictor.classes)) if 2 < len(predictor.classes) <= MOST_CLASSES else [predictor.positive]


def predict_rows(predictor: Predictor, columns: list[Column]) -> Job[dict[str, ModelPredictions]]:
    predictions = {
        key: PredictedAmounts(each)
        if isinstance(each, Regressor)
        else PredictedClasses(each, _shown_classes(predictor))
        for key, each in predictor.estimators.items()
    }
    total = len(columns[0].codes)
    step = CHUNK_CELLS // (len(columns) + len(predictor.classes))
    for start in range(0, total, step):
        yield Progress("Predicting", start / total)
        chunk = [_rows(column, slice(start, start + step)) for column in columns]
        for of_model in predictions.values():
            of_model.extend(chunk)
    return predictions


def _rows(column: Column, rows: slice) -> Column:
    """Part of a column. One with very many values keeps only those of the part, so work stays in step with rows."""
    chunk = replace(column, codes=column.codes[rows])
    if len(column.values) <= 2 * len(chunk.codes):
        return chunk
    return Column.of(chunk.name, chunk.kind, map(chunk.cell, range(len(chunk.codes))))


def sureness(probabilities: ByClass, positive: int) -> list[float]:
    """Each row's probability. A float cannot tell those near 1 apart, so they go above 1 by how little the rest have.

    >>> [round(each, 2) for each in sureness([[0.75, 1e-20, 1e-40, 0.0], [0.25, 1.0, 1.0, 1.0]], positive=1)]
    [0.25, 47.05, 93.1, inf]
    """
    others = [chances for label, chances in enumerate(probabilities) if label != positive]

    def beyond_one(row: int) -> float:
        rest = fsum(chances[row] for chances in others)
        return 1 - log(rest) if rest else inf

    return [chance if chance < NEARLY_SURE else beyond_one(row) for row, chance in enumerate(probabilities[positive])]


def order_by(key: str, chances: Mapping[str, Sequence[float]]) -> list[int]:
    """The rows by one model's sureness or amount. A tie goes to the one that other models put first, or the earlier.

    >>> order_by("tree", {"tree": [0.5, 0.9, 0.5, 0.5], "naive_bayes": [0.1, 0.2, 0.3, 0.1]})
    [1, 2, 0, 3]
    """
    order = list(range(len(chances[key])))
    if others := [of_model for other, of_model in chances.items() if other != key]:
        tie_breaks = others[0] if len(others) == 1 else list(map(fsum, zip(*others)))
        order.sort(key=tie_breaks.__getitem__, reverse=True)
    order.sort(key=chances[key].__getitem__, reverse=True)
    return order


def ranks_of(order: Sequence[int]) -> list[int]:
    ranks = [0] * len(order)
    for rank, row in enumerate(order, 1):
        ranks[row] = rank
    return ranks


def ranking_model(predictor: Predictor, asked: str) -> str:
    """As asked, or else the one that had the best AUC, which measures just this, or error. With no scores, the last."""
    keys, metric = list(predictor.estimators), predictor.metric if predictor.is_regression else AUC
    asked = model_key(asked)
    if asked and asked not in keys:
        raise CensusError(f"There is no model {quoted(asked)} to rank by. Choose {listing(keys, 'or')}.")
    scores = predictor.scorecard.models if predictor.scorecard else {}
    known = {key: value for key in reversed(keys) if (value := scores.get(key, {}).get(metric.key)) is not None}
    return asked or (metric.best(known) if known else keys[-1])
