from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from census.page.parts import VIEWS
from census.topics import absent_topics
from tests.browser.support import alerts, download, held_at, press, resize, settle, show, type_in, upload, violations
from tests.helpers import random_csv
from tests.page.test_views import HOSTILE_TABLE


@pytest.mark.parametrize(("scheme", "width"), [("light", 1300), ("dark", 360)])
def test_every_tab_passes_axe_and_fits(page, scheme, width, write):
    page.emulate_media(color_scheme=scheme)
    resize(page, width, 800)
    if scheme == "dark":
        upload(page, "Data file", write("hostile.csv", HOSTILE_TABLE))
    else:
        page.get_by_label("Data to use (%)").fill("10")
        press(page, "Train")
    for view in (view for view in VIEWS if view not in absent_topics(["naive_bayes", "tree"])):
        show(page, view)
        folds = f"{'main' if view == 'summary' else '#panel'} details:not(.menu)"
        page.evaluate(f"document.querySelectorAll('{folds}').forEach(fold => fold.open = true)")
        assert (view, alerts(page), violations(page)) == (view, [], [])
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = false)")


def test_the_weather_table_on_the_page(page):
    press(page, "Weather")
    show(page, "tree")
    for figure in ("5 leaves", "0.9403", "0.2467", "0.1518", "0.0481", "0.0292"):
        expect(page.get_by_role("tabpanel")).to_contain_text(figure)
    form = page.get_by_role("form", name="Predict a record")
    for name, value in {"outlook": "sunny", "temperature": "cool", "humidity": "high", "windy": "true"}.items():
        form.get_by_label(name).select_option(value)
    show(page, "why")
    page.get_by_text("the arithmetic in full").click()
    expect(page.get_by_role("cell", name="0.7201")).to_be_visible()
    page.get_by_text("More settings").click()
    page.get_by_label("Smooth the prior too").check()
    press(page, "Train")
    expect(page.get_by_role("cell", name="0.7353")).to_be_visible()
    type_in(page, "Smoothing", "0")
    press(page, "Train")
    expect(page.get_by_role("cell", name="0.7954")).to_be_visible()

    show(page, "tree")
    page.get_by_role("button", name="outlook is sunny: 5 rows").press("Enter")
    expect(page.get_by_role("heading", name="Where outlook is sunny")).to_be_visible()
    page.get_by_label("Tree depth").fill("1")
    expect(page.get_by_role("tabpanel")).to_contain_text("3 leaves")


def test_the_threshold_figures_and_report(blank, site, census):
    blank.goto(site + "#sample=adult&use=10")
    page = settle(blank)
    show(page, "quality")
    page.get_by_role("slider", name="Threshold").fill("0.2")
    facts = census("train", "adult", "--preset", "five-features", "--use", 10, "--threshold", 0.2)["views"]["quality"]
    expect(page.get_by_role("tabpanel")).to_contain_text(
        f"Naive Bayes gets {facts['models']['naive_bayes']['accuracy']:.1%}"
    )
    assert ElementTree.parse(download(page, "Download SVG: ROC")).getroot().tag == "{http://www.w3.org/2000/svg}svg"
    command = download(page, "Download report").read_text("utf-8").partition("census train")[2].partition("<")[0]
    assert all(flag in command for flag in ("--preset five-features", "--use 10", "--threshold 0.2", "--seed 0"))


def test_an_experiment_can_be_cancelled_and_started_again(small):
    page = show(small, "depth")
    with held_at(page, "of 20"):
        page.locator("#view-list").select_option("spread")
        expect(page.get_by_text("of 20")).to_be_visible()
        press(page, "Cancel")
    expect(page.get_by_role("tabpanel")).not_to_contain_text("Over 20 fresh random splits")
    press(page, "Work it out")
    expect(page.get_by_role("tabpanel")).to_contain_text("Over 20 fresh random splits")


def test_tuned_and_boosted_models_are_the_commands_to_the_digit(page, write, census, tmp_path):
    file = write("own.csv", random_csv(7, rows=600, classes=3, missing=0.05))
    upload(page, "Data file", file)
    press(page, "Tune")
    expect(page.get_by_role("tabpanel")).to_contain_text("What tuning changed")
    press(page, "Compare more models")
    result = census("train", file, "--tune", "--models", "all", "--save", tmp_path / "model.json")
    expect(page.get_by_label("Boosted trees accuracy")).to_have_text(
        f"{result['models']['boosted_trees']['accuracy']:.1%}"
    )
    assert download(page, "Save model").read_bytes() == (tmp_path / "model.json").read_bytes()
    assert violations(page) == []
