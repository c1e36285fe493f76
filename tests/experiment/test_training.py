import json
import random

import pytest

from census.experiment.summary import summary
from census.predicting import model_file
from tests.helpers import (
    ADULT,
    ADULT_TEST,
    facts_on,
    random_csv,
    scores,
    train,
)

EVERYTHING = {"tune": True, "boost": True, "numbers": "binned"}


@pytest.mark.slow
def test_test_labels_change_nothing_that_is_learned():
    training, (header, *rows) = random_csv(0, classes=3, missing=0.1), random_csv(1, classes=3).splitlines()
    relabelled = [row.rpartition(",")[0] + f",c{at % 2}" for at, row in enumerate(rows)]
    one, other = (train(training, "\n".join([header, *own]), **EVERYTHING) for own in (rows, relabelled))
    assert scores(one) != scores(other)
    assert model_file.save(one.predictor) == model_file.save(other.predictor)


@pytest.mark.slow
def test_held_out_rows_change_nothing_that_is_learned():
    """Their labels, numbers and categories all change. Unshuffled, so that the same rows are held out."""
    lines = random_csv(2, rows=600, missing=0.1).splitlines()
    changed = lines[:451] + [f"{at / 7},{at / 13},-{at}.5,new,other,c{at % 2}" for at in range(150)]
    one, other = (train("\n".join(own), shuffle=False, positive="c1", **EVERYTHING) for own in (lines, changed))
    assert model_file.save(one.predictor) == model_file.save(other.predictor)


@pytest.mark.slow
def test_the_best_known_accuracy_on_adult():
    models = scores(train(ADULT, ADULT_TEST, tune=True, boost=True))
    assert min(models["naive_bayes"]["accuracy"], models["tree"]["accuracy"]) >= 0.859
    assert models["boosted_trees"]["accuracy"] >= 0.871
    assert models["boosted_trees"]["auc"] >= 0.925


@pytest.mark.slow
def test_tuning_prunes_noise_and_drops_an_echo():
    rng = random.Random(0)

    def row(label):
        weak, strong = (label if rng.random() < chance else 1 - label for chance in (0.65, 0.85))
        return f"w{weak},w{weak},w{weak},w{weak},s{strong},{rng.random()},c{label}\n"

    text = "a,b,c,d,strong,noise,label\n" + "".join(row(at % 2) for at in range(1200))
    models = scores(train(text, max_depth=8, tune=True))
    assert models["tree"]["leaves"] <= 4
    assert set(models["naive_bayes"]["tuning"]["left_out"]) & set("abcd")
    assert all(own["accuracy"] > own["tuning"]["accuracy_before"] for own in models.values())


@pytest.mark.slow
def test_tuning_finds_a_tree_for_forty_classes():
    text = "x,label\n" + "".join(f"{at % 40 + at / 1000},c{at % 40}\n" for at in range(480))
    assert scores(train(text, tune=True))["tree"]["accuracy"] > 0.95


def test_after_cross_validation_the_predictor_learns_from_every_row():
    text = random_csv(8)
    folded, whole = train(text, folds=4).predictor, train(text, train=100).predictor
    assert json.loads(model_file.save(folded))["models"] == json.loads(model_file.save(whole))["models"]


def test_the_baseline_answers_the_commonest_class_of_training():
    result = train("x,label\n1,a\n2,a\n3,b\n", "x,label\n4,a\n5,b\n6,b\n7,b\n")
    assert summary(result)["baseline"] == facts_on("quality", result)["baseline"] == 0.25


def test_with_a_share_of_the_data_the_predictor_learns_from_the_rows_of_the_folds():
    result = train(random_csv(8), folds=3, use=30)
    in_folds = [cell for fold in result.answered for cell in fold.rows.columns[1].cells()]
    assert len(in_folds) == 120
    assert sorted(result.train.columns[1].cells()) == sorted(in_folds)
