import pytest

from tests.page.driver import Page

SHOP = "size,colour,shelf,sold\n" + "1.5,red,top,yes\n7.5,blue,low,no\n2.5,blue,top,yes\n" * 5


@pytest.fixture
def page():
    return Page().open(SHOP)


def test_a_recipe_changes_only_its_own_settings():
    page = Page().fill(use="50", preset="").send("configure")
    assert (page.value("use"), page.value("missing"), len(page.value("features"))) == (["50"], ["keep"], 13)


def test_the_form_always_shows_what_was_trained():
    page = Page().fill(use="500", preset="").send("configure")
    assert "Data to use" in page.error
    page.fill(use="5").send("train")
    assert (len(page.value("features")), page.value("splits")) == (13, ["subset"])
    assert "1,221 rows" in page.text("scores")


def test_a_former_target_becomes_a_feature(page):
    page.fill(features=["size", "colour"]).fill(target="colour").send("configure")
    assert page.value("features") == ["size", "sold"]


def test_no_features_is_not_all_features(page):
    assert "no feature" in page.fill(features=[]).send("train").error


def test_a_file_that_cannot_be_trained_on_leaves_a_way_back(page):
    page.open("a,label\n1,x\n2,x\n", "one.csv")
    assert "only one class" in page.error
    assert "Go back to table.csv" in page.text("settings")
    assert page.send("record").error is None
    assert page.send("restore").value("target") == ["sold"]


def test_an_offered_fix_works(page):
    page.open("hours,pay\n" + "".join(f"{at},{at * 7.5}\n" for at in range(200)))
    (fix,) = page.fixes.values() if page.fixes else page.send("train").fixes.values()
    assert page.send("train", set=fix).error is None
    assert page.value("above") == [fix["above"]]


def test_ticked_values_become_a_group(page):
    extra = [
        ["group_column", "size"],
        ["group_value", "1.5"],
        ["group_value", "2.5"],
        ["group_name", "small"],
        ["group_rest", "big"],
    ]
    page.send("group", extra=extra).send("train")
    assert dict(page.forms["record"])["size"] == "small"


def test_a_bad_test_file_is_not_kept(page):
    assert "no column" in page.open("size,other\n1,2\n", "test.csv", "test_file").error
    assert page.send("train").error is None
