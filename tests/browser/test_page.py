from playwright.sync_api import expect

from census.cli import main
from tests.browser.support import accuracies, alerts, as_shown, download, press, settle, upload
from tests.helpers import ADULT, ADULT_TEST


def test_the_main_path_agrees_with_the_command(blank, site, host, census, tmp_path):
    page, requests = blank, []
    page.context.on("request", lambda request: requests.append(request.url))
    page.goto(site)
    assert accuracies(settle(page)) == as_shown(census("train", "adult", "--preset", "five-features"))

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
    record = form.evaluate("form => [...new FormData(form)].map(pair => pair.join('='))")
    for name, answer in zip(("Naive Bayes", "Decision tree"), census("predict", model, *record).values()):
        output = page.get_by_label(f"{name} prediction")
        assert output.inner_text() == answer["prediction"]
        assert f"{answer['probabilities']['>50K']:.1%}" in output.locator("..").inner_text()

    upload(page, "File to predict", ADULT_TEST)
    assert main(["predict", str(model), str(ADULT_TEST), "--output", str(tmp_path / "answers.csv")]) == 0
    assert download(page, "Download predictions").read_bytes() == (tmp_path / "answers.csv").read_bytes()
    assert requests
    assert [url for url in requests if not url.removeprefix("blob:").startswith(host.url)] == []


def test_results_that_no_longer_match_say_so(page):
    stale = page.get_by_text("Out of date")
    expect(stale).to_be_hidden()
    page.get_by_label("Training share (%)").fill("50")
    expect(stale).to_be_visible()
    page.get_by_label("Training share (%)").fill("75")
    expect(stale).to_be_hidden()
    page.get_by_role("checkbox", name="sex").check()
    expect(stale).to_be_visible()
    page.get_by_label("Trials", exact=True).press("Enter")
    settle(page)
    expect(stale).to_be_hidden()
    expect(page.get_by_role("form", name="Predict a record").get_by_label("sex")).to_be_visible()


def test_a_bad_file_or_setting_leaves_the_models_usable(page, write):
    before = accuracies(page)
    upload(page, "Data file", write("empty.csv", ""))
    assert "empty.csv is empty" in alerts(page)[0]
    page.get_by_label("Training share (%)").fill("0")
    press(page, "Train")
    assert "Training share (%) must be" in alerts(page)[0]
    assert accuracies(page) == before
    page.get_by_label("Training share (%)").fill("75")
    press(page, "Train")
    assert (alerts(page), accuracies(page)) == ([], before)


def test_long_work_can_be_cancelled_and_does_not_block_predicting(page):
    before = accuracies(page)
    page.get_by_label("Trials", exact=True).fill("1000")
    page.get_by_role("button", name="Train").click()
    expect(page.get_by_text("of 1000")).to_be_visible()
    form = page.get_by_role("form", name="Predict a record")
    form.get_by_label("marital-status").select_option("married")
    form.get_by_label("education").select_option("Doctorate")
    expect(page.get_by_label("Naive Bayes prediction")).to_have_text(">50K")
    press(page, "Cancel")
    assert accuracies(page) == before


def test_a_dropped_file_is_opened(page):
    text = "size,kind\n" + "1.5,small\n9.5,large\n" * 6
    dropped = page.evaluate_handle(
        "text => { const data = new DataTransfer(); data.items.add(new File([text], 'sizes.csv')); return data }", text
    )
    page.dispatch_event("body", "drop", {"dataTransfer": dropped})
    assert accuracies(settle(page)) == ["100.0%", "100.0%"]


def test_a_runtime_that_cannot_start_says_why(blank, site):
    blank.route("**/pyodide-*.bin", lambda route: route.fulfill(status=404))
    blank.goto(site)
    assert "Python could not start" in alerts(settle(blank))[0]
    assert "404" in alerts(blank)[0]


def test_nothing_overflows_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_edits_made_while_python_works_are_kept(page):
    page.get_by_label("Trials", exact=True).fill("6")
    page.get_by_role("button", name="Train").click()
    age = page.get_by_role("form", name="Predict a record").get_by_label("age")
    age.fill("61")
    settle(page)
    expect(age).to_have_value("61")
    page.get_by_role("button", name="Use Adult's own").click()
    page.get_by_label("Data to use (%)").fill("20")
    settle(page)
    expect(page.get_by_label("Data to use (%)")).to_have_value("20")
    expect(page.get_by_text("Out of date")).to_be_visible()


def test_the_keyboard_picks_a_target_and_unreadable_numbers_are_refused(page):
    page.get_by_label("Column to predict").focus()
    page.keyboard.type("race", delay=120)
    expect(settle(page).get_by_label("Column to predict")).to_have_value("race")
    page.get_by_label("Data to use (%)").press_sequentially("e")
    press(page, "Train")
    assert "Data to use (%) must be" in alerts(page)[0]
