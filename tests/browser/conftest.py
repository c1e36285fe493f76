import pytest
from playwright.sync_api import expect, sync_playwright

from census.publish.bundle import build
from tests.browser import chromium
from tests.browser.support import hosting, settle

TIMEOUT = 60_000  # ms. A busy machine must not fail a test
expect.set_options(timeout=TIMEOUT)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    root = tmp_path_factory.mktemp("host")
    build(root / "course" / "census")
    with hosting(root) as host:
        yield host


@pytest.fixture(scope="session")
def site(host):
    """The built page's address, under a sub-path."""
    return host.url + "course/census/"


@pytest.fixture
def blank(browser):
    """A new page. The test fails if it throws, or if Python reports a fault."""
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    context.set_default_timeout(TIMEOUT)
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda message: faults.extend(["Python's fault"] * ("Traceback" in message.text)))
    yield page
    context.close()
    assert not faults


@pytest.fixture
def page(blank, site):
    blank.goto(site)
    return settle(blank)


@pytest.fixture
def small(blank, site):
    """On the weather table, which opens sooner."""
    blank.goto(site + "#sample=weather")
    return settle(blank)
