"""What a first visit downloads from a host that compresses nothing."""

import pytest
from playwright.sync_api import expect

from tests.browser.support import hosting, settle

LIMIT = 7_300_000  # bytes, with all that is fetched in the background for use offline


@pytest.mark.parametrize(("address", "twice"), [("", []), ("index.html", ["index.html"])])
def test_a_first_visit_stays_within_the_limit(blank, host, address, twice):
    with hosting(host.folder / "course/census") as own:
        blank.goto(own.url + address + "#sample=weather")
        expect(settle(blank).get_by_text("Works offline")).to_be_visible()
    names = [path.removeprefix("/") or "index.html" for path, _ in own.sent]
    assert "course.html" in names  # which comes last
    assert [name for name in set(names) if names.count(name) > 1] == twice
    assert sum(size for _, size in own.sent) <= LIMIT
