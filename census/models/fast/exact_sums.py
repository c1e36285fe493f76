"""Round the terms of a sum so that it comes out the same in any order, and on any platform."""

from collections.abc import Iterable

_GRID = 2.0**40
PIVOT, REACH = 6144.0, 2048.0  # within this reach of the pivot, floats are one step of the grid apart


def on_grid(score: float) -> float:
    """Round to a multiple of 2⁻⁴⁰, which moves no probability by more than about 10⁻¹².

    Such numbers add up exactly, and lose the last bit in which platforms' logarithms differ, so the page
    and the command break every tie alike.

    >>> 0.1 + 0.2 + 0.3 == 0.3 + 0.2 + 0.1
    False
    >>> on_grid(0.1) + on_grid(0.2) + on_grid(0.3) == on_grid(0.3) + on_grid(0.2) + on_grid(0.1)
    True
    """
    return round(score * _GRID) / _GRID if -1e15 < score < 1e15 else score


def each_on_grid(scores: Iterable[float]) -> list[float]:
    """The same for many, in a third of the time."""
    return [score + PIVOT - PIVOT if -REACH < score < REACH else on_grid(score) for score in scores]
