"""The built page in Chromium."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from census.views.blocks import Tabular
from census.web.bundle import build
from tests.browser import chromium
from tests.browser.support import Host, alerts, hosting, settle, upload
from tests.helpers import ADULT


@contextmanager
def served() -> Iterator[tuple[Browser, Host]]:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright, hosting(Path(folder)) as host:
        build(host.folder)
        yield chromium.launch(playwright), host


def scale() -> Tabular:
    """From choosing a file to both accuracies, each time in a new page that has already opened a small file."""
    measured = []
    with served() as (browser, host):
        (host.folder / "small.csv").write_text("x,y\n1,a\n2,b\n")
        for copies in (1, 10):
            path = host.folder / "adult.csv"
            path.write_bytes(ADULT.read_bytes() * copies)
            seconds = []
            for _ in range(3):
                with browser.new_context() as context:
                    page = context.new_page()
                    page.goto(host.url)
                    upload(settle(page), "Data file", host.folder / "small.csv")
                    start = time.perf_counter()
                    upload(page, "Data file", path)
                    seconds.append(time.perf_counter() - start)
                    assert not alerts(page)
                    memory = page.workers[0].evaluate("pyodide._module.HEAPU8.length")
            measured.append((copies, path.stat().st_size, median(seconds), memory))
    rows = [
        [
            f"Adult × {copies} ({size / 1e6:.0f} MB)",
            f"{took:.2f} s",
            f"{took / measured[0][2]:.1f}",
            f"{memory / 1e6:.0f} MB",
        ]
        for copies, size, took, memory in measured
    ]
    return Tabular("Loading and training in the page", ["file", "time", "ratio", "WebAssembly memory"], rows)
