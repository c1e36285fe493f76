"""The manual in a browser. tests/test_help.py checks its links."""

import pytest
from playwright.sync_api import expect

from tests.browser.support import hosting, settle, violations


def test_help_opens_in_a_new_tab_with_the_server_stopped(blank, host):
    with hosting(host.folder) as own:
        blank.goto(own.url + "course/census/#sample=weather")
        expect(settle(blank).get_by_text("Works offline")).to_be_visible()
    blank.context.new_cdp_session(blank).send("Network.clearBrowserCache")
    with blank.context.expect_page() as opened:
        blank.locator("a#help").click()
    manual = opened.value
    manual.locator("#all-pages [href='getting-started.html']").click()
    expect(manual.locator("[aria-current=page]")).to_have_attribute("href", "getting-started.html")
    manual.wait_for_load_state()
    assert manual.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")


def test_the_single_file_offers_no_link_that_it_cannot_keep(blank, host):
    blank.goto((host.folder / "course/census/census.html").as_uri() + "#sample=weather")
    expect(settle(blank).locator(":is(a#help, a#course):not([hidden])")).to_have_count(0)


@pytest.mark.parametrize(("name", "width", "scheme"), [("settings", 360, "dark"), ("hosting", 1366, "light")])
def test_a_page_fits_and_is_accessible(blank, site, name, width, scheme):
    blank.set_viewport_size({"width": width, "height": 740})
    blank.emulate_media(color_scheme=scheme)
    blank.goto(f"{site}help/{name}.html")
    assert blank.evaluate("document.documentElement.scrollWidth") == width
    assert violations(blank) == []
