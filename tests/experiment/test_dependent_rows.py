"""Repeated people, copied texts and time order are found from the data, and no split lets them flatter a score."""

from datetime import date, timedelta
from itertools import compress
from random import Random

import pytest

from census.cli import main
from census.experiment.splitting.row_groups import SplitNote
from census.experiment.splitting.trials import trials
from census.models.tree.pruning.reduced_error import set_aside
from census.scoring.agreement import agreement, by_chance, pairs_within
from census.scoring.splits import inner_folds
from census.table import NUMBER, Column
from tests.helpers import ADULT, facts_on, scores, task, train
from tests.page.driver import Page


def table(header, rows):
    return "".join(",".join(map(str, row)) + "\n" for row in [header.split(","), *rows])


def shuffled(rows):
    return Random(0).sample(rows, len(rows))


def visits(name, people=60, each=8, slips=0.0, spread=0.02, label=None):
    """Each person has measurements of their own, and a class that these say nothing about."""
    rng, rows = Random(1), []
    for person in range(people):
        usual, is_ill = [rng.gauss(0, 1) for _ in range(3)], label(person) if label else rng.random() < 0.5
        for _ in range(each):
            measured = [round(rng.gauss(mean, spread), 3) for mean in usual]
            rows.append([name(person), *measured, "ab"[is_ill != (rng.random() < slips)]])
    return table("кто,x,y,z,class", shuffled(rows))


def word(number):
    return "".join("bcdfghklmn"[int(digit)] + "a" for digit in f"{number:03}")


def log(days=600, run=15, spell=str):
    rng, rows = Random(2), []
    for day in range(days):
        if day % run == 0:
            usual, label = [rng.gauss(0, 1) for _ in range(3)], rng.choice("ab")
        when = spell(date(2020, 1, 1) + timedelta(day))
        rows.append([when, *(round(rng.gauss(mean, 0.02), 4) for mean in usual), label])
    return rows


def tree_score(contents, **settings):
    return scores(train(contents, folds=5, max_depth=20, **settings))["tree"]["accuracy"]


def is_shuffled(made):
    return made.data.row_groups is None and made.data.times is None


@pytest.mark.parametrize(
    "contents",
    [
        visits(lambda person: person + 1),
        visits(word),
        visits("K-{}".format, spread=9),
        visits("K-{}".format, slips=0.1),
        visits("K-{}".format, people=14, each=40),
    ],
    ids=["numbers", "words", "unlike rows", "classes that slip", "few people"],
)
def test_people_are_found_under_any_name_and_their_id_is_no_feature(contents):
    made = task(contents, folds=4)
    people = made.table.fields[0].column.codes
    for trial in trials(made, made.settings.testing, None):
        assert not set(compress(people, trial.split.train)) & set(compress(people, trial.split.test))
    assert made.chosen == [1, 2, 3]
    assert made.reason_left_out(0).startswith("an id")


@pytest.mark.parametrize("label", [lambda person: person < 30, lambda person: person % 2])
def test_people_are_found_although_their_numbers_follow_the_class(label):
    assert task(visits(lambda person: person + 1, label=label)).data.independent_rows == 60


def test_the_shuffled_score_is_there_for_the_asking():
    contents = visits("K-{}".format)
    assert tree_score(contents) < 0.7 < 0.95 < tree_score(contents, keep_together="none")
    assert task(contents, keep_together="none").chosen == [0, 1, 2, 3]
    named = task(contents, features=["кто", "x"])
    assert (named.chosen, named.data.independent_rows) == ([0, 1], 60)


def test_a_condition_may_test_the_same_people_later():
    assert train(visits("K-{}".format, spread=9), test_where="x>5").train.row_groups is None


@pytest.mark.parametrize("form", ["{text}", "{text} http://example.org/{row}", "{name} {text} {amount}"])
def test_copied_texts_stay_together(form):
    rng, rows = Random(3), []
    for _ in range(50):
        text, label = " ".join(word(rng.randrange(200)) for _ in range(12)), rng.choice("ab")
        for _ in range(5):
            message = form.format(text=text, row=len(rows), name=word(rng.randrange(9)), amount=rng.randrange(9))
            rows.append([message, rng.randrange(1000), label])
    assert task(table("text,size,class", shuffled(rows))).data.independent_rows == 50


def test_texts_from_a_small_vocabulary_are_no_copies():
    rng = Random(4)
    texts = [[word(rng.randrange(14)) for _ in range(10)] for _ in range(400)]
    assert is_shuffled(task(table("text,class", [[" ".join(text), "ab"[word(0) in text]] for text in texts])))


@pytest.mark.parametrize("order", [list, reversed, shuffled])
@pytest.mark.parametrize("spelling", ["%Y-%m-%d", "%d.%m.%Y", "%m/%d/%Y 08:30"])
def test_a_log_is_tested_on_its_latest_rows(order, spelling):
    rows = log(spell=lambda day: day.strftime(spelling))
    given = list(order(rows))
    made = task(table("wann,x,y,z,class", given))
    [trial] = trials(made, made.settings.testing, None)
    assert sorted(compress(given, trial.split.test)) == sorted(rows[450:])


def test_every_inner_split_of_a_log_is_by_time_too():
    made = task(table("wann,x,y,z,class", shuffled(log())), validation=20)
    [trial] = trials(made, made.settings.testing, None)
    grow, prune = set_aside(trial.train, 0)
    assert max(grow.times) < min(prune.times) <= max(trial.train.times) < min(trial.validation.times)
    assert max(trial.validation.times) < min(trial.test.times)
    for _, check in inner_folds(trial.train, 0):
        assert max(check.times) - min(check.times) == len(check) - 1


@pytest.mark.slow
def test_a_log_scores_as_new_days_would():
    contents = table("wann,x,y,z,class", log())
    assert tree_score(contents) < 0.7 < 0.95 < tree_score(contents, keep_together="none")
    result = train(contents, trials=5, tune=True, miss_cost=3, alarm_cost=1)
    assert len(result.trials) == 1
    assert "Rows that are neighbours by “wann” tend to share a class, so the test rows are the latest." in result.notes
    assert facts_on("spread", result)["over"].startswith("5 blocks of time")


@pytest.mark.parametrize("is_calm", [lambda day: day >= 440, lambda day: day < 460], ids=["at last", "at first"])
def test_a_log_that_has_one_class_for_long_is_tested_on_blocks(is_calm):
    rows = [[*row[:-1], "ab"[not is_calm(day) and day // 15 % 2]] for day, row in enumerate(log())]
    result = train(table("wann,x,y,z,class", rows))
    assert all(result.first.train.class_counts) and all(result.first.test.class_counts)
    assert any(note.endswith("the test rows are whole blocks of time.") for note in result.notes)


def test_with_no_shuffle_the_last_rows_of_the_file_still_test():
    result = train(table("wann,x,y,z,class", reversed(log())), shuffle=False)
    assert result.first.split.test == bytes(450) + b"\1" * 150
    assert not any(isinstance(note, SplitNote) for note in result.notes)


def test_a_log_with_no_dates_goes_by_the_files_order():
    assert task(table("x,y,z,class", [row[1:] for row in log()])).grouping.timed_by == "the file's order"


def test_the_logs_of_several_machines_are_found_in_one_table():
    rows = [[*row, f"m{number // 150}"] for number, row in enumerate(log(1500))]
    for number, row in enumerate(rows):
        row[0] = rows[number % 150][0]
    assert task(table("wann,x,y,z,class,where", shuffled(rows)), target="class").grouping.timed_by == "“wann”"


@pytest.mark.parametrize("slips", [0, 0.1])
@pytest.mark.parametrize("order", [list, sorted, lambda rows: sorted(rows, key=lambda row: row[-1])])
@pytest.mark.parametrize(
    ("values", "spell", "rule"),
    [
        (70, int, lambda value: value > 40),
        (70, int, lambda value: value // 10 % 2),
        (40, word, lambda value: value * value % 7 < 2),
        (24, "T{}".format, lambda value: value * value % 7 < 2),
        (300, lambda value: date(2020, 1, 1) + timedelta(value), lambda value: value > 200),
    ],
    ids=["threshold", "bands", "category", "codes with many rows", "before and after"],
)
def test_a_column_that_only_predicts_the_class_changes_no_split(values, spell, rule, order, slips):
    rng, rows = Random(5), []
    for value in (rng.randrange(values) for _ in range(600)):
        label = rule(value) != (rng.random() < slips)
        rows.append([spell(value), *(round(rng.gauss(3 * label, 1), 2) for _ in range(2)), "ab"[label]])
    assert is_shuffled(task(table("v,x,y,class", order(rows))))


def test_a_dated_table_sorted_by_class_is_shuffled():
    rng = Random(6)
    rows = [[date(2020, 1, 1) + timedelta(rng.randrange(20)), rng.random(), "ab"[row > 300]] for row in range(600)]
    assert is_shuffled(task(table("day,x,class", rows)))


def test_adult_is_shuffled():
    assert is_shuffled(task(ADULT))


def test_agreement_serves_a_number_too():
    rng, pairs = Random(7), pairs_within([range(start, start + 4) for start in range(0, 400, 4)])
    by_group = [mean + rng.gauss(0, 0.1) for mean in (rng.gauss(0, 1) for _ in range(100)) for _ in range(4)]
    alike, unlike = (Column.of("y", NUMBER, cells) for cells in (by_group, shuffled(by_group)))
    assert agreement(alike, pairs, by_chance(pairs)) > 0.9
    assert abs(agreement(unlike, pairs, by_chance(pairs))) < 0.2


def test_the_command_names_the_flag(tmp_path, capsys):
    (tmp_path / "visits.csv").write_text(visits(word), encoding="utf-8")
    main(["train", str(tmp_path / "visits.csv")])
    assert "(480 rows in 60 groups). Shuffle the rows anyway: --keep-together none." in capsys.readouterr().err


def test_the_page_says_so_and_shuffles_in_one_click():
    page = Page().open(visits(word))
    honest = page.accuracies
    assert "Rows that have the same “кто” tend to share a class, so they stay on one side" in page.text("scores")
    assert page.features == ["x", "y", "z"]
    page.press("Shuffle the rows anyway")
    assert page.features == ["кто", "x", "y", "z"] and page.accuracies != honest
    assert page.press("Keep related rows together").accuracies == honest


@pytest.mark.slow
def test_a_long_log_is_judged_by_a_sample_and_split_whole():
    rows = log(21_000, spell=lambda day: day.strftime("%m/%d/%Y"))
    assert list(task(table("wann,x,y,z,class", rows)).data.times) == list(range(21_000))


def test_people_are_found_by_the_few_features_that_they_keep():
    rng, rows = Random(3), []
    for person in range(40):
        age, sex, is_ill = rng.randint(20, 80), rng.choice("mf"), rng.random() < 0.5
        for _ in range(15):
            measured = [round(rng.gauss(0, 1), 2) for _ in range(3)]
            rows.append([word(person), age, sex, *measured, "ab"[is_ill != (rng.random() < 0.1)]])
    assert len(set(task(table("кто,age,sex,x,y,z,class", shuffled(rows))).data.row_groups)) == 40


def test_with_no_id_an_age_keeps_people_together_and_stays_a_feature():
    ages = Random(4).choices(range(20, 81), k=60)
    found = task(visits(ages.__getitem__).replace("кто", "age"))
    assert len(set(found.data.row_groups)) == len(set(ages))
    assert "age" in [column.name for column in found.data.columns]


def test_a_product_code_that_only_tends_to_decide_the_class_is_no_group():
    rng, rows = Random(5), []
    for _ in range(500):
        product, x = rng.randrange(25), rng.gauss(0, 1)
        rows.append([f"p{product}", round(x, 2), 20 + product, "ab"[x + (product - 12) / 4 + rng.gauss(0, 0.7) > 0]])
    assert task(table("product,x,price,class", rows)).data.row_groups is None


@pytest.mark.parametrize(
    ("header", "spell"),
    [
        ("when", lambda day: f"{day:%Y%m%d}"),
        ("when", lambda day: 86400 * (day - date(1970, 1, 1)).days + day.day),
        ("when,m,d", lambda day: f"{day:%Y,%m,%d}"),
        ("d,m,when", lambda day: f"{day:%d,%m,%Y}"),
    ],
)
def test_time_may_be_written_as_numbers(header, spell):
    assert task(table(f"{header},x,y,z,class", shuffled(log(spell=spell)))).grouping.timed_by == "“when”"
