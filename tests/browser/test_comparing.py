from playwright.sync_api import expect

from tests.browser.support import alerts, drop, press, resize, violations


def test_one_button_compares_every_model(small):
    press(small, "Iris flowers")
    press(small, "Compare more models")
    expect(small.locator("#scores output")).to_have_count(5)
    press(small, "Which is best?")
    expect(small.get_by_role("cell", name="the best", exact=True).first).to_be_in_viewport()
    assert (alerts(small), violations(small)) == ([], [])
    resize(small, 375, 700)
    assert small.evaluate("document.documentElement.scrollWidth") == 375


def test_the_button_is_in_sight_when_a_long_form_and_an_offer_take_the_room(small):
    names = [f"measure {number}" for number in range(20)]
    rows = [[*(str(row * (3 + column) % 11) for column in range(20)), ["no", "yes", ""][row % 3]] for row in range(90)]
    drop(small, "#stage", "wide.csv", "\n".join(map(",".join, [[*names, "class"], *rows])))
    expect(small.get_by_role("button", name="Fill in the blanks")).to_be_visible()
    expect(small.get_by_role("button", name="Compare more models")).to_be_in_viewport(ratio=1)
