"""Serve the built page to this machine only."""

import sys
import tempfile
import webbrowser
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from census.base.errors import CensusError
from census.publish.bundle import build


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


class _Server(ThreadingHTTPServer):
    allow_reuse_address = sys.platform != "win32"  # there it would share a busy port


def serve_site(ports: list[int], open_browser: bool) -> None:
    """Serve on the first of the ports that is free, until interrupted."""
    with tempfile.TemporaryDirectory() as folder:
        build(Path(folder))
        with _listen(ports, folder) as server, suppress(KeyboardInterrupt):
            url = f"http://127.0.0.1:{server.server_port}/"
            print(f"Census is at {url} (Ctrl+C stops it)", flush=True)
            if open_browser:
                webbrowser.open(url)
            server.serve_forever()


def _listen(ports: list[int], folder: str) -> ThreadingHTTPServer:
    for port in ports:
        with suppress(OSError, OverflowError):
            return _Server(("127.0.0.1", port), partial(_QuietHandler, directory=folder))
    raise CensusError(f"Port {ports[0]} is in use or not allowed. Choose another with --port.")
