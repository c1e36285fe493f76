import csv
import io
import re
from html import unescape

import htpy as h
import numpy as np
import pytest
from sklearn.metrics import precision_score, recall_score, roc_auc_score
from sklearn.tree import DecisionTreeClassifier

from census.base.errors import CensusError
from census.base.progress import finish
from census.drawing import html
from census.drawing.blocks import Tabular
from census.models.tree.decision_tree import Tree
from census.models.tree.impurity import gini
from census.models.tree.options import TreeOptions
from census.models.tree.pruning.cost_complexity import effective_alphas
from tests.helpers import facts_on, matrix, random_csv, random_dataset, scores, train
from tests.page.driver import Page

TEXT = random_csv(4, rows=240)
COSTS = {"miss_cost": 4, "alarm_cost": 1}


def figures(model):
    return [model.get(name) for name in ("training_accuracy", "validation_accuracy", "accuracy")]


@pytest.mark.parametrize(
    ("setting", "values", "others"),
    [
        ("min-split", "2, 20, 90", {"validation": 20}),
        ("min-split", "10, 40", {"pruning": "reduced-error", **COSTS}),
        ("max-leaves", "2..4", {"threshold": 0.2}),
        ("max-depth", "2, 6", {"max_leaves": 6, "trials": 2}),
        ("min-leaf", "1, 9", {}),
        ("smoothing", "0.5, 50", {}),
        ("threshold", "0.2..0.4 by 0.2", {}),
        ("miss-cost", "1, 5", {}),
        ("train", "30%, 60%", {}),
        ("seed", "1, 2", {}),
    ],
)
def test_each_value_scores_as_a_run_with_it(setting, values, others):
    points = facts_on("sweep", train(TEXT, **others), sweep=setting, values=values)["points"]
    assert len(points) > 1
    for point in points:
        models = scores(train(TEXT, **others, **{setting.replace("-", "_"): point["value"]}))
        for key, fit in point["models"].items():
            assert figures(fit) == pytest.approx(figures(models[key]))
        assert setting == "smoothing" or "trials" in others or point["leaves"] == models["tree"]["leaves"]


@pytest.mark.slow
@pytest.mark.parametrize("settings", [{"threshold": 0.2, "validation": 20}, COSTS, {"criterion": "error"}])
def test_depth_and_pruning_follow_the_decision(settings):
    result = train(TEXT, **settings)
    for point in facts_on("depth", result)["points"][:3]:
        assert figures(point) == figures(scores(train(TEXT, max_depth=point["depth"], **settings))["tree"])
    pruning = facts_on("pruning", result)
    assert figures(pruning["sized_itself"]) == figures(scores(result)["tree"])
    for point in pruning["points"][:: 4 if settings is COSTS else 1]:
        tree = scores(train(TEXT, max_depth=20, prune=point["prune"], **settings))["tree"]
        assert (figures(point), point["leaves"]) == (figures(tree), tree["leaves"])


def test_the_pruning_path_is_scikit_learns():
    data = random_dataset(1, rows=900, kinds=("many",) * 3)
    theirs = DecisionTreeClassifier(min_samples_split=60).cost_complexity_pruning_path(matrix(data), list(data.labels))
    ours = effective_alphas(finish(Tree.fit(data, TreeOptions(min_split=60))).root, gini)
    assert len(theirs.ccp_alphas) > 15
    assert sorted({0, *ours.values()}) == pytest.approx(theirs.ccp_alphas)


@pytest.mark.parametrize(
    ("topic", "controls", "words"),
    [
        ("sweep", {"sweep": "criterion"}, "cannot be varied"),
        ("sweep", {"values": "1..10"}, "from 2 to"),
        ("sweep", {"values": "2..1e99"}, "at most 50"),
        ("sweep", {"values": "9..2"}, "must rise"),
        ("sweep", {"values": "2..9 by 0"}, "must rise"),
        ("sweep", {"values": "few"}, "not a number"),
        ("learning", {"sizes": "32, 2,048"}, "from 1 to 180, or a percentage up to 100%, not 2048"),
        ("learning", {"sizes": "0%"}, "not 0%"),
    ],
)
def test_wrong_values_are_explained(topic, controls, words):
    with pytest.raises(CensusError, match=words):
        facts_on(topic, train(TEXT), **controls)


@pytest.mark.parametrize(("sizes", "rows"), [("128, 32, 180", [32, 128, 180]), ("5, 50, 100%", [9, 90, 180])])
def test_a_learning_curve_at_given_sizes(sizes, rows):
    result = train(TEXT, prune=0)
    points = facts_on("learning", result, sizes=sizes)["points"]
    assert [point["rows"] for point in points] == rows
    assert points[-1]["nodes"] == 2 * scores(result)["tree"]["leaves"] - 1


@pytest.mark.parametrize("classes", [2, 3])
def test_each_folds_figures_are_scikit_learns(classes):
    result = train(random_csv(4, classes=classes), folds=3, max_depth=3)
    spread = facts_on("spread", result)["models"]["tree"]
    how = {"pos_label": result.predictor.positive} if classes == 2 else {"average": "macro"}
    for number, fold in enumerate(result.answered):
        tree, truth, chances = fold.classifiers["tree"], list(fold.rows.labels), fold.outputs["tree"]
        answers = list(tree.decision(chances))
        assert spread["precisions"][number] == pytest.approx(precision_score(truth, answers, **how))
        assert spread["recalls"][number] == pytest.approx(recall_score(truth, answers, **how))
        area = roc_auc_score(truth, chances[1] if classes == 2 else np.transpose(chances), multi_class="ovr")
        assert (spread["aucs"][number], spread["leaves"][number]) == (pytest.approx(area), tree.model.leaf_count)


def test_a_table_downloads_as_safe_csv_in_the_page_only():
    table = Tabular("Sizes", ["name", "rows"], [["=1+1", "1,200"], ['"><b>', "-3"]])
    (contents,) = re.findall(r'value="([^"]*)"', str(h.div[html.render([table])]))
    assert list(csv.reader(io.StringIO(unescape(contents)))) == [["name", "rows"], ["'=1+1", "1,200"], ['"><b>', "-3"]]
    assert "button" not in str(h.div[html.render([table], interactive=False)])


def test_the_spread_calls_a_fold_a_fold():
    assert "trial" not in Page().open(random_csv(1)).choose(folds=3, tab="spread").text("panel")
