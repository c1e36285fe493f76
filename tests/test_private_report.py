"""Marked values are planted in single rows of a clinic's table, and must not be in what is passed on."""

import csv
import io
import json
import re
from html import unescape
from random import Random

import pytest

from census.cli import main
from census.models.tree.traversal import walk
from census.topics.report.anonymisation import anonymous
from tests import helpers
from tests.page.driver import Page, parsed

HEAD = ["age", "salary", "visits", "job", "ward", "note", "outcome"]
WORDS = ["tired", "sleeps", "well", "pain", "back", "head", "cough", "walks", "daily", "mild", "at", "night"]
# Every planted name starts with Zq, so one that is cut short is found too.
MARKS = re.compile(r"zq|987,?65|876,?54|1,?234\.5|9\.877e|(?<![\d.])77,?71\d|(?-i:nUrSe)", re.IGNORECASE)


def clinic(rows, seed, planted):
    random, table = Random(seed), []
    for _ in range(rows):
        age, job = random.randint(20, 80), random.choice(["nurse", "clerk", "driver", "cook"])
        salary = round(random.gauss(45000, 6000), 2)
        is_ill = (age - 50) / 15 + (job == "driver") - (salary - 45000) / 5000 + random.gauss(0, 0.6) > 0
        note = " ".join([*random.sample(WORDS, 6), "fever" if is_ill and random.random() < 0.3 else "today"])
        cells = [age, salary, random.randint(0, 4), job, random.choice("ABC"), note, "ill" if is_ill else "well"]
        table.append(dict(zip(HEAD, cells)))
    for row, cells in planted.items():
        table[row] |= cells
    text = io.StringIO()
    csv.writer(text).writerows([HEAD, *(row.values() for row in table)])
    return text.getvalue()


def planted(prefix, highest, first):
    return {
        first: {"job": f"{prefix}astronaut", "outcome": "ill"},
        first + 1: {"age": f"{prefix} Ann Smith"},
        first + 2: {"salary": highest, "outcome": "ill"},
        first + 3: {"note": f"{prefix}word pain at night and cough daily", "outcome": "well"},
        first + 4: {"note": f"{prefix}word back pain when she walks daily", "outcome": "well"},
        first + 5: {"outcome": f"{prefix}class", "salary": 77712.34},
        first + 6: {"ward": f"{prefix}ward", "visits": f"“{prefix}” {prefix}quoted"},
        first + 7: {"salary": 1234.56},
        first + 8: {"job": "nUrSe"},
    }


# Unshuffled, the first rows train and the last ones are tested on.
TABLE = clinic(160, 1, planted("Zqa", 987654.32, 3) | planted("Zqb", 876543.21, 140))
TEST_FILE = clinic(60, 2, planted("Zqc", 876543.21, 3))
QUESTION = ["--target", "outcome", "--features", "age,salary,visits,job,ward,note", "--kind", "note=text"]
QUICK = ["--sweep", "max-depth", "--values", "1,2"]


def marks_in(text):
    return [text[max(0, found.start() - 60) : found.end() + 30] for found in MARKS.finditer(unescape(text))]


@pytest.fixture
def train(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "clinic.csv").write_text(TABLE, encoding="utf-8")
    (tmp_path / "later.csv").write_text(TEST_FILE, encoding="utf-8")

    def written(*flags, option="--report"):
        assert not main(["train", "clinic.csv", *QUESTION, *QUICK, *flags, option, "out"])
        return (tmp_path / "out").read_text(encoding="utf-8")

    return written


def section(report, title):
    return next(each for each in parsed(report).walk() if each.tag == "section" and each.text.startswith(title)).text


@pytest.mark.slow
@pytest.mark.parametrize(
    "flags",
    [
        ["--no-shuffle", "--x", "salary", "--y", "job", "--by", "job"],
        ["--test", "later.csv", "--numbers", "gaussian", "--every-cut", "all", "--label", "Zqaclass"],
        ["--preset", "textbook", "--by", "ward", "--grown", "0 job in Zqaastronaut driver"],
        ["--folds", "2", "--numbers", "kernel", "--max-depth", "12", "--group", "job: other = Zqaastronaut, cook"],
        ["--models", "naive_bayes,logistic_regression,tree", "--penalty", "1", "--min-word-rows", "1"],
    ],
)
def test_the_commands_report_has_no_mark(train, flags):
    report = train(*flags)
    assert marks_in(report) == []
    assert all(word in report for word in ["nurse", "rare value", "rare class", "counted on a grid"])
    assert "The points are" not in report


@pytest.mark.slow
def test_the_rows_can_be_asked_for_and_no_score_depends_on_that(train):
    private, whole = (train("--no-shuffle", "--max-depth", "6", *asked) for asked in ([], ["--report-rows"]))
    assert all(mark in whole for mark in ["Zqaastronaut", "Zqa Ann Smith", "Zqaclass", "The points are"])
    for title in ["Scores", "Feature importance", "Cross-validation", "Tree depth"]:
        unnamed = [re.sub(r"Zq.class|\(rare class .\)", "", section(each, title)) for each in (private, whole)]
        assert re.findall(r"[\d.]+%|\d\.\d+", unnamed[0]) == re.findall(r"[\d.]+%|\d\.\d+", unnamed[1]) != []


def test_no_table_or_picture_describes_a_rare_class_or_a_lone_row(train):
    report = train("--no-shuffle", "--numbers", "gaussian", "--by", "job")
    assert section(report, "Naive Bayes").count("rare class") == 2  # in the table of the prior
    assert "rare class" not in section(report, "Why this answer").split("arithmetic in full")[1].split("posterior")[0]
    assert "rare values" not in section(report, "Errors by group")  # one test row has such a job
    rows = [each.text for each in parsed(report).walk() if each.tag == "tr" and each.text.startswith("rows from")]
    assert min(sum(map(int, row.split()[-2:])) for row in rows) >= 3


@pytest.mark.slow
def test_the_pages_report_has_no_mark_even_when_the_record_is_a_row():
    page = Page().open(TABLE, "clinic.csv")
    page.choose({"target": "outcome", "kind": "note=text", "sweep": "max-depth", "values": "1,2", "shuffle": "off"})
    page.choose({"record.job": "Zqaastronaut", "record.salary": "987654.32", "tab": "groups", "by": "job"})
    assert marks_in(page.send("save_report").file.decode()) == []
    assert "Zqaastronaut" in page.send("save_report", value="rows").file.decode()


@pytest.mark.parametrize("seed", range(4))
def test_a_table_in_which_nearly_everything_is_rare_still_gets_its_report(seed):
    random = Random(seed)
    rows = [f"{random.random():.4f},Zq{row // 2},{'ab'[row % 2]}" for row in range(4 + 3 * seed)]
    page = Page().open("\n".join(["size,kind,class", *rows]))
    page.choose({"target": "class", "features": "size,kind", "max-depth": "3", "numbers": "gaussian"})
    report = page.send("save_report").file.decode()
    assert marks_in(report) == []
    assert "rare value" in report


def test_a_sample_keeps_its_rows():
    assert "The points are" in Page("sample=weather").send("save_report").file.decode()


@pytest.mark.parametrize("flags", [[], ["--numbers", "kernel", "--boost"], ["--bins", "salary=4", "--missing", "fill"]])
def test_a_saved_model_has_rounded_ranges(train, flags):
    saved = train("--train", "100", "--group", "outcome: ill = ill, Zqaclass, Zqbclass", *flags, option="--save")
    salary = next(each for each in json.loads(saved)["schema"]["features"] if each["name"] == "salary")
    assert (salary["low"], salary["high"]) == (1000, 1_000_000)
    assert not re.search(r"98765\d|1234\.5", saved)


@pytest.mark.parametrize("sign", ["", "-"])
def test_a_threshold_beside_infinity_is_not_the_last_finite_value(sign):
    rows = [*(f"{sign}{size},a" for size in [*range(1, 20), 987654.32]), *[f"{sign}inf,b"] * 10]
    page = Page().open("\n".join(["size,class", *rows])).choose(target="class", features="size", train=100)
    saved = page.send("save_model").file.decode()
    assert json.loads(saved)["models"]["tree"]["model"]["root"]["question"]["threshold"] == float(f"{sign}1000000")
    assert marks_in(saved + page.send("save_report").file.decode()) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "flags",
    [
        ["--no-shuffle", "--max-depth", "12", "--by", "job", "--against", "job"],
        ["--test", "later.csv", "--max-depth", "3", "--x", "age", "--y", "none", "--against", "age"],
        ["--folds", "2", "--max-depth", "6", "--log-target", "--min-word-rows", "1", "--boost"],
    ],
)
def test_the_report_of_a_number_has_no_mark(train, flags):
    question = ["--target", "salary", "--features", "age,visits,job,ward,note,outcome"]
    report = train(*question, *flags)
    assert marks_in(report) == []
    assert "nurse" in report and "A circle&#39;s area shows" in report
    assert 'class="points"' not in report


@pytest.mark.slow
def test_the_rows_of_a_number_can_be_asked_for_and_no_score_depends_on_that(train):
    flags = ["--target", "salary", "--features", "age,job,ward", "--no-shuffle", "--max-depth", "12"]
    private, whole = train(*flags), train(*flags, "--report-rows")
    assert "Zqaastronaut" in whole and 'class="points"' in whole
    for title in ["Feature importance", "Tree depth"]:
        assert section(private, title) == section(whole, title)
    scores = [
        re.search(r"On 40 held-out rows.*Baseline: the mean", section(each, "Scores")) for each in (private, whole)
    ]
    assert scores[0][0] == scores[1][0]


def test_a_lone_rows_amount_does_not_follow_from_the_means_around_its_leaf():
    def means(highest):
        rows = [f"{size},{highest if size == 39 else 100 + 50 * (size // 20)}" for size in range(40)]
        run = helpers.train(
            "\n".join(["size,price", *rows]), task="regression", features="size", max_depth=2, train=100
        )
        return [node.mean for node in walk(anonymous(run).predictor.tree.root)]

    assert means(98_765) == means(56_789)
