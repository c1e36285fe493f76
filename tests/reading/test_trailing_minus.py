"""Numbers with their minus sign last, as SAP and banks write them."""

from dataclasses import replace

import pytest

import census
from census.base.errors import CensusError
from census.predicting import model_file
from tests.helpers import cells, predict, read, scores, train

AMOUNTS = [(step - 20) * 62.5 for step in range(40)] * 3


def table(written):
    return "x;label\n" + "".join(f"{written(amount)};{'debt' if amount < -300 else 'fine'}\n" for amount in AMOUNTS)


def sap(amount):
    return f"{abs(amount):.2f}{'-' * (amount < 0)}"


def column(*values, **settings):
    return cells("x;label\n" + "".join(f"{value};a\n" for value in values * 3), **settings)["x"][: len(values)]


@pytest.mark.parametrize(
    "written",
    [
        sap,
        lambda amount: sap(amount).replace(".", ","),
        lambda amount: f"  ${abs(amount):,.2f}{'-' if amount < 0 else ''} ",
        lambda amount: f"{abs(amount):g}{'-' * (amount < 0)}",
    ],
)
def test_they_give_what_the_clean_column_does(written):
    clean, result = train(table(str)), train(table(written))
    assert cells(table(written))["x"] == AMOUNTS
    assert read(table(written)).notes == read(table(str)).notes
    assert scores(result) == scores(clean)
    assert [row["tree"] for row in predict(clean, table(written))[0]] == [
        row["label"] for row in predict(clean, table(str))[0]
    ]


@pytest.mark.parametrize(
    "values",
    [
        ("12-", "13-", "14", "15"),
        ("A-", "A", "B+", "B-"),
        ("1", "1-", "2+", "2", "2-"),
        ("5.9", "5.9-", "5.9+", "5.8-"),
        ("0-1.5", "1.5-3.5", "3.5-"),
        ("12.-", "15.-", "20.-"),
        ("A1.2-", "A1.3-", "B1.2"),
    ],
)
def test_codes_grades_and_ranges_stay_as_typed(values):
    assert column(*values) == list(values)


def test_one_stray_range_leaves_the_rest_numbers():
    assert cells(table(sap) + "10-20;fine\n")["x"][:-1] == AMOUNTS


@pytest.mark.parametrize("written", [sap, str])
def test_a_stray_range_in_new_data_changes_no_other_answer(written):
    rows, _ = predict(train(table(written)), "x,k\n900.00-,a\n5,b\n30-60,c\n")
    assert [row["tree"] for row in rows[:2]] == ["debt", "fine"]


def test_a_typed_code_for_missing_is_missing_as_in_a_file():
    [feature] = train(table(sap)).predictor.schema.features
    assert [feature.parse(text, ["-999.5"]) for text in ("999.5-", "-999.5", "99.5-")] == [None, None, -99.5]


def test_an_open_range_among_ages_is_not_a_negative_age():
    assert column("65-", *map(str, range(18, 65)))[:2] == [None, 18]


@pytest.mark.parametrize("word", ["999.5-", "-999.5"])
def test_a_code_for_missing_can_be_named_either_way(word):
    assert column("1.5", "2.5-", "999.5-", na=word) == [1.5, -2.5, None]


def test_a_whole_number_is_negative_only_to_a_model_that_saw_such_signs():
    trained, clean = (train(table(written)).predictor.schema for written in (sap, str))
    assert [trained.record({"x": "500-"}), clean.record({"x": "500.0-"})] == [[-500], [-500]]
    with pytest.raises(CensusError, match="needs a number"):
        clean.record({"x": "500-"})
    rows, _ = predict(train(table(sap)), "x,note\n500-,a\n500,b\n30-60,c\n")
    assert [row["tree"] for row in rows[:2]] == ["debt", "fine"]


@pytest.mark.parametrize("version", [1, 2])
def test_they_are_no_number_to_an_older_model(version):
    [feature] = train(table(str)).predictor.schema.features
    with pytest.raises(CensusError, match="needs a number"):
        replace(feature, reading_version=version).parse("1.40-")


def test_a_model_that_took_them_for_categories_still_does(write, tmp_path):
    result = train(table(sap), kind=["x=category"], features="x", train=100)
    model_file.write(result.predictor, tmp_path / "model.json")
    labels = ["debt" if amount < -300 else "fine" for amount in AMOUNTS]
    assert [row["tree"] for row in predict(result, table(sap).replace(";", ","))[0]] == labels
    frame = census.read(write("sap.csv", table(sap)))
    assert list(frame["x"]) == AMOUNTS
    assert list(census.DecisionTree.load(tmp_path / "model.json").predict(frame)) == labels
