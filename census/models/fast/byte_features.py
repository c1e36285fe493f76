"""Features as the tree's trainer holds them: in one byte per row, or in half of one."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from census.table import Column
from census.table.codes import BYTE_CODES, gather, joined, to_bytes

BINS = 64  # for a feature with too many values for a byte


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
        self.place = 0  # among the packed columns
        self.unpacking: bytes | None = None  # if it shares its byte, the table that gets its own back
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


def packed(features: Sequence[ByteFeature]) -> list[bytes]:
    """Two features with few values share one column, which halves the cost of dividing their rows."""
    waiting, columns = sorted(features, key=lambda feature: len(feature.tops)), list[bytes]()
    while waiting:
        wide = waiting.pop()
        wide.place, codes = len(columns), wide.small
        narrow = next((own for own in reversed(waiting[:20]) if len(own.tops) * len(wide.tops) <= BYTE_CODES), None)
        if narrow:
            waiting.remove(narrow)
            narrow.place, base = wide.place, len(narrow.tops)
            wide.unpacking, narrow.unpacking = map(bytes, zip(*(divmod(byte, base) for byte in range(256))))
            codes = joined(codes, narrow.small, base)
        columns.append(codes)
    return columns
