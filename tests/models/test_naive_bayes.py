import math

import numpy as np
import pytest
from scipy.special import softmax
from sklearn.naive_bayes import CategoricalNB, GaussianNB

from census.base.progress import finish
from census.models.naive_bayes import Bayes, BayesOptions
from census.table import NUMBER, Column
from tests.helpers import dataset, matrix, random_dataset


def fit(data, **options):
    return finish(Bayes.fit(data, BayesOptions(**options)))


def chances(model, data, *record):
    columns = [Column.of(column.name, column.kind, [cell]) for column, cell in zip(data.columns, record)]
    return [row[0] for row in model.probabilities(columns)]


def scikit_learn_probabilities(data, smoothing):
    x, y = matrix(data), list(data.labels)
    is_number = np.array([column.kind == NUMBER for column in data.columns])
    numbers, categories = x[:, is_number], x[:, ~is_number]
    gaussian = GaussianNB(var_smoothing=0).fit(numbers, y)
    categorical = CategoricalNB(alpha=smoothing).fit(categories, y)
    joint = gaussian.predict_joint_log_proba(numbers) + categorical.predict_joint_log_proba(categories)
    return softmax(joint - categorical.class_log_prior_, axis=1)  # each had the prior in it


def test_equals_scikit_learn_on_adult(adult):
    ours = np.array(fit(adult).probabilities(adult.columns)).T
    assert np.abs(ours - scikit_learn_probabilities(adult, 1)).max() < 1e-9


@pytest.mark.parametrize("seed", range(8))
def test_equals_scikit_learn_on_random_tables(seed):
    data, smoothing = random_dataset(seed, classes=2 + seed % 4), [1, 0.3][seed % 2]
    ours = np.array(fit(data, smoothing=smoothing).probabilities(data.columns)).T
    assert np.abs(ours - scikit_learn_probabilities(data, smoothing)).max() < 1e-9


def test_hand_computed():
    data = dataset([["a", "a", "b", "b", "b"]], [0, 0, 0, 1, 1])
    first, second = 3 / 5 * (2 + 1) / (3 + 2), 2 / 5 * (0 + 1) / (2 + 2)
    assert chances(fit(data), data, "a")[0] == pytest.approx(first / (first + second))


def test_missing_and_unseen_values_leave_the_prior():
    data = dataset([["a", "a", "b", "b"], [1.0, 2.0, 3.0, 9.0]], [0, 0, 0, 1])
    assert chances(fit(data), data, "new", None) == pytest.approx([0.75, 0.25])


@pytest.mark.parametrize("scale", [1e-9, 1e-3, 1e9])
def test_a_change_of_unit_changes_no_answer(scale):
    wheels, labels = [2, 2, 2, 4, 4, 3], [0, 0, 0, 1, 1, 1]
    plain, scaled = (dataset([[value * factor for value in wheels]], labels) for factor in (1.0, scale))
    assert chances(fit(scaled), scaled, 2.4 * scale) == pytest.approx(chances(fit(plain), plain, 2.4), abs=1e-9)


def test_a_constant_column_is_harmless():
    data = dataset([[7.0] * 4, ["a", "a", "b", "a"]], [0, 0, 1, 1])
    assert chances(fit(data), data, 1e6, "b") == chances(fit(data), data, None, "b")


def test_a_record_impossible_in_every_class_gets_the_priors():
    data = dataset([["a", "a", "b"], ["x", "x", "y"]], [0, 0, 1])
    assert chances(fit(data, smoothing=0), data, "a", "y") == pytest.approx([2 / 3, 1 / 3])
    assert chances(fit(data, smoothing=0), data, "b", "y") == [0, 1]


def test_extreme_numbers_give_probabilities():
    data = dataset([[1e-200, 2e-200, 3e-200, 4e-200]], [0, 0, 1, 1])
    assert math.fsum(chances(fit(data), data, 1e100)) == pytest.approx(1)


def test_values_of_other_rows_are_not_learned():
    data = dataset([["a", "b", "a", "test only"], [1.0, 2.0, 4.0, 1.001]], [0, 1, 1, 0])
    alone = dataset([["a", "b", "a"], [1.0, 2.0, 4.0]], [0, 1, 1])
    assert fit(data.where(bytes([1, 1, 1, 0]))) == fit(alone)


def test_numbers_are_binned_where_the_class_changes_and_noise_is_not():
    sizes = [float(at) for at in range(90)]
    data = dataset([sizes, [size * 37 % 11 for size in sizes]], [int(30 <= size < 60) for size in sizes])
    informative, noise = fit(data, numbers="binned").likelihoods
    assert (informative.cuts, informative.counts, noise.cuts) == ([29.5, 59.5], [[30, 0, 30], [0, 30, 0]], [])
