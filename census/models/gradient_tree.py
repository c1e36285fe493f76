"""One small tree of a boosted model. It does not predict classes, but a correction to a class's score.

Each row brings the gradient and the hessian of its loss. The correction that suits a leaf's rows best is one step
of Newton's method, −Σ gradients / (Σ hessians + λ). Here two rows want a higher score, and two a lower:

>>> from census.models.fast.gradient_sums import packed
>>> from census.table import NUMBER
>>> columns = [Column.of("size", NUMBER, [1.0, 2.0, 3.0, 4.0])]
>>> tree = Grower(columns).grow([packed(gradient, hessian=0.25) for gradient in (-0.5, -0.5, 0.5, 0.5)])
>>> corrections(tree, Divider(columns))  # 0.2 × ±1 / (0.5 + 0.2)
(0.285714, 0.285714, -0.285714, -0.285714)
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from operator import attrgetter, truth

from census.models.fast.gradient_histograms import Histograms
from census.models.fast.gradient_sums import NOTHING, Histogram, Pair, remainder, unpacked
from census.models.fast.row_sets import Divider, RowSet, as_mask, rows_in, size_of, value_by_row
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
        self.divider, self._histograms = Divider(columns), Histograms(columns)
        self._splitter = Splitter(columns, self._histograms.spans)

    def grow(self, derivatives: Sequence[Pair]) -> Step:
        """Always split the leaf that gains most. Rows with no gradient take no part."""
        taking_part, total = bytes(map(truth, derivatives)), sum(filter(None, derivatives), NOTHING)
        root = Step(correction(total))
        leaves = [self._leaf(root, total, rows_in(taking_part), self._histograms.of(taking_part, derivatives, total))]
        while split := (leaf := max(leaves, key=attrgetter("gain"))).split:
            totals = split.left, leaf.total - split.left
            leaf.step.question, leaf.step.children = split.question, [Step(correction(total)) for total in totals]
            if len(leaves) + 1 == LEAVES:  # the last two will not be split, so they need no search
                break
            leaves.remove(leaf)
            leaves += map(
                self._leaf, leaf.step.children, totals, *self._sides(leaf, split.question, totals, derivatives)
            )
        return root

    def _leaf(self, step: Step, total: Pair, rows: RowSet, histogram: Histogram) -> _Leaf:
        split = self._splitter.best(histogram, total)
        return _Leaf(step, rows, total, histogram, split, split.gain if split else 0)

    def _sides(
        self, leaf: _Leaf, question: Question, totals: Sequence[Pair], derivatives: Sequence[Pair]
    ) -> tuple[Sequence[RowSet], Sequence[Histogram]]:
        """Only the smaller side's rows are summed. The larger side has what remains."""
        sides = self.divider.divided(leaf.rows, question)
        smaller = int(size_of(sides[1]) < size_of(sides[0]))
        summed = self._histograms.of(as_mask(sides[smaller], len(derivatives)), derivatives, totals[smaller])
        rest = remainder(leaf.histogram, summed)
        return sides, (rest, summed) if smaller else (summed, rest)


def corrections(tree: Step, divider: Divider) -> Sequence[float]:
    """For every row, the value of the leaf that it reaches."""
    return value_by_row(_reached(tree, divider), divider.table_size)


def _reached(tree: Step, divider: Divider) -> Iterator[tuple[RowSet, float]]:
    waiting = [(tree, divider.every_row)]
    while waiting:
        step, rows = waiting.pop()
        if step.question and rows:
            waiting += zip(step.children, divider.divided(rows, step.question))
        else:
            yield rows, step.value
