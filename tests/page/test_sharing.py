import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from census.base.spec import join_list
from census.cli import main
from census.page.choices import Choices, RunConfig
from census.page.exporting import whole_lesson
from census.page.links import Link
from census.reading import Source
from tests.helpers import random_csv
from tests.messages import messages_csv
from tests.page.driver import Page
from tests.reading import forms


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sample", "changes"),
    [
        ("adult", {"preset": "", "use": "5", "seed": "7"}),
        ("adult", {"use": "5", "group": "", "features": "age,sex", "shuffle": "off"}),
        ("weather", {"criterion": "gini", "train": "75", "target": "windy", "smooth_prior": "on"}),
    ],
)
def test_a_link_restores_the_settings_and_the_tab(sample, changes):
    page = Page(f"#sample={sample}&use=5").choose(changes).choose(tab="tree")
    again = Page(page.link)
    assert (again.error, again.accuracies, again.text("panel")) == (None, page.accuracies, page.text("panel"))


@pytest.mark.slow
def test_the_bare_address_has_the_default_models_and_a_link_with_no_sample_the_recipe():
    bare = Page("")
    assert (len(bare.features), bare.value("splits"), bare.value("preset")) == (5, "subset", "")
    assert Page(bare.link).accuracies == bare.accuracies
    assert Page("#use=5").value("preset") == "five-features"


def test_a_link_leaves_out_the_hosts_query():
    page = Page(address="https://example.org/census/?token=secret#sample=weather").choose({"draft.dialog": "share"})
    assert "https://example.org/census/#sample=weather" in page.text("dialog")
    assert "secret" not in page.html["dialog"]


def test_a_bad_value_in_a_link_is_named_and_not_fatal():
    bad = "max-depth=deep&colour=<b>&target=mood&folds=99&tab=no&show=data,tree,nope&test=adult-test"
    bad += "&by=mood&model=x&record.y=1"
    page = Page(f"#sample=weather&{bad}&min-leaf=5")
    assert all(f"“{pair.partition('=')[0]}”" in page.text("failure") for pair in bad.split("&"))
    assert page.value("min_leaf") == "5"
    assert "The tree" in page.text("panel")


def test_nothing_of_the_users_table_goes_into_a_link_or_a_copy_unasked():
    page = Page().open("secret,label\n1,a\n2,b\n3,a\n", "private.csv")
    assert "secret" not in page.choose({"draft.dialog": "share"}).html["dialog"]
    assert page.send("copy_page").file is None
    assert "anyone who has it can read all of private.csv" in page.text("dialog")
    assert "Download with my data" in page.tick("draft.parts", "tree", checked=False).text("dialog")


def test_a_lesson_shows_just_the_parts_that_were_ticked():
    page = Page().choose({"draft.parts": ","}).tick("draft.parts", "slider").tick("draft.parts", "depth")
    lesson = Page(page.link)
    assert (lesson.marks["parts"], lesson.marks["view"], lesson.text("tabs")) == (["depth", "slider"], "depth", "")
    assert (lesson.text("settings"), lesson.text("loose-slider")[:10]) == ("", "Tree depth")


def test_odd_text_survives_a_link():
    link = Link(
        settings={"features": 'a&b,"c, d",é#%', "group": "x: y = 1\nx: z = *"},
        controls={"by": "p=q"},
        record={"a&b": "#"},
    )
    assert Link.parse(link.fragment()) == link


@pytest.mark.slow
def test_the_generated_python_and_command_line_give_the_pages_result(tmp_path):
    odd = ['it\'s "odd", $HOME `x`', "-dash", "c", "d", "e", "label"]
    name, rows = "-my table's.csv", [line.split(",") for line in random_csv(0, rows=200).splitlines()[1:]]
    (tmp_path / name).write_text(forms.delimited([odd, *rows]), encoding="utf-8")
    page = Page().open((tmp_path / name).read_bytes(), name)
    page.choose(features=join_list(odd[:4]), group="d: one = a, b\nd: two = *", seed=3, trials=2, smooth_prior="on")
    shown = page.choose({"draft.dialog": "code"}).accuracies

    def box(page, id):
        return "".join(page.by_id(id).children)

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


@pytest.mark.slow
def test_site_checks_its_input_and_replaces_only_its_own_files(tmp_path, write, capsys):
    mine = write("index.html", "my own page")
    assert main(["site", str(tmp_path)]) == 1
    assert main(["site", str(tmp_path / "out"), "--data", "weather", "--target", "mood"]) == 1
    assert (mine.read_text(), (tmp_path / "out").exists()) == ("my own page", False)


@pytest.mark.slow
def test_a_rebuild_leaves_no_withdrawn_data_and_spares_other_files(tmp_path, write):
    data, out = write("own.csv", random_csv(0)), tmp_path / "out"
    assert main(["site", str(out), "--data", str(data)]) == 0
    (out / "course.html").write_text("mine")
    assert main(["site", str(out), "--single-file"]) == 0
    assert sorted(path.name for path in out.rglob("*.*")) == ["course.html", "index.html"]
    assert b"own.csv" not in (out / "index.html").read_bytes()


def test_a_link_can_undo_a_lessons_choices():
    lesson = Link(parts=("tree",), controls={"label": "p", "by": "x"})
    assert Link.parse(lesson.fragment(), Link().fragment(over=lesson)) == Link()


@pytest.mark.parametrize("view", ["summary", "tree", "quality", "groups"])
def test_nothing_in_a_lesson_leads_to_a_view_that_it_lacks(view):
    def views_led_to(parts):
        page = Page(f"sample=weather&train=50&miss-cost=3&alarm-cost=1&by=windy&tab={view}&show={parts}")
        keys = [json.loads(element["data-set"] or "{}") for element in page.region("panel").walk()]
        return {each["tab"] for each in keys if "tab" in each}, "see its rows" in page.text("panel")

    assert views_led_to("all")[0]
    assert views_led_to(view) == (set(), False)


@pytest.mark.parametrize("view", ["map", "nomogram"])
def test_a_lesson_with_no_form_still_has_a_record_to_drag(view):
    page = Page(f"sample=iris&show={view}")

    def places():
        return [element["aria-valuetext"] for element in page.elements() if element["data-drag"]]

    before = places()
    page.choose({"record.petal length": "1.2"})
    assert before and places() != before


def test_a_text_does_not_travel_with_a_saved_model():
    saved = Page().open(messages_csv(is_mixed=True)).send("save_model").file
    page = Page().open(saved, "filter.json", "open_model")
    page.choose({"record.message": "call Zebulon now", "record.hour": 7, "draft.dialog": "share"})
    assert "record.hour=7" in page.text("dialog")
    assert "Zebulon" not in page.html["dialog"]


def test_a_link_to_a_sample_says_that_it_holds_the_typed_text():
    page = Page("sample=messages").choose({"record.message": "", "draft.dialog": "share"})
    assert "record's text" not in page.text("dialog")
    assert "holds the record's text in “message”" in page.choose({"record.message": "call me"}).text("dialog")


def test_a_lesson_on_the_users_own_texts_opens_with_its_message_shaded():
    choices = Choices(RunConfig(Source("mine.csv", messages_csv().encode())), {"message": "free prize"}, tab="why")
    page = Page("", lesson=whole_lesson(choices).as_json())
    assert page.value("record.message") == "free prize"
    assert "Naive Bayes' log odds in “message”" in page.text("panel")
