"""The training rows at one node of a tree. This is where the tree's speed comes from.

A node holds, for each class, each feature as bytes. Nothing is worked out until it is asked for, and the
largest child never counts its rows: its histogram is its parent's minus its siblings'. A feature with too many
values for a byte is held as bins of neighbouring values, with its exact codes on request.
"""

from collections.abc import Sequence
from itertools import compress
from operator import attrgetter, sub

from census.models.fast.byte_features import ByteFeature, packed
from census.table import Dataset
from census.table.codes import equal_to, gather, sift, tally, to_bytes


class NodeRows:
    """Its lists of columns and of histograms are flat: the first one for each class, then the second, and so on."""

    __slots__ = (
        "_bytes",
        "_counts",
        "_parent",
        "_plan",
        "_route",
        "_rows",
        "_siblings",
        "class_counts",
        "features",
        "size",
    )

    def __init__(
        self, features: list[ByteFeature], plan: list[tuple[int, bytes | None, int]], class_counts: list[int]
    ) -> None:
        self.features, self.class_counts, self.size = features, class_counts, sum(class_counts)
        self._plan = plan  # for each histogram: its column, how to unpack that, and its length
        self._parent: NodeRows | None = None
        self._route = (0, b"")  # the feature that the parent split on, and a mask of its codes that lead here
        self._siblings: Sequence[NodeRows] = ()  # set only for the largest child
        self._bytes: Sequence[bytes] = ()
        self._rows: Sequence[list[int]] = ()  # by class, for the sake of binned features
        self._counts: Sequence[list[int]] = ()

    @classmethod
    def root(cls, data: Dataset) -> "NodeRows":
        features, classes = list(map(ByteFeature, data.columns)), len(data.classes)
        columns = [sieve.small(column) for column in packed(features) for sieve in data.by_class]
        plan = [
            (own.place * classes + label, own.unpacking, len(own.tops)) for own in features for label in range(classes)
        ]
        root = cls(features, plan, data.class_counts)
        root._bytes = columns
        if not all(feature.exact for feature in features):
            root._rows = [sieve.items(range(len(data))) for sieve in data.by_class]
        return root

    def _columns(self) -> Sequence[bytes]:
        if self._parent and not self._bytes:
            feature, wanted = self._route
            masks = [to_bytes(codes, wanted) for codes in self._parent.codes(feature)]
            self._bytes = sift(self._parent._bytes, masks)
            if self._parent._rows:
                self._rows = [list(compress(rows, mask)) for rows, mask in zip(self._parent._rows, masks)]
        return self._bytes

    def codes(self, feature: int, bins: Sequence[bool] | None = None) -> Sequence[Sequence[int]]:
        """For each class, its rows' exact codes; with `bins`, only for the rows in the bins marked True."""
        about, classes = self.features[feature], len(self.class_counts)
        small = self._columns()[about.place * classes : (about.place + 1) * classes]
        if about.unpacking:
            small = [own.translate(about.unpacking) for own in small]
        if about.exact:
            return small
        rows = self._rows
        if bins is not None:
            wanted = bytes(bins)
            rows = [list(compress(own, to_bytes(at, wanted))) for own, at in zip(rows, small)]
        return [gather(about.column.codes, own) for own in rows]

    def _counted(self) -> Sequence[list[int]]:
        if self._counts:
            return self._counts
        if self._parent and self._siblings:
            counts = self._parent._counts
            for sibling in self._siblings:
                counts = [list(map(sub, whole, part)) for whole, part in zip(counts, sibling._counted())]
        else:
            columns = self._columns()
            counts = [
                tally(columns[at].translate(table) if table else columns[at], size) for at, table, size in self._plan
            ]
        self._counts = counts
        return counts

    def histograms(self) -> list[Sequence[list[int]]]:
        """Rows by feature, then by class, then by byte."""
        return list(zip(*[iter(self._counted())] * len(self.class_counts)))

    def divide(self, feature: int, branch_of: bytes, branches: int) -> list["NodeRows"]:
        """The rows that take each branch, given the branch for each of a feature's codes."""
        classes, exact = len(self.class_counts), self.features[feature].exact
        histogram = self._counted()[feature * classes : (feature + 1) * classes]
        taken = [] if exact else [to_bytes(codes, branch_of) for codes in self.codes(feature)]
        parts = []
        for branch in range(branches):
            wanted = equal_to(branch_of, branch)
            counts = (
                [sum(compress(row, wanted)) for row in histogram] if exact else [own.count(branch) for own in taken]
            )
            part = NodeRows(self.features, self._plan, counts)
            part._parent, part._route = self, (feature, wanted)
            parts.append(part)
        *smaller, largest = sorted(parts, key=attrgetter("size"))
        largest._siblings = smaller
        return parts
