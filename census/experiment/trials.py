"""Turn the settings into pairs of training and test rows: random splits, folds, or a test file."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from census.base.errors import CensusError
from census.experiment.held_out_file import TestFile
from census.experiment.settings import Testing
from census.scoring.splits import Split, cross_validation, holdout
from census.table import Dataset


@dataclass(frozen=True)
class Trial:
    train: Dataset
    test: Dataset  # may be empty
    split: Split


def trial_count(testing: Testing, test: TestFile | None) -> int:
    """Trials are repeated only where chance makes them differ."""
    if testing.folds and test:
        raise CensusError("Cross-validation and a test file are two ways to test. Use one of them.")
    varies = testing.shuffle and (testing.use < 100 or (testing.train < 100 and not test))
    return testing.folds or (testing.trials if varies else 1)


def trials(data: Dataset, testing: Testing, test: TestFile | None) -> Iterator[Trial]:
    random = Random(testing.seed) if testing.shuffle else None
    if testing.folds:
        splits = cross_validation(data.labels, testing.use, testing.folds, random, data.families)
    else:
        share = 100 if test else testing.train
        splits = (
            holdout(data.labels, testing.use, share, random, data.families) for _ in range(trial_count(testing, test))
        )
    for split in splits:
        yield Trial(data.where(split.train), test.data if test else data.where(split.test), split)


def used_rows(data: Dataset, testing: Testing) -> bytes:
    """A mask of the rows that cross-validation deals into its folds."""
    return holdout(
        data.labels, testing.use, 100, Random(testing.seed) if testing.shuffle else None, data.families
    ).train
