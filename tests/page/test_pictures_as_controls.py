import json
import re
from math import exp, log, prod

import pytest

from census.base.progress import finish
from census.drawing.blocks import Tabular
from census.drawing.tables import paper_wide
from census.topics import nomogram
from tests.helpers import random_csv
from tests.page.driver import Page


def facts_of(page):
    state = page.session._state
    return finish(nomogram.find(state.shown.study, state.focus(state.shown)))


def tracks(page):
    return {each["id"]: json.loads(each["data-drag"])["x"] for each in page.region("panel").walk() if each["data-drag"]}


def test_the_nomogram_of_the_weather_by_hand():
    facts = facts_of(Page().choose({"record.outlook": "sunny"}))
    outlook = next(term for term in facts.terms if term.feature == "outlook")
    assert (facts.label, facts.prior) == ("yes", pytest.approx(log(9 / 5)))
    assert outlook.weight == pytest.approx(log((3 / 12) / (4 / 8)))
    assert facts.terms[0] is outlook


@pytest.mark.slow
@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("numbers", ["gaussian", "binned"])
def test_wherever_a_dot_is_dragged_it_rests_there_and_the_sum_is_the_models(classes, numbers):
    page = Page().open(random_csv(2, classes=classes, missing=0.1)).choose(numbers=numbers, tab="nomogram")
    assert tracks(page)
    for id, track in tracks(page).items():
        places = [place for place, _ in track["stops"]]
        assert places == sorted(set(places))
        place, text = track["stops"][len(places) // 2]
        page.choose({track["key"]: text})
        assert tracks(page)[id]["now"] == pytest.approx(place, abs=1)
        facts, state = facts_of(page), page.session._state
        answer = state.shown.predictor.answer(state.focus(state.shown).record)["naive_bayes"]
        assert 1 / (1 + exp(-facts.log_odds)) == pytest.approx(answer.probabilities[facts.label], abs=1e-6)
        assert facts.probability == answer.probabilities[facts.label]
        if classes == 2:
            assert facts.prior + sum(term.weight for term in facts.terms) == pytest.approx(facts.log_odds, abs=1e-6)


@pytest.mark.parametrize("label", "abc")
def test_a_nomogram_of_three_classes_against_counts_made_by_hand(label):
    rows = 5 * ["red,big,a"] + ["blue,small,a"] + 2 * ["red,small,b", "blue,small,b"] + ["blue,big,c", "red,small,c"]
    page = Page().open("\n".join(["colour,size,kind", *rows])).choose(target="kind", train=100, tab="nomogram")
    facts = facts_of(page.choose({"record.colour": "red", "record.size": "big", nomogram.CLASS.name: label}))
    priors = {"a": 6 / 12, "b": 4 / 12, "c": 2 / 12}
    likelihoods = {"colour": {"a": 6 / 8, "b": 3 / 6, "c": 2 / 4}, "size": {"a": 6 / 8, "b": 1 / 6, "c": 2 / 4}}

    def log_odds_given(*features):
        joint = {name: prior * prod(likelihoods[each][name] for each in features) for name, prior in priors.items()}
        return log(joint[label] / (sum(joint.values()) - joint[label]))

    prior, total = log_odds_given(), log_odds_given("colour", "size")
    weights = {feature: log_odds_given(feature) - prior for feature in likelihoods}
    assert facts.label == label
    assert {term.feature: term.weight for term in facts.terms} == pytest.approx(weights, abs=1e-6)
    assert (facts.prior, facts.log_odds) == pytest.approx((prior, total), abs=1e-6)
    assert facts.correction == pytest.approx(total - prior - sum(weights.values()), abs=1e-6)
    for term in facts.terms:  # the line that the dot is dragged along has the same weight at that value
        (stop,) = (stop for stop in term.ruler.lanes[0] if stop.value == term.value)
        assert stop.weight == pytest.approx(weights[term.feature], abs=1e-6)


def test_a_curve_that_turns_has_a_lane_for_each_side():
    table = "x,label\n" + "".join(f"{x},{'yes' if abs(x) < 6 else 'no'}\n" for x in range(-12, 13))
    page = Page().open(table).choose(numbers="gaussian", train=100, tab="nomogram")
    left, right = ([float(text) for _, text in track["stops"]] for track in tracks(page).values())
    assert (left, right) == (list(range(-12, 1)), list(range(12, -1, -1)))


def test_many_features_come_in_pages_and_a_saved_model_has_them_too():
    rows = [",".join(["pq"[row % (column + 2) == 0] for column in range(30)] + ["ab"[row % 2]]) for row in range(40)]
    names = [f"f{column}" for column in range(30)]
    page = Page().open("\n".join([",".join([*names, "label"]), *rows])).choose(features=",".join(names), train=100)
    page.open(page.send("save_model").file, "model.json").choose(tab="nomogram")
    ranks = [option["value"] for option in page.by_id("view-rank").children]
    assert len(ranks) > 1
    assert sorted(track["key"] for rank in ranks for track in tracks(page.choose(rank=rank)).values()) == sorted(
        f"record.{name}" for name in names
    )


@pytest.mark.slow
@pytest.mark.parametrize("view", ["depth", "pruning"])
@pytest.mark.parametrize("settings", [{}, {"tune": "on"}])
def test_a_point_of_a_curve_gives_the_tree_that_it_promises(view, settings):
    page = Page().open(random_csv(6, rows=400)).choose(settings, tab=view)
    point = page.by_id("point-2")
    page.choose(json.loads(point["data-set"]))
    assert (page.accuracies[1], page.value("tune")) == (point["aria-label"].split()[-1], False)
    ring = next(each for each in page.region("panel").walk() if each["class"] == "in-use").children[0]
    band = next(each for each in page.region("panel").walk() if each["aria-label"] == point["aria-label"]).children[1]
    assert 0 < float(ring["cx"]) - float(band["x"]) < float(band["width"])


def test_a_wide_table_is_cut_for_paper_and_loses_no_cell():
    head, row = ["value", *(f"class{n}" for n in range(19))], ["low", *(f"0.{n:04} (12)" for n in range(19))]
    parts = paper_wide(Tabular("P", head, [row]))
    assert len(parts) > 2
    assert {part.rows[0][0] for part in parts} == {"low"}
    assert [cell for part in parts for cell in zip(part.head[1:], part.rows[0][1:])] == list(zip(head, row))[1:]


@pytest.mark.parametrize("edge", [-0.088, -0.003, 0.017])
def test_the_smallest_change_has_no_rounding_noise(edge):
    values = [-4.922, -3, -2, -1, edge, round(edge + 0.001, 3), 1, 2, 3, 5.733]
    page = Page().open("x,label\n" + "".join(f"{x},{'ab'[x > edge]}\n" for x in values))
    text = page.choose({"record.x": "2.0000000000000004"}, train=100, max_depth=1, tab="why").text("panel")
    assert f"from 2 to {edge} gives" in text
    assert not re.search(r"to -?\d\.\d{4}", text)


def test_a_map_keeps_its_sides_when_a_setting_changes_and_so_does_its_link():
    def sides(page):
        return page.value("x"), page.value("y")

    page = Page("sample=weather&tab=map")
    opened = sides(page)
    assert sides(Page("sample=weather&tab=map&max-depth=1")) != opened
    for depth in "21":
        page.send("choose", set={"max_depth": depth}, gesture=1)
    assert sides(page) == sides(Page(page.link)) == opened
