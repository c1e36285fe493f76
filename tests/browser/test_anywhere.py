import json
import re

import pytest
from playwright.sync_api import expect

from census.cli import main
from census.page.lesson import Lesson
from census.publish.bundle import build, write_site
from tests.browser.support import accuracies, alerts, as_shown, download, hosting, in_sight, press, settle, show, upload
from tests.helpers import random_csv

OWN = random_csv(0)


def predicts(page):
    form = page.get_by_role("form", name="Predict a record")
    before = page.locator("#answers").inner_text()
    form.get_by_role("spinbutton").first.fill("61")
    return settle(page).locator("#answers").inner_text() != before


def press_by_key(frame, name):
    """A click can miss while a frame from another origin is being resized and scrolled."""
    in_sight(frame, name).press("Enter")
    settle(frame)


def test_it_works_with_the_server_stopped_and_offers_updates(blank, tmp_path, write, census):
    page, site = blank, tmp_path / "host/sub"
    build(site)
    with hosting(site.parent) as host:
        page.goto(host.url + "sub/")
        expect(settle(page).get_by_text("Works offline")).to_be_visible()
        session = page.context.new_cdp_session(page)
        assert [error["errorId"] for error in session.send("Page.getInstallabilityErrors")["installabilityErrors"]] in (
            [],
            ["in-incognito"],
        )
        assert session.send("Page.getAppManifest")["manifest"]["name"] == "Census"

        write_site(site, Lesson("sample=weather"))
        page.reload()
        expect(settle(page).locator("#question")).to_contain_text("adult")
        with page.expect_navigation():
            page.get_by_role("button", name="Update").click()
        expect(settle(page).locator("#question")).to_contain_text("weather")
        assert len(page.evaluate("caches.keys()")) == 1

        write_site(site, Lesson("sample=weather&target=windy"))  # a lesson does not wait to be updated
        page.reload()
        expect(settle(page).locator("#scores")).to_contain_text("windy")
    page.reload()
    upload(settle(page), "Data file", write("own.csv", OWN))
    assert accuracies(page) == as_shown(census("train", tmp_path / "own.csv"))
    assert predicts(page)


def test_the_single_file_with_and_without_data(page, tmp_path, write, census):
    adult = accuracies(page)
    upload(page, "Data file", write("own.csv", OWN))
    page.get_by_label("Training share (%)").fill("60")
    press(page, "Train")
    own = accuracies(page)
    press(page, "Download this page")
    bare = write("bare.html", download(page, "Download without my data").read_bytes())
    lesson = write("lesson.html", download(page, "Download with my data").read_bytes())
    assert bare.stat().st_size <= 12_000_000
    assert b"own.csv" not in bare.read_bytes()
    made = tmp_path / "made.html"
    assert main(["site", str(made), "--data", str(tmp_path / "own.csv"), "--train", "60", "--single-file"]) == 0
    page.context.set_offline(True)
    for file, expected in ((bare, adult), (lesson, own), (made, own)):
        page.goto(file.as_uri())
        assert (accuracies(settle(page)), alerts(page)) == (expected, [])
        assert predicts(page)


def test_a_shared_link_in_two_cross_origin_frames(page, tmp_path, write):
    page.get_by_label("Data to use (%)").fill("20")
    page.get_by_text("Settings", exact=True).click()
    page.get_by_label("Seed").fill("5")
    press(page, "Train")
    expected = accuracies(page)
    show(page, "tree")
    press(page, "Share")
    snippet = page.get_by_label("Snippet").input_value()
    other = re.sub('#[^"]*', "#sample=weather&show=predict", snippet).replace("<iframe", "<iframe id=plain")
    write(
        "index.html",
        snippet.replace("<iframe", '<iframe id=strict sandbox="allow-scripts"') + other.replace(' loading="lazy"', ""),
    )
    with hosting(tmp_path) as course:
        page.goto(course.url.replace("127.0.0.1", "localhost"))
        strict, plain = (settle(page.frame_locator(f"#{id}")) for id in ("strict", "plain"))
        assert (accuracies(strict), alerts(strict)) == (expected, [])
        expect(strict.locator("#tab-tree")).to_have_attribute("aria-selected", "true")
        expect(plain.get_by_role("combobox", name="outlook")).to_be_visible()
        expect(plain.get_by_role("button", name="Train", exact=True)).to_be_hidden()
        for id, frame in (("strict", strict), ("plain", plain)):
            height = frame.locator("body").evaluate("body => Math.ceil(body.getBoundingClientRect().height)")
            expect(page.locator(f"#{id}")).to_have_css("height", f"{height}px")

        strict.get_by_label("Data to use (%)").fill("10")
        press_by_key(strict, "Train")
        assert accuracies(strict) != expected
        press_by_key(strict, "Save model")
        press_by_key(strict, "Show text")
        assert json.loads(strict.get_by_label("The file's text").input_value())["format"] == "census-model"


def test_no_request_is_made_and_nothing_is_stored(page, host, write):
    expect(page.get_by_text("Works offline")).to_be_visible()
    address, file = page.url, write("own.csv", OWN)
    host.log.clear()
    upload(page, "Data file", file)
    assert predicts(page)
    upload(page, "File to predict", file)
    assert download(page, "Download predictions").read_text("utf-8").count("\n") == OWN.count("\n")
    assert (host.log, page.url) == ([], address)
    stored = "async () => [localStorage.length, sessionStorage.length, document.cookie, await indexedDB.databases()]"
    assert page.evaluate(stored) == [0, 0, "", []]


@pytest.mark.parametrize("sealed", [True, False])
def test_the_policy_is_what_stops_a_request(browser, site, host, tmp_path, sealed):
    with hosting(tmp_path) as other, browser.new_context(service_workers="block") as context:
        page = context.new_page()
        if not sealed:
            without = (
                (host.folder / "course/census/index.html")
                .read_text("utf-8")
                .replace('"Content-Security-Policy"', '"none"')
            )
            (host.folder / "course/census/open.html").write_text(without, "utf-8")
        page.goto(site + ("" if sealed else "open.html"))
        (worker,) = settle(page).workers
        host.log.clear()
        for server in (other, host):
            request = f"import js; js.fetch('{server.url}from-python').catch(lambda error: None)"
            worker.evaluate("async code => { await pyodide.runPythonAsync(code) }", request)
            page.evaluate("url => fetch(url).then(() => 0, () => 0)", server.url + "from-page")
            assert set(server.log) == (set() if sealed else {"/from-python", "/from-page"})


def test_a_saved_model_opens_with_no_data(page, site, census, write):
    upload(page, "Data file", write("own.csv", OWN))
    answers = page.locator("#answers").inner_text()
    saved = write("saved.json", download(page, "Save model").read_bytes())
    assert census("predict", saved, "x0=1")["tree"]["prediction"] in ("c0", "c1")
    page.reload()
    upload(settle(page), "Open a saved model", write("cut.json", saved.read_bytes()[:900]))
    assert "is damaged" in alerts(page)[0]
    upload(page, "Open a saved model", saved)
    assert page.locator("#answers").inner_text() == answers
    expect(page.get_by_text("A saved model, with the scores that it had")).to_be_visible()
    assert predicts(page)
