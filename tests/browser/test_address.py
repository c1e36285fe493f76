"""Reloading, dragging, pasting and the offline cache: what only a browser shows."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import alerts, hosting, press, settle, show, srcdoc_frame, upload
from tests.helpers import random_csv

DELETE_CACHES = "async () => { for (const name of await caches.keys()) await caches.delete(name) }"


def questions_of(page):
    """What the browser asks before it leaves the page. Each is answered yes."""
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    return asked


@pytest.mark.parametrize("is_file", [False, True])
def test_a_tree_grown_by_hand_survives_a_reload(blank, site, host, is_file):
    start = (host.folder / "course/census/census.html").as_uri() if is_file else site + "?class=7"
    page, asked = blank, questions_of(blank)
    page.goto(start + "#sample=weather&tab=grow")
    visits = settle(page).evaluate("history.length")
    press(page, "Split here")
    assert (page.url.partition("#")[0], page.evaluate("history.length")) == (start, visits)
    page.reload()
    expect(settle(page).locator("#panel")).to_contain_text("With 3 leaves")
    assert (asked, alerts(page)) == ([], [])

    page.goto(start + "#sample=iris")
    expect(page.locator("#question")).to_contain_text("iris")
    assert settle(page).url == start + "#sample=iris"
    page.go_back()
    expect(page.locator("#panel")).to_contain_text("With 3 leaves")


def test_the_users_table_empties_the_address_and_a_reload_asks_first(small, site, write):
    upload(small, "Data file", write("own.csv", random_csv(0)))
    show(small, "tree")
    assert small.url == site
    with small.expect_event("dialog") as asked:
        small.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    expect(small.locator("#question")).to_contain_text("own.csv")

    press(small, "Iris flowers")
    questions = questions_of(small)
    small.reload()
    expect(settle(small).locator("#question")).to_contain_text("iris")
    assert questions == []


def test_a_frame_leaves_its_hosts_address_and_history_alone(blank, site, host, tmp_path, write):
    strict = f'<iframe width="1200" height="700" sandbox="allow-scripts" src="{site}#sample=weather&tab=grow"></iframe>'
    write("index.html", strict + srcdoc_frame(host.folder / "course/census/census.html"))
    with hosting(tmp_path) as course:
        blank.goto(course.url + "#week-2")
        sandboxed, copied = (settle(blank.frame_locator("iframe").nth(index)) for index in range(2))
        visits = blank.evaluate("history.length")
        sandboxed.get_by_role("button", name="Split here").press("Enter")
        copied.locator("#tab-tree").press("Enter")
        expect(settle(sandboxed).locator("#panel")).to_contain_text("With 3 leaves")
        assert alerts(sandboxed) == alerts(settle(copied)) == []
        assert (blank.url, blank.evaluate("history.length")) == (course.url + "#week-2", visits)


def test_a_slow_drag_is_one_earlier_run_and_the_address_ends_where_it_does(blank, site):
    blank.goto(site + "#sample=circles&tab=decide")
    page = settle(blank)
    handle = page.get_by_role("slider", name="Threshold")
    for drag, shares in enumerate([(0.6, 0.7, 0.8), (0.4, 0.3)], 1):
        box = handle.bounding_box()
        page.mouse.move(box["x"] + 0.55 * box["width"], box["y"] + box["height"] / 2)
        page.mouse.down()
        for share in shares:
            settle(page).mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
        page.mouse.up()
        expect(settle(page).locator("#history li")).to_have_count(drag)
    for _ in range(3):
        page.keyboard.press("ArrowRight")
        settle(page)
    expect(page.locator("#history li")).to_have_count(2)
    expect(page).to_have_url(re.compile(rf"threshold={float(handle.get_attribute('aria-valuetext'))}(&|$)"))


def test_cells_are_pasted_wherever_the_focus_is_but_in_a_field_that_takes_text(small):
    page = small
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    show(page, "tree")  # which has a slider
    for name, control in {
        "tick": page.get_by_role("checkbox").first,
        "slide": page.locator("[type=range]").first,
        "list": page.get_by_role("combobox").first,
        "file": page.get_by_label("Data file"),
        "typed": page.get_by_label("Training share (%)"),
    }.items():
        cells = "\n".join([f"{name}\tlabel", *(f"{row % 7}\t{'ab'[row % 2]}" for row in range(20))])
        page.evaluate("text => navigator.clipboard.writeText(text)", cells)
        control.press("Control+V")
        expect(settle(page).locator("#fields")).to_contain_text("file" if name == "typed" else name)


def test_a_cache_that_another_app_deletes_is_filled_again(blank, host):
    page, words = blank, blank.get_by_text("Works offline")
    with hosting(host.folder) as own:
        address = own.url + "course/census/#sample=weather"
        page.goto(address)
        expect(settle(page) and words).to_be_visible()

        page.goto(own.url)  # while Census is closed
        page.evaluate(DELETE_CACHES)
        page.goto(address)
        expect(settle(page) and words).to_be_visible()
        assert page.evaluate("caches.match('index.html').then(Boolean)")

        own.log.clear()
        # The course may still be on its way: after a refill, “Works offline” does not wait for it.
        with page.expect_console_message(lambda message: message.text == "whole"):  # while it is open, and sealed
            page.evaluate(
                f"""async () => {{
                    const kept = async () => (await caches.open((await caches.keys())[0])).keys();
                    const count = async () => (await kept()).filter(({{ url }}) => !url.endsWith("course.html")).length;
                    const before = await count();
                    await ({DELETE_CACHES})();
                    const isWhole = async () => (await caches.keys()).length && (await count()) === before;
                    setInterval(async () => (await isWhole()) && console.log("whole"), 200);
                }}"""
            )
        # The browser checks for a new version by itself.
        assert set(own.log) <= {"/course/census/sw.js", "/course/census/course.html"}
    page.reload()
    expect(settle(page).locator("#question")).to_contain_text("weather")

    expect(words).to_be_visible()
    page.evaluate("navigator.serviceWorker.ready.then((registration) => registration.unregister())")
    expect(words).to_be_hidden()
