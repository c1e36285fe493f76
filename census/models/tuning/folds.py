"""The folds that tuning validates on."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from census.scoring.splits import cross_validation
from census.table import Dataset

FOLDS = 5


def inner_folds(data: Dataset, seed: int, repeats: int = 1) -> Iterator[tuple[Dataset, Dataset]]:
    random = Random(seed)
    if data.independent_rows < 2:  # one family cannot be validated against another
        data = replace(data, families=None)
    for _ in range(repeats):
        for split in cross_validation(data.labels, 100, min(FOLDS, data.independent_rows), random, data.families):
            yield data.where(split.train), data.where(split.test)
