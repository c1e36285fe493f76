"""The training rows at one node of a tree. This is where the tree's speed comes from.

A node holds, for each class, each feature as bytes. Nothing is worked out until it is asked for, and
the largest child never counts its rows: its histogram is its parent's minus its siblings'. A feature
with too many values for a byte is held as bins of neighbouring values, with exact codes on request.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import compress, pairwise
from operator import sub

from census.codes import Sieve, equal_to, gather, tally, to_bytes
from census.models.questions import Question
from census.table import Column, Dataset

BINS = 64


class ByteFeature:
    """A column in one byte per row. Byte b stands for the codes up to tops[b]; the last byte is missing."""

    def __init__(self, column: Column) -> None:
        self.column = column
        self.exact = isinstance(column.codes, bytes)
        missing = len(column.values)
        if isinstance(column.codes, bytes):
            self.tops: Sequence[int] = range(missing)
            self.small = column.codes
        else:
            sample = sorted(code for code in column.codes[:: len(column.codes) // 2000 + 1] if code != missing)
            self.tops = sorted({*sample[:: len(sample) // BINS + 1][1:], missing - 1})
            edges = pairwise([-1, *self.tops, missing])
            table = b"".join(at.to_bytes() * (top - previous) for at, (previous, top) in enumerate(edges))
            self.small = to_bytes(column.codes, table)


class NodeRows:
    def __init__(self, features: list[ByteFeature], sieves: list[Sieve], parent: "NodeRows | None" = None) -> None:
        self.features = features
        self.class_counts = [sieve.mask.count(1) for sieve in sieves]
        self.size = sum(self.class_counts)
        self._sieves, self._parent = sieves, parent  # for each class, which of the parent's rows are here
        self._smaller_siblings: list[NodeRows] = []
        self._bytes: dict[int, list[bytes]] = {}

    @classmethod
    def root(cls, data: Dataset) -> "NodeRows":
        return cls([ByteFeature(column) for column in data.columns], data.by_class)

    def small(self, feature: int) -> list[bytes]:
        """For each class, its rows' bytes."""
        if feature not in self._bytes:
            above = self._parent.small(feature) if self._parent else [self.features[feature].small] * len(self._sieves)
            self._bytes[feature] = list(map(Sieve.small, self._sieves, above))
        return self._bytes[feature]

    @cached_property
    def _row_numbers(self) -> list[list[int]]:
        above = self._parent._row_numbers if self._parent else [range(len(sieve.mask)) for sieve in self._sieves]
        return list(map(Sieve.items, self._sieves, above))

    def codes(self, feature: int, bins: Sequence[bool] | None = None) -> Sequence[Sequence[int]]:
        """For each class, its rows' exact codes; with `bins`, only for the rows in the bins marked True."""
        if self.features[feature].exact:
            return self.small(feature)
        rows = self._row_numbers
        if bins is not None:
            wanted = bytes(bins).ljust(256, b"\0")
            rows = [list(compress(own, at.translate(wanted))) for own, at in zip(rows, self.small(feature))]
        return [gather(self.features[feature].column.codes, own) for own in rows]

    @cached_property
    def histograms(self) -> list[list[list[int]]]:
        """Rows by feature, then by class, then by byte."""
        if self._parent and self._smaller_siblings:
            histograms = self._parent.histograms
            for sibling in self._smaller_siblings:
                histograms = [
                    [list(map(sub, whole, part)) for whole, part in zip(*pair)]
                    for pair in zip(histograms, sibling.histograms)
                ]
            return histograms
        return [
            [tally(own, len(feature.tops) + 1) for own in self.small(at)] for at, feature in enumerate(self.features)
        ]

    def divide(self, question: Question) -> list["NodeRows"]:
        """The rows that take each branch."""
        column = self.features[question.feature].column
        branches = [question.branches(column, codes) for codes in self.codes(question.feature)]
        parts = [
            NodeRows(self.features, [Sieve(equal_to(own, branch)) for own in branches], self)
            for branch in range(len(question.groups) if question.groups else 2)
        ]
        largest = max(parts, key=lambda part: part.size)
        largest._smaller_siblings = [part for part in parts if part is not largest]
        return parts
