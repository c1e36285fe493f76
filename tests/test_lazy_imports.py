"""The default models are trained without importing the others, or what starts a process."""

import subprocess
import sys

import pytest

UNWANTED = {"pickle", "multiprocessing", "random_forest", "gradient_boosting", "linear_model", "terms"}
COMMAND = "from census.cli import main; assert main(['train', 'weather']) == 0"
PAGE = """
from census.page.session import Session
session = Session()
session.handle('{"action": "start", "value": "sample=weather", "address": "https://example.org/"}')
while "<output" not in session.handle('{"step": true}')[0]:
    pass
"""


@pytest.mark.parametrize("code", [COMMAND, PAGE], ids=["command", "page"])
def test_the_first_scores_import_no_other_model(code):
    listing = "\nimport sys; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code + listing], capture_output=True, check=True, timeout=60)
    modules = set(done.stdout.splitlines()[-1].decode().split()) - {"census.drawing.terms"}  # the glossary's
    imported = {name.rpartition(".")[2] for name in modules}
    assert ("naive_bayes" in imported, imported & UNWANTED) == (True, set())


def test_the_command_imports_no_chart_to_print_its_scores():
    code = f"{COMMAND}; import sys; assert 'census.drawing.charts' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], capture_output=True, check=True, timeout=60)
