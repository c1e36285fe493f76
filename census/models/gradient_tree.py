"""One small tree of a boosted model. It does not predict classes, but a correction to a class's score.

Each row brings the loss's slope g and curvature h, held as the complex number g + hj so that one addition
sums both. A leaf's best correction is −G / (H + λ), and a split gains G²/(H + λ) summed over its sides.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, compress, pairwise
from math import acos, pi
from operator import attrgetter, sub

from census.models.questions import Question, coarse, midway
from census.table import NUMBER, Column
from census.table.codes import gather, to_bytes

LEAVES = 16
RATE = 0.2  # each tree makes only this share of its correction
DAMPING = 0.2  # λ
LEAST_CURVATURE = 0.3  # in a leaf
MOST_VALUES, BINS = 200, 100  # a number with more values than that is cut into this many bins
RARE = ""  # stands for every category beyond the commonest


@dataclass(eq=False, slots=True)
class Step:
    value: float  # the correction, if a record stopped here
    question: Question | None = None
    children: list["Step"] = field(default_factory=list)


@dataclass(eq=False)
class _Leaf:
    step: Step
    rows: int  # a set of rows is one huge integer, with a byte per row
    total: complex
    sums: list[complex]
    gain: float = 0
    question: Question | None = None
    left: complex = 0j


def binned(column: Column) -> Column:
    """With few enough values for a byte. A number's values become the thresholds just above them."""
    values, counts = column.seen(), list(filter(None, column.counts[:-1]))
    if column.kind != NUMBER:
        common = {value for _, value in sorted(zip(counts, values), reverse=True)[:MOST_VALUES]}
        return column.converted(column.kind, lambda value: value if value in common else RARE)
    bins: Sequence[int] = range(len(values))
    if len(values) > MOST_VALUES:
        # One very common value must not use up the bins, and the ends, where rare classes sit, get narrow ones.
        most = sum(counts) // len(counts) * 2
        below = list(accumulate((min(count, most) for count in counts), initial=0))
        bins = [int(BINS * acos(1 - 2 * rows / below[-1]) / pi + 1e-9) for rows in below]
    ends = [midway(*pair) for pair, (own, following) in zip(pairwise(values), pairwise(bins)) if own != following]
    return coarse(column, ends)


class Grower:
    """Grows trees on binned columns. One flat histogram has a slot for each code of each feature."""

    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = columns
        self._starts = list(accumulate((column.size for column in columns), initial=0))
        # A row skips each feature's commonest slot, which is filled in by subtraction. On Adult that halves the work.
        self._commonest = [
            start + column.counts.index(max(column.counts)) for start, column in zip(self._starts, columns)
        ]
        slots = [
            gather([0 if slot == skipped else slot + 1 for slot in range(start, start + column.size)], column.codes)
            for column, start, skipped in zip(columns, self._starts, self._commonest)
        ]
        # Categories can be grouped in so many ways that some grouping fits noise, so they must gain more.
        self._category_damping = DAMPING + min(60, len(columns[0].codes) / 400)
        self._rows = list(range(len(columns[0].codes)))
        self._slots_of_row = [tuple(filter(None, row)) for row in zip(*slots)]

    def _histogram(self, rows: Iterable[int], gradients: Sequence[complex], total: complex) -> list[complex]:
        sums, slots_of_row = [0j] * (self._starts[-1] + 1), self._slots_of_row
        for row in rows:
            gradient = gradients[row]
            for slot in slots_of_row[row]:
                sums[slot] += gradient
        del sums[0]
        for (start, end), skipped in zip(pairwise(self._starts), self._commonest):
            sums[skipped] = total - sum(sums[start:end])
        return sums

    def grow(self, gradients: Sequence[complex]) -> Step:
        """Always split the leaf that gains most. Rows with no gradient take no part."""
        total, size = sum(gradients, 0j), len(gradients)
        taking_part, root = bytes(map(bool, gradients)), _step(total)
        sums = self._histogram(compress(self._rows, taking_part), gradients, total)
        leaves = [self._leaf(root, int.from_bytes(taking_part), total, sums)]
        while len(leaves) < LEAVES and (leaf := max(leaves, key=attrgetter("gain"))).question:
            column, totals = self.columns[leaf.question.feature], (leaf.left, leaf.total - leaf.left)
            right = leaf.rows & int.from_bytes(to_bytes(column.codes, leaf.question.branch_table(column)))
            sides, smaller = (leaf.rows ^ right, right), int(2 * right.bit_count() < leaf.rows.bit_count())
            counted = self._histogram(compress(self._rows, sides[smaller].to_bytes(size)), gradients, totals[smaller])
            histograms = {smaller: counted, 1 - smaller: list(map(sub, leaf.sums, counted))}
            leaf.step.question, leaf.step.children = leaf.question, list(map(_step, totals))
            leaves.remove(leaf)
            leaves += [self._leaf(leaf.step.children[at], sides[at], totals[at], histograms[at]) for at in (0, 1)]
        return root

    def _leaf(self, step: Step, rows: int, total: complex, sums: list[complex]) -> _Leaf:
        """With its best split. Each feature's codes are put in an order, and every prefix is tried as the left side."""
        slope, curvature = total.real, total.imag
        unsplit, most = slope * slope / (curvature + DAMPING), curvature - LEAST_CURVATURE
        to_beat, best = unsplit + 1e-6, None
        for feature, (start, end) in enumerate(pairwise(self._starts) if most >= LEAST_CURVATURE else ()):
            own = sums[start:end]
            damping = DAMPING if self.columns[feature].kind == NUMBER else self._category_damping
            for order in _orders(self.columns[feature], own, damping):
                for taken, left in enumerate(accumulate(gather(own, order)), 1):
                    g, h = left.real, left.imag
                    if LEAST_CURVATURE <= h <= most:
                        score = g * g / (h + damping) + (slope - g) * (slope - g) / (curvature - h + damping)
                        if score > to_beat:
                            to_beat, best = score, (feature, order, taken, left)
        if best is None:
            return _Leaf(step, rows, total, sums)
        feature, order, taken, left = best
        question = _question(
            feature, self.columns[feature], order[:taken], order[taken:], int(left.imag < curvature / 2)
        )
        return _Leaf(step, rows, total, sums, to_beat - unsplit, question, left)


def _orders(column: Column, sums: list[complex], damping: float) -> list[list[int]]:
    present = list(compress(range(len(sums)), sums))
    if column.kind != NUMBER:
        return [sorted(present, key=lambda code: sums[code].real / (sums[code].imag + damping))]
    # Missing is the last code. It is tried on the right, and then on the left, where alone it only ties with that.
    return [present, present[-1:] + present[:-1]] if sums[-1] else [present]


def _question(feature: int, column: Column, left: list[int], right: list[int], largest: int) -> Question:
    missing_code = len(column.values)
    missing = 0 if missing_code in left else 1 if missing_code in right else None
    sides = [[column.values[code] for code in sorted(side) if code != missing_code] for side in (left, right)]
    if column.kind == NUMBER:
        return Question(feature, sides[0][-1] if sides[1] else None, None, missing, largest)
    largest = next((at for at, side in enumerate(sides) if RARE in side), largest)
    return Question(feature, None, [[value for value in side if value != RARE] for side in sides], missing, largest)


def _step(total: complex) -> Step:
    return Step(round(-RATE * total.real / (total.imag + DAMPING), 6))  # short, for the saved file
