"""The tree, its rules and the reasons for an answer, where the target is a number."""

import csv
import io
import re
from decimal import Decimal
from functools import cache
from math import fsum, prod
from random import Random

import htpy as h
import pytest
from sklearn.tree import DecisionTreeRegressor

from census.base.progress import finish
from census.drawing import html
from census.drawing.colours import shade
from census.explain.importance import importances
from census.models.tree.impurity import entropy
from census.predicting.feature import Feature
from census.topics import rules, tree, why
from census.topics.report.anonymisation import anonymous
from census.topics.topic import Focus, Study
from census.topics.why.arithmetic import worked
from tests.helpers import train
from tests.prices import prices_csv

HOMES = "rooms,price\n1,100\n2,120\n3,300\n4,340\n"


@cache
def prices(**settings):
    return train(prices_csv(), target="price", **settings)


def facts(topic, run, **texts):
    return finish(topic.TOPIC.facts(Study(run), Focus(texts)))


def drawn(blocks):
    return str(h.div[html.render(blocks, interactive=False)])


def figure(text):
    return Decimal(re.sub(r"[^-\d.e]", "", text.replace("−", "-")))


def test_a_stump_by_hand():
    found = facts(tree, train(HOMES, target="price", task="regression", train=100, max_depth=1))
    assert [node.answer for node in found.nodes] == [215, 110, 320]
    assert found.node.impurity == 11_275
    assert [(cut.threshold, round(cut.gain), cut.offered) for cut in found.node.cuts] == [
        (1.5, 4408, False),
        (2.5, 11_025, True),
        (3.5, 5208, False),
    ]
    page = drawn(tree.view(found))
    assert all(words in page for words in ("then 110 (the mean of 2 rows)", "cut at 2.5", shade(0), shade(1)))


@pytest.mark.parametrize("splits", ["subset", "ordinal", "multiway"])
def test_every_node_opens_and_each_feature_offers_its_best_cut(splits):
    study = Study(prices(max_depth=3, splits=splits, log_target=splits == "ordinal"))
    for node in finish(tree.TOPIC.facts(study, Focus())).nodes:
        found = finish(tree.TOPIC.facts(study, Focus({"node": node.id, "every-cut": "all"})))
        assert "training row" in drawn(tree.view(found))
        for split in found.node.splits:
            cuts = [cut for cut in found.node.cuts if cut.feature == split.feature]
            assert [cut.gain for cut in cuts if cut.offered] == [pytest.approx(split.gain)]
            assert splits == "ordinal" or max(cut.gain for cut in cuts) == pytest.approx(split.gain)


def test_the_table_shows_why_a_few_odd_rows_did_not_win():
    """Around the mean of 3, “half” removes 2 × 20 × 3² / 40 = 9, which shrinks by 20 / 30 to 6.

    “odd” removes (2 × 17² + 38 × (17/19)²) / 40 = 15.21, which shrinks to (34² / 12 + 34² / 48) / 40 = 3.01.
    """
    rows = ["a,no,0"] * 20 + ["b,yes,20"] * 2 + ["b,no,4"] * 14 + ["b,no,6"] * 4
    run = train("\n".join(["half,odd,price", *rows]), target="price", task="regression", train=100)
    found = facts(tree, run)
    assert [(each.feature, each.chosen) for each in found.node.splits] == [("half", True), ("odd", False)]
    page = drawn(tree.view(found))
    assert "highest regularised gain" in page
    assert all(f">{gain / 20.2:.2%}<" in page for gain in (9, 6, 289 / 19, 289 / 96))


@pytest.mark.parametrize("splits", ["subset", "ordinal", "multiway"])
def test_the_chosen_split_heads_the_table_of_a_pruned_tree(splits):
    study = Study(prices(splits=splits))
    nodes = finish(tree.TOPIC.facts(study, Focus())).nodes
    opened = [finish(tree.TOPIC.facts(study, Focus({"node": node.id}))).node for node in nodes]
    assert {node.splits[0].chosen for node in opened if node.branches} == {True}


def test_private_views_have_no_points_and_no_figure_of_a_few_rows():
    run = prices(max_depth=9)
    lone = {node.answer for node in facts(tree, run).nodes if node.counts == [1]}
    private = anonymous(run)
    found, listed = facts(tree, private), facts(rules, private)
    assert len(lone) > 10
    assert lone.isdisjoint(each.answer for each in [*found.nodes, *listed.rules])
    assert {rule.held_out_error for rule in listed.rules if rule.held_out_rows < 3} == {None}
    assert 'h0"' in drawn(tree.on_paper(facts(tree, run)))
    assert 'h0"' not in drawn(tree.on_paper(found))


def test_the_rules_errors_average_to_the_trees():
    run = prices(max_depth=2)
    listed = list(csv.DictReader(io.StringIO(rules.as_csv(facts(rules, run)))))
    assert list(listed[0]) == ["if", "then", "rows", "held_out_rows", "held_out_error"]
    total = fsum(int(rule["held_out_rows"]) * float(rule["held_out_error"] or 0) for rule in listed)
    assert total / len(run.y) == pytest.approx(run.scores["tree"][run.metric.key], rel=1e-5)


def test_a_model_without_its_rows_has_a_picture_and_rules():
    predictor = prices(max_depth=2).predictor
    assert "the mean of" in drawn(finish(tree.preview(predictor, None, Focus())))
    assert "errors are not shown" in drawn(finish(rules.preview(predictor, None, Focus())))


@pytest.mark.parametrize("size", [1e-3, 1, 40, 1e4, 1e11])
def test_printed_steps_add_up_and_multiply_out(size):
    rng, target = Random(size), Feature("y", "number", True, spread=size)
    for _ in range(50):
        start, steps = rng.uniform(1, 3), [rng.gauss(0, 0.6) for _ in range(6)]
        totals, changes = worked(start * size, [step * size for step in steps], target, False)
        assert figure(totals[0]) + sum(map(figure, changes)) == figure(totals[-1])
        assert totals[-1] == target.show_amount((start + fsum(steps)) * size)
        totals, changes = worked(start, steps, target, True)
        assert target.show_amount(float(figure(totals[0]) * prod(map(figure, changes)))) == totals[-1]


@pytest.mark.parametrize("log_target", [False, True])
def test_each_models_reasons_end_at_its_answer(log_target):
    run = prices(log_target=log_target, boost=True)
    explained = finish(why.explain(run.predictor, [75.0, "centre", None], run.train))
    assert len(explained) == 3
    for reasons in explained.values():
        page = drawn(reasons.card())
        assert page.count(reasons.answer) > 1
        assert ("× " in page) == log_target
        assert "80%" in page
    assert "training rows in this leaf" in drawn(why.view(explained))


def test_each_word_of_a_text_has_its_own_step():
    rng = Random(0)
    texts = [rng.sample(["sea", "damp", "quiet", "small", "garden", "old", "bright"], 4) for _ in range(90)]
    rows = [f"{' '.join(text)},{500 + 200 * ('sea' in text) - 90 * ('damp' in text) + rng.random()}" for text in texts]
    run = train("\n".join(["advert,rent", *rows]), target="rent", kind="advert=text")
    reasons = finish(why.explain(run.predictor, ["Sea air, damp"]))["linear_regression"]
    assert {term.title for term in reasons.terms[1:]} == {"“sea”", "“damp”"}
    assert fsum(term.logs[0] for term in reasons.terms) == pytest.approx(reasons.prediction)
    assert "contains “sea”" in drawn(tree.view(facts(tree, run)))


def test_importances_are_scikit_learns_in_any_unit():
    rng = Random(1)
    x = [[rng.randrange(1000) for _ in range(3)] for _ in range(80)]
    y = [a + b * b / 900 + rng.random() for a, b, _ in x]
    expected = DecisionTreeRegressor(max_depth=3).fit(x, y).feature_importances_
    contents = "a,b,c,y\n" + "".join(f"{a},{b},{c},{each * 1e-9!r}\n" for (a, b, c), each in zip(x, y))
    predictor = train(contents, target="y", features=["a", "b", "c"], train=100, max_depth=3).predictor
    assert importances(predictor.tree, predictor.schema, entropy) == pytest.approx(expected)
    assert sum(
        importances(predictor.estimators["linear_regression"].model, predictor.schema, entropy)
    ) == pytest.approx(1)
