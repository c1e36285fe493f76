import re
from xml.etree import ElementTree

import pytest

from census.page.links import TABS
from tests.helpers import random_csv
from tests.page.driver import Page
from tests.reading import forms

HOSTILE = [
    '<img src=x onerror="alert(1)">',
    "</text></svg><script>alert(1)</script>",
    "a&b 'c' \"d\" {{config}}",
    "長" * 400,
    "=1+1",
]
HOSTILE_TABLE = forms.delimited(
    [
        [name + "!" for name in HOSTILE[:4]],
        *([at % 9 + 0.5, HOSTILE[at % 5], HOSTILE[at % 3], HOSTILE[at % 9 // 2]] for at in range(90)),
    ]
)
TABLES = {
    "hostile": HOSTILE_TABLE,
    "two classes": random_csv(0, missing=0.1),
    "thirty classes": random_csv(1, classes=30),
    "three rows": "x,label\n1,a\n2,b\n3,a\n",
    "nothing to learn": "x,y,label\n" + "5,,a\n5,p,a\n5,,b\n5,p,b\n" * 4,
    "extremes": "x,y,label\n" + "".join(f"{at}e-200,{at}e95,{'ab'[at % 2]}\n" for at in range(12)),
}


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"train": "100", "smoothing": "0", "splits": "multiway", "numbers": "binned"},
        {"tune": "on", "boost": "on", "trials": "2"},
    ],
)
def test_every_view_opens_with_a_sentence_and_keeps_text_as_text(name, settings):
    page = Page(value="sample=weather").open(TABLES[name]).fill(**settings).send("train")
    assert page.error is None
    for tab in TABS:
        assert page.send("view", name="tab", value=tab).error is None
        assert page.html["panel-body"].startswith('<p class="lead">')
        assert not re.search(r"\b(nan|inf|None)\b", page.html["panel-body"])
        assert not {tag for tag, _ in page.tags()} & {"img", "script"}
        for picture in re.findall("<svg.*?</svg>", page.html["panel-body"] + page.html["why"], re.DOTALL):
            assert ElementTree.fromstring(picture).get("aria-label")
    report = page.send("save_report").file.decode()
    assert not re.search("<(script|img|link)", report)
    assert report.count("<svg") > 8


def test_branches_fold_and_the_path_follows_the_record():
    page = Page(value="sample=weather").send("view", name="tab", value="tree")
    assert 'id="node-0.2.0"' in page.html["panel-body"]
    assert 'id="node-0.2.0"' not in page.send("view", name="unfold", value="-0.2").html["panel-body"]
    page.fill("record", outlook="overcast").send("record")
    lit = re.findall(r'id="([^"]*)"[^>]*><title>[^<]*s path<', page.html["panel-body"])
    assert lit == ["node-0", "node-0.0"]
    assert "Where outlook is sunny" in page.send("view", name="node", value="0.2").text("panel-body")


@pytest.mark.parametrize(
    ("tab", "name", "value"), [("tree", "node", "0.9"), ("groups", "by", "nobody"), ("quality", "label", "no")]
)
def test_a_failed_choice_changes_nothing(tab, name, value):
    page = Page(value="sample=weather").send("view", name="tab", value=tab)
    before = page.html["panel-body"]
    assert page.send("view", name=name, value=value).error
    assert (page.send("view").error, page.html["panel-body"]) == (None, before)


def test_the_depth_slider_takes_over_from_tuning():
    page = Page(value="sample=weather").open(random_csv(6, rows=600)).fill(tune="on").send("train")
    page.send("view", name="tab", value="tree")
    page.send("set_depth", value="1")
    assert (page.value("tune"), page.value("max_depth")) == ([], ["1"])
    assert "one of 2 leaves" in page.text("panel-body")
