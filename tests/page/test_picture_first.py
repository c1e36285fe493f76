"""On a phone, a view starts with its picture."""

import pytest

from census.drawing.blocks import Button, Cards, Controls, Heading, Lead, Note, Tabular
from census.drawing.picture_first import picture_first
from tests.page.driver import Page, parsed

PHONE, FRAME = (360, 480), (648, 480)
LEAD, NOTE, CONTROLS = Lead("lead"), Note("note"), Controls([Button("Undo", {})])
FIRST, SECOND = Tabular("first", [], []), Tabular("second", [], [])


def test_controls_and_then_sentences_go_beneath_the_first_picture():
    assert picture_first([LEAD, CONTROLS, FIRST, SECOND, NOTE]) == [FIRST, CONTROLS, LEAD, SECOND, NOTE]
    assert picture_first([Cards([[LEAD, FIRST], [NOTE, SECOND]])]) == [Cards([[FIRST, LEAD], [NOTE, SECOND]])]


def test_cards_are_parted_after_their_first_picture_and_keep_their_widths():
    first = Cards([[FIRST]], [300])
    assert picture_first([CONTROLS, first]) == [first, CONTROLS]
    assert picture_first([LEAD, Cards([[FIRST], [SECOND]], [300, 200])]) == [first, LEAD, Cards([[SECOND]], [200])]
    nested = Cards([[Cards([[FIRST], [LEAD]]), NOTE], [SECOND]])
    rest = Cards([[Cards([[LEAD]]), NOTE], [SECOND]])
    assert picture_first([CONTROLS, nested]) == [Cards([[Cards([[FIRST]])]]), CONTROLS, rest]


@pytest.mark.parametrize(
    "rest", [[], [Cards([])], [Cards([[NOTE]])], [Heading("heading"), FIRST], [Tabular("", [], [], folded=True)]]
)
def test_a_view_with_no_picture_to_open_it_keeps_its_order(rest):
    assert picture_first([CONTROLS, LEAD, *rest]) == [CONTROLS, LEAD, *rest]


def opening(page):
    """The first picture, sentence or row of controls."""
    for element in parsed(page.html["panel"]).walk():
        if element.tag in ("figure", "table"):
            return "picture"
        if element["class"] in ("controls", "lead", "note"):
            return element["class"]
    raise AssertionError("The view is empty.")


@pytest.mark.parametrize("view", ["tree", "rules", "bayes", "map", "quality", "groups", "effects", "decide", "grow"])
def test_the_order_follows_the_room(view):
    page = Page(room=PHONE).choose(tab=view)
    assert opening(page) == "picture"
    page.room = FRAME
    assert opening(page.choose(tab=view)) != "picture"


@pytest.mark.parametrize("view", ["why", "rows", "practice"])
def test_a_table_that_needs_its_sentence_stays_beneath_it(view):
    assert opening(Page(room=PHONE).choose(tab=view)) != "picture"
