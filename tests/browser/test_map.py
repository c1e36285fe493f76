"""On XOR, the tree answers “same” at the top right and bottom left, and “different” in the other corners."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import settle, violations


def place(page, across, down):
    box = page.locator("#map-tree > rect").bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def ring(page, model="tree"):
    box = page.locator(f"#map-{model} .handle").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def record(page):
    settle(page)
    return [float(page.locator(f"#fields [data-key='record.{name}']").input_value()) for name in "xy"]


def tree_says(page):
    return settle(page).get_by_label("Decision tree prediction").inner_text()


@pytest.fixture
def xor(blank, site):
    blank.goto(site + "#sample=xor&tab=map")
    return settle(blank)


def test_a_mouse_drags_the_record(xor):
    start = record(xor)
    x, y = ring(xor)
    xor.mouse.click(x + 8, y)  # only to take hold of it
    assert record(xor) == start
    xor.mouse.down()
    xor.mouse.move(*place(xor, 0.85, 0.15), steps=12)
    assert tree_says(xor) == "same"
    assert ring(xor) == pytest.approx(place(xor, 0.85, 0.15), abs=4)
    assert ring(xor, "naive_bayes")[1] == pytest.approx(ring(xor)[1])
    xor.mouse.move(*place(xor, -0.3, 0.15), steps=12)  # off the map
    xor.mouse.up()
    dropped = record(xor)
    assert (dropped[0] < -4.9, tree_says(xor)) == (True, "different")
    xor.mouse.move(*place(xor, 0.5, 0.5))
    assert record(xor) == dropped
    xor.mouse.click(*place(xor, 0.2, 0.8))
    assert tree_says(xor) == "same"
    assert xor.evaluate("String(getSelection())") == ""
    assert violations(xor) == []


@pytest.mark.parametrize("waits", [False, True], ids=["in a rush", "one at a time"])
def test_keys_move_it_and_none_is_lost(xor, waits):
    xor.locator("#map-tree").focus()
    start = record(xor)
    xor.keyboard.press("Home")
    assert record(xor) == [pytest.approx(-5, abs=0.1), start[1]]
    for key in ["End", *["ArrowLeft"] * 5, "Shift+ArrowUp", "Shift+ArrowUp"]:
        xor.keyboard.press(key)
        if waits:
            settle(xor)
    assert record(xor) == pytest.approx([4.5, start[1] + 2.1], abs=0.16)
    assert tree_says(xor) == "same"
    assert xor.evaluate("document.activeElement.id") == "map-tree"


def test_keys_go_on_from_where_the_other_map_left_the_record(xor):
    xor.locator("#map-naive_bayes").focus()
    for key in ["End", "ArrowLeft", "ArrowLeft", "Tab", "ArrowLeft", "ArrowLeft", "ArrowLeft"]:
        xor.keyboard.press(key)
    assert record(xor)[0] == pytest.approx(4.5, abs=0.16)


def test_a_finger_drags_the_ring_taps_the_map_and_scrolls_the_page(browser, site):
    with browser.new_context(viewport={"width": 390, "height": 700}, has_touch=True) as context:
        page = context.new_page()
        page.goto(site + "#sample=xor&tab=map")
        settle(page).locator("#map-tree").evaluate("map => map.scrollIntoView({ block: 'center' })")
        screen = context.new_cdp_session(page)

        def swipe(start, end):
            for step in range(9):
                x, y = (first + (last - first) * step / 8 for first, last in zip(start, end))
                kind = "touchMove" if step else "touchStart"
                screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
            screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

        scrolled = page.evaluate("scrollY")
        swipe(ring(page), place(page, 0.85, 0.85))
        assert (tree_says(page), page.evaluate("scrollY")) == ("different", scrolled)
        assert ring(page) == pytest.approx(place(page, 0.85, 0.85), abs=4)
        page.touchscreen.tap(*place(page, 0.15, 0.85))
        expect(page.locator("#fields [data-key='record.x']")).to_have_value(re.compile("^-"))
        tapped = record(page)
        assert tree_says(page) == "same"
        swipe(place(page, 0.6, 0.1), place(page, 0.6, 1.2))
        assert (record(page), page.evaluate("scrollY") < scrolled) == (tapped, True)
