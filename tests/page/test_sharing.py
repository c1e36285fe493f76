import html
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from census.cli import main
from census.page.links import PARTS, Link
from census.topics.topic import Focus
from tests.helpers import random_csv
from tests.page.driver import Page
from tests.reading import forms

ALL_PARTS = [["part", part] for part in PARTS]


def box(page, id):
    return html.unescape(re.search(f'id="{id}"[^>]*>(.*?)</textarea>', page.html["keep-panel"], re.DOTALL)[1])


@pytest.mark.parametrize(
    ("sample", "changes"),
    [
        ("adult", {"preset": "", "use": "5", "seed": "7"}),
        ("adult", {"use": "5", "group": "", "features": ["age", "sex"], "shuffle": []}),
        ("weather", {"criterion": "gini", "train": "75", "target": "windy", "smooth_prior": "on"}),
    ],
)
def test_a_link_restores_the_settings_and_the_tab(sample, changes):
    page = Page(value=f"#sample={sample}&use=50").fill(**changes).send("train").send("view", name="tab", value="tree")
    link = box(page.send("share", address="https://example.org/census/", extra=ALL_PARTS), "share-link")
    again = Page(value=link.partition("#")[2])
    assert again.html["link-problems"] == ""
    assert (again.text("scores"), again.text("panel-body")[:90]) == (page.text("scores"), page.text("panel-body")[:90])


def test_a_bad_value_in_a_link_is_named_and_not_fatal():
    page = Page(
        value="#sample=weather&max-depth=deep&colour=<b>&target=mood&folds=99&tab=no&show=tree,nope&min-leaf=5&test=adult-test&by=mood"
    )
    assert page.error is None
    assert all(
        f"“{key}”" in page.text("link-problems")
        for key in ("max-depth", "colour", "target", "folds", "tab", "show", "test", "by")
    )
    assert page.value("min_leaf") == ["5"]
    assert "The tree" in page.text("panel-body")


def test_nothing_of_the_users_table_goes_into_a_link_or_a_copy_unasked():
    page = Page(value="sample=weather").open("secret,label\n1,a\n2,b\n3,a\n", "private.csv")
    assert "secret" not in page.send("share", address="https://example.org/").html["keep-panel"]
    assert page.send("copy_page").file is None
    assert "anyone who has it can read all of private.csv" in page.text("keep-panel")


def test_odd_text_survives_a_link():
    link = Link(settings={"features": 'a&b,"c, d",é#%', "group": "x: y = 1\nx: z = *"}, focus=Focus({"by": "p=q"}))
    assert Link.parse(link.fragment()) == link


def test_the_generated_python_and_command_line_give_the_pages_result(tmp_path):
    odd = ['it\'s "odd", $HOME `x`', "-dash", "c", "d", "e", "label"]
    name, rows = "-my table's.csv", [line.split(",") for line in random_csv(0, rows=200).splitlines()[1:]]
    (tmp_path / name).write_text(forms.delimited([odd, *rows]), encoding="utf-8")
    page = Page(value="sample=weather").open((tmp_path / name).read_bytes(), name)
    page.fill(features=odd[:4], group="d: one = a, b\nd: two = *", seed="3", trials="2", smooth_prior="on").send(
        "train"
    ).send("code")
    shown = re.findall(r"<output[^>]*>(.*?)<", page.html["scores"])

    def run(*command):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        return subprocess.run(
            command, cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True, text=True, check=True
        ).stdout

    assert [
        f"{float(line.split()[1]):.1%}" for line in run(sys.executable, "-c", box(page, "code-python")).splitlines()
    ] == shown
    models = json.loads(run("sh", "-c", box(page, "code-command") + " --json"))["models"]
    assert [f"{model['accuracy']:.1%}" for model in models.values()] == shown


def test_site_checks_its_input_and_replaces_only_its_own_files(tmp_path, write, capsys):
    mine = write("index.html", "my own page")
    assert main(["site", str(tmp_path)]) == 1
    assert main(["site", str(tmp_path / "out"), "--data", "weather", "--target", "mood"]) == 1
    assert (mine.read_text(), (tmp_path / "out").exists()) == ("my own page", False)


def test_a_rebuild_leaves_no_withdrawn_data_and_spares_other_files(tmp_path, write):
    data, out = write("own.csv", random_csv(0)), tmp_path / "out"
    assert main(["site", str(out), "--data", str(data)]) == 0
    (out / "course.html").write_text("mine")
    assert main(["site", str(out), "--single-file"]) == 0
    assert sorted(path.name for path in out.rglob("*.*")) == ["course.html", "index.html"]
    assert b"own.csv" not in (out / "index.html").read_bytes()


def test_a_link_can_undo_a_lessons_choices():
    lesson = Link(parts=("tree",), focus=Focus({"threshold": "0.2", "by": "x"}))
    assert Link.parse(lesson.fragment(), Link().fragment(over=lesson)) == Link()
