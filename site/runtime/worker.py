"""What PyScript runs in the worker: the functions that the page calls."""

from pyscript.ffi import to_js

from census.web.session import Session

session = Session()


def handle(request, attachment):
    return to_js(session.handle(request, attachment.to_bytes()))


def started():
    return True


__export__ = ["handle", "started"]
