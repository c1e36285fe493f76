"""A number's rows by class, in equal ranges."""

from bisect import bisect_left
from itertools import pairwise

from census.base.words import INFINITE
from census.table import Column


def histogram(column: Column, counts: list[list[int]], bars: int) -> tuple[list[float], list[list[int]]]:
    """Equal ranges over the values that occur: their edges, and each class's rows in each."""
    seen = [value for value in column.seen() if abs(value) < INFINITE] or [0.0]  # inf joins the bar at its end
    low, high = seen[0], seen[-1]
    width = (high - low) / bars or 1
    if all(value.is_integer() for value in seen[:200]) and high - low < 1e9:
        # Whole ranges, or some would hold one whole number more than their neighbours and stand out.
        width = (high - low) // bars + 1
        low, bars = low - 0.5, int((high - low) // width) + 1
    edges = [low + width * bar for bar in range(bars + 1)]
    starts = [0, *(bisect_left(column.values, edge) for edge in edges[1:-1]), len(column.values)]
    return edges, [[sum(row[start:end]) for start, end in pairwise(starts)] for row in counts]
