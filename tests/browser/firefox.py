"""The main path in Firefox: `make test-firefox`. It needs Firefox and geckodriver on PATH."""

import shutil

from selenium import webdriver
from selenium.webdriver.support.ui import WebDriverWait

from census.cli import main
from tests.browser.support import as_shown
from tests.browser.test_page import DEFAULT_MODELS
from tests.helpers import ADULT, ADULT_TEST


def test_the_main_path(site, host, census, tmp_path):
    driver, program = shutil.which("geckodriver"), shutil.which("firefox") or shutil.which("firefox-esr")
    assert driver, "Put geckodriver on PATH."
    options = webdriver.FirefoxOptions()
    options.add_argument("--headless")
    options.binary_location = program or ""
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(tmp_path))
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        wait = WebDriverWait(browser, 120).until

        def find(selector):
            wait(lambda _: browser.find_elements("css selector", "main[aria-busy=false]"))
            return browser.find_element("css selector", selector)

        def accuracies():
            return [find(f"#accuracy-{name}").text for name in ("naive_bayes", "tree")]

        sample = as_shown(census("train", "adult", "--preset", "five-features", *DEFAULT_MODELS))
        browser.get(site)
        assert accuracies() == sample
        wait(lambda _: find("#offline-ready").text == "Works offline")
        find("#data-file").send_keys(str(ADULT))
        assert accuracies() == as_shown(census("train", ADULT, "--save", tmp_path / "model.json"))
        find("[data-key='record.capital-gain']").send_keys("9999")
        assert find("#prediction-tree").text == ">50K"

        find("#file-predict_file").send_keys(str(ADULT_TEST))
        find("[data-action=save_predictions]").click()
        assert (
            main(["predict", str(tmp_path / "model.json"), str(ADULT_TEST), "--output", str(tmp_path / "out.csv")]) == 0
        )
        saved, expected = tmp_path / "adult-predictions.csv", (tmp_path / "out.csv").read_bytes()
        wait(lambda _: saved.exists() and saved.read_bytes() == expected)

        browser.get((host.folder / "course/census/census.html").as_uri())
        assert accuracies() == sample
