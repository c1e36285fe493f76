"""A score must say what new rows would get."""

import random
from collections import Counter
from itertools import compress, product

import pytest

from census.base.errors import CensusError
from census.base.progress import finish
from census.drawing import text
from census.experiment.splitting.trials import trials
from census.experiment.summary import summary
from census.experiment.task.task import notes_on
from census.scoring.splits import inner_folds
from census.topics import quality, subgroups
from census.topics.summaries import overview
from census.topics.summaries.overview import verdict
from census.topics.topic import Focus, Study
from tests.helpers import ADULT, facts_on, random_csv, scores, task, train


def table(header, rows):
    return "".join(",".join(map(str, row)) + "\n" for row in [header.split(","), *rows])


def coin_flips(seed, rows, values=100):
    rng = random.Random(seed)
    return [[*(rng.randrange(values) for _ in range(5)), rng.choice("ab")] for _ in range(rows)]


def words_on(module, result, **controls):
    return " ".join(text.render(module.view(finish(module.find(Study(result), Focus(controls))))).split())


def assert_never_parted(made, key_of):
    keys = list(map(key_of, zip(*(field.column.cells() for field in made.table.fields))))
    for trial in trials(made, made.settings.testing, None):
        assert trial.test.labels
        assert not set(compress(keys, trial.split.train)) & set(compress(keys, trial.split.test))
        for inner, check in inner_folds(trial.train, 0):
            assert not set(inner.row_groups) & set(check.row_groups)


@pytest.mark.parametrize("values", [5, 100])
@pytest.mark.parametrize("settings", [{}, {"folds": 5}, {"shuffle": False}, {"use": 50, "trials": 3}])
def test_copies_stay_on_one_side_even_with_new_row_numbers(values, settings):
    rows = [[number, *row] for number, row in enumerate(coin_flips(1, 100, values) * 5, 1)]
    assert_never_parted(task(table("no,a,b,c,d,e,class", rows), **settings), lambda row: row[1:6])


def test_copies_of_coin_flips_score_as_coin_flips_unless_told_otherwise():
    contents = table("a,b,c,d,e,class", coin_flips(2, 100) * 5)
    result = train(contents, folds=10, max_depth=20)
    assert scores(result)["tree"]["accuracy"] < 0.62
    assert "400 rows repeat an earlier row. Copies stay together, all in training or all in testing." in result.notes
    assert scores(train(contents, folds=10, max_depth=20, keep_together="none"))["tree"]["accuracy"] > 0.95


def test_records_that_agree_by_chance_are_not_copies():
    assert task(table("a,b,c,d,e,class", coin_flips(3, 600, 3))).data.row_groups is None
    by_rule = [[*row, sum(row) % 2] for row in product(range(2), repeat=6)] * 4
    assert task(table("a,b,c,d,e,f,class", by_rule)).data.row_groups is None
    assert task(ADULT).data.row_groups is None
    without_weights = [line.split(", ") for line in ADULT.read_text().splitlines()[:8000]]
    assert (
        task(table("a,b,c,d,e,f,g,h,i,j,k,l,m,class", [row[:2] + row[3:] for row in without_weights])).grouping.note
        == ""
    )


def test_rows_of_one_patient_and_their_copies_stay_together():
    visits = [[1000 + number // 4, number % 12, *row] for number, row in enumerate(coin_flips(4, 200))]
    made = task(table("patient_id,ward_id,a,b,c,d,e,class", visits), folds=4)
    assert_never_parted(made, lambda row: row[0])
    assert "“patient_id” stay on one side of every split (200 rows in 50 groups)" in made.grouping.note
    again = [[2000 + row[0], *row[1:]] for row in visits[:40]]
    sizes = Counter(Counter(task(table("patient_id,ward_id,a,b,c,d,e,class", visits + again)).data.row_groups).values())
    assert sizes == {4: 40, 8: 10}


def test_a_named_column_keeps_rows_together():
    contents = table("site,a,b,c,d,e,class", [["vwxyz"[row[0] % 5], *row] for row in coin_flips(5, 100)])
    assert_never_parted(task(contents, keep_together="site"), lambda row: row[0])
    with pytest.raises(CensusError, match="5 groups of rows that stay together cannot fill 10 folds"):
        train(contents, keep_together="site", folds=10)
    with pytest.raises(CensusError, match="leaves no fair way"):
        train(contents, keep_together="class")


def test_training_rows_in_a_test_file_are_not_scored():
    header, rows = "a,b,c,d,e,class", coin_flips(6, 300)
    same = train(table(header, rows), table(header, rows[::-1]))
    assert "test.csv has the same rows as the training table, so the scores are optimistic." in same.notes
    assert facts_on("depth", same)["points"] and facts_on("spread", same)["models"]

    partly, fresh = (train(table(header, rows[:200]), table(header, rows[start:])) for start in (50, 200))
    assert scores(partly) == scores(fresh)
    assert "150 of the 250 rows of test.csv are also training rows, so only the other 100 were scored." in partly.notes
    assert not fresh.notes

    whole = train(table(header, rows[:200]), table(header, rows[50:]), keep_together="none")
    assert "tested on 250 rows of test.csv, 150 of them also in training" in overview.how_tested(whole)


def test_a_test_file_of_coarse_rows_is_scored_whole():
    result = train(*(table("a,b,c,d,e,class", coin_flips(seed, 300, 2)) for seed in (7, 8)))
    assert (summary(result)["test_rows"], result.notes) == (300, [])


@pytest.mark.parametrize(("zeros", "baseline"), [(20, 0.9), (21, 0.1)])
def test_a_model_is_not_praised_for_beating_a_baseline_that_does_not_fit_the_test_rows(zeros, baseline):
    training = [[number % 7, int(number >= zeros)] for number in range(40)]
    result = train(table("x,class", training), table("x,class", [[n % 7 + 0.5, int(n >= 5)] for n in range(50)]))
    assert summary(result)["baseline"] == facts_on("quality", result)["baseline"] == baseline
    assert verdict(result).startswith("No model beats always answering “1”, which gets 90 of 100")
    assert any("Always answering “1” would get 90.0%" in note for note in result.notes) == (baseline == 0.1)


def test_a_column_that_is_empty_for_one_class_is_a_leak():
    rows = [[n % 9, f"why {n % 40}" if n % 3 == 0 else "", ["left", "stayed", "moved"][n % 3]] for n in range(150)]
    notes = notes_on(task(table("x,reason,class", rows), features=["x", "reason"]))
    assert any(note.startswith("“reason” alone gives the class “left” away, by being empty") for note in notes)
    assert not notes_on(task(random_csv(1, missing=0.3)))


@pytest.mark.slow
@pytest.mark.parametrize("folds", [7, 45])
def test_cross_validation_has_one_answer(folds):
    contents = random_csv(2, rows=45, missing=0.2)
    result = train(contents, folds=folds, max_depth=2)
    headline, table_below = summary(result), facts_on("quality", result)
    assert headline["baseline"] == table_below["baseline"] == max(result.train.class_counts) / 45
    for key, figures in headline["models"].items():
        for name in ("accuracy", "training_accuracy", "auc"):
            assert figures[name] == table_below["models"][key][name]
        assert figures["accuracy"] == facts_on("spread", result)["models"][key]["mean"]
        assert figures["accuracy"] == facts_on("learning", result)["points"][-1]["models"][key]["accuracy"]
    assert facts_on("depth", result)["points"][1]["accuracy"] == headline["models"]["tree"]["accuracy"]
    assert f"“x0” ({result.task.data.columns[0].missing} rows)" in " ".join(result.notes)


def test_the_roc_table_reads_the_line_that_is_drawn():
    # The best leaf holds 60% of the positives and 2% of the others, so the curve runs straight to there.
    rows = [["hot", 1]] * 60 + [["hot", 0]] * 2 + [["cold", 1]] * 40 + [["cold", 0]] * 98
    found = facts_on("quality", train(table("x,class", rows), train=100))["models"]["tree"]["found_at"]
    assert found == pytest.approx([0.3, *(0.6 + 0.4 * (rate - 0.02) / 0.98 for rate in (0.05, 0.1, 0.2, 0.5))])


@pytest.mark.parametrize(("positive", "words", "answered"), [("0", "at least 0.5", 8), ("1", "above 0.5", 4)])
def test_the_words_on_the_threshold_agree_with_the_matrix(positive, words, answered):
    rows = [["p", 0]] * 4 + [["q", 0], ["q", 1]] * 2 + [["r", 1]] * 4
    result = train(table("x,class", rows), train=100, positive=positive, max_depth=3)
    matrix = facts_on("quality", result)["models"]["tree"]["confusion"]
    assert sum(row[int(positive)] for row in matrix) == answered
    assert f"answered “{positive}” when that probability is {words}" in words_on(quality, result)


def test_groups_report_a_gap_only_where_enough_rows_show_one():
    def lead(missed_in_b, positives_in_b):
        rows = [["a", "hi", 1]] * 90 + [["a", "lo", 1]] * 10 + [["a", "lo", 0]] * 100 + [["b", "lo", 0]] * 100
        rows += [["b", "lo", 1]] * missed_in_b + [["b", "hi", 1]] * (positives_in_b - missed_in_b)
        return words_on(subgroups, train(table("g,x,class", rows), train=100, features=["x"]), by="g")

    assert "(the false-negative rate) rests on too few rows" in lead(1, 5)
    assert "20.0% †" in lead(1, 5)
    assert "(the false-negative rate) differs between the groups by no more than chance" in lead(12, 100)
    assert "(the false-negative rate) runs from 10.0% for “a” to 40.0% for “b”" in lead(40, 100)


@pytest.mark.parametrize("label", ["scan_{}.png", "2024-01-01 10:00:00.{:03}"])
def test_many_copies_stay_together_although_each_has_its_own_name_or_time(label):
    def made(rows):
        return task(table("file,a,b,c,d,e,class", [[label.format(number), *row] for number, row in enumerate(rows)]))

    rows = coin_flips(9, 100)
    assert_never_parted(made(rows * 4), lambda row: row[1:6])
    assert made(rows + rows[:8]).data.row_groups is None  # a few namesakes, such as siblings on one ticket


@pytest.mark.parametrize("subject", ["patient_id", "animal_id"])
def test_a_subjects_rows_stay_together_although_a_finer_id_repeats(subject):
    rows = [[f"S{number // 20}", number // 2, *row] for number, row in enumerate(coin_flips(10, 300))]
    assert_never_parted(task(table(f"{subject},visit_id,a,b,c,d,e,class", rows)), lambda row: row[0])
