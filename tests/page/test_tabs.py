import pytest

from census.page.parts import PARTS, VIEWS, tabs_of
from tests.page.driver import Page

RELEASED = (
    *("summary", "map", "rows", "tree", "rules", "grow", "nomogram", "bayes", "quality", "groups", "features"),
    *("decide", "depth", "pruning", "spread", "sweep", "learning", "why", "file", "practice"),
)


def titles(page):
    return [each.text for each in page.region("tabs").walk() if each["role"] == "tab"]


def test_every_view_is_in_one_tab():
    assert sorted(view for views in tabs_of(tuple(PARTS)).values() for view in views) == sorted(VIEWS)


@pytest.mark.parametrize("key", ["tab", "show"])
@pytest.mark.parametrize("view", RELEASED)
def test_a_released_link_leads_to_its_view(key, view):
    page = Page(f"sample=weather&{key}={view}")
    assert (page.marks["view"], page.error) == (view, None)
    assert page.text("panel")


def test_there_are_five_tabs_and_a_sixth_while_learning():
    page = Page()
    assert titles(page) == ["Overview", "Data", "Models", "Evaluate", "Predict"]
    assert page.press("Evaluate").value("tab") == "quality"
    assert titles(page.choose(tab="practice"))[5:] == ["Learn"]


def test_a_lesson_has_tabs_for_the_views_that_it_names():
    assert titles(Page("sample=weather&show=tree,grow,slider")) == ["Decision tree", "Grow a tree by hand"]
    assert titles(Page("sample=weather&show=tree,rules,map,why,grow")) == ["Models", "Predict", "Learn"]


@pytest.mark.parametrize(("sample", "is_offered"), [("weather", False), ("messages", True)])
def test_the_validation_curve_offers_a_texts_settings_only_where_there_is_one(sample, is_offered):
    assert ("Fewest texts with a word" in Page(f"sample={sample}&tab=sweep").text("panel")) == is_offered


def test_a_map_of_one_feature_speaks_of_its_line():
    page = Page("sample=penguins&tab=map")
    assert "differ from the colour under it" in page.text("panel")
    none = next(each["value"] for each in page.by_id("view-y").walk() if each.text == "(none)")
    assert "differ from the line" in page.choose(y=none).text("panel")
