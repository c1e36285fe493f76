"""One small tree of a boosted model. It does not predict classes, but a correction to a class's score.

Each row brings the gradient and the hessian of its loss. The correction that suits a leaf's rows best is one step
of Newton's method, −Σ gradients / (Σ hessians + λ). Here two rows want a higher score, and two a lower:

>>> from census.models.fast.gradient_sums import packed
>>> from census.table import NUMBER
>>> columns = [Column.of("size", NUMBER, [1.0, 2.0, 3.0, 4.0])]
>>> tree = Grower(columns).grow([packed(gradient, hessian=0.25) for gradient in (-0.5, -0.5, 0.5, 0.5)])
>>> corrections(tree, columns)  # 0.2 × ±1 / (0.5 + 0.2)
(0.285714, 0.285714, -0.285714, -0.285714)
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from census.models.fast.gradient_sums import NOTHING, Histogram, Histograms, Pair, remainder, unpacked
from census.models.fast.row_sets import RowSet, as_mask, divided, rows_in, size_of, value_by_row
from census.models.gradient_splitting import DAMPING, Split, Splitter
from census.models.questions import Question
from census.table import Column

LEAVES = 16
RATE = 0.2  # each tree makes only this share of its correction


def correction(sums: Pair) -> float:
    sum_gradients, sum_hessians = unpacked(sums)
    return round(-RATE * sum_gradients / (sum_hessians + DAMPING), 6)  # short, for the saved file


@dataclass(eq=False, slots=True)
class Step:
    value: float  # the correction, if a record stopped here
    question: Question | None = None
    children: list["Step"] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class _Leaf:
    step: Step
    rows: RowSet
    total: Pair
    histogram: Histogram
    split: Split | None  # its best
    gain: float


class Grower:
    """Grows trees on binned columns."""

    def __init__(self, columns: Sequence[Column]) -> None:
        self._columns, self._histograms = columns, Histograms(columns)
        self._splitter = Splitter(columns, self._histograms.spans)

    def grow(self, derivatives: Sequence[Pair]) -> Step:
        """Always split the leaf that gains most. Rows with no gradient take no part."""
        taking_part, total = bytes(map(bool, derivatives)), sum(derivatives, NOTHING)
        root = self._leaf(rows_in(taking_part), total, self._histograms.of(taking_part, derivatives, total))
        leaves = [root]
        while len(leaves) < LEAVES and (split := (leaf := max(leaves, key=attrgetter("gain"))).split):
            children = self._children(leaf, split, derivatives)
            leaf.step.question, leaf.step.children = split.question, [child.step for child in children]
            leaves.remove(leaf)
            leaves += children
        return root.step

    def _leaf(self, rows: RowSet, total: Pair, histogram: Histogram) -> _Leaf:
        split = self._splitter.best(histogram, total)
        return _Leaf(Step(correction(total)), rows, total, histogram, split, split.gain if split else 0)

    def _children(self, leaf: _Leaf, split: Split, derivatives: Sequence[Pair]) -> list[_Leaf]:
        """Only the smaller side's rows are summed. The larger side has what remains."""
        sides, totals = divided(leaf.rows, split.question, self._columns), (split.left, leaf.total - split.left)
        smaller = int(size_of(sides[1]) < size_of(sides[0]))
        summed = self._histograms.of(as_mask(sides[smaller], len(derivatives)), derivatives, totals[smaller])
        histograms = {smaller: summed, 1 - smaller: remainder(leaf.histogram, summed)}
        return [self._leaf(sides[branch], totals[branch], histograms[branch]) for branch in (0, 1)]


def corrections(tree: Step, columns: Sequence[Column]) -> Sequence[float]:
    """For every row, the value of the leaf that it reaches."""
    table_size = len(columns[0].codes)
    return value_by_row(_reached(tree, rows_in(b"\1" * table_size), columns), table_size)


def _reached(tree: Step, every_row: RowSet, columns: Sequence[Column]) -> Iterator[tuple[RowSet, float]]:
    waiting = [(tree, every_row)]
    while waiting:
        step, rows = waiting.pop()
        if step.question and rows:
            waiting += zip(step.children, divided(rows, step.question, columns))
        else:
            yield rows, step.value
