import json
import random
from math import exp

import numpy as np
import pytest
from scipy.stats import gaussian_kde, norm

from census import NaiveBayes
from census.base.errors import CensusError
from census.base.progress import finish
from census.base.words import INFINITE
from census.cli import main
from census.models.bayes.kernel_density import Kernels
from census.predicting import model_file
from census.topics.nomogram.rulers import rulers_of
from tests.helpers import explained, random_csv, train
from tests.page.driver import Page

TABLE = random_csv(1, rows=120, missing=0.05)


def test_a_small_class_by_hand():
    # The mean gap is 2, so 0.8 rounds to 0. The first class has 4 rows over a range of 4, so σ = 4 / √4.
    kernels = Kernels.fit([0.0, 0.8, 4.0], [[2, 1, 1], [0, 0, 5]])

    def within_one(value, centre, deviation):
        return norm.cdf(value + 1, centre, deviation) - norm.cdf(value - 1, centre, deviation)

    for value in (-1, 0.5, 3, 4):
        assert kernels.density(value, 0) == pytest.approx((3 * within_one(value, 0, 2) + within_one(value, 4, 2)) / 8)
    assert kernels.density(3, 1) == pytest.approx(within_one(3, 4, 2 / 6) / 2)


def test_many_values_stay_small_and_close_to_scipy():
    draw = random.Random(0)
    values = sorted(draw.gauss(draw.choice([0, 5]), 1) for _ in range(3000))
    kernels = Kernels.fit(values, [[1] * 3000])
    exact = gaussian_kde(values, (values[-1] - values[0]) / 3000**0.5 / np.std(values, ddof=1))
    assert len(kernels.centres[0]) <= 202
    assert [kernels.density(value, 0) for value in range(-1, 7)] == pytest.approx(exact(range(-1, 7)), rel=0.02)


def test_no_value_rules_a_class_out_and_infinity_is_at_the_end():
    kernels = Kernels.fit([1.0, 2.0, INFINITE], [[3, 1, 0], [0, 1, 3], [0, 0, 0]])
    assert exp(kernels.log_likelihoods([1e9], 0)[0]) == pytest.approx(1e-75, rel=1e-9, abs=0)
    assert kernels.log_likelihoods([INFINITE], 1) == kernels.log_likelihoods([3.0], 1)
    assert kernels.counts[2] == [3, 2, 3]


def test_two_humps_are_told_from_one():
    rows, labels = [[value] for value in [-5, -4, 4, 5, -1, 0, 1, 0] * 9], [0, 0, 0, 0, 1, 1, 1, 1] * 9
    assert list(NaiveBayes(numbers="kernel").fit(rows, labels).predict([[-4.5], [0.2], [4.5]])) == [0, 1, 0]


@pytest.mark.parametrize("values", [[-1, 1], [-1, 1.01], [-0.5, 0.5], [1, 3, 5, 7], [0.1, 0.3, 0.5, 0.7], [15, 25, 35]])
def test_evenly_spaced_values_stay_apart_wherever_they_start(values):
    labels = [*range(len(values))] * 5 + [0] * 20
    rows = [[values[label]] for label in labels]
    model = NaiveBayes(numbers="kernel").fit(rows, labels)
    assert model.predict_proba(rows)[range(len(rows)), labels].min() > 0.95


def test_other_values_are_rounded_to_multiples_of_the_precision_as_in_weka():
    values = [64.0, 65.0, 68.0, 69.0, 70.0, 71.0, 72.0, 75.0, 80.0, 81.0, 83.0, 85.0]
    (centres,) = Kernels.fit(values, [[1] * 12]).centres
    assert centres == pytest.approx(sorted({round(value * 11 / 21) * 21 / 11 for value in values}))


def test_a_saved_model_answers_alike_and_a_damaged_one_is_refused(tmp_path):
    predictor, record = train(TABLE, numbers="kernel").predictor, [1.0, 0.3, -0.2, "a", "b"]
    model_file.write(predictor, path := tmp_path / "model.json")
    assert model_file.load("model.json", path.read_bytes()).answer(record) == predictor.answer(record)
    assert "kernels (σ" in json.dumps(explained(predictor, record), ensure_ascii=False)
    saved = json.loads(path.read_text())
    saved["models"]["naive_bayes"]["model"]["likelihoods"][0]["widths"][0] = 0
    with pytest.raises(CensusError, match="likelihood"):
        model_file.load("model.json", json.dumps(saved).encode())


def test_the_nomogram_of_a_rippling_curve_has_few_lines():
    table = "x,y\n" + "".join(f"{row % 60},{'pq'[row % 60 // 3 % 2]}\n" for row in range(6000))
    predictor = train(table, target="y", numbers="kernel").predictor
    (ruler,) = finish(rulers_of(predictor.classifiers["naive_bayes"].model, predictor.schema.features, 0))
    assert 1 < len(ruler.lanes) <= 5
    assert (ruler.lanes[0][0].value, ruler.lanes[-1][-1].value) == (0, 59)


@pytest.mark.slow
def test_every_view_works(write, capsys):
    assert main(["train", str(write("table.csv", TABLE)), "--numbers", "kernel", "--tune", "--show", "all"]) == 0
    page = Page("sample=iris&numbers=kernel&tab=bayes")
    assert "modelled by a kernel density" in page.text("panel")
    assert page.choose(tab="nomogram").error is None
