"""How mixed a node's classes are, and how much a split unmixes them.

gain = impurity(node) − Σ over branches of (branch's share of the rows) × impurity(branch)
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from itertools import accumulate, compress, count, pairwise
from math import dist, fsum, hypot, log, log2, sqrt
from operator import sub

Histogram = Sequence[Sequence[int]]  # rows by class, then by value
Counts = Sequence[int]  # rows by class

TIE = 1e-12  # gains this close are equal, and the earlier candidate wins
NO_CUT = (-1.0, -1)


class Impurity(ABC):
    """Judges the splits of one node."""

    def __init__(self, totals: Counts, min_leaf: int = 1) -> None:
        self.totals, self.rows, self.min_leaf = tuple(totals), sum(totals), min_leaf

    @staticmethod
    @abstractmethod
    def of(counts: Counts) -> float: ...

    @abstractmethod
    def _weights(self) -> list[float]:
        """Per class, a w such that gain ≤ Σ w × excess² / (rows left × rows right). See `promising`."""

    @abstractmethod
    def _gains(self, lefts: Iterable[Counts], sizes: Iterable[int]) -> list[float]:
        """`gain` for many two-way splits, each given by its left side and that side's size."""

    def gain(self, branches: Iterable[Counts]) -> float:
        return self.of(self.totals) - fsum(sum(branch) * self.of(branch) for branch in branches) / self.rows

    def best(self, lefts: Sequence[Counts]) -> tuple[float, int]:
        """The best gain among two-way splits, each given by its left side, and that split's position."""
        sizes = list(map(sum, lefts))
        allowed = [self.min_leaf <= size <= self.rows - self.min_leaf for size in sizes]
        gains = self._gains(compress(lefts, allowed), compress(sizes, allowed))
        if not gains:
            return NO_CUT
        enough = max(gains) - TIE
        return next((gain, at) for gain, at in zip(gains, compress(count(), allowed)) if gain >= enough)

    def best_cut(self, histogram: Histogram, start: Counts) -> tuple[float, int]:
        """The best gain from sending the values up to some position left, to join `start`; and that position."""
        present = list(map(any, zip(*histogram)))
        running = [accumulate(compress(row, present), initial=first) for row, first in zip(histogram, start)]
        gain, at = self.best(list(zip(*running))[1:])
        return (gain, list(compress(count(), present))[at]) if at >= 0 else NO_CUT

    def promising(self, histogram: Histogram, start: Counts, reached: float, to_beat: float) -> list[int]:
        """The bins of values whose rows, in some order, would let a cut inside them gain `to_beat`.

        A class's excess is its rows on the left minus the number that chance would put there. Its term
        of the gain is largest when its rows in the bin all come first, or all come last.
        """
        rows, sizes, enough = self.rows, list(map(sum, zip(*histogram))), to_beat - 2 * TIE
        before = list(accumulate(sizes, initial=sum(start)))
        bins = self._worth_a_look(histogram, before, reached, enough)
        weights = self._weights()
        if len(weights) == 2:  # one class's excess is the other's shortfall
            weights = [sum(weights)]
        bounds = [0.0] * len(bins)
        for row, first, total, weight in zip(histogram, start, self.totals, weights):
            if total and bins:
                share, passed = total / rows, list(accumulate(row, initial=first))
                for place, at in enumerate(bins):
                    early, late = before[at] + row[at], before[at + 1] - row[at]
                    excess, shortfall = passed[at + 1] - share * early, passed[at] - share * late
                    excess *= excess / (early * (rows - early) or 1)
                    shortfall *= shortfall / (late * (rows - late) or 1)
                    bounds[place] += weight * (excess if excess > shortfall else shortfall)
        return [at for at, bound in zip(bins, bounds) if bound >= enough]

    def _worth_a_look(self, histogram: Histogram, before: list[int], reached: float, enough: float) -> list[int]:
        """The bins with two rows or more. `reached` is the best gain of a cut between bins."""
        return [at for at, (left, right) in enumerate(pairwise(before)) if right - left > 1]


class Gini(Impurity):
    @staticmethod
    def of(counts: Counts) -> float:
        """The chance that two rows drawn at random differ in class.

        >>> Gini.of([5, 5]), Gini.of([10, 0])
        (0.5, 0.0)
        """
        return 1 - sum(count * count for count in counts) / sum(counts) ** 2

    def _weights(self) -> list[float]:
        return [1.0] * len(self.totals)

    def _gains(self, lefts: Iterable[Counts], sizes: Iterable[int]) -> list[float]:
        # hypot and dist sum the squared counts of the left and right sides in C.
        totals, rows = self.totals, self.rows
        unsplit = hypot(*totals) ** 2 / rows
        return [
            (hypot(*left) ** 2 / size + dist(left, totals) ** 2 / (rows - size) - unsplit) / rows
            for left, size in zip(lefts, sizes)
        ]

    def _worth_a_look(self, histogram: Histogram, before: list[int], reached: float, enough: float) -> list[int]:
        """A quicker, looser bound. Here gain = |excess|² / (rows left × rows right).

        At a bin's two ends, |excess| is limited by the gain reached. Inside, it strays from halfway between them
        by at most half the length of the bin's counts, times a factor that grows as the classes become uneven.
        """
        if self.min_leaf > 1 or reached < 0:
            return super()._worth_a_look(histogram, before, reached, enough)
        rows, factor = self.rows, hypot(*self.totals) / self.rows * sqrt(sum(map(bool, self.totals)))
        at_ends, needed = sqrt(reached + TIE), 2 * sqrt(max(enough, 0))
        roots = [sqrt(left * (rows - left)) for left in before]
        return [
            at
            for at, length, first, last in zip(count(), map(hypot, *histogram), roots, roots[1:])
            if length > 1 and at_ends * (first + last) + factor * length >= needed * (first if first < last else last)
        ]

    def best_cut(self, histogram: Histogram, start: Counts) -> tuple[float, int]:
        if len(histogram) != 2:
            return super().best_cut(histogram, start)
        # With two classes, the gain is 2 × excess² / (rows left × rows right).
        rows, fewest, most = self.rows, self.min_leaf, self.rows - self.min_leaf
        share = self.totals[1] / rows
        left, seconds = start[0] + start[1], start[1]
        to_beat, best = -1.0, -1
        for at, first, second in zip(count(), *histogram):
            if first or second:
                left += first + second
                seconds += second
                if left > most:
                    break
                if left >= fewest:
                    excess = seconds - share * left
                    half_gain = excess * excess / (left * (rows - left))
                    if half_gain > to_beat:
                        to_beat, best = half_gain + TIE / 2, at
        return (2 * to_beat - TIE, best) if best >= 0 else NO_CUT


class Entropy(Impurity):
    @staticmethod
    def of(counts: Counts) -> float:
        """The bits needed to name a row's class.

        >>> round(Entropy.of([9, 5]), 4)
        0.9403
        """
        rows = sum(counts)
        return fsum([count * log2(rows / count) for count in counts if count]) / rows

    def _weights(self) -> list[float]:
        # Information gain is at most the χ² statistic per row.
        return [self.rows / total / log(2) if total else 0.0 for total in self.totals]

    def _gains(self, lefts: Iterable[Counts], sizes: Iterable[int]) -> list[float]:
        totals, rows, of = self.totals, self.rows, self.of
        unsplit = of(totals)
        return [
            unsplit - (size * of(left) + (rows - size) * of(list(map(sub, totals, left)))) / rows
            for left, size in zip(lefts, sizes)
        ]


CRITERIA: dict[str, type[Impurity]] = {"gini": Gini, "entropy": Entropy}
