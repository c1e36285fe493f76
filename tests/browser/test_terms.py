from playwright.sync_api import expect

from census.base.glossary import GLOSSARY
from tests.browser.support import press, resize, show, violations


def test_a_term_explains_itself_by_pointing_clicking_and_keyboard(small):
    press(small, "Iris flowers")
    show(small, "quality")
    tip, term = small.get_by_role("tooltip"), small.locator("#panel .term", has_text="recall")
    expect(tip).to_be_hidden()
    term.hover()
    expect(tip).to_contain_text("Recall, or the true-positive rate")
    assert violations(small) == []
    small.keyboard.press("Escape")
    expect(tip).to_be_hidden()

    term.focus()
    small.keyboard.press("Tab")
    expect(tip).to_contain_text("F1 is")
    small.keyboard.press("Escape")
    expect(tip).to_be_hidden()

    resize(small, 320, 700)
    show(small, "quality").locator("#panel .term", has_text="F1").click()
    expect(tip).to_be_in_viewport(ratio=1)


def test_the_tab_key_explains_the_score_cards(small):
    press(small, "Iris flowers")
    small.get_by_role("button", name="Show Naive Bayes").focus()
    small.keyboard.press("Tab")
    expect(small.get_by_role("tooltip")).to_contain_text(GLOSSARY["accuracy"].meaning)
    expect(small.get_by_role("tooltip")).to_contain_text(GLOSSARY["baseline"].meaning)


def test_a_setting_explains_itself(small):
    press(small, "Iris flowers")
    small.get_by_label("Data to use (%)").focus()
    small.keyboard.press("Tab")
    expect(small.get_by_role("tooltip")).to_contain_text("the rest are held out")
    small.keyboard.press("5")
    expect(small.get_by_role("tooltip")).to_be_hidden()
