"""Divide categories into the two groups that gain most, without trying every subset where that can be helped."""

from collections.abc import Sequence
from operator import truediv

from census.models.fast.histograms import Histogram, by_value, sizes
from census.models.fast.sweeps import NO_GAIN, Sweep
from census.models.impurity import TIE
from census.table.codes import gather

ALL_SUBSETS_UP_TO = 12  # categories; with three or more classes the best subset takes 2ⁿ tries to find
ORDERINGS = 8  # beyond that, order the categories by the rate of each of the commonest classes

Groups = list[Sequence[int]]


def best_subset(sweep: Sweep, codes: Sequence[int], histogram: Histogram) -> tuple[float, Groups]:
    """The gain, and each group's codes. Every code must have rows."""
    classes = [label for label, total in enumerate(sweep.totals) if total]
    if len(codes) <= ALL_SUBSETS_UP_TO and (len(classes) > 2 or sweep.min_leaf > 1):
        return _best_of_all_subsets(sweep, codes, histogram)
    classes.sort(key=sweep.totals.__getitem__, reverse=True)
    return _best_prefix(sweep, codes, histogram, classes[: 1 if len(classes) == 2 else ORDERINGS])


def _best_prefix(sweep: Sweep, codes: Sequence[int], histogram: Histogram, classes: list[int]) -> tuple[float, Groups]:
    """Put the categories in order of a class's rate, and cut them like a number.

    With two classes, this finds the best of all subsets (Breiman and others, 1984).
    """
    best, groups, rows = NO_GAIN, Groups(), sizes(histogram)
    for label in classes:
        rates = list(map(truediv, histogram[label], rows))
        order = sorted(range(len(codes)), key=rates.__getitem__)
        gain, last = sweep.best_cut([gather(counts, order) for counts in histogram])
        if gain > best + TIE:
            ordered = gather(codes, order)
            best, groups = gain, [ordered[: last + 1], ordered[last + 1 :]]
    return best, groups


def _best_of_all_subsets(sweep: Sweep, codes: Sequence[int], histogram: Histogram) -> tuple[float, Groups]:
    """The last category stays on the right, since a split and its mirror image are the same."""
    rows_by_subset = [_subset_sums(counts[:-1]) for counts in histogram]
    gain, subset = sweep.best_of(list(by_value(rows_by_subset)))
    left = [code for bit, code in enumerate(codes) if subset >> bit & 1]
    return gain, [left, [code for code in codes if code not in left]]


def _subset_sums(counts: Sequence[int]) -> list[int]:
    """The sum of every subset. Subset number n has the items whose bits are set in n.

    >>> _subset_sums([1, 10, 100])
    [0, 1, 10, 11, 100, 101, 110, 111]
    """
    sums = [0]
    for count in counts:
        sums += [total + count for total in sums]
    return sums
