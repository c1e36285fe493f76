import json
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from census.base.errors import CensusError
from census.base.progress import finish
from census.drawing import html
from census.topics import map as decision_map
from census.topics.map.axes import stops
from census.topics.map.facts import map_facts
from census.topics.map.layout import wrapped
from census.topics.report.report import report
from census.topics.topic import Focus, Room, Study
from tests.helpers import random_csv, train
from tests.page.driver import Page, parsed


def ground_of(result, record=None, **texts):
    return finish(map_facts(result.predictor, Study(result), Focus(texts, record))).ground


def value_at(axis, coordinate):
    return axis.categories[int(coordinate)] if axis.categories else coordinate


@pytest.mark.parametrize(
    ("classes", "settings"),
    [(2, {"boost": True, "numbers": "binned"}), (4, {"splits": "multiway", "numbers": "gaussian"})],
)
def test_regions_tile_the_map_with_the_models_answers(classes, settings):
    text = random_csv(classes, classes=classes, missing=0.1, kinds=("few", "many", "category", "category"))
    result, random = train(text, max_depth=5, **settings), Random(0)
    predictor, names = result.predictor, [feature.name for feature in result.predictor.schema.features]
    for row, (across, up) in enumerate(permutations(range(4), 2)):
        record = [column.cell(row) for column in result.train.columns]
        ground = ground_of(result, record, x=names[across], y=names[up])
        x, y = ground.x, ground.y
        for model, regions in ground.regions.items():
            areas = [(x.share(r.right) - x.share(r.left)) * (y.share(r.top) - y.share(r.bottom)) for r in regions]
            assert sum(areas) == pytest.approx(1)
            is_smooth = model == "naive_bayes" and settings["numbers"] == "gaussian"
            for region in random.sample(regions, min(8, len(regions))):
                for share in [0.5] if is_smooth else [1e-9, 1 - 1e-9]:  # a threshold is exact to the very corner
                    moved = list(record)
                    moved[across] = value_at(x, region.left + share * (region.right - region.left))
                    moved[up] = value_at(y, region.bottom + share * (region.top - region.bottom))
                    answer = predictor.answer(moved)[model]
                    chance = answer.probabilities[predictor.classes[region.answer]]
                    assert chance == pytest.approx(region.probability, abs=0.04 if is_smooth else 0.0251)
                    assert chance >= max(answer.probabilities.values()) - 0.03 * is_smooth


def test_the_decision_colours_the_map():
    result = train("size,label\n" + "1,no\n" * 7 + "1,yes\n" * 3 + "3,no\n" * 10, train=100, max_depth=1)
    tree = result.predictor.classifiers["tree"]
    eager = replace(tree, decision=replace(tree.decision, positive=1, threshold=0.2))
    found = finish(map_facts(replace(result.predictor, estimators={"tree": eager}), None, Focus()))
    assert [(r.right, r.answer, r.probability) for r in found.ground.regions["tree"]] == [(2, 1, 0.3), (4, 0, 1)]
    assert found.ground.points == []


def test_it_opens_on_telling_numbers_and_orders_categories():
    random, chances = Random(1), {"a": 0.5, "b": 0.95, "c": 0.05}
    rows = [(random.random(), random.choice("abc"), random.random(), random.random()) for _ in range(600)]
    lines = [
        f"{noise:.3f},{kind},{low:.3f},{high:.3f},{'yes' if low + high + chances[kind] > 1.5 else 'no'}\n"
        for noise, kind, low, high in rows
    ]
    result = train("noise,kind,low,high,label\n" + "".join(lines), positive="yes")
    assert [feature.name for feature in ground_of(result).features] == ["low", "high"]
    assert [feature.name for feature in ground_of(result, x="high").features] == ["high", "low"]
    assert [feature.name for feature in ground_of(result, y="none").features] == ["low"]
    assert ground_of(result, y="kind").y.categories == ["c", "a", "b"]


def test_a_long_tail_does_not_squash_the_rest():
    random = Random(2)
    lines = [f"{(gain := round(random.lognormvariate(3, 2), 2))},{'ab'[gain > 30]}\n" for _ in range(500)]
    ground = ground_of(train("gain,label\n" + "".join(lines)))
    shares = sorted(ground.x.share(point.x) for point in ground.points)
    assert shares[len(shares) * 3 // 4] - shares[len(shares) // 4] > 0.3
    for share, text in stops(ground.x, ground.features[0]):
        assert ground.x.share(ground.features[0].parse(text)) == pytest.approx(share)


@pytest.mark.parametrize(
    "cells",
    [
        ["5"] * 4,
        ["1e-30", "2e-30", "9e-29", "5e-29"],
        ["1", "2", "inf", "1e30"],
        ["-9", "", "0", "0"],
        ["x", "", "y", "y"],
    ],
)
def test_odd_columns_are_drawn(cells):
    lines = [f"{cell},{'pq'[row % 2]},{'ab'[row // 2]}\n" for row, cell in enumerate(cells)] * 5
    result = train("odd,other,label\n" + "".join(lines), train=100, features="odd,other")
    for texts in ({"x": "odd"}, {"y": "odd"}):
        blocks = finish(
            decision_map.preview(result.predictor, Study(result), Focus(texts, [None, "p"], Room(280, 360)))
        )
        markup = str(html.render(blocks)[0])
        assert "odd missing" in markup
        assert "nan" not in markup


def test_a_left_out_column_is_never_drawn():
    lines = [f"{row},secret-{row % 3},{'ab'[row > 20]}\n" for row in range(40)]
    result = train("size,ward,label\n" + "".join(lines), features="size")
    with pytest.raises(CensusError, match="needs a feature"):
        decision_map.X.read(result.task, "ward")
    page = finish(report(Study(result), Focus({"x": "ward"})))
    assert "Decision map: size" in page
    assert "secret" not in page


def test_long_labels_are_wrapped_whole():
    assert wrapped("Married-spouse-absent for years", 120) == ["Married-spouse-", "absent for years"]


def test_moving_the_record_keeps_the_ground(monkeypatch):
    page = Page("sample=xor&tab=map")
    monkeypatch.setattr("census.topics.map.facts.regions_of", None)
    monkeypatch.setattr("census.topics.map.picture.arrange", None)
    tracks = json.loads(page.by_id("map-tree")["data-drag"])
    (right, x), (bottom, y) = tracks["x"]["stops"][-9], tracks["y"]["stops"][-9]
    page.choose({tracks["x"]["key"]: x, tracks["y"]["key"]: y})
    moved = json.loads(page.by_id("map-tree")["data-drag"])
    assert (moved["x"]["now"], moved["y"]["now"]) == (right, bottom)
    assert page.by_id("prediction-tree").text == "different"


def test_on_a_phone_a_long_key_leaves_the_maps_their_room():
    rows = [f"{'abcd'[n % 4]},{'wxyz'[n // 4 % 4]},a rather long name of class {n % 16}\n" for n in range(160)]
    page = Page(room=(360, 480)).open("across,up,label\n" + "".join(rows)).choose(tab="map")
    frames = [each for each in parsed(page.html["panel"]).walk() if each.tag == "rect" and each["fill"] == "none"]
    assert len(frames) == 2
    assert all(float(frame["width"]) > 280 and float(frame["height"]) > 140 for frame in frames)
