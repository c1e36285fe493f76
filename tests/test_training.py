import json
import random

import pytest
from sklearn.ensemble import HistGradientBoostingClassifier

from census.base.progress import finish
from census.experiment.summary import summary
from census.models.boosting import MOST_ROUNDS, Boosted, BoostingOptions
from census.models.walking import path
from census.predicting import model_file
from tests.helpers import (
    ADULT,
    ADULT_TEST,
    answers,
    dataset,
    facts_on,
    matrix,
    random_csv,
    random_dataset,
    scores,
    train,
)

EVERYTHING = {"tune": True, "boost": True, "numbers": "binned"}


def test_test_labels_change_nothing_that_is_learned():
    training, (header, *rows) = random_csv(0, classes=3, missing=0.1), random_csv(1, classes=3).splitlines()
    relabelled = [row.rpartition(",")[0] + f",c{at % 2}" for at, row in enumerate(rows)]
    one, other = (train(training, "\n".join([header, *own]), **EVERYTHING) for own in (rows, relabelled))
    assert scores(one) != scores(other)
    assert model_file.save(one.predictor) == model_file.save(other.predictor)


def test_held_out_rows_change_nothing_that_is_learned():
    """Their labels, numbers and categories all change. Unshuffled, so that the same rows are held out."""
    lines = random_csv(2, rows=600, missing=0.1).splitlines()
    changed = lines[:451] + [f"{at / 7},{at / 13},-{at}.5,new,other,c{at % 2}" for at in range(150)]
    one, other = (train("\n".join(own), shuffle=False, positive="c1", **EVERYTHING) for own in (lines, changed))
    assert model_file.save(one.predictor) == model_file.save(other.predictor)


def test_the_best_known_accuracy_on_adult():
    models = scores(train(ADULT, ADULT_TEST, tune=True, boost=True))
    assert min(models["naive_bayes"]["accuracy"], models["tree"]["accuracy"]) >= 0.859
    assert models["boosted_trees"]["accuracy"] >= 0.871
    assert models["boosted_trees"]["auc"] >= 0.925


def test_tuning_prunes_noise_and_drops_an_echo():
    rng = random.Random(0)

    def row(label):
        weak, strong = (label if rng.random() < chance else 1 - label for chance in (0.65, 0.85))
        return f"w{weak},w{weak},w{weak},w{weak},s{strong},{rng.random()},c{label}\n"

    models = scores(train("a,b,c,d,strong,noise,label\n" + "".join(row(at % 2) for at in range(1200)), tune=True))
    assert models["tree"]["leaves"] <= 4
    assert set(models["naive_bayes"]["tuning"]["left_out"]) & set("abcd")
    assert all(own["accuracy"] > own["tuning"]["accuracy_before"] for own in models.values())


@pytest.mark.parametrize("classes", [2, 5])
def test_boosting_is_as_good_as_scikit_learns_and_stops_by_itself(classes):
    data = random_dataset(3, rows=3000, classes=classes, missing=0.1)
    learn, test = data.where(b"\1" * 2000 + bytes(1000)), data.where(bytes(2000) + b"\1" * 1000)
    model = finish(Boosted.fit(learn, BoostingOptions()))
    peer = HistGradientBoostingClassifier(early_stopping=True, random_state=0).fit(matrix(learn), list(learn.labels))
    right = sum(map(int.__eq__, answers(model, test.columns), test.labels))
    assert right / 1000 > peer.score(matrix(test), list(test.labels)) - 0.025
    assert 0 < model.rounds < MOST_ROUNDS / 5

    records = list(zip(*(column.cells() for column in test.columns)))
    for start, trees, sums in zip(model.starts, model.trees, model.scores(test.columns)):
        assert sums[:50] == pytest.approx(
            [start + sum(path(tree, own)[-1].value for tree in trees) for own in records[:50]]
        )


def test_boosting_a_category_with_hundreds_of_values():
    data = dataset([[f"v{at % 10 if at % 3 else at}" for at in range(1500)]], [at % 2 for at in range(1500)])
    answered = answers(finish(Boosted.fit(data, BoostingOptions())), data.columns)
    assert all(answered[at] == at % 2 for at in range(1500) if at % 3)


@pytest.mark.parametrize(
    ("sizes", "is_positive"),
    [
        (range(2000), lambda size: size > 1989),
        ([*range(300), *[999] * 6000], lambda size: size < 150),
        (range(14), lambda size: size > 6),
    ],
)
def test_boosting_finds_rare_classes_and_learns_from_tiny_tables(sizes, is_positive):
    data = dataset([list(map(float, sizes))], [int(is_positive(size)) for size in sizes])
    answered = answers(finish(Boosted.fit(data, BoostingOptions())), data.columns)
    assert sum(map(int.__ne__, answered, data.labels)) <= 0.3 * sum(data.labels)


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
