"""Choose training and test rows. A set of rows is a mask: a byte per row, 1 if the row is in the set."""

from collections.abc import Iterator, Sequence
from itertools import compress
from random import Random
from typing import NamedTuple

from census.base.errors import CensusError
from census.base.words import plural
from census.table.codes import equal_to


class Split(NamedTuple):
    train: bytes
    test: bytes


def _mask(size: int, groups: Sequence[Sequence[int]]) -> bytes:
    mask = bytearray(size)
    for rows in groups:
        for row in rows:
            mask[row] = 1
    return bytes(mask)


def _strata(labels: bytes, random: Random | None) -> list[list[int]]:
    """Each class's rows in random order; or, with no shuffle, all rows in the file's order."""
    if random is None:
        return [list(range(len(labels)))]
    # Only random() is promised to give the same numbers in every version of Python.
    keys = [random.random() for _ in labels]
    rows = range(len(labels))
    return [sorted(compress(rows, equal_to(labels, label)), key=keys.__getitem__) for label in sorted(set(labels))]


def _take(strata: list[list[int]], percent: float) -> tuple[list[list[int]], list[list[int]]]:
    """Divide the strata. The first part has that share of all rows, rounded down, and a row of every class."""
    quotas = [len(rows) * percent / 100 for rows in strata]
    sizes = [max(1, int(quota + 1e-9)) for quota in quotas]
    spare = int(sum(map(len, strata)) * percent / 100 + 1e-9) - sum(sizes)
    for stratum in sorted(range(len(strata)), key=lambda stratum: sizes[stratum] - quotas[stratum])[: max(spare, 0)]:
        sizes[stratum] += 1
    return [rows[:size] for rows, size in zip(strata, sizes)], [rows[size:] for rows, size in zip(strata, sizes)]


def holdout(labels: bytes, use: float, train: float, random: Random | None) -> Split:
    if use == train == 100:
        return Split(b"\1" * len(labels), bytes(len(labels)))
    training, testing = _take(_take(_strata(labels, random), use)[0], train)
    return Split(_mask(len(labels), training), _mask(len(labels), testing))


def cross_validation(labels: bytes, use: float, folds: int, random: Random | None) -> Iterator[Split]:
    """Deal each class's rows to the folds in turn. With no shuffle, each fold is a block of the file."""
    rows = [row for stratum in _take(_strata(labels, random), use)[0] for row in stratum]
    if folds > len(rows):
        raise CensusError(f"{plural(len(rows), 'row')} cannot fill {folds} folds. Use at most {len(rows)}.")
    fold_of = [position % folds if random else position * folds // len(rows) for position in range(len(rows))]
    used = int.from_bytes(_mask(len(labels), [rows]))
    for fold in range(folds):
        test = _mask(len(labels), [list(compress(rows, map(fold.__eq__, fold_of)))])
        yield Split((used ^ int.from_bytes(test)).to_bytes(len(labels)), test)
