"""A threshold or costs decide every answer, and the goal decides what is best."""

import json
import random

import numpy as np
import pandas as pd
import pytest
from sklearn import calibration, metrics

import census
from census.base.errors import CensusError
from census.cli import main
from census.predicting import model_file
from census.scoring.costs import Costs, cheapest_threshold
from census.scoring.metrics import AUC
from census.scoring.objective import Objective, row_objectives
from census.topics.summaries.overview import verdict
from census.topics.why.evidence import Weight, strongest
from tests.helpers import facts_on, random_csv, scores, task, train
from tests.page.driver import Page, parsed

COSTS = {"miss_cost": 9, "alarm_cost": 1}


def calls(seed, rows=2400):
    """About one in eight buys, and no group of them is likelier to than not."""
    rng, lines = random.Random(seed), ["age,minutes,job,bought"]
    for _ in range(rows):
        age, minutes, job = rng.randrange(18, 80), round(rng.expovariate(0.3), 2), rng.choice("abcd")
        chance = 0.02 + 0.25 * (minutes > 5) + 0.15 * (age > 65)
        lines.append(f"{age},{minutes},{job},{'yes' if rng.random() < chance else 'no'}")
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("seed", range(5))
def test_the_cheapest_threshold_is_the_cheapest_of_all(seed):
    rng = np.random.default_rng(seed)
    chances = rng.random(60).round(1 + seed % 3)
    truth, costs = rng.random(60) < chances / 2, Costs(int(rng.integers(1, 9)), 2)

    def cost(threshold):
        return (
            costs.miss * (truth & (chances <= threshold)).sum() + costs.alarm * (~truth & (chances > threshold)).sum()
        )

    assert cost(cheapest_threshold(bytes(truth.tolist()), chances.tolist(), costs)) == min(map(cost, [0, *chances]))


@pytest.mark.slow
def test_costs_choose_thresholds_that_beat_one_half_and_both_trivial_policies():
    chosen, halved = train(calls(0), boost=True, **COSTS), train(calls(0), boost=True, threshold=0.5, **COSTS)
    facts = facts_on("decide", chosen)
    assert (facts["nobody"], facts["everybody"]) == (9 * facts["positives"], 600 - facts["positives"])
    for key, figures in scores(chosen).items():
        assert (
            figures["cost"]
            == facts["models"][key]["cost"]
            < min(scores(halved)[key]["cost"], facts["nobody"], facts["everybody"])
        )
        assert figures["accuracy"] == facts_on("quality", chosen)["models"][key]["accuracy"]
    assert verdict(chosen).startswith("The errors cost least with")


def test_test_rows_do_not_move_a_threshold():
    one, other = (scores(train(calls(0), calls(seed, 300), **COSTS)) for seed in (1, 2))
    assert [model["threshold"] for model in one.values()] == [model["threshold"] for model in other.values()]


def test_a_threshold_applies_to_scores_records_files_the_saved_model_and_the_library(write, tmp_path, capsys):
    file, saved = write("calls.csv", calls(0)), tmp_path / "model.json"
    result = census.train(file, train=100, threshold=0.2, save=saved)
    frame = census.read(file)
    features = frame.drop(columns="bought")
    assert main(["predict", str(saved), str(file), "--output", str(tmp_path / "out.csv")]) == 0
    written = pd.read_csv(tmp_path / "out.csv")
    for key, kind in (("tree", census.DecisionTree), ("naive_bayes", census.NaiveBayes)):
        assert (written[key] == np.where(written[f"{key}_p_yes"] > 0.2, "yes", "no")).all()
        assert 0.05 < (written[key] == "yes").mean() < 0.5
        assert (written[key] == frame["bought"]).mean() == pytest.approx(result["models"][key]["training_accuracy"])
        for estimator in (kind.load(saved), kind(threshold=0.2).fit(features, frame["bought"])):
            assert (estimator.predict(features) == written[key]).all()
    capsys.readouterr()
    assert main(["predict", str(saved), "minutes=9", "age=30", "job=a", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)["tree"]
    assert (answer["prediction"], answer["probabilities"]["yes"] < 0.5) == ("yes", True)


def test_the_library_lets_costs_choose_as_the_command_does(write):
    frame = census.read(write("calls.csv", calls(0)))
    fitted = census.NaiveBayes(**COSTS).fit(frame.drop(columns="bought"), frame["bought"])
    assert fitted.threshold_ == scores(train(calls(0), train=100, **COSTS))["naive_bayes"]["threshold"] != 0.5


@pytest.mark.parametrize("settings", [{}, {"folds": 3}, {"tune": "on"}, {"trials": 2}])
@pytest.mark.slow
def test_moving_the_threshold_on_the_page_gives_what_training_with_it_does(settings):
    page = Page().open(calls(0, 600)).choose(settings).choose(threshold=0.3).choose(threshold=0.15)
    trained = train(calls(0, 600), threshold=0.15, **settings)
    assert page.accuracies == [f"{model['accuracy']:.1%}" for model in scores(trained).values()]
    assert (
        json.loads(page.send("save_model").file)["models"] == json.loads(model_file.save(trained.predictor))["models"]
    )


def test_the_curves_are_scikit_learns():
    result = train(calls(3))
    truth = np.array(list(result.truth))
    for key, model in facts_on("decide", result)["models"].items():
        chances = np.array(result.outputs[key][1])
        precision, recall, _ = metrics.precision_recall_curve(truth, chances)
        assert np.allclose(model["precision_recall"], list(zip(recall[-2::-1], precision[-2::-1])))
        shares, said = calibration.calibration_curve(truth, chances, n_bins=10)
        assert np.allclose([point[:2] for point in model["calibration"]], list(zip(said, shares)))
        alarms, found, _ = metrics.roc_curve(truth, chances, drop_intermediate=False)
        acted = alarms * (1 - truth.mean()) + found * truth.mean()
        assert np.allclose(model["gains"], list(zip(acted, found)))
        assert model["held_by_top"]["10%"] == pytest.approx(np.interp(0.1, acted, found))
        _, false_alarms, misses, _ = metrics.confusion_matrix(truth, chances > 0.2).ravel()
        assert model["errors"][20] == [misses, false_alarms]


def test_the_calibration_chart_is_that_of_the_calibration_view():
    page, charts = Page().open(calls(0, 300)), []
    for view in ("decide", "calibration"):
        figures = (each for each in parsed(page.choose(tab=view).html["panel"]).walk() if each.tag == "figure")
        charts += [figure.text for figure in figures if figure.text.startswith("Calibration")]
    assert len(charts) == 2 and charts[0] == charts[1]


@pytest.mark.parametrize("classes", [2, 3])
def test_the_mean_merit_is_the_auc(classes):
    rng = np.random.default_rng(classes)
    chances, truth = rng.dirichlet([1] * classes, 8)[rng.integers(8, size=90)], rng.integers(classes, size=90)
    groups = [(list(row), [int(label == other) for other in range(classes)]) for row, label in zip(chances, truth)]
    mean = np.mean([merit[label] for merit, label in zip(row_objectives(Objective(1, goal=AUC), groups), truth)])
    assert mean == pytest.approx(
        metrics.roc_auc_score(truth, chances if classes > 2 else chances[:, 1], multi_class="ovr")
    )


@pytest.mark.parametrize("settings", [{"goal": "auc"}, COSTS])
@pytest.mark.slow
def test_tuning_aims_at_the_goal(settings):
    """Accuracy cannot tell these trees apart, because the best answer is always no."""
    for_accuracy, for_goal = (
        scores(train(calls(0), tune=True, max_depth=12, **given))["tree"] for given in ({}, settings)
    )
    tuning = for_goal["tuning"]
    assert for_goal["auc"] > max(0.68, for_accuracy["auc"], tuning["auc_before"])
    assert (tuning["validation_after"] > tuning["validation_before"]) == (tuning["goal"] == "auc")


def test_a_rare_class_puts_finding_in_the_headline():
    page = Page().open(calls(0))
    assert "0% recall of “yes”" in page.text("scores")
    assert "Of 100 new rows that are “yes”, Naive Bayes finds" in page.text("panel")
    assert page.press("Decide what").marks["view"] == "decide"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"miss_cost": 3}, "Costs need two classes"),
        ({"threshold": 0.2}, "needs two classes"),
        ({"goal": "cost"}, "give the cost"),
    ],
)
def test_what_cannot_be_decided_is_refused(settings, message):
    with pytest.raises(CensusError, match=message):
        _ = task(random_csv(0, classes=3), **settings).objective


@pytest.mark.parametrize(
    ("settings", "record", "words"),
    [
        ({"threshold": 0.1}, {"minutes": "9"}, "is above the threshold of 0.1."),
        ({"threshold": 0.9, "positive": "no"}, {"minutes": "9"}, "is not above the threshold of 0.9."),
    ],
)
def test_an_answer_that_is_the_less_likely_class_names_the_threshold(settings, record, words):
    page = Page().open(calls(0)).choose(settings).choose({f"record.{name}": text for name, text in record.items()})
    assert page.choose(tab="why").text("panel").count(words) == 2
    assert f"threshold of {settings['threshold']}, it answers “yes”" in page.choose(tab="nomogram").text("panel")
    assert "less likely" not in page.choose(threshold="", tab="why").text("panel")


def test_a_rare_class_is_not_answered_for_being_common():
    weights = [Weight("prior", -2.0), Weight("age = 30", -0.1)]
    assert strongest("It", "yes", ["yes", "no"], weights) == "It answers “yes”, although no value speaks for it."


@pytest.mark.parametrize(
    ("testing", "words"), [({"folds": 3}, "Each fold chose"), ({"trials": 2}, "mean of all trials")]
)
def test_decide_says_why_its_figures_differ_from_their_neighbours(testing, words):
    assert words in Page().open(calls(0, 300)).choose(COSTS | testing).choose(tab="decide").text("panel")


@pytest.mark.parametrize("labels", [[0, 1], [False, True], ["a", "b"]])
def test_a_loaded_estimator_has_the_parameters_that_it_was_given(labels, tmp_path):
    model = census.NaiveBayes(positive=labels[0], miss_cost=4, goal="auc")
    model.fit(pd.DataFrame({"x": range(20)}), labels * 10).save(tmp_path / "m.json")
    assert census.NaiveBayes.load(tmp_path / "m.json").get_params() == model.get_params()


def test_with_costs_the_scores_move_by_cost():
    page = Page().open(calls(0)).choose(COSTS)
    assert "acting on all costs" in page.text("scores")
    chosen, halved = (
        scores(train(calls(0), **COSTS, threshold=threshold))["tree"]["cost"] for threshold in (None, 0.5)
    )
    assert f"Decision tree cost ▲ {halved - chosen:.0f}" in page.choose(threshold=0.5).text("scores")
