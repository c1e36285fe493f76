"""What PyScript runs in the worker: the functions that the page calls."""

import gc

import precompiled
from precompiled_code import KNOWN

# Loading modules and reading a table make many objects and few cycles, so look for cycles rarely.
gc.set_threshold(100_000)
precompiled.replay(KNOWN)

from pyscript.ffi import to_js  # noqa: E402

from census.page.session import Session  # noqa: E402

session = Session()


def handle(request, attachment):
    return to_js(session.handle(request, attachment.to_bytes()))


def started():
    return True


__export__ = ["handle", "started"]
