import numpy as np
import pytest

from census.base.errors import CensusError
from census.base.progress import finish
from census.scoring.metrics import ACCURACY
from census.topics.experiments import depth
from census.topics.experiments.common import FitScores
from census.topics.experiments.model_in_use import TreePoint
from census.topics.report.report import report
from census.topics.topic import Focus, Study
from tests.helpers import facts_on, random_csv, scores, train


@pytest.mark.parametrize("settings", [{}, {"folds": 3}, {"prune": 0.004, "trials": 2}])
def test_each_depth_scores_as_a_tree_trained_to_that_depth(settings):
    text = random_csv(4, classes=3, missing=0.1)
    points = facts_on("depth", train(text, **settings))["points"][:5]
    assert [point["depth"] for point in points] == [1, 2, 3, 4, 5]
    for point in points:
        tree = scores(train(text, max_depth=point["depth"], **settings))["tree"]
        assert point["accuracy"] == tree["accuracy"]
        if "folds" not in settings:  # there, the headline's is of the tree that all rows train
            assert point["training_accuracy"] == pytest.approx(tree["training_accuracy"])


def test_the_learning_curve_ends_at_the_result_and_the_spread_is_of_trials():
    text = random_csv(5)
    result, repeated = train(text), scores(train(text, trials=20))
    last = facts_on("learning", result)["points"][-1]
    assert (last["rows"], last["models"]["tree"]["accuracy"]) == (300, scores(result)["tree"]["accuracy"])
    for name, spread in facts_on("spread", result)["models"].items():
        assert (spread["mean"], spread["sd"]) == (repeated[name]["accuracy"], repeated[name]["accuracy_sd"])
        assert spread["sd"] == pytest.approx(np.std(spread["accuracies"], ddof=1))


@pytest.mark.slow
def test_each_alpha_scores_as_a_tree_pruned_with_it():
    text = random_csv(4, classes=3, missing=0.1)
    facts = facts_on("pruning", train(text, max_depth=8))
    assert len(facts["points"]) > 4
    for point in facts["points"]:
        tree = scores(train(text, prune=point["prune"], max_depth=facts["max_depth"]))["tree"]
        assert (point["accuracy"], point["leaves"]) == (tree["accuracy"], tree["leaves"])


@pytest.mark.parametrize("settings", [{}, {"folds": 3}])
@pytest.mark.slow
def test_after_tuning_every_experiment_passes_through_the_tuned_models(settings):
    result = train(random_csv(6, rows=600), max_depth=8, tune=True, **settings)
    tuned = {name: pytest.approx(model["accuracy"]) for name, model in scores(result).items()}
    assert scores(result)["tree"]["tuning"]["accuracy_before"] != tuned["tree"]
    last = facts_on("learning", result)["points"][-1]["models"]
    assert {name: model["accuracy"] for name, model in last.items()} == tuned
    spread = facts_on("spread", result)["models"]
    assert {name: model["mean"] if settings else model["accuracies"][0] for name, model in spread.items()} == tuned
    if not settings:
        tree, depths = (tuned["tree"], scores(result)["tree"]["leaves"]), facts_on("depth", result)
        now = depths["points"][: depths["current"]][-1]
        assert (now["accuracy"], now["leaves"]) == tree
        assert tree in [(point["accuracy"], point["leaves"]) for point in facts_on("pruning", result)["points"]]


@pytest.mark.slow
def test_the_report_states_the_settings_that_tuning_chose():
    result = train(random_csv(6, rows=600), max_depth=8, tune=True)
    page, changed = finish(report(Study(result), Focus())), scores(result)["tree"]["tuning"]["changed"]
    assert changed
    assert all(f">{value:g} (chosen by tuning)<" in page for value in changed.values())


@pytest.mark.slow
def test_boosted_trees_are_in_every_experiment_on_all_models():
    result = train(random_csv(7, rows=120), boost=True)
    accuracy = scores(result)["boosted_trees"]["accuracy"]
    assert facts_on("learning", result)["points"][-1]["models"]["boosted_trees"]["accuracy"] == accuracy
    assert facts_on("spread", result)["models"]["boosted_trees"]["accuracies"][0] == accuracy


def test_the_learning_curves_training_accuracy_is_on_the_rows_that_were_learned():
    """With no limits, a tree learns any rows by heart, but no others."""
    points = facts_on("learning", train(random_csv(5), max_depth=100, min_leaf=1, prune=0))["points"]
    assert len(points) > 3
    assert {point["models"]["tree"]["training_accuracy"] for point in points} == {1}


def test_the_best_depth_is_the_best_on_held_out_rows():
    scores = {1: (0.7, None, 0.6), 2: (0.8, None, 0.75), 3: (0.9, None, 0.65)}
    points = [TreePoint("depth", level, FitScores(ACCURACY, *each, 2**level)) for level, each in scores.items()]
    lead = depth.view(depth.Depths("the held-out rows", 3, points, points[2]))[0].cards[1][0].text
    assert "its best, 75.0%, at depth 2, and falls to 65.0% at depth 3" in lead


@pytest.mark.parametrize("topic", ["depth", "pruning", "learning"])
def test_one_training_row_is_too_few_for_an_experiment(topic):
    with pytest.raises(CensusError, match="too few rows"):
        facts_on(topic, train(random_csv(1, rows=20), use=5, shuffle=False))


def test_a_large_table_is_split_fewer_times_and_the_splits_are_those_of_trials(monkeypatch):
    text = random_csv(5)
    monkeypatch.setattr("census.topics.experiments.common.LARGE_WORK", 1000)
    assert len(facts_on("spread", train(text))["models"]["tree"]["accuracies"]) == 20  # few rows, so much luck
    monkeypatch.setattr("census.topics.experiments.common.LARGE_ROWS", 100)
    assert facts_on("spread", train(text))["models"] == facts_on("spread", train(text, trials=5))["models"]


@pytest.mark.slow
@pytest.mark.parametrize("topic", ["learning", "features"])
def test_dropping_the_values_that_no_row_has_changes_nothing(monkeypatch, topic):
    random = np.random.default_rng(0)
    rows = [(x, "" if z > 1 else z, "ab"[int(x + z + noise > 0)]) for x, z, noise in random.normal(size=(600, 3))]
    text = "x,z,class\n" + "".join(f"{x},{z},{label}\n" for x, z, label in rows)
    found = facts_on(topic, train(text, boost=True))
    monkeypatch.setattr("census.table.Column.trimmed", lambda column: column)
    assert facts_on(topic, train(text, boost=True)) == found
