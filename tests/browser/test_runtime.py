"""The command gives the same output on the page's own Python, with its trimmed library, as it does here."""

import _markupbase
import argparse
import base64
import gettext
import html.parser
import json
from functools import partial
from pathlib import Path

import pytest
from chardet.registry import REGISTRY

from census import cli
from census.models.learners import LEARNERS
from census.publish.bundle import compiled
from census.table import CLASSIFICATION, REGRESSION
from census.topics import TITLES, absent_topics
from tests.awkward import awkward_table
from tests.browser import in_runtime
from tests.browser.support import run_python, settle
from tests.helpers import ROOT, random_csv
from tests.messages import messages_csv
from tests.prices import prices_csv
from tests.reading import forms
from tests.sweep import questions

ROWS = [[row[0], row[1], row[2], row[-1]] for row in forms.EVERY_CELL]
SENTENCES = {
    "utf-16": "größer als gedacht",
    "cp1250": "příliš žluťoučký kůň úpěl",
    "cp1251": "съешь ещё этих мягких булок",
    "koi8-r": "съешь ещё этих мягких булок",
    "cp1253": "καλημέρα σε όλους τους φίλους",
    "shift_jis": "今日はとても良い天気ですね",
    "gb18030": "今天的天气非常好我们去公园",
    "big5": "今天的天氣非常好我們去公園",
    "euc-kr": "오늘은 날씨가 아주 좋습니다",
}
FORMATS = forms.every_cell_workbooks() | {
    "cells.csv": forms.delimited(forms.EVERY_CELL).encode(),
    "european.csv": forms.delimited(ROWS, ";", "\r\n").replace(".", ",").encode("cp1252"),
    "weka.arff": forms.arff(ROWS).encode(),
    "orange.tab": forms.orange(ROWS).encode(),
}


@pytest.fixture(scope="module")
def runtime(browser, site):
    """Calls a function of in_runtime.py in the built page's worker, which is started once."""
    context = browser.new_context()
    page = context.new_page()
    page.goto(site)
    python = partial(run_python, settle(page))

    def call(function, *arguments):
        return json.loads(python(f"json.dumps({function}(*{arguments!r}))"))

    python(Path(in_runtime.__file__).read_text("utf-8"))
    readers = base64.b64encode((compiled() / "readers").read_bytes()).decode()
    python(f"""import base64; session.handle('{{"action": "install"}}', base64.b64decode("{readers}")); None""")
    # The page has no command line, so lend it ours.
    lent = {f"cli/{path.name}": path for path in Path(cli.__file__).parent.glob("*.py")}
    lent |= {f"{module.__name__}.py": Path(module.__file__) for module in (argparse, gettext, _markupbase)}
    lent["parser.py"] = Path(html.parser.__file__)
    lent |= {name: ROOT / name for name in ("tests/sweep.py", "tests/page/driver.py")}
    call("lend", {name: path.read_text("utf-8") for name, path in lent.items()})
    yield call
    context.close()


@pytest.fixture
def both(runtime, tmp_path, monkeypatch):
    """Run a command in both Pythons, see that they agree in all that they print and write, and return that."""
    monkeypatch.chdir(tmp_path)

    def run(command, files=None, status=0):
        expected = in_runtime.command(command.split(), files or {})
        assert runtime("command", command.split(), files or {}) == expected
        assert runtime("lacking") == []
        assert expected["status"] == status, expected["errors"]
        return expected

    return run


@pytest.mark.parametrize("name", FORMATS)
def test_each_format_as_data_as_a_test_file_and_as_a_file_to_predict(both, name):
    facts = json.loads(both(f"inspect {name} --json", {name: FORMATS[name]})["output"])
    assert facts["rows"] == 40
    both(f"train {name} --test {name} --json --show all --save model.json")
    lines = both(f"predict model.json {name}")["output"].splitlines()
    assert sum(bool(line.strip(",")) for line in lines) == 41  # Orange's two rows of types stay, as empty rows


@pytest.mark.parametrize("name", forms.every_cell_workbooks())
def test_each_kind_of_cell(both, name):
    both(f"train {name} --save model.json", {name: FORMATS[name]})
    first_row = both(f"predict model.json {name}")["output"].splitlines()[1]
    duration = "PT30H05M00S" if name.endswith(".ods") else '"1 day, 6:05:00"'
    assert first_row.startswith(f"0,0.25,Genève,TRUE,2024-02-27,2024-03-01 08:30:15,09:45:00,{duration},,no,")


@pytest.mark.parametrize("name", forms.every_cell_workbooks())
def test_a_damaged_workbook(both, name):
    assert "may be damaged" in both(f"inspect {name}", {name: FORMATS[name][:700]}, status=1)["errors"]


@pytest.mark.parametrize("encoding", SENTENCES)
def test_each_encoding(both, encoding):
    text = "x,said\n" + f"1,{SENTENCES[encoding]}\n2,no\n" * 9
    assert SENTENCES[encoding] in both("train said.csv --json", {"said.csv": text.encode(encoding)})["output"]


def test_every_codec_that_can_be_detected_is_there(runtime):
    assert len(runtime("codec_names", list(REGISTRY))) > 50


@pytest.mark.parametrize("topic", [name for name in TITLES if name not in absent_topics(["naive_bayes", "tree"])])
def test_each_topic(both, topic):
    table = {"cells.csv": FORMATS["cells.csv"]}
    assert json.loads(both(f"train cells.csv --show {topic} --json", table)["output"])["views"][topic]
    assert TITLES[topic] in both(f"train cells.csv --show {topic}")["output"]


@pytest.mark.parametrize("options", ["", "--tune", "--boost", "--folds 3"])
def test_the_report_and_the_reasons_for_an_answer(both, options):
    made = both(
        f"train cells.csv --report report.html --save model.json {options}", {"cells.csv": FORMATS["cells.csv"]}
    )
    assert "<svg" in made["written"]["report.html"]
    both("predict model.json whole=3 text=Zürich --explain --json")


@pytest.mark.parametrize(
    "table", [messages_csv(classes=3, is_mixed=True), random_csv(1, missing=0.1)], ids=["text", "gaps"]
)
def test_every_learner_has_the_same_digits(both, table):
    suited = [key for key, learner in LEARNERS.items() if CLASSIFICATION in learner.tasks]
    made = both("train all.csv --models all --grown finish --json --save model.json", {"all.csv": table.encode()})
    assert list(json.loads(made["written"]["model.json"])["models"]) == suited
    both("predict model.json all.csv")


@pytest.mark.parametrize(
    "options", ["--boost --show all --report report.html", "--log-target --tune", "--folds 3", "--models all"]
)
def test_a_number_has_the_same_digits(both, options):
    made = both(f"train flats.csv --json --save model.json {options}", {"flats.csv": prices_csv().encode()})
    assert json.loads(made["output"])["task"] == REGRESSION
    assert "tree_low" in both("predict model.json flats.csv")["output"]
    both("predict model.json size=70 area=centre --explain --json")


@pytest.mark.parametrize("column", range(4))
def test_every_view_of_an_awkward_table(runtime, tmp_path, monkeypatch, column):
    monkeypatch.chdir(tmp_path)
    table = awkward_table(3)
    case = table, questions("awkward.csv", table)[column], column
    assert runtime("swept", *case) == in_runtime.swept(*case)
    assert runtime("lacking") == []


def test_a_lacking_module_is_noticed_even_if_its_error_is_caught(runtime):
    assert runtime("try_import", "mailbox") is False
    assert runtime("lacking") == ["mailbox"]


@pytest.mark.parametrize(
    ("classes", "rows", "options"), [(20, 600, ""), (20, 600, "--criterion entropy"), (2, 2800, "--boost")]
)
def test_the_fast_paths_of_larger_tables(both, classes, rows, options):
    table = random_csv(0, rows=rows, classes=classes, missing=0.05).encode()
    assert both(f"train large.csv --json --save model.json {options}", {"large.csv": table})["written"]["model.json"]
