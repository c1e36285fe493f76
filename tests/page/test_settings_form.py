import pytest

from census.base.spec import specs_of
from census.experiment import settings
from tests.helpers import random_csv
from tests.page.driver import Page

SHOP = "size,colour,shelf,sold\n" + "1.5,red,top,yes\n7.5,blue,low,no\n2.5,blue,top,yes\n" * 5


@pytest.fixture
def page():
    return Page().open(SHOP)


def test_a_recipe_changes_only_its_own_settings():
    page = Page("sample=adult&use=5").choose(preset="")
    assert (page.value("use"), page.value("missing"), len(page.features)) == ("5", "keep", 13)


def test_a_wrong_setting_stays_as_typed_and_its_error_goes_when_it_is_mended(page):
    before = page.accuracies
    assert "Data to use" in page.choose(use=500).error
    assert (page.value("use"), page.accuracies, page.marks["stale"]) == ("500", before, True)
    assert (page.choose(use=100).error, page.marks["stale"]) == (None, False)


@pytest.mark.parametrize("ticked", [False, True])
def test_another_target_and_back_gives_the_first_result(page, ticked):
    if ticked:
        page.tick("features", "shelf", checked=False)
    before = page.features, page.accuracies
    assert "colour" not in page.choose(target="colour").features
    assert (page.choose(target="sold").features, page.accuracies) == before


def test_a_feature_that_is_the_target_for_now_is_not_forgotten(page):
    page.tick("features", "shelf", checked=False).choose(target="colour").tick("features", "sold")
    assert page.choose(target="shelf").features == ["size", "colour", "sold"]


def test_no_features_is_not_all_features(page):
    for name in page.features:
        page.tick("features", name, checked=False)
    assert "no feature" in page.error


def test_a_file_that_cannot_be_trained_on_leaves_a_way_back(page):
    assert "only one class" in page.open("a,label\n1,x\n2,x\n", "one.csv").error
    assert (page.press("Go back to table.csv").value("target"), page.error) == ("sold", None)


def test_a_file_that_cannot_be_read_replaces_nothing(page):
    assert "empty.csv is empty" in page.open("", "empty.csv").error
    assert (page.choose(train=50).error, page.value("target")) == (None, "sold")


def test_offered_fixes_work(page):
    page.open("hours,pay\n" + "".join(f"{row % 50},{row * 7.5}\n" for row in range(600))).choose(target="pay")
    page.choose(task="classification")
    assert (page.press("Predict whether it is above").error, page.value("above")) == (None, "2242.5")
    page.open(SHOP + "1,red\n", "ragged.csv")
    (fix, *_) = (button.text for button in page.region("failure").walk() if button["data-action"] == "retry")
    assert (page.press(fix).error, "rows in ragged.csv" in page.text("question")) == (None, True)


def test_ticked_values_become_a_group(page):
    page.choose({"tab": "rows", "draft.column": "size"}).tick("draft.values", "1.5").tick("draft.values", "2.5")
    page.choose({"draft.name": "small", "draft.rest": "big"}).press("Add group")
    assert page.value("record.size") == "small"


def test_reading_the_same_columns_another_way_keeps_the_choices(page):
    page.choose(target="shelf", group="colour: warm = red").tick("features", "size", checked=False)
    before = page.value("target"), page.features, page.value("group")
    assert (page.choose(header=1).value("target"), page.features, page.value("group")) == before
    assert "went back to the default" in page.choose(header="none", use=90).error
    assert (page.value("target"), page.value("use")) == ("column 4", "90")


def test_a_change_of_kind_ticks_and_unticks_nothing():
    page = Page().open(random_csv(0, rows=100))
    before = page.features
    assert page.send("set_kind", name="x1", value="category").features == before
    assert page.by_id("field-1").tag == "select"


def test_a_guessed_target_offers_others_and_a_small_table_the_textbook_way():
    page = Page().open("sky,wind,sold\n" + "sun,low,yes\nrain,high,no\nsun,high,no\n" * 4)
    assert "guessed the target" in page.text("question")
    assert "None were held out" in page.press("Work it as a textbook does").text("scores")
    assert "guessed the target" not in page.press("Predict ").text("question")


def test_every_way_of_testing_has_a_control(page):
    keys = {element["data-key"] for element in [*page.elements(), *page.view_settings()]}
    assert specs_of(settings.Testing).keys() - keys == {"test_sheet"}  # which waits for a workbook
