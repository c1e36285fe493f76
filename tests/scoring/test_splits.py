from random import Random

import pytest

from census.base.errors import CensusError
from census.scoring.splits import cross_validation, holdout

LABELS = bytes([0] * 60 + [1] * 39 + [2])


def classes_in(mask):
    return [sum(flag for flag, own in zip(mask, LABELS) if own == label) for label in range(3)]


def test_holdout_is_stratified_and_keeps_a_lone_row_for_training():
    split = holdout(LABELS, 100, 75, Random(0))
    assert (classes_in(split.train), classes_in(split.test)) == ([45, 29, 1], [15, 10, 0])
    assert all(one + other == 1 for one, other in zip(*split))


def test_a_share_of_the_data():
    split = holdout(LABELS, 40, 50, Random(0))
    assert (split.train.count(1), split.test.count(1)) == (20, 20)


def test_the_seed_fixes_the_shuffle():
    assert (
        holdout(LABELS, 100, 75, Random(1))
        == holdout(LABELS, 100, 75, Random(1))
        != holdout(LABELS, 100, 75, Random(2))
    )


def test_unshuffled_rows_train_in_file_order():
    assert holdout(LABELS, 100, 70, None).train == b"\1" * 70 + bytes(30)


def test_folds_test_each_row_once_and_are_stratified():
    folds = list(cross_validation(LABELS, 100, 5, Random(0)))
    assert [sum(flags) for flags in zip(*(fold.test for fold in folds))] == [1] * 100
    assert all(classes_in(fold.test)[0] == 12 and fold.train.count(1) == 80 for fold in folds)


def test_more_folds_than_rows_is_refused():
    with pytest.raises(CensusError, match="100 rows cannot fill 101 folds"):
        list(cross_validation(LABELS, 100, 101, None))


def test_a_spare_row_goes_to_the_class_that_rounding_cost_most():
    """70% of the classes is 4.9 and 2.1 rows."""
    train = holdout(bytes([0] * 7 + [1] * 3), 100, 70, Random(0)).train
    assert (sum(train[:7]), sum(train[7:])) == (5, 2)


def test_unshuffled_folds_are_blocks_of_the_file():
    folds = [list(fold.test) for fold in cross_validation(bytes([0, 1, 0, 1]), 100, 2, None)]
    assert folds == [[1, 1, 0, 0], [0, 0, 1, 1]]
