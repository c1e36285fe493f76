"""An alert changes the room for views, and that must not start the fault again."""

import pytest

from tests.browser.support import accuracies, alerts, resize, run_python, settle, show, upload
from tests.page.test_faults import GAP_IN_TARGET

BREAK = """
from importlib import import_module
calls = []
def fail(*arguments):
    calls.append(1)
    raise IndexError("injected")
setattr(import_module("census.page.{}"), "{}", fail)
"""


@pytest.mark.parametrize(("module", "function"), [("sparklines", "sparkline"), ("regions.top_bar", "question")])
def test_a_fault_shows_once_and_the_page_comes_to_rest(browser, site, write, module, function):
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        page = context.new_page()
        page.goto(site + "#sample=weather")
        upload(settle(page), "Data file", write("gap.csv", GAP_IN_TARGET))
        assert alerts(page) == []
        run_python(page, BREAK.format(module, function))
        upload(page, "Data file", write("again.csv", GAP_IN_TARGET))
        tried, fault = run_python(page, "len(calls)"), alerts(page)
        assert ["injected" in each for each in fault] == [True]
        resize(page, 1200, 700)
        assert run_python(page, "len(calls)") == tried
        show(page, "rules")
        assert alerts(page) == fault
        assert all(score.endswith("%") for score in accuracies(page))
        assert page.locator("#panel table").count()
