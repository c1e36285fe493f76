"""The training rows at one node of a tree, and their histograms. This is where the tree's speed comes from.

Two kinds of work are saved. A branch picks its rows out of its parent's only when they are needed, which a leaf's
never are. And a large branch need not count its rows: its histograms are its parent's minus its siblings'.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import compress, count
from operator import itemgetter, sub

from census.models.fast.byte_features import ByteFeature
from census.models.fast.class_rows import ClassRows
from census.models.fast.histograms import Histogram, from_counters, occupied
from census.table import Dataset
from census.table.codes import BYTE_CODES, equal_to, mask_of, opposite, to_bytes

ROWS_WORTH_SUBTRACTING = 100  # per sibling; fewer are quicker to count

Tallies = list[Sequence[Sequence[int]]]  # the histograms turned inside out: by class, then feature, then bin


class NodeRows:
    """
    >>> from census.table import CATEGORY, Column
    >>> sky = Column.of("sky", CATEGORY, ["rain", "sun", "sun", "sun"])
    >>> rows = NodeRows.root(Dataset([sky], bytes([0, 0, 1, 1]), ["stay", "play"]))
    >>> rows.histograms[0]  # for each class: rain, sun, missing
    ([1, 1, 0], [0, 2, 0])
    >>> [part.class_counts for part in rows.divide(0, branch_of=bytes([0, 1, 1]), branches=2)]
    [[1, 0], [1, 2]]
    """

    def __init__(
        self, features: list[ByteFeature], class_counts: list[int], pick_rows: Callable[[], list[ClassRows]]
    ) -> None:
        self.features, self.class_counts, self.size = features, class_counts, sum(class_counts)
        self._pick_rows = pick_rows
        self._picked: list[ClassRows] | None = None

    @staticmethod
    def root(data: Dataset) -> "NodeRows":
        features = [ByteFeature(column) for column in data.columns]
        return NodeRows(features, data.class_counts, lambda: ClassRows.of_each_class(data, features))

    def _by_class(self) -> list[ClassRows]:
        if self._picked is None:
            self._picked = self._pick_rows()
        return self._picked

    def _count(self) -> Tallies:
        return [rows.tallies() for rows in self._by_class()]

    @cached_property
    def histograms(self) -> list[Histogram]:
        """For each feature, the rows by class and bin."""
        return list(zip(*self._count()))

    def _tallies(self) -> Tallies:
        return list(zip(*self.histograms))

    def divide(self, feature: int, branch_of: bytes, branches: int) -> list["NodeRows"]:
        """The rows that take each branch, given the branch for each of a feature's codes."""
        wanted = [equal_to(branch_of, branch) for branch in range(branches)]
        if self.features[feature].exact:
            histogram = self.histograms[feature]
            counts = [[sum(compress(by_code, codes)) for by_code in histogram] for codes in wanted]
        else:
            taken = [to_bytes(rows.codes(feature), branch_of) for rows in self._by_class()]
            counts = [[by_row.count(branch) for by_row in taken] for branch in range(branches)]
        parts = [self._part(feature, codes, class_counts) for codes, class_counts in zip(wanted, counts)]
        sizes = list(map(sum, counts))
        if max(sizes) > ROWS_WORTH_SUBTRACTING * (branches - 1):
            largest = sizes.index(max(sizes))
            parts[largest] = _Remainder(parts[largest], self, siblings=parts[:largest] + parts[largest + 1 :])
        return parts

    def _part(self, feature: int, wanted: bytes, class_counts: list[int]) -> "NodeRows":
        return NodeRows(self.features, class_counts, lambda: [rows.where(feature, wanted) for rows in self._by_class()])

    def missing(self, feature: int) -> list[int] | None:
        """By class, the rows that have no value for a feature, if there are any."""
        if not self.features[feature].has_missing:
            return None
        missing = [counts[-1] for counts in self.histograms[feature]]
        return missing if any(missing) else None

    def categories(self, feature: int) -> tuple[list[int], Histogram]:
        """The codes that occur here, and their histogram."""
        if not self.features[feature].exact:
            return from_counters([Counter(rows.codes(feature)) for rows in self._by_class()])
        histogram = self.histograms[feature]
        present = occupied(histogram)
        return list(compress(count(), present)), [list(compress(counts, present)) for counts in histogram]

    def distinct(self, feature: int) -> int:
        """How many of a feature's values occur here. With too many to count quickly, the most that could."""
        stored = self.features[feature]
        if stored.distinct >= BYTE_CODES:
            return min(self.size, stored.distinct)
        return sum(occupied(self.histograms[feature])) if stored.exact else len(self.categories(feature)[0])

    def with_bins_opened(self, feature: int, bins: Iterable[int]) -> tuple[list[int], Histogram]:
        """The top codes and the histogram that a binned feature has if these bins give way to their single codes."""
        stored = self.features[feature]
        opened = mask_of(bins, stored.bin_count)
        shut = opposite(opened)
        shut_tops, counters = list(compress(stored.tops, shut)), []
        for rows, counts in zip(self._by_class(), self.histograms[feature]):
            by_top = dict(zip(shut_tops, compress(counts, shut)))
            by_top.update(Counter(rows.codes_in_bins(feature, opened)))
            counters.append(by_top)
        return from_counters(counters)

    def neighbours(self, feature: int, top: int) -> tuple[int, int]:
        """The codes of the rows here that lie closest to the cut after `top`, on its left and on its right."""
        stored, histogram = self.features[feature], self.histograms[feature]
        if stored.exact:
            above = top + 1
            while not any(map(itemgetter(above), histogram)):
                above += 1
            return top, above
        filled = list(compress(count(), occupied(histogram)))
        place = bisect_left(filled, bisect_left(stored.tops, top))
        nearby = mask_of(filled[max(0, place - 1) : place + 2], stored.bin_count)
        codes = sorted({code for rows in self._by_class() for code in rows.codes_in_bins(feature, nearby)})
        on_the_left = bisect_right(codes, top)
        return codes[on_the_left - 1], codes[on_the_left]


class _Remainder(NodeRows):
    """The largest part of a node, which is counted by subtraction."""

    def __init__(self, part: NodeRows, parent: NodeRows, siblings: Sequence[NodeRows]) -> None:
        super().__init__(part.features, part.class_counts, part._pick_rows)
        self._parent, self._siblings = parent, siblings

    def _count(self) -> Tallies:
        tallies = self._parent._tallies()
        for sibling in self._siblings:
            for label, of_sibling in enumerate(sibling._tallies()):
                if sibling.class_counts[label]:
                    tallies[label] = _minus(tallies[label], of_sibling)
        return tallies


def _minus(whole: Sequence[Sequence[int]], part: Sequence[Sequence[int]]) -> list[list[int]]:
    """Subtract bin from bin, for every feature."""
    return [list(map(sub, in_whole, in_part)) for in_whole, in_part in zip(whole, part)]
