import html
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from census.publish.toolchain import toolchain

# As Canvas serves a file, where a school has turned its policy on: a script may not come from a blob: address.
REFUSES_WORKERS = (
    "default-src 'self' 'unsafe-eval' 'unsafe-inline' data: blob:; script-src 'self' 'unsafe-eval' 'unsafe-inline'"
)

HOLD = """
import census.page.screen, census.page.session
held_endings = ({ending!r},)
def draw_until_held(*arguments):
    for progress in census.page.screen.draw(*arguments):
        yield progress
        while progress.label.endswith(held_endings):
            yield progress
census.page.session.draw = draw_until_held
"""


class Handler(SimpleHTTPRequestHandler):
    """Plain files with no special headers unless a policy is given, and logs of what was asked for and sent."""

    def end_headers(self):
        if self.server.policy:
            self.send_header("Content-Security-Policy", self.server.policy)
        super().end_headers()

    def copyfile(self, source, output):
        data = source.read()
        self.server.sent.append((self.path, len(data)))
        output.write(data)

    def log_message(self, *parts):
        self.server.log.append(self.path)


class Host:
    def __init__(self, folder, policy=None):
        self.folder = folder
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(folder)))
        self.server.policy = policy
        self.log = self.server.log = []
        self.sent = self.server.sent = []  # each path with its size, as often as it was sent
        self.url = f"http://127.0.0.1:{self.server.server_port}/"
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    def stop(self):
        self.server.shutdown()
        self.server.server_close()


@contextmanager
def hosting(folder, policy=None):
    host = Host(folder, policy)
    try:
        yield host
    finally:
        host.stop()


def srcdoc_frame(file):
    return f'<iframe width="1200" height="700" srcdoc="{html.escape(file.read_text("utf-8"))}"></iframe>'


def settle(page):
    page.locator("main[aria-busy=false]").wait_for(state="attached", timeout=120_000)
    return page


def resize(page, width, height):
    """The page hears of a new size only when it draws a frame, and is not busy before that."""
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return settle(page)


def run_python(page, code):
    return page.workers[0].evaluate("code => pyodide.runPython(code)", code)


@contextmanager
def held_at(page, ending):
    """Work waits at a progress label with this ending, so that even the fastest machine has some left to cancel."""
    run_python(page, HOLD.format(ending=ending))
    yield
    run_python(page, "held_endings = ()")


def upload(page, label, path):
    page.get_by_label(label).set_input_files(path)
    settle(page)


def in_sight(page, name, role="button", exact=True):
    """A control, with any menu or fold that holds it opened."""
    control = page.get_by_role(role, name=name, exact=exact, include_hidden=True).last
    control.evaluate(
        "control => { for (let fold = control; (fold = fold.parentElement?.closest('details')); ) fold.open = true }"
    )
    return control


def press(page, name, role="button"):
    in_sight(page, name, role).click()
    settle(page)


def type_in(page, label, text):
    page.get_by_label(label, exact=True).evaluate(
        "field => { const fold = field.closest('details'); if (fold) fold.open = true }"
    )
    page.get_by_label(label, exact=True).fill(text)
    return page.get_by_label(label, exact=True)


def show(page, view):
    """Open a view as a user does, by the name that a link gives it."""
    tab = settle(page).locator(f"[role=tab][data-views~={view}]")
    if not tab.count():
        in_menu = page.locator(f"""#bar [data-set*='"{view}"']""")
        page.locator("#bar details", has=page.locator(f"""[data-set*='"{view}"']""")).locator("summary").click()
        in_menu.click()
    elif tab.get_attribute("aria-selected") == "false":
        tab.click()
    if settle(page).locator("#panel").get_attribute("data-view") != view:
        page.locator("#view-list").select_option(view)
    page.locator(f"#panel[data-view={view}]").wait_for()
    return settle(page)


def drop(page, selector, name, text):
    make = "([name, text]) => { const data = new DataTransfer(); data.items.add(new File([text], name)); return data }"
    page.dispatch_event(selector, "drop", {"dataTransfer": page.evaluate_handle(make, [name, text])})
    settle(page)


def violations(page):
    page.evaluate((toolchain() / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    found = page.evaluate("axe.run()")["violations"]
    return [(violation["id"], node["html"][:200]) for violation in found for node in violation["nodes"][:2]]


def download(page, name):
    with page.expect_download() as started:
        in_sight(page, name, exact=False).click()
    settle(page)
    return started.value.path()


def accuracies(page):
    return [
        page.get_by_label(f"{model} accuracy", exact=True).inner_text() for model in ("Naive Bayes", "Decision tree")
    ]


def as_shown(result):
    """The accuracies of the command's JSON, as the page words them."""
    return [f"{result['models'][model]['accuracy']:.1%}" for model in ("naive_bayes", "tree")]


def alerts(page):
    return page.get_by_role("alert").all_inner_texts()
