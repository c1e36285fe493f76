import random

import pytest
from playwright.sync_api import expect

from census.cli import main
from tests.browser.support import (
    accuracies,
    alerts,
    as_shown,
    download,
    drop,
    held_at,
    press,
    resize,
    settle,
    show,
    type_in,
    upload,
)
from tests.helpers import ADULT, ADULT_TEST, random_csv

DEFAULT_MODELS = ["--max-depth", "auto", "--splits", "subset", "--numbers", "auto"]


def test_the_main_path_agrees_with_the_command(blank, site, host, census, tmp_path):
    page, requests = blank, []
    page.context.on("request", lambda request: requests.append(request.url))
    page.goto(site)
    assert accuracies(settle(page)) == as_shown(census("train", "adult", "--preset", "five-features", *DEFAULT_MODELS))

    upload(page, "Data file", ADULT)
    page.get_by_label("Data to use (%)").fill("60")
    page.get_by_label("Training share (%)").fill("80")
    press(page, "Train")
    model = tmp_path / "model.json"
    assert accuracies(page) == as_shown(census("train", ADULT, "--use", 60, "--train", 80, "--save", model))

    form = page.get_by_role("form", name="Predict a record")
    form.get_by_label("age", exact=True).fill("52")
    form.get_by_label("capital-gain").fill("4000")
    form.get_by_label("education", exact=True).select_option("Doctorate")
    settle(page)
    record = form.evaluate(
        "form => [...form.querySelectorAll('[data-key]')].map(f => `${f.labels[0].innerText}=${f.value}`)"
    )
    answers = census("predict", model, *record)
    for name, answer in (("Naive Bayes", answers["naive_bayes"]), ("Decision tree", answers["tree"])):
        output = page.get_by_label(f"{name} prediction")
        assert output.inner_text() == answer["prediction"]
        assert f"{answer['probabilities'][answer['prediction']]:.1%}" in output.locator("..").inner_text()

    upload(page, "File to predict", ADULT_TEST)
    assert main(["predict", str(model), str(ADULT_TEST), "--output", str(tmp_path / "answers.csv")]) == 0
    assert download(page, "Download predictions").read_bytes() == (tmp_path / "answers.csv").read_bytes()
    assert requests
    assert [url for url in requests if not url.removeprefix("blob:").startswith(host.url)] == []


def test_the_first_screen_needs_no_scrolling_and_a_phone_has_the_scores_first(page):
    in_sight = ["Data to use (%)", "Training share (%)", "Decision tree accuracy", "Decision tree prediction"]
    for control in [*map(page.get_by_label, in_sight), page.get_by_role("button", name="Train", exact=True)]:
        expect(control).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollHeight") == 768
    assert resize(page, 360, 700).get_by_label("Decision tree accuracy").bounding_box()["y"] < 200
    page.evaluate("document.querySelectorAll('details:not(.menu)').forEach(fold => fold.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_change_trains_by_itself_and_takes_nothing_from_the_user(small, write, census):
    page, file = small, write("own.csv", random_csv(0))
    upload(page, "Data file", file)
    seed = type_in(page, "Seed", "")
    seed.press_sequentially("13")
    seed.press("ArrowLeft")
    settle(page)
    page.keyboard.type("2")
    assert accuracies(settle(page)) == as_shown(census("train", file, "--seed", 123))
    expect(seed).to_be_focused()
    page.get_by_role("checkbox", name="x1").uncheck()
    page.get_by_role("checkbox", name="x2").uncheck()
    assert accuracies(settle(page)) == as_shown(census("train", file, "--seed", 123, "--features", "x0,x3,x4"))
    expect(seed).to_be_visible()


def test_a_slider_stays_under_the_pointer_while_the_scores_change(blank, site):
    blank.set_viewport_size({"width": 360, "height": 700})
    blank.goto(site + "#sample=xor&show=scores,quality")
    slider = settle(blank).get_by_role("slider", name="Threshold")
    box, before = slider.bounding_box(), accuracies(blank)
    blank.mouse.move(box["x"] + box["width"] / 2, middle := box["y"] + box["height"] / 2)
    blank.mouse.down()
    for share in (0.73, 0.27, 0):
        blank.mouse.move(box["x"] + box["width"] * share, middle)
        assert settle(blank).get_by_role("slider", name="Threshold").bounding_box() == box
    assert accuracies(blank) != before


def test_a_bad_file_or_setting_leaves_the_models_usable(page, write):
    before = accuracies(page)
    upload(page, "Data file", write("empty.csv", ""))
    assert "empty.csv is empty" in alerts(page)[0]
    page.get_by_label("Training share (%)").fill("0")
    assert "Training share (%) must be" in alerts(settle(page))[0]
    assert accuracies(page) == before
    page.get_by_label("Training share (%)").fill("75")
    assert (alerts(settle(page)), accuracies(page)) == ([], before)
    page.get_by_label("Data to use (%)").press_sequentially("e")
    assert "Data to use (%) must be" in alerts(settle(page))[0]


def test_long_work_can_be_cancelled_and_does_not_block_predicting(page):
    before = accuracies(page)
    with held_at(show(page, "spread"), "of 1000"):
        type_in(page, "Trials", "1000")
        expect(page.get_by_text("of 1000")).to_be_visible()
        form = page.get_by_role("form", name="Predict a record")
        for status, education, answer in (("not married", "9th", "<=50K"), ("married", "Doctorate", ">50K")):
            form.get_by_label("marital-status").select_option(status)
            form.get_by_label("education").select_option(education)
            expect(page.get_by_label("Naive Bayes prediction")).to_have_text(answer)
        press(page, "Cancel")
    assert accuracies(page) == before
    press(page, "Undo the change")
    expect(page.get_by_label("Trials", exact=True)).to_have_value("1")


def test_a_dropped_file_is_opened_but_answered_in_a_lesson(small, site):
    drop(small, "body", "sizes.csv", "size,kind\n" + "1.5,small\n9.5,large\n" * 6)
    assert accuracies(small) == ["100.0%", "100.0%"]
    small.goto(site + "#sample=weather&show=predict")
    expect(small.get_by_label("outlook")).to_be_visible()
    drop(settle(small), "#record", "days.csv", "outlook,temperature,humidity,windy\nsunny,hot,high,true\n")
    expect(small.get_by_text("1 row of days.csv answered")).to_be_visible()


@pytest.mark.parametrize("name", ["empty.csv", "saved.json"])
def test_what_is_opened_while_python_starts_is_not_lost(blank, site, write, census, tmp_path, name):
    census("train", write("own.csv", random_csv(0)), "--save", tmp_path / "saved.json")
    write("empty.csv", "")
    blank.goto(site)
    upload(blank, "Data file", tmp_path / name)
    expect(blank.locator("body")).to_contain_text("empty.csv is empty" if name == "empty.csv" else "A saved model")


def test_a_test_file_chosen_straight_after_typing_a_cut_off_is_used(small, write):
    rows = [f"{row % 7},{row % 7 * 10 + row % 3}.5\n" for row in range(90)]
    upload(small, "Data file", write("pay.csv", "hours,pay\n" + "".join(rows)))
    small.get_by_label("Column to predict").select_option("pay")
    with small.expect_file_chooser() as chooser:
        settle(small).get_by_text("Settings", exact=True).click()
        type_in(small, "Cut-off", "25")
        small.get_by_text("Test file", exact=True).click()
    settle(small)  # the redraw comes while the file chooser is open
    chooser.value.set_files(write("later.csv", "hours,pay\n0.5,3\n5.5,60\n"))
    expect(small.locator("#scores")).to_contain_text("tested on 2 rows of later.csv")


def test_fields_may_have_any_name(small, write):
    rows = "".join(f"{'pq'[row % 2]},{'rs'[row % 3 > 0]},{row},{'ab'[row > 50]}\n" for row in [*range(0, 100, 3)] * 2)
    upload(small, "Data file", write("names.csv", "id,elements,dose,class\n" + rows))
    for dose, answer in (("5", "a"), ("95", "b")):
        small.get_by_role("form", name="Predict a record").get_by_label("dose").fill(dose)
        expect(small.get_by_label("Decision tree prediction")).to_have_text(answer)


def test_a_runtime_that_cannot_start_says_why(blank, site):
    blank.route("**/pyodide-*.bin", lambda route: route.fulfill(status=404))
    blank.goto(site)
    assert "Python could not start" in alerts(settle(blank))[0]
    assert "404" in alerts(blank)[0]


def test_the_keyboard_picks_a_target(page):
    page.get_by_label("Column to predict").focus()
    page.keyboard.type("race", delay=60)
    expect(settle(page).get_by_label("Column to predict")).to_have_value("race")
    expect(page.locator("#scores")).to_contain_text("always “White”")


def test_random_actions_end_as_their_link_opened_afresh(small, site):
    page, rng = small, random.Random(0)
    actions = [
        lambda: page.get_by_label("Training share (%)").fill(rng.choice(["60", "80", "0"])),
        lambda: (page.locator("#tab-tree").click(), page.locator("#depth-slider").fill(rng.choice("123"))),
        lambda: page.get_by_role("checkbox", name=rng.choice(["humidity", "temperature"])).click(),
        lambda: page.locator(f"[data-views~={rng.choice(['tree', 'quality', 'summary'])}]").press("Enter"),
        lambda: page.locator("#record").get_by_label("outlook").select_option(rng.choice(["sunny", "rainy"])),
        lambda: page.get_by_role("button", name="Train", exact=True).click(),
    ]
    for _ in range(30):
        rng.choice(actions)()
    page.get_by_label("Training share (%)").fill("70")
    press(page, "Share")

    def screen():
        return accuracies(page), *(page.locator(id).inner_text() for id in ("#answers", "#panel", "#fields"))

    link, before = page.get_by_label("Link to this screen").input_value(), screen()
    page.goto("about:blank")
    page.goto(link)
    assert (settle(page) and screen(), alerts(page)) == (before, [])
