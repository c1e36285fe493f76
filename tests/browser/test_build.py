"""The build keeps what the page can import, and stops when it cannot vouch for the runtime."""

import re

import pytest
from census.site.runtime.imports import reachable

from census.base.errors import CensusError
from census.publish import bundle


def test_a_changed_hash_stops_the_build(monkeypatch):
    inputs = bundle._inputs()
    changes = inputs["site/runtime/changes.js"].decode()
    real = re.search(r'"polyscript/esm/loader.js": "(\w+)"', changes)[1]
    inputs["site/runtime/changes.js"] = changes.replace(real, "0" * 16).encode()
    monkeypatch.setattr(bundle, "_inputs", lambda: inputs)
    with pytest.raises(CensusError, match=rf"loader\.js was 0+ and is now {real}.*imports Pyodide from a URL"):
        bundle.compiled()


def test_every_internal_file_that_we_import_has_a_hash():
    scripts = {name: data.decode() for name, data in bundle._inputs().items() if name.endswith(".js")}
    imported = set(re.findall(r'node_modules/([^"\s]+\.js)"', "".join(scripts.values())))
    assert imported and imported <= set(re.findall(r'"(\S+)": "[0-9a-f]{16}"', scripts["site/runtime/changes.js"]))


LIBRARY = {
    "argparse.py": b"",
    "datetime.py": b"",
    "_strptime.py": b"",
    "gzip.py": b"def main():\n import argparse",
    "late.py": b"def f():\n import datetime",
    "package/__init__.py": b"",
    "package/one.py": b"from . import two",
    "package/two.py": b"",
    "reader.cpython-314.so": b"\0asm..datetime.datetime_CAPI",
}


@pytest.mark.parametrize(
    ("source", "kept"),
    [
        ("def f():\n import late", "late.py datetime.py"),
        ("from package.one import x", "package/__init__.py package/one.py package/two.py"),
        ("import_module('datetime')", "datetime.py"),
        ("import time; time.strptime(text)", "_strptime.py"),
        ("import reader", "reader.cpython-314.so datetime.py"),
        ("import gzip", "gzip.py"),
        ("import gzip, argparse", "gzip.py argparse.py"),
        ("if TYPE_CHECKING:\n import pandas\nelse:\n import datetime", "datetime.py"),
    ],
)
def test_what_can_be_imported_is_kept(source, kept):
    assert reachable(["census.a"], LIBRARY | {"census/a.py": source.encode()}) == {"census/a.py", *kept.split()}


def test_a_late_import_that_the_page_cannot_have_stops_the_build():
    with pytest.raises(ImportError, match=r"census/a\.py imports pandas"):
        reachable(["census.a"], {"census/a.py": b"def f():\n import pandas"})
