"""The built page in Chromium."""

import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.tables import messages, messages_file
from benchmarks.timing import Ratio
from census.drawing.blocks import Tabular
from census.publish.bundle import build
from census.publish.toolchain import toolchain
from tests.browser import chromium
from tests.browser.support import Host, alerts, hosting, press, settle, show, upload
from tests.helpers import ADULT


@contextmanager
def served() -> Iterator[tuple[Browser, Host]]:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright, hosting(Path(folder)) as host:
        build(host.folder)
        yield chromium.launch(playwright), host


STOCK_PAGE = """<!doctype html><script type="module" src="core/core.js"></script>
<script type="py" worker config='{"interpreter": "./pyodide/pyodide.mjs"}'>print("one line")</script>"""


def cold_start() -> Iterator[Ratio]:
    """Each visit has a new browser profile, so nothing is cached. Both runtimes come from this machine."""
    with served() as (browser, host):
        modules = toolchain() / "node_modules"
        shutil.copytree(modules / "@pyscript/core/dist", host.folder / "stock/core")
        shutil.copytree(modules / "pyodide", host.folder / "stock/pyodide")
        (host.folder / "stock/index.html").write_text(STOCK_PAGE)

        def visit(is_stock: bool) -> float:
            with browser.new_context() as context:
                page = context.new_page()
                start = time.perf_counter()
                if is_stock:
                    with page.expect_console_message(lambda message: "one line" in message.text):
                        page.goto(host.url + "stock/")
                else:
                    page.goto(host.url)
                    page.wait_for_function("() => document.querySelectorAll('#scores output').length === 2")
                return time.perf_counter() - start

        ours, stock = map(median, zip(*((visit(False), visit(True)) for _ in range(11))))
    yield Ratio("opening the page cold, to both accuracies", ours, stock, "a stock PyScript worker's one line")


KEYSTROKE = """(age) => new Promise((resolve) => {
  const field = document.querySelector("[data-key='record.age']"), start = performance.now();
  const watcher = new MutationObserver(() => (watcher.disconnect(), resolve(performance.now() - start)));
  watcher.observe(field, { attributeFilter: ["value"] }); // the field is redrawn together with the answers
  field.value = age;
  field.dispatchEvent(new Event("input", { bubbles: true }));
})"""


UNTIL_DRAWN = """(act) => new Promise((resolve) => {
  const main = document.querySelector("main"), start = performance.now();
  const painted = () => requestAnimationFrame(() => resolve(performance.now() - start));
  const watcher = new MutationObserver(() => main.ariaBusy === "false" && (watcher.disconnect(), painted()));
  watcher.observe(main, { attributeFilter: ["aria-busy"] });
  const target = document.querySelector(act.selector);
  if (act.key) return target.dispatchEvent(new KeyboardEvent("keydown", { key: act.key, bubbles: true }));
  target.value = act.value;
  for (const type of ["input", "change"]) target.dispatchEvent(new Event(type, { bubbles: true }));
})"""


def weight_and_lag() -> Tabular:
    """Each lag runs from the event until every picture is redrawn, but a keystroke's only until the answers are."""
    with served() as (browser, host):
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(host.url)
        settle(page)
        page.get_by_text("Works offline").wait_for()
        total = sum(size for _, size in host.sent)
        later = sum(size for path, size in host.sent if path.startswith(("/assets/manual", "/help/", "/course.html")))
        rows = [["transferred, with no compression by the host", f"{(total - later) / 1e6:.2f} MB"]]
        rows.append(["then the manual and the course, for use offline", f"{later / 1e6:.2f} MB"])
        rows.append(["both together", f"{total / 1e6:.2f} MB"])
        rows.append(["the single file", f"{(host.folder / 'census.html').stat().st_size / 1e6:.1f} MB"])

        def measure(what: str, script: str, acts: Iterable[object]) -> None:
            lags = [(settle(page).wait_for_timeout(50), page.evaluate(script, act))[1] for act in acts]
            rows.append([f"{what}: median, worst", f"{median(lags):.0f}, {max(lags):.0f} ms"])

        steps = [{"selector": "#panel [data-drag]", "key": key} for key in ("ArrowRight", "ArrowUp") for _ in range(7)]
        show(page, "map")
        measure("moving the record on the map", UNTIL_DRAWN, steps)
        page.goto("about:blank")
        page.goto(host.url + "#sample=adult&models=random_forest&tab=map")
        measure("the same, with a default forest", UNTIL_DRAWN, steps)
        page.goto("about:blank")
        page.goto(host.url)
        shares = [{"selector": "#setting-train", "value": share} for share in range(70, 80)]
        measure("a changed training share", UNTIL_DRAWN, shares)
        upload(page, "Data file", ADULT)
        measure("keystroke to prediction, 13 features", KEYSTROKE, range(20, 50))
        press(settle(page), "Compare more models")
        measure("the same, with every model", KEYSTROKE, range(20, 50))
        page.goto("about:blank")
        page.goto(host.url)
        (host.folder / "messages.csv").write_bytes(messages_file())
        upload(settle(page), "Data file", host.folder / "messages.csv")
        show(page, "why")
        text = max(messages()[0], key=len)
        typing = [{"selector": "[data-key='record.message']", "value": text[:end]} for end in range(100, 130)]
        measure("keystroke to shaded words, 5,574 messages", UNTIL_DRAWN, typing)
    return Tabular("The page", ["", "measured"], rows)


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
