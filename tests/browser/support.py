import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class Handler(SimpleHTTPRequestHandler):
    """Plain files with no special headers, and a log of what was asked for."""

    def log_message(self, *parts):
        self.server.log.append(self.path)


class Host:
    def __init__(self, folder):
        self.folder = folder
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(folder)))
        self.log = self.server.log = []
        self.url = f"http://127.0.0.1:{self.server.server_port}/"
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    def stop(self):
        self.server.shutdown()
        self.server.server_close()


@contextmanager
def hosting(folder):
    host = Host(folder)
    try:
        yield host
    finally:
        host.stop()


def settle(page):
    page.locator("main[aria-busy=false]").wait_for(state="attached", timeout=120_000)
    return page


def upload(page, label, path):
    page.get_by_label(label).set_input_files(path)
    settle(page)


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()
    settle(page)


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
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
