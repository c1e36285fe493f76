"""Wherever the page is put, it starts or says why not."""

import base64
import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import REFUSES_WORKERS, accuracies, alerts, download, hosting, press, settle, srcdoc_frame


@pytest.fixture
def built(host):
    return host.folder / "course/census"


def self_contained(html, file):
    """What pandoc's --embed-resources does to a frame."""
    data = "data:text/html;base64," + base64.b64encode(file.read_bytes()).decode()
    return re.sub(r'<iframe src="[^"]*"(?![^>]*data-external="1")', f'<iframe src="{data}"', html)


def test_the_snippet_in_a_self_contained_page(blank, site, built, write):
    blank.goto(site + "#sample=iris")
    expected = accuracies(settle(blank))
    press(blank, "Share")
    snippet = blank.get_by_label("Snippet").input_value()
    blank.goto(write("kept.html", self_contained(snippet, built / "index.html")).as_uri())
    assert accuracies(settle(blank.frame_locator("iframe"))) == expected

    unmarked = snippet.replace('data-external="1"', "")
    blank.goto(write("copied.html", self_contained(unmarked, built / "index.html")).as_uri())
    assert 'add data-external="1"' in alerts(settle(blank.frame_locator("iframe")))[0]


def test_srcdoc_frames(blank, built, write, tmp_path):
    write("index.html", srcdoc_frame(built / "census.html") + srcdoc_frame(built / "index.html"))
    with hosting(tmp_path) as course:
        blank.goto(course.url)
        single, hosted = (settle(blank.locator("iframe").nth(index).content_frame) for index in (0, 1))
        assert (alerts(single), len(accuracies(single))) == ([], 2)
        assert "without its files" in alerts(hosted)[0]


@pytest.mark.parametrize(
    "policy",
    [REFUSES_WORKERS, "script-src 'unsafe-inline' blob:", "connect-src 'self'"],
    ids=["worker", "wasm", "blob"],
)
def test_a_hosts_policy_is_named_with_the_cure(browser, built, policy):
    with hosting(built, policy) as platform, browser.new_context() as context:
        page = context.new_page()
        page.goto(platform.url + "census.html")
        (alert,) = alerts(settle(page))
    assert "this site's security policy" in alert
    assert "Download the file" in alert


@pytest.mark.parametrize(
    ("missing", "cause"), [("WebAssembly", "WebAssembly turned off"), ("DecompressionStream", "too old")]
)
def test_a_browser_that_lacks_something(blank, site, missing, cause):
    blank.add_init_script(f"delete globalThis.{missing}")
    blank.goto(site)
    assert cause in alerts(settle(blank))[0]


@pytest.mark.parametrize(("policy", "sabotage"), [("script-src 'self'", ""), (None, "JSON.parse = null")])
def test_a_script_that_is_blocked_or_throws(browser, built, policy, sabotage):
    with hosting(built, policy) as platform, browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(sabotage)
        page.goto(platform.url)
        expect(page.locator("#not-started")).to_be_visible()


def test_a_stalled_download_is_reported_until_it_goes_on(blank, site):
    held = []
    blank.clock.install()
    blank.route("**/*.bin", lambda route: held.append(route))  # all of them, since a byte of any is progress
    with blank.expect_request("**/pyodide-*.bin"):
        blank.goto(site + "#sample=weather")
    blank.clock.fast_forward(21_000)
    expect(blank.get_by_role("alert")).to_contain_text("stalled")
    blank.route("**/*.bin", lambda route: route.continue_())  # those that are asked for later
    for route in held:
        route.continue_()
    assert (alerts(settle(blank)), len(accuracies(blank))) == ([], 2)


def test_a_login_page_in_place_of_a_file(blank, site):
    blank.route("**/pyodide-*.bin", lambda route: route.fulfill(body="<h1>Log in</h1>"))
    blank.goto(site)
    assert "sent something else" in alerts(settle(blank))[0]


def test_the_licences_are_in_a_downloaded_copy_and_open_offline(small, write):
    copy = write("copy.html", download(small, "Download this page").read_bytes())
    small.context.set_offline(True)
    small.goto(copy.as_uri())
    settle(small).get_by_text("Privacy and licences").click()
    small.get_by_text("Licence texts and sources").click()
    field = small.get_by_label("Licence texts", exact=True)
    expect(field).to_have_value(re.compile("https://github.com/pyodide/pyodide"))
    sections = field.input_value().split("=" * 72 + "\n")
    for name, words in {
        "census-income": "Permission is hereby granted",
        "pyodide": "Mozilla Public License Version 2.0",
        "@pyscript/core": "Apache License",
        "CPython,": "PYTHON SOFTWARE FOUNDATION LICENSE",
        "idiomorph": "Permission to use",
        "chardet": "Permission to use",
        "htpy": "Permission is hereby granted",
        "MarkupSafe": "Redistribution and use",
        "python-calamine": "Permission is hereby granted",
        "calamine": "Permission is hereby granted",
        "zstddec": "Yann Collet",
    }.items():
        assert any(f"\n{name} " in f"\n{section}" and words in section for section in sections), name
