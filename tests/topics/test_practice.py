import re
from math import exp, log2, pi, sqrt

import pytest

from census.cli import main
from census.models.bayes.options import BayesOptions
from census.models.tree.options import TreeOptions
from census.topics.practice.answers import path_of, rate_of
from census.topics.practice.exercise import grade
from census.topics.practice.gains import best_split, gain_of, impurity_of
from census.topics.practice.posterior import for_paper, posterior_of
from census.topics.practice.sampling import RowSample
from census.topics.practice.worksheet import KINDS
from tests.helpers import ROOT, facts_on, random_csv, train
from tests.page.driver import Page

ID3 = TreeOptions(criterion="entropy", splits="multiway")


def whole(contents, **settings):
    run = train(contents, train=100, **settings)
    schema = run.predictor.schema
    return RowSample(run.train, schema.features, schema.target.name, run.predictor.positive)


@pytest.fixture(scope="module")
def weather():
    return whole((ROOT / "data/weather.csv").read_text(), positive="no")


def test_quinlans_figures(weather):
    assert (impurity_of(weather, "entropy").answer, impurity_of(weather, "gini").answer) == ("0.940", "0.459")
    assert (
        gain_of(weather, ID3).steps[-1].endswith("0.9403 − (4/14 × 0.0000 + 5/14 × 0.9710 + 5/14 × 0.9710) = 0.2467.")
    )
    assert gain_of(weather, TreeOptions()).value == pytest.approx(90 / 196 - 10 / 14 * 0.5)
    assert gain_of(weather, TreeOptions(criterion="gain-ratio", splits="multiway")).answer == "0.156"
    assert gain_of(weather, TreeOptions(criterion="error", splits="multiway")).value == pytest.approx(1 / 14)
    assert best_split(weather.only([1, 2, 3]), ID3).right_choices == ["humidity"]
    path = path_of(weather, ID3, ["sunny", "cool", "high", "true"])
    assert f"humidity is high (3 rows) → {path.answer}" in path.given
    assert path.steps[-1].endswith("answers “no”.")


@pytest.mark.parametrize(
    ("options", "no", "yes"),
    [
        (BayesOptions(smoothing=0), 5 / 14 * 3 / 5 * 1 / 5, 9 / 14 * 2 / 9 * 3 / 9),
        (BayesOptions(), 5 / 14 * 4 / 8 * 2 / 8, 9 / 14 * 3 / 12 * 4 / 12),
        (BayesOptions(smooth_prior=True), 6 / 16 * 4 / 8 * 2 / 8, 10 / 16 * 3 / 12 * 4 / 12),
    ],
)
def test_a_posterior_follows_the_settings(weather, options, no, yes):
    exercise = posterior_of(weather.first(2), options, ["sunny", "cool"])
    assert exercise.value == pytest.approx(no / (no + yes))
    assert ("no smoothing" in exercise.convention) == (not options.smoothing)


def test_numbers_and_missing_cells_in_a_posterior():
    table = whole("x,label\n1,a\n3,a\n,a\n2,b\n6,b\n", target="label", features="x", positive="a", kind="x=number")
    counted = posterior_of(for_paper(table, BayesOptions()), BayesOptions(), ["≤ 2"])
    assert [row[0] for row in counted.rows] == ["≤ 2", "> 2", "missing", "≤ 2", "> 2"]
    assert "“a”: 3/5 × (1 + 1)/(2 + 2) = 0.3." in counted.steps
    bells = BayesOptions(numbers="gaussian")
    a, b = 3 / 5 * exp(-1 / 2) / sqrt(2 * pi), 2 / 5 * exp(-1 / 8) / sqrt(8 * pi)
    assert posterior_of(for_paper(table, bells), bells, [3.0]).value == pytest.approx(a / (a + b))


def test_precision_and_recall(weather):
    answers = bytes([0] * 4 + [1] * 10)  # the first four days are no, no, yes and yes
    assert (rate_of(weather, answers, "precision").value, rate_of(weather, answers, "recall").value) == (2 / 4, 2 / 5)
    assert grade(rate_of(weather, answers, "precision"), "2/5").remark == "Not yet. That is the recall."
    assert rate_of(weather, bytes([1] * 14), "precision") is None


@pytest.mark.parametrize(
    ("typed", "is_right", "words"),
    [
        *(
            (typed, True, "Right")
            for typed in ("0.94", "0,94", "94%", " .9403 ", "47/50", "94,0 %", "0.941", "0.94 bits")
        ),
        ("0.652", False, "natural logarithm"),
        ("0.28", False, "base 10"),
        ("45/98", False, "Gini"),
        ("−0.94", False, "sign"),
        ("0.9", None, "Close"),
        ("0.945", None, "Close"),
        ("94", None, "% sign"),
        ("1", False, "Try again"),
        *((typed, None, "Type a number") for typed in ("1/0", "nan", "9" * 400, "1,2,3", "<b>")),
    ],
)
def test_marking(weather, typed, is_right, words):
    marked = grade(impurity_of(weather, "entropy"), typed)
    assert marked.is_right is is_right
    assert words in marked.remark


def test_another_convention_is_named(weather):
    exercise = posterior_of(weather.first(2), BayesOptions(), ["sunny", "cool"])
    for typed, words in (("5/11", "Right"), ("9/19", "no smoothing"), ("6/11", "other class"), ("0.0446", "Divide")):
        assert words in grade(exercise, typed).remark


def as_python(arithmetic):
    for written, code in (("−", "-"), ("×", "*"), ("²", "**2"), ("log₂", "log2")):
        arithmetic = arithmetic.replace(written, code)
    return arithmetic


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"preset": "textbook"},
        {"splits": "ordinal", "smoothing": 0, "criterion": "error"},
        {"criterion": "gain-ratio"},
    ],
)
def test_the_steps_add_up_on_any_table(settings):
    run, sums = train(random_csv(3, rows=90, classes=3, missing=0.15), **settings), 0
    sheets = [facts_on("practice", run, **{"exercise-number": number})["exercises"] for number in range(1, 9)]
    assert sheets[0] == facts_on("practice", run)["exercises"] != sheets[1]
    for sheet in sheets:
        assert list(sheet) == list(KINDS)
        for exercise in sheet.values():
            assert len(exercise["rows"]) <= 10
            for arithmetic, result in re.findall(
                r"(?::| is) ([^:a-z]*(?:log₂[^:a-z]*)*) = (\S+)\.$", "\n".join(exercise["steps"]), re.M
            ):
                worked = eval(as_python(arithmetic), {"log2": log2})
                assert worked == pytest.approx(float(result), abs=1e-3)
                sums += 1
    assert sums > 100


def test_a_student_answers_and_the_link_holds_only_the_exercise():
    page = Page("sample=weather&tab=practice").press("Gain").press("Next exercise")
    assert "The gain of" not in page.text("panel")
    answer = re.search(r"= ([\d.]+)\.$", page.press("Worked steps").text("panel"))[1]
    assert "✓ Right" in page.choose({"my-answer": answer}).text("panel")
    link = page.link
    assert ("my-answer" in link, "steps" in link) == (False, False)
    assert Page(link).text("panel") == page.press("Gain").text("panel")
    assert "Gain, exercise 2." in page.text("panel")
    assert "from 1 to 9999" in " ".join(Page("sample=weather&exercise-number=0").html.values())


def test_a_worksheet_has_answers_and_no_left_out_column(write, capsys):
    rows = "".join(f"secret{row % 3},{row % 7},{'pq'[row % 2]},{'ab'[row % 7 > 3]}\n" for row in range(40))
    command = ["train", str(write("t.csv", "private,x,y,label\n" + rows)), "--features", "x,y", "--target", "label"]
    assert main([*command, "--show", "practice"]) == 0
    questions, answers = capsys.readouterr().out.split("Answers\n=======")
    assert all(f"{title} 1." in questions and f"{title} 1:" in answers for title in KINDS.values())
    assert not re.search("secret|private", questions + answers)
    assert main([*command, "--show", "all"]) == 0
    assert "Practice" not in capsys.readouterr().out
