"""Cut a number into ranges that tell the classes apart (Fayyad and Irani, 1993).

Make the cut that gains the most information, keep it if the gain pays for describing it, and repeat
on both sides. Here the class changes between 2 and 3, and the cut between 1 and 2 would not pay:

>>> informative_cuts([1.0, 2.0, 3.0], counts=[[10, 9, 0], [0, 1, 10]])
([2.5], [[19, 0], [1, 10]])
"""

from collections.abc import Sequence
from itertools import pairwise
from math import log2

from census.models.fast.sweeps import sweep_for
from census.models.impurity import entropy
from census.models.questions import midway


def informative_cuts(values: Sequence[float], counts: list[list[int]]) -> tuple[list[float], list[list[int]]]:
    """The cuts, and each class's rows per range, given each class's rows per value."""
    starts, spans = [0, len(values)], [(0, len(values))]
    while spans:
        start, end = spans.pop()
        within = [row[start:end] for row in counts]
        node = sweep_for(entropy, list(map(sum, within)))
        gain, last = node.best_cut(within)
        if last >= 0 and gain > cost_of_cut(node.totals, [sum(row[: last + 1]) for row in within]):
            middle = start + last + 1
            starts.append(middle)
            spans += [(start, middle), (middle, end)]
    starts.sort()
    cuts = [midway(values[start - 1], values[start]) for start in starts[1:-1]]
    return cuts, [[sum(row[start:end]) for start, end in pairwise(starts)] for row in counts]


def cost_of_cut(totals: Sequence[int], left: Sequence[int]) -> float:
    """The bits per row that it takes to describe a cut, given each class's rows in all and on the left.

    For N rows of k classes with entropy E, it is (log₂(N − 1) + log₂(3ᵏ − 2) − k E + k₁ E₁ + k₂ E₂) / N,
    where 1 and 2 are the sides.
    """

    def class_bits(counts: Sequence[int]) -> float:
        return sum(map(bool, counts)) * entropy(counts)

    right = [total - count for total, count in zip(totals, left)]
    rows, classes = sum(totals), sum(map(bool, totals))
    which_cut, which_classes = log2(rows - 1), log2(3**classes - 2)
    return (which_cut + which_classes - class_bits(totals) + class_bits(left) + class_bits(right)) / rows
