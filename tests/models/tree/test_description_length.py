import json
import random
from dataclasses import replace
from itertools import product
from math import log2

import pytest

import census
from census.base.progress import finish
from census.experiment.settings import Settings
from census.models.tree.decision_tree import Tree
from census.models.tree.options import TreeOptions
from census.models.tree.pruning.description_length import MdlPenalty
from census.models.tree.search import search_in
from census.models.tree.traversal import depth_of, walk
from census.topics import topic_named
from census.topics.report.report import report
from census.topics.summaries.overview import tree_size
from census.topics.topic import Focus, Study
from tests.helpers import ROOT, answers, dataset, facts_on, random_csv, random_dataset, scores, train


def fit(data, **options):
    return finish(Tree.fit(data, TreeOptions(**options)))


def features_asked(tree):
    return {node.question.feature for node in walk(tree.root) if node.question}


@pytest.mark.parametrize("classes", [2, 5])
@pytest.mark.parametrize("options", [{}, {"criterion": "entropy"}, {"splits": "multiway"}, {"splits": "ordinal"}])
def test_a_noisy_column_of_many_codes_is_not_asked_about(classes, options):
    rng = random.Random(0)
    labels = [rng.randrange(classes) for _ in range(900)]
    hint = [float(label if rng.random() < 0.4 else rng.randrange(classes)) for label in labels]
    data = dataset([[f"code {rng.randrange(300)}" for _ in labels], hint], labels)
    assert features_asked(fit(data, **options)) == {1}
    assert 0 in features_asked(fit(data, max_depth=8, **options))


def test_many_codes_that_do_matter_are_used():
    rng = random.Random(0)
    codes = [rng.randrange(300) for _ in range(3000)]
    labels = [(code + (rng.random() < 0.1)) % 2 for code in codes]
    assert (
        fit(dataset([[rng.random() for _ in codes], [f"c{code}" for code in codes]], labels)).root.question.feature == 1
    )


def test_sixty_classes_each_get_a_leaf():
    labels = list(range(60)) * 4
    data = dataset([[f"sign {label}" for label in labels]], labels)
    assert answers(fit(data), data.columns) == data.labels


def test_a_rare_class_is_ranked_though_it_is_never_the_answer():
    risk = [float(row % 2) for row in range(2000)]
    tree = fit(dataset([risk, [float(row) for row in range(2000)]], [int(row % 20 == 1) for row in range(2000)]))
    assert [leaf.counts for leaf in tree.root.children] == [[1000, 0], [900, 100]]


@pytest.mark.parametrize(("inputs", "copies"), [(2, 1), (3, 1), (7, 1), (3, 20)])
def test_a_small_table_that_fits_exactly_keeps_its_whole_tree(inputs, copies):
    rows = list(product([0.0, 1.0], repeat=inputs)) * copies
    assert fit(dataset(list(zip(*rows)), [int(sum(row)) % 2 for row in rows])).leaf_count == 2**inputs


def test_a_later_question_pays_for_one_that_gains_nothing():
    rows = list(product([0.0, 1.0], [0.0, 1.0], map(float, range(600))))
    assert fit(dataset(list(zip(*rows)), [int(left != right) for left, right, _ in rows])).leaf_count == 4


def test_xor_of_two_numbers_is_found_in_a_large_table():
    rng = random.Random(0)
    rows = [(rng.random(), rng.random()) for _ in range(3000)]
    data = dataset(list(zip(*rows)), [int((left > 0.5) != (right > 0.5)) for left, right in rows])
    assert sum(map(int.__eq__, answers(fit(data), data.columns), data.labels)) > 2970


def test_the_best_of_many_noisy_columns_grows_little():
    rng = random.Random(0)

    def noise():
        return [float(rng.random() < 0.5) for _ in range(200)]

    leaves = [fit(dataset([noise() for _ in range(60)], list(map(int, noise())))).leaf_count for _ in range(5)]
    assert sum(leaves) / 5 < 8  # a tree of depth 8 has about 50


def test_values_that_only_test_rows_have_change_no_price():
    whole = dataset([[float(row % 4) for row in range(100)] + [float(row) for row in range(4, 90)]], [0, 1] * 93)
    training = whole.where(bytes([1] * 100 + [0] * 86))
    assert search_in(training, TreeOptions(), MdlPenalty(leaf=0).question).best([0]).cost == log2(3)


def test_copies_are_no_new_evidence():
    rng = random.Random(1)
    columns, labels = [[rng.random() for _ in range(100)] for _ in range(3)], [rng.randrange(2) for _ in range(100)]
    copied = dataset([column * 5 for column in columns], labels * 5)
    assert fit(replace(copied, row_groups=list(range(100)) * 5)).leaf_count == 1
    assert fit(copied).leaf_count > 10


def test_a_split_costs_the_bits_that_name_it():
    data = dataset([[float(row) for row in range(9)], list("aabbccdde")], [0] * 4 + [1] * 5)
    search = search_in(data, TreeOptions(), MdlPenalty(leaf=2).question)
    assert search.best([0]).cost == 2 + 3  # one of 8 cuts
    assert search.best([1]).cost == pytest.approx(2 + log2(2 * 10))  # a group of 1 or 2, then which 2 of the 5


@pytest.mark.parametrize("seed", range(12))
def test_the_winner_is_the_best_of_each_feature_searched_alone(seed):
    data = random_dataset(seed, rows=900, classes=2 + seed % 3, missing=0.1 * (seed % 2))
    search = search_in(data, TreeOptions(), MdlPenalty.of(data).question)

    def after_its_fee(split):
        return search.gain(split) - split.cost * search.penalty_per_bit

    best = max(after_its_fee(search.best([feature])) for feature in range(5))
    assert after_its_fee(search.best(range(5))) == pytest.approx(best)


@pytest.mark.parametrize("size", [{"min_leaf": 1}, {"prune": 0}, {"max_depth": 100}])
def test_any_setting_of_size_grows_the_tree_as_asked(size):
    result = train(random_csv(3), **size)
    assert scores(result)["tree"]["training_accuracy"] == 1
    assert "sizing" not in scores(result)["tree"]
    assert Settings.parse(result.settings.changes()) == result.settings
    assert depth_of(result.predictor.classifiers["tree"].model.root) > 8


def test_auto_overrides_a_preset_and_survives_being_written_out():
    settings = Settings.parse({"preset": "five-features", "max_depth": "Auto"})
    assert settings.section(TreeOptions).uses_mdl
    assert settings.changes() == {"preset": "five-features", "max_depth": "auto"}


def test_it_says_how_it_was_pruned():
    result = train(random_csv(3))
    sentence = scores(result)["tree"]["sizing"]
    assert "minimum description length" in sentence
    assert sentence in tree_size(result)
    assert sentence in str(topic_named("tree").view(finish(topic_named("tree").facts(Study(result), Focus()))))
    assert sentence in finish(report(Study(result), Focus()))
    assert "not pruned" in scores(train(ROOT / "data/weather.csv", train=100))["tree"]["sizing"]
    splits = facts_on("tree", result)["node"]["splits"]
    assert splits[0]["chosen"] and all(split["fee"] > 0 for split in splits)


@pytest.mark.slow
@pytest.mark.parametrize("topic", ["depth", "pruning"])
@pytest.mark.parametrize("settings", [{}, {"folds": 3}, {"tune": True}])
def test_the_views_of_size_show_the_headline_tree(topic, settings):
    result = train(random_csv(6, rows=600), **settings)
    assert facts_on(topic, result)["sized_itself"]["accuracy"] == pytest.approx(scores(result)["tree"]["accuracy"])
    shown = str(topic_named(topic).view(finish(topic_named(topic).facts(Study(result), Focus()))))
    assert "auto (now)" in shown


def test_the_textbook_preset_gives_quinlans_tree():
    facts = facts_on("tree", train(ROOT / "data/weather.csv", preset="textbook"))
    assert (facts["leaves"], facts["node"]["counts"]) == (5, [5, 9])
    assert facts["node"]["splits"][0]["gain"] == pytest.approx(0.247, abs=0.0005)


def test_a_version_1_model_with_no_stated_depth_had_depth_8(tmp_path):
    saved = json.loads((ROOT / "tests/fixtures/model-v1.json").read_text(encoding="utf-8"))
    del saved["settings"]["max_depth"]
    (tmp_path / "old.json").write_text(json.dumps(saved), encoding="utf-8")
    assert census.DecisionTree.load(tmp_path / "old.json").max_depth == 8


def test_an_estimator_that_sized_itself_still_does_after_loading(tmp_path):
    model = census.DecisionTree().fit([[1], [2], [3], [4]], [0, 0, 1, 1])
    model.save(tmp_path / "new.json")
    assert census.DecisionTree.load(tmp_path / "new.json").get_params() == model.get_params()


def test_many_classes_of_noise_grow_no_tree():
    rng = random.Random(0)
    columns = [[rng.random() for _ in range(600)] for _ in range(3)]
    assert finish(Tree.fit(dataset(columns, [rng.randrange(100) for _ in range(600)]), TreeOptions())).leaf_count == 1
