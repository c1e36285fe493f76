"""Boosted trees: each small tree corrects the errors that those before it still make (Friedman, 2001).

Every class has a score, and softmax turns the scores into probabilities. With two classes, only the second
needs trees. Boosting stops when more trees no longer help on training rows that were set aside.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from math import copysign, fsum, log
from operator import add, getitem, sub
from random import Random

from census.base.errors import require
from census.base.progress import Job, Progress
from census.base.spec import (
    flag_setting,
    spec_in,
)
from census.models.gradient_tree import Grower, Step, binned
from census.models.learner import Model, Switch, WhatIf
from census.models.questions import coarse
from census.models.scores import softmax
from census.models.walking import check_questions, leaves_if, thresholds, walk
from census.scoring.decision import Scores
from census.scoring.splits import holdout
from census.table import NUMBER, Column, Dataset, Record, Value
from census.table.codes import BYTE_CODES, equal_to, gather, opposite, to_bytes

SMALL_TABLE = 2000  # rows
FEWEST_ROUNDS, MOST_ROUNDS = 5, 500
PATIENCE = 15  # rounds without a better loss
SETTLED = 3 / 32  # a row whose slope is smaller is sampled
# Adding this and taking it off again rounds to a multiple of 2⁻²⁴. Sums of such gradients are exact, so ties
# are true ties, and the page and the command grow the same trees.
ROUNDER = 1.5 * 2**28 * (1 + 1j)
NO_ROWS = -100.0  # the score of a class that training lacks


def corrections(tree: Step, columns: Sequence[Column]) -> Sequence[float]:
    """The tree's value for every row. A set of rows is one huge integer, with a byte per row."""
    rows, values = len(columns[0].codes), list[float]()

    def numbered(step: Step, here: int) -> int:
        if step.question is None or not here:
            values.append(step.value)
            return here * (len(values) - 1)
        column = columns[step.question.feature]
        right = here & int.from_bytes(to_bytes(column.codes, step.question.branch_table(column)))
        return numbered(step.children[0], here ^ right) | numbered(step.children[1], right)

    return gather(values, numbered(tree, int.from_bytes(b"\1" * rows)).to_bytes(rows))


def _gradients(is_label: bytes, chances: Sequence[float], random: Random) -> list[complex]:
    """The log loss has slope p − y and curvature p(1 − p).

    A row that is already answered well has little of either. Such rows are sampled in proportion to their
    slope, and each one taken stands for those that were not.
    """
    gradients, draw = [], random.random
    for slope, p in zip(map(sub, chances, is_label), chances):
        if abs(slope) >= SETTLED:
            gradients.append((p - p * p) * 1j + slope + ROUNDER - ROUNDER)
        elif abs(slope) > SETTLED * draw():
            gradients.append(complex(copysign(SETTLED, slope), SETTLED))
        else:
            gradients.append(0j)
    return gradients


def _rounds(data: Dataset, starts: list[float], random: Random) -> Iterator[dict[int, Step]]:
    """For as long as the caller asks, one more tree for each class."""
    labels = [1] if len(starts) == 2 else [label for label, count in enumerate(data.class_counts) if count]
    grower, scores = Grower(data.columns), [[start] * len(data) for start in starts]
    while True:
        chances = softmax(scores)
        trees = {
            label: grower.grow(_gradients(equal_to(data.labels, label), chances[label], random)) for label in labels
        }
        _correct(scores, trees, data.columns)
        yield trees


def _correct(scores: list[list[float]], trees: dict[int, Step], columns: Sequence[Column]) -> None:
    for label, tree in trees.items():
        scores[label] = list(map(add, scores[label], corrections(tree, columns)))


BOOST = Switch(
    "boost",
    spec_in(
        flag_setting("Boosted trees as a third model", "a third model, to show what the simple two leave on the table")
    ),
)


@dataclass(frozen=True)
class BoostingOptions:
    seed: int = 0


@dataclass(frozen=True)
class Boosted(Model):
    starts: list[float]  # each class's score before any tree
    trees: list[list[Step]]  # by class

    @classmethod
    def fit(cls, data: Dataset, options: BoostingOptions) -> Job["Boosted"]:
        """A tenth of the rows only decide when to stop; a fifth, if that would be very few."""
        seed = options.seed
        set_aside = holdout(data.labels, 100, 90 if len(data) > SMALL_TABLE else 80, Random(seed)).test
        data = Dataset(list(map(binned, data.columns)), data.labels, data.classes)
        learn, check = data.where(opposite(set_aside)), data.where(set_aside) if any(set_aside) else data
        starts = [round(log(count / len(data)), 6) if count else NO_ROWS for count in data.class_counts]
        scores, rounds = [[start] * len(check) for start in starts], list[dict[int, Step]]()
        best_loss, best = _log_loss(scores, check.labels), 0
        for trees in islice(_rounds(learn, starts, Random(seed)), MOST_ROUNDS):
            rounds.append(trees)
            yield Progress(f"Boosting, round {len(rounds)}", 0.9 * len(rounds) / (len(rounds) + 25))
            _correct(scores, trees, check.columns)
            if (loss := _log_loss(scores, check.labels)) < best_loss - 1e-5:
                best_loss, best = loss, len(rounds)
            if len(rounds) - best == PATIENCE:
                break
        del rounds[best:]
        if len(data) <= SMALL_TABLE:  # it cannot spare the rows set aside, and so few are a poor judge of when to stop
            rounds = []
            for trees in islice(_rounds(data, starts, Random(seed)), max(best, FEWEST_ROUNDS)):
                rounds.append(trees)
                yield Progress("Boosting on all training rows", 0.95)
        return cls(starts, [[trees[label] for trees in rounds if label in trees] for label in range(len(starts))])

    @property
    def rounds(self) -> int:
        return max(map(len, self.trees))

    @cached_property
    def _thresholds(self) -> dict[int, list[float]]:
        return {at: sorted(set(own)) for at, own in thresholds(tree for own in self.trees for tree in own).items()}

    def scores(self, columns: Sequence[Column]) -> list[list[float]]:
        columns = [
            coarse(own, self.landmarks(at)) if len(own.values) > BYTE_CODES - 1 and own.kind == NUMBER else own
            for at, own in enumerate(columns)
        ]
        scores = []
        for start, trees in zip(self.starts, self.trees):
            total = [start] * len(columns[0].codes)
            for tree in trees:
                total = list(map(add, total, corrections(tree, columns)))
            scores.append(total)
        return scores

    def probabilities(self, columns: Sequence[Column]) -> list[Sequence[float]]:
        return softmax(self.scores(columns))

    def what_if(self, record: Record, like: Sequence[Column]) -> WhatIf:
        def probabilities(feature: int, values: Sequence[Value]) -> list[Sequence[float]]:
            scores = [[start] * len(values) for start in self.starts]
            for label, trees in enumerate(self.trees):
                for tree in trees:
                    reached = leaves_if(tree, record, feature, values)
                    scores[label] = [score + leaf.value for score, leaf in zip(scores[label], reached)]
            return softmax(scores)

        return probabilities

    def landmarks(self, feature: int) -> list[float]:
        return self._thresholds.get(feature, [])

    def sizes(self) -> dict[str, int]:
        return {"rounds": self.rounds}

    def check(self, kinds: Sequence[str], classes: int) -> None:
        require(len(self.starts) == len(self.trees) == classes, "the boosted trees lack a class")
        for tree in chain.from_iterable(self.trees):
            check_questions(tree, kinds)
            require(all(len(step.children) in (0, 2) for step in walk(tree)), "a boosted tree has a third branch")
            require(len(list(walk(tree))) < 500, "a boosted tree is too large")


def _log_loss(scores: Scores, labels: bytes) -> float:
    given_to_truth = map(getitem, zip(*softmax(scores)), labels)
    return -fsum([log(chance + 1e-15) for chance in given_to_truth]) / len(labels)
