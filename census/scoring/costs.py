"""What errors cost, and the threshold at which they cost least."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, count
from typing import NamedTuple

from census.table.codes import both, equal_to, opposite


class Errors(NamedTuple):
    """Of one class against the rest."""

    misses: int
    alarms: int

    @classmethod
    def of(cls, truth: bytes, answers: bytes, positive: int) -> "Errors":
        is_positive, answered = equal_to(truth, positive), equal_to(answers, positive)
        found = both(is_positive, answered).count(1)
        return cls(is_positive.count(1) - found, answered.count(1) - found)


@dataclass(frozen=True)
class Costs:
    miss: float
    alarm: float

    def of(self, errors: Errors) -> float:
        return self.miss * errors.misses + self.alarm * errors.alarms


def errors_by_threshold(is_positive: bytes, chances: Sequence[float]) -> list[tuple[float, Errors]]:
    """Each threshold, rising from 0, at which the answers change, with the errors from there up to the next.

    >>> errors_by_threshold(bytes([0, 1, 1]), [0.2, 0.2, 0.9])
    [(0.0, Errors(misses=0, alarms=1)), (0.2, Errors(misses=1, alarms=0)), (0.9, Errors(misses=2, alarms=0))]
    """
    positives, negatives = Counter(compress(chances, is_positive)), Counter(compress(chances, opposite(is_positive)))
    steps, misses, alarms = [], 0, negatives.total()
    for threshold in sorted({0.0, *positives, *negatives}):
        misses, alarms = misses + positives.get(threshold, 0), alarms - negatives.get(threshold, 0)
        steps.append((threshold, Errors(misses, alarms)))
    return steps


def cheapest_threshold(is_positive: bytes, chances: Sequence[float], costs: Costs) -> float:
    """Of equally cheap ones, the nearest to the threshold that true probabilities would call for.

    >>> cheapest_threshold(bytes([0, 0, 1, 0, 1]), [0.1, 0.21, 0.27, 0.4, 0.9], Costs(miss=4, alarm=1))
    0.24
    """
    steps, ideal = errors_by_threshold(is_positive, chances), costs.alarm / (costs.alarm + costs.miss)
    ranges = zip(steps, [*(threshold for threshold, _ in steps[1:]), 1.0])
    _, _, low, high = min(
        (costs.of(errors), max(low - ideal, ideal - high, 0), low, high) for (low, errors), high in ranges
    )
    if low <= ideal < high and low < (short := round(ideal, 3)) < high:
        return short
    middle = (low + high) / 2
    rounded = (round(middle, places) for places in count(1))
    return next(short for short in rounded if abs(short - middle) <= (high - low) / 4)
