"""Whatever an experiment calls the model in use has the headline's accuracy."""

import pytest

from census.base.progress import finish
from census.base.words import percent
from census.drawing import text
from census.drawing.blocks import Cards, Figure
from census.topics import topic_named
from census.topics.topic import Focus, Study
from tests.helpers import facts_on, random_csv, scores, train

TABLE = random_csv(6, rows=150, missing=0.05, kinds=("few", "many", "category"))
WAYS = [
    {},
    {"max_depth": 3},
    {"max_depth": 4, "prune": 0.004, "folds": 3},
    {"tune": True, "max_depth": 8},
    {"tune": True, "folds": 4},
    {"tune": True, "max_depth": 8, "folds": 4},
    {"tune": True, "max_depth": 8, "trials": 3},
    {"max_depth": 4, "threshold": 0.3, "trials": 2},
    {"max_depth": 20, "miss_cost": 4, "folds": 3},
    {"max_depth": 5, "pruning": "reduced-error"},
    {"max_leaves": 5, "validation": 20, "miss_cost": 2},
]


def shown(topic, result, **controls):
    found = topic_named(topic)
    return found.view(finish(found.facts(Study(result), Focus(controls))))


def rings(blocks):
    """The accuracy that each chart rings as in use, by the chart's title."""
    cards = [block for each in blocks if isinstance(each, Cards) for card in each.cards for block in card]
    figures = [block for block in cards if isinstance(block, Figure)]
    return [(figure.title, line.in_use[1]) for figure in figures for line in figure.draw.args[0] if line.in_use]


def assert_one_score(result):
    tree = scores(result)["tree"]["accuracy"]
    for topic, column in (("depth", -2), ("pruning", -1)):
        blocks = shown(topic, result)
        (row,) = (line for line in text.render(blocks).splitlines() if "(now)" in line)
        assert row.split()[column] == percent(tree)
        assert [accuracy for _, accuracy in rings(blocks)] == [tree] == [facts_on(topic, result)["in_use"]["accuracy"]]
    for name in ("max_depth", "smoothing", "threshold", "miss_cost", "folds"):
        if value := result.used[name]:
            found = rings(shown("sweep", result, sweep=name, values=str(value)))
            assert found
            for title, accuracy in found:
                assert accuracy == scores(result)["tree" if "tree" in title else "naive_bayes"]["accuracy"]


@pytest.mark.slow
@pytest.mark.parametrize("settings", WAYS, ids=str)
def test_the_model_in_use_has_the_headlines_score(settings):
    result = train(TABLE, **settings)
    assert_one_score(result)
    last = facts_on("learning", result)["points"][-1]["models"]
    assert {key: fit["accuracy"] for key, fit in last.items()} == {
        key: model["accuracy"] for key, model in scores(result).items()
    }


@pytest.mark.slow
@pytest.mark.parametrize("settings", [{}, {"max_depth": 20}])
def test_it_has_it_too_where_an_experiment_uses_only_the_first_trials(monkeypatch, settings):
    monkeypatch.setattr("census.topics.experiments.common.ROWS_OF_ALL_SPLITS", 0)
    result = train(TABLE, trials=13, **settings)
    assert_one_score(result)
    assert "scored on all 13" in " ".join(text.render(shown("depth", result)).split())


def test_a_point_that_is_the_model_in_use_is_not_listed_again():
    lines = text.render(shown("depth", train(TABLE, max_depth=3, miss_cost=3, folds=3))).splitlines()
    assert [line.split()[0] for line in lines if "(now)" in line] == ["3"]


@pytest.mark.parametrize("topic", ["depth", "pruning", "sweep", "learning"])
def test_a_mean_over_folds_says_that_it_is_one(topic):
    of_folds, of_one = (" ".join(text.render(shown(topic, train(TABLE, **way))).split()) for way in ({"folds": 3}, {}))
    assert "Each figure is a mean over the folds." in of_folds
    assert "mean leaves" in of_folds or "Mean tree size" in of_folds
    assert "Each figure is a mean" not in of_one


def test_a_tree_that_asks_nothing_is_in_use_at_depth_zero():
    assert_one_score(train("x,label\n" + "same,a\nsame,b\nsame,a\n" * 8, features=["x"]))
