from playwright.sync_api import expect

from tests.browser.support import settle, show, upload, violations
from tests.messages import messages_csv

TYPED = "<b>Free</b> prize <img src=zzz onerror=alert(2)> for mum"


def test_a_typed_message_shows_the_words_that_decided_it_as_text(small, tmp_path):
    (tmp_path / "messages.csv").write_text(messages_csv())
    upload(small, "Data file", tmp_path / "messages.csv")
    show(small, "why")
    box, shaded = small.get_by_role("textbox", name="message"), small.locator("#panel .shaded")
    expect(box).to_have_value("")
    box.press_sequentially(TYPED)
    settle(small)
    expect(box).to_have_value(TYPED)
    expect(box).to_be_focused()
    assert shaded.text_content() == TYPED
    assert small.locator("#panel .shaded :not(mark), #panel img, #fields img").count() == 0
    expect(shaded.get_by_text("prize")).to_have_attribute("title", "“prize” favours “spam”")
    expect(shaded.get_by_text("mum")).to_have_attribute("title", "“mum” favours “ham”")
    expect(shaded.locator(".unknown")).to_have_text(["b", "b", "zzz", "2"])
    expect(small.get_by_label("Naive Bayes prediction")).to_have_text("spam")
    expect(small.locator("#panel")).to_contain_text("Fewest words that flip it: removing")
    assert violations(small) == []
