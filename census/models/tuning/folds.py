"""The folds that tuning validates on."""

from collections.abc import Iterator
from random import Random

from census.scoring.splits import cross_validation
from census.table import Dataset

FOLDS = 5


def inner_folds(data: Dataset, seed: int, repeats: int = 1) -> Iterator[tuple[Dataset, Dataset]]:
    random = Random(seed)
    for _ in range(repeats):
        for split in cross_validation(data.labels, 100, min(FOLDS, len(data)), random):
            yield data.where(split.train), data.where(split.test)
