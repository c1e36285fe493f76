import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_classifier
from sklearn.compose import ColumnTransformer
from sklearn.datasets import load_iris
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import census as library
from census import BoostedTrees, CensusError, DecisionTree, NaiveBayes

ESTIMATORS = [NaiveBayes, DecisionTree]


@pytest.fixture(scope="module")
def people():
    frame = library.read("adult").head(1500)
    return frame.drop(columns=["income", "fnlwgt"]), frame["income"]


@pytest.mark.parametrize("kind", ESTIMATORS)
def test_scikit_learns_tools(kind, people):
    assert is_classifier(kind())
    assert cross_val_score(kind(), *people, cv=3).mean() > 0.79
    assert cross_val_score(kind(), *people, cv=3, scoring="roc_auc").min() > 0.75
    scaling = ColumnTransformer([("scale", StandardScaler(), ["age"])], remainder="passthrough")
    for pipeline in (
        make_pipeline(scaling, kind()),
        make_pipeline(clone(scaling).set_output(transform="pandas"), kind()),
    ):
        assert pipeline.fit(*people).score(*people) == pytest.approx(kind().fit(*people).score(*people), abs=0.002)


def test_grid_search(people):
    search = GridSearchCV(DecisionTree(), {"max_depth": np.array([1, 4]), "criterion": ["gini", "entropy"]}, cv=3)
    assert search.fit(*people).best_params_["max_depth"] == 4
    assert repr(clone(DecisionTree(max_depth=None))) == "DecisionTree(max_depth=None)"


def test_arrays_in_and_out():
    x, y = load_iris(return_X_y=True)
    model = NaiveBayes(numbers="gaussian").fit(x, y * 5)
    assert model.predict_proba(x) == pytest.approx(GaussianNB(var_smoothing=0).fit(x, y).predict_proba(x), abs=1e-9)
    assert (model.classes_.tolist(), model.predict(x).dtype.kind, model.n_features_in_) == ([0, 5, 10], "i", 4)


@pytest.mark.parametrize("kind", ESTIMATORS)
@pytest.mark.parametrize(
    "column",
    [pd.Series(["a", "a", None, "b", "b", "b"], dtype=dtype) for dtype in (object, "string", "category")]
    + [pd.Series([1, 2, None, 8, 9, 9], dtype=dtype) for dtype in ("Int64", "Float64", float, object, "category")]
    + [pd.Series([True, True, None, False, False, False], dtype="boolean"), pd.Series([True] * 3 + [False] * 3)],
)
def test_any_dtype_needs_no_encoding(kind, column):
    frame, labels = pd.concat([column.to_frame("x")] * 20), pd.Series([True, True, True, False, False, False] * 20)
    model = pickle.loads(pickle.dumps(kind().fit(frame, labels)))
    assert model.predict(frame.iloc[[0, 4]]).tolist() == [True, False]
    assert model.predict_proba(frame).sum(axis=1) == pytest.approx(1)


def test_columns_are_matched_by_name(people):
    x, y = people
    model = DecisionTree().fit(x, y)
    assert (model.predict(x.iloc[:, ::-1].assign(extra=1)) == model.predict(x)).all()
    with pytest.raises(CensusError, match="no column “age”"):
        model.predict(x.drop(columns="age"))


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda: NaiveBayes().fit(pd.DataFrame({"tags": [[1], [2]]}), [0, 1]), "“tags”"),
        (lambda: NaiveBayes().fit([[1], [2]], [0, 1]).score([[1]], ["x"]), "No label"),
        (lambda: NaiveBayes().fit([[1], [2]], [0, 1]).save("/nowhere/m.json"), "Cannot write"),
        (lambda: DecisionTree(max_depth=0).fit([[1], [2]], [0, 1]), "Maximum depth"),
        (lambda: NaiveBayes().fit([[1], [2]], [0, None]), "missing labels"),
        (lambda: NaiveBayes().fit([[1], [2]], [0.5, 0.7]), "continuous"),
        (lambda: NaiveBayes().fit([[1], [1e200]], [0, 1]), "smaller number"),
        (lambda: NaiveBayes().fit(pd.DataFrame({"x": [1, 10**400]}, dtype=object), [0, 1]), "smaller number"),
        (lambda: NaiveBayes().fit([1, 2], [0, 1]), "row per record"),
        (lambda: NaiveBayes().fit([[1], [2]], [0, 1]).predict([["two"]]), "needs a number"),
        (lambda: NaiveBayes().fit(pd.DataFrame({"day": pd.to_datetime([1, 2])}), [0, 1]), "Leave it out"),
        (lambda: NaiveBayes().fit(pd.DataFrame({"day": pd.period_range("2024", periods=2)}), [0, 1]), "Leave it out"),
    ],
)
def test_mistakes_are_explained(act, cause):
    with pytest.raises(CensusError, match=cause):
        act()


def test_read_follows_the_pages_rules(write):
    frame = library.read(write("t.csv", "Title\n\nid;price;fault\n1;1.200,5;None\n2;NA;Leak\n3;7;?\n"))
    assert frame.astype(object).where(frame.notna(), "-").to_numpy().tolist() == [
        [1, 1200.5, "None"],
        [2, "-", "Leak"],
        [3, 7, "-"],
    ]
    assert frame.attrs["left_out"] == {"id": "an id"}


@pytest.mark.parametrize(("kind", "name"), [(NaiveBayes, "naive_bayes"), (DecisionTree, "tree")])
def test_python_and_the_command_share_models(kind, name, people, census, tmp_path):
    x, y = people
    record = [f"{column}={value}" for column, value in x.iloc[7].items()]
    kind().fit(x, y).save(tmp_path / "python.json")
    census("train", "adult", "--preset", "five-features", "--save", tmp_path / "command.json")
    for path in (tmp_path / "python.json", tmp_path / "command.json"):
        answer = census("predict", path, *record, "--explain")[name]
        assert kind.load(path).predict_proba(x)[7].tolist() == list(answer["probabilities"].values())


@pytest.mark.parametrize("kind", ESTIMATORS)
def test_a_notebook_drawing_keeps_text_as_text(kind):
    model = kind()
    assert model._repr_html_() is None
    drawing = model.fit(pd.DataFrame({"<b>": [1, 2, 8, 9]}), ["<i>", "<i>", "y", "y"])._repr_html_()
    assert "<svg" in drawing
    assert "<b>" not in drawing
    assert "<i>" not in drawing


def test_labels_and_parameters_survive_saving(tmp_path):
    frame = pd.DataFrame({"flag": [True, False] * 5})
    DecisionTree(max_depth=2).fit(frame, frame["flag"]).save(tmp_path / "m.json")
    model = DecisionTree.load(tmp_path / "m.json")
    assert (repr(model), model.predict(frame * 1).tolist()) == ("DecisionTree(max_depth=2)", frame["flag"].tolist())


def test_adults_test_labels_match_despite_their_full_stop(people):
    test = library.read("adult-test").head(500)
    assert NaiveBayes().fit(*people).score(test, test["income"]) > 0.78


def test_predicting_before_fitting():
    with pytest.raises(NotFittedError):
        DecisionTree().predict([[1]])


@pytest.mark.slow
@pytest.mark.parametrize("model", [BoostedTrees(), DecisionTree(tune=True), NaiveBayes(tune=True)], ids=repr)
def test_boosting_and_tuning(model, people):
    assert cross_val_score(model, *people, cv=2).mean() > 0.8


def test_tuning_cuts_back_a_tree_that_learns_noise():
    rng = np.random.default_rng(0)
    x = rng.random((600, 2))
    truth = x[:, 0] > 0.5
    noisy = truth ^ (rng.random(600) < 0.2)
    plain, tuned = (DecisionTree(prune=0, tune=tune).fit(x, noisy).score(x, truth) for tune in (False, True))
    assert plain < 0.95 < tuned


def test_read_gives_integers_only_for_whole_numbers(write):
    frame = library.read(write("t.csv", "legs,weight\n4,2.5\n2,0.75\n"))
    assert frame.to_dict("list") == {"legs": [4, 2], "weight": [2.5, 0.75]}
    assert [dtype.kind for dtype in frame.dtypes] == ["i", "f"]


def test_score_tells_apart_classes_that_differ_only_in_spaces():
    rows, labels = [[0], [5], [9]] * 10, ["a", "a ", " a"] * 10
    model = NaiveBayes().fit(rows, labels)
    assert model.predict(rows).tolist() == labels
    assert model.score(rows, labels) == 1
    assert model.score(rows, ["a "] * 30) == pytest.approx(1 / 3)


@pytest.mark.parametrize("numbers", ["auto", "gaussian"])
def test_small_differences_between_large_numbers_are_real(numbers):
    labels = np.arange(200) % 2
    sizes = np.random.default_rng(0).normal(6 * labels).reshape(-1, 1) + 1e13
    assert NaiveBayes(numbers=numbers).fit(sizes, labels).score(sizes, labels) > 0.98
