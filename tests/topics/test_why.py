import math
import re

import pytest
from scipy import stats
from scipy.special import softmax

from census.base.progress import finish
from census.topics.why import explain
from tests.helpers import explained, facts_on, random_csv, train

SETTINGS = [
    {"boost": True},
    {"numbers": "binned", "splits": "ordinal", "smoothing": 0.5},
    {"splits": "multiway", "smooth_prior": True},
]


@pytest.fixture(scope="module", params=range(6))
def result(request):
    text = random_csv(
        request.param, classes=2 + request.param // 3 * 2, missing=0.1, kinds=("few", "few", "category", "category")
    )
    return train(text, max_depth=5, **SETTINGS[request.param % 3])


def records(result):
    return list(zip(*(column.cells() for column in result.first.test.columns)))[:12]


def worked_out(text, value):
    """The number that a line of the arithmetic shows."""
    if bell := re.fullmatch(r"N\(μ (.*), σ (.*)\)", text):
        return pytest.approx(stats.norm(*map(float, bell.groups())).pdf(value), rel=0.02)
    return pytest.approx(eval(text.replace("×", "*").replace(",", "")))


def test_naive_bayes_arithmetic_adds_up_to_its_answer(result):
    for record in records(result):
        facts = explained(result.predictor, record)["naive_bayes"]
        for term in facts["terms"]:
            expected = (
                [1] * len(result.classes)
                if term["skipped"]
                else [worked_out(own, term["value"]) for own in term["working"]]
            )
            assert list(map(math.exp, term["logs"])) == expected
        totals = list(map(sum, zip(*(term["logs"] for term in facts["terms"]))))
        assert totals == pytest.approx(facts["log_scores"])
        assert list(softmax(totals)) == pytest.approx(list(facts["probabilities"].values()))


def test_the_trees_path_ends_at_its_answer(result):
    for record in records(result):
        reasons = finish(explain(result.predictor, record, result.train))["tree"]
        assert reasons.path[-1].counts == reasons.counts
        assert [count / sum(reasons.counts) for count in reasons.counts] == list(reasons.probabilities.values())
        assert len(reasons.leaf_rows) == min(10, sum(reasons.counts))
        assert {explained(result.predictor, row[1:])["tree"]["leaf"] for row in reasons.leaf_rows[:2]} == {reasons.leaf}


def test_the_smallest_change_is_the_smallest_of_all(result):
    features = result.predictor.schema.features

    def distance(feature, old, new):
        return abs(new - old) / feature.spread if feature.kind == "number" and old is not None else 1

    for record in records(result):
        for name, facts in explained(result.predictor, record).items():
            flips = {
                (feature.name, new): distance(feature, record[at], new)
                for at, feature in enumerate(features)
                for new in feature.values or map(float, range(int(feature.low), int(feature.high) + 1))
                if result.predictor.answer([*record[:at], new, *record[at + 1 :]])[name].prediction
                != facts["prediction"]
            }
            change = facts["smallest_change"]
            assert (change and flips[change["feature"], change["to"]]) == min(flips.values(), default=None)


def satisfies(condition, row):
    name, rest = condition.split(" ", 1)
    if row[name] is None:
        return rest.endswith("missing")
    rest = rest.removesuffix(", or missing")
    if rest.startswith("is "):
        return rest == "is known" or row[name] in re.split(", | or ", rest[3:])
    return all(
        row[name] > float(bound[2:]) if bound[0] == ">" else row[name] <= float(bound[2:])
        for bound in rest.split(" and ")
    )


def test_each_rule_covers_just_its_nodes_training_rows(result):
    names = [column.name for column in result.train.columns]
    rows = [dict(zip(names, cells)) for cells in zip(*(column.cells() for column in result.train.columns))]
    for node in facts_on("tree", result)["nodes"]:
        assert sum(all(satisfies(condition, row) for condition in node["rule"]) for row in rows) == sum(node["counts"])


@pytest.mark.slow
def test_at_every_node_the_chosen_split_has_the_highest_gain(result):
    questions = [node["id"] for node in facts_on("tree", result)["nodes"] if node["branches"]]
    assert questions
    for node in questions:
        assert facts_on("tree", result, node=node)["node"]["splits"][0]["chosen"]


@pytest.mark.parametrize("classes", [2, 4])
def test_boosted_trees_evidence_adds_up_to_their_answer(classes):
    result = train(random_csv(1, classes=classes, missing=0.1), boost=True)
    for record in records(result)[:5]:
        facts = explained(result.predictor, record)["boosted_trees"]
        totals = list(map(sum, zip(*(term["logs"] for term in facts["terms"]))))
        assert list(softmax(totals)) == pytest.approx(list(facts["probabilities"].values()))
