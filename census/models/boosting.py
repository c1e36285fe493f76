"""Boosted trees: each small tree corrects the errors that those before it still make (Friedman, 2001).

Every class has a score, and softmax turns the scores into probabilities. With two classes, only the second
needs trees. Boosting stops when more trees no longer help on training rows that were set aside.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import copysign, fsum, log
from operator import add, getitem, sub
from random import Random

from census.codes import BYTE_CODES, equal_to, gather, opposite, to_bytes
from census.models import WhatIf
from census.models.gradient_tree import Grower, Step, binned
from census.models.questions import coarse
from census.models.scores import Scores, highest, softmax
from census.models.walking import leaves_if, thresholds
from census.progress import Job, Progress
from census.table import NUMBER, Column, Dataset, Record, Value

MOST_ROUNDS = 500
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
    draw = random.random
    return [
        (p - p * p) * 1j + slope + ROUNDER - ROUNDER
        if not -SETTLED < slope < SETTLED
        else (copysign(SETTLED, slope) + SETTLED * 1j if abs(slope) > SETTLED * draw() else 0j)
        for slope, p in zip(map(sub, chances, is_label), chances)
    ]


@dataclass(frozen=True)
class Boosted:
    starts: list[float]  # each class's score before any tree
    trees: list[list[Step]]  # by class

    @classmethod
    def fit(cls, data: Dataset, set_aside: bytes, seed: int) -> Job["Boosted"]:
        """`set_aside` is a mask of the rows that only decide when to stop."""
        data = Dataset(list(map(binned, data.columns)), data.labels, data.classes)
        learn, check = data.where(opposite(set_aside)), data.where(set_aside) if any(set_aside) else data
        starts = [round(log(count / len(data)), 6) if count else NO_ROWS for count in data.class_counts]
        labels = [1] if len(starts) == 2 else [label for label, count in enumerate(data.class_counts) if count]
        grower, random = Grower(learn.columns), Random(seed)
        trees: list[list[Step]] = [[] for _ in starts]
        scores, check_scores = ([[start] * len(rows) for start in starts] for rows in (learn, check))
        best_loss, best_round = _log_loss(check_scores, check.labels), 0
        for done in range(1, MOST_ROUNDS + 1):
            chances = softmax(scores)
            for label in labels:
                yield Progress(f"Boosting, round {done}", done / (done + 25))
                tree = grower.grow(_gradients(equal_to(learn.labels, label), chances[label], random))
                trees[label].append(tree)
                for own, rows in ((scores, learn), (check_scores, check)):
                    own[label] = list(map(add, own[label], corrections(tree, rows.columns)))
            if (loss := _log_loss(check_scores, check.labels)) < best_loss - 1e-5:
                best_loss, best_round = loss, done
            if done - best_round == PATIENCE:
                break
        return cls(starts, [own[:best_round] for own in trees])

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

    def predict(self, columns: Sequence[Column]) -> bytes:
        return highest(self.probabilities(columns))

    def probabilities(self, columns: Sequence[Column]) -> list[Sequence[float]]:
        return softmax(self.scores(columns))

    def what_if(self, record: Record) -> WhatIf:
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


def _log_loss(scores: Scores, labels: bytes) -> float:
    given_to_truth = map(getitem, zip(*softmax(scores)), labels)
    return -fsum([log(chance + 1e-15) for chance in given_to_truth]) / len(labels)
