"""The training rows at one node of a tree. This is where the tree's speed comes from.

A node holds, for each class, each feature as bytes. Nothing is worked out until it is asked for, and
the largest child never counts its rows: its histogram is its parent's minus its siblings'. A feature
with too many values for a byte is held as bins of neighbouring values, with exact codes on request.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import compress, pairwise
from operator import attrgetter, sub

from census.codes import T, equal_to, gather, sift, tally, to_bytes
from census.table import Column, Dataset

BINS = 64


class ByteFeature:
    """A column in one byte per row. Byte b stands for the codes up to tops[b]; the last byte is missing."""

    def __init__(self, column: Column) -> None:
        self.column, self.missing_code = column, len(column.values)
        self.exact = isinstance(column.codes, bytes)
        if isinstance(column.codes, bytes):
            self.tops: Sequence[int] = range(column.size)
            self.small = column.codes
        else:
            sample = sorted(
                code for code in column.codes[:: len(column.codes) // 2000 + 1] if code != self.missing_code
            )
            self.tops = sorted({*sample[:: len(sample) // BINS + 1][1:], self.missing_code - 1, self.missing_code})
            edges = pairwise([-1, *self.tops])
            table = b"".join(at.to_bytes() * (top - previous) for at, (previous, top) in enumerate(edges))
            self.small = to_bytes(column.codes, table)
        self.has_missing = len(self.tops) - 1 in self.small

    @cached_property
    def _seen(self) -> tuple[list[int], list[str]]:
        codes = (
            [code for code in range(self.missing_code) if code in self.small]
            if self.exact
            else sorted(set(self.column.codes) - {self.missing_code})
        )
        return codes, list(gather(self.column.values, codes))

    def sides(self, below: int, above: int) -> list[list[str]]:
        """The training rows' categories, numbered in order and cut midway between two codes."""
        codes, names = self._seen
        middle = len(codes) if above == self.missing_code else (codes.index(below) + codes.index(above)) // 2 + 1
        return [names[:middle], names[middle:]]


class NodeRows:
    """Its lists of columns and of histograms are flat: the first feature's for each class, then the second's."""

    __slots__ = ("_bytes", "_histograms", "_parent", "_route", "_rows", "_siblings", "class_counts", "features", "size")

    def __init__(self, features: list[ByteFeature], class_counts: list[int]) -> None:
        self.features, self.class_counts, self.size = features, class_counts, sum(class_counts)
        self._parent: NodeRows = self
        self._route = (0, b"")  # the feature that the parent split on, and a mask of its codes that lead here
        self._siblings: Sequence[NodeRows] = ()  # set only for the largest child
        self._bytes: list[bytes] = []
        self._rows: list[list[int]] = []  # by class, for the sake of binned features
        self._histograms: list[list[int]] = []

    @classmethod
    def root(cls, data: Dataset) -> "NodeRows":
        root = cls(list(map(ByteFeature, data.columns)), data.class_counts)
        root._bytes = [sieve.small(feature.small) for feature in root.features for sieve in data.by_class]
        if not all(feature.exact for feature in root.features):
            root._rows = [sieve.items(range(len(data))) for sieve in data.by_class]
        return root

    def _of(self, feature: int, flat: list[T]) -> list[T]:
        classes = len(self.class_counts)
        return flat[feature * classes : (feature + 1) * classes]

    def _columns(self) -> list[bytes]:
        if not self._bytes:
            feature, wanted = self._route
            masks = [to_bytes(codes, wanted) for codes in self._parent.codes(feature)]
            self._bytes = sift(self._parent._columns(), masks)
            if self._parent._rows:
                self._rows = [list(compress(rows, mask)) for rows, mask in zip(self._parent._rows, masks)]
        return self._bytes

    def codes(self, feature: int, bins: Sequence[bool] | None = None) -> Sequence[Sequence[int]]:
        """For each class, its rows' exact codes; with `bins`, only for the rows in the bins marked True."""
        small = self._of(feature, self._columns())
        if self.features[feature].exact:
            return small
        rows = self._rows
        if bins is not None:
            rows = [list(compress(own, to_bytes(at, bytes(bins)))) for own, at in zip(rows, small)]
        return [gather(self.features[feature].column.codes, own) for own in rows]

    def _counted(self) -> list[list[int]]:
        if self._histograms:
            return self._histograms
        if self._siblings:
            counted = self._parent._counted()
            for sibling in self._siblings:
                counted = [list(map(sub, whole, part)) for whole, part in zip(counted, sibling._counted())]
        else:
            sizes = [len(feature.tops) for feature in self.features for _ in self.class_counts]
            counted = list(map(tally, self._columns(), sizes))
        self._histograms = counted
        return counted

    def histograms(self) -> list[Sequence[list[int]]]:
        """Rows by feature, then by class, then by byte."""
        return list(zip(*[iter(self._counted())] * len(self.class_counts)))

    def divide(self, feature: int, branch_of: bytes, branches: int) -> list["NodeRows"]:
        """The rows that take each branch, given the branch for each of a feature's codes."""
        exact = self.features[feature].exact
        counted = self._of(feature, self._counted())
        taken = [] if exact else [to_bytes(codes, branch_of) for codes in self.codes(feature)]
        parts = []
        for branch in range(branches):
            wanted = equal_to(branch_of, branch)
            counts = [sum(compress(row, wanted)) for row in counted] if exact else [own.count(branch) for own in taken]
            part = NodeRows(self.features, counts)
            part._parent, part._route = self, (feature, wanted)
            parts.append(part)
        *smaller, largest = sorted(parts, key=attrgetter("size"))
        largest._siblings = smaller
        return parts
