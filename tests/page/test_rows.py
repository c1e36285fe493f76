import json
import re

import pytest

from census.cli import main
from tests.helpers import random_csv
from tests.page.driver import Page

TABLE = random_csv(3, rows=300, missing=0.1)
SMALL = "size,name,label\n3,c,yes\n,a,no\n10,b,no\n2,a,yes\n7,b,\n5,c,no\n"


def body(page):
    table = next(each for each in page.region("panel").walk() if each["class"] == "sheet")
    return [[cell.text for cell in row.children] for row in table.children[1].children]


def every_row(page):
    rows = body(page)
    while any(each.text == "Next" and not each["aria-disabled"] for each in page.region("panel").walk()):
        rows += body(page.press("Next"))
    return rows


def scored(how):
    page = Page().open(TABLE)
    return page.open(random_csv(4, rows=80), "test.csv", "test_file") if how == "file" else page.choose(how)


WAYS = [{}, {"folds": 3, "use": 80}, {"train": 100}, {"trials": 2}, "file"]


@pytest.mark.slow
@pytest.mark.parametrize("how", WAYS)
def test_a_cell_shows_just_its_rows(how):
    page = scored(how).choose(tab="quality", threshold=0.4)
    cells = [each for each in page.region("panel").walk() if (each["id"] or "").startswith("cell-naive_bayes")]
    assert len(cells) >= 3
    for cell in cells:
        count, actual, answered = re.match(r"Show (\d+) rows? of (.+) answered (.+)", cell["aria-label"]).groups()
        rows = every_row(page.choose(json.loads(cell["data-set"])))
        assert len({row[0] for row in rows}) == len(rows) == int(count)
        assert {(row[1], row[2].split()[0]) for row in rows} == {(actual, answered)}
    assert "All 300 rows" in page.press("Show all rows").text("panel")


@pytest.mark.slow
@pytest.mark.parametrize("how", WAYS)
def test_a_group_and_a_node_have_the_rows_that_they_count(how):
    page = scored(how).choose(max_depth=2, tab="groups")
    for group in [page.by_id(f"group-{picture}-1") for picture in range(3)]:
        count = int(re.search(r"of (\d+) row", group["aria-label"])[1])
        assert len(every_row(page.choose(json.loads(group["data-set"])))) == count
    run = page.session._state.shown.study.run
    labels = [row[1] for row in every_row(page.choose(rows="node:0.1"))]
    assert [labels.count(name) for name in run.classes] == run.predictor.classifiers["tree"].model.root.children[
        1
    ].counts
    assert "training rows where" in page.text("panel")


def test_sorting_is_by_value_with_missing_cells_last():
    page = Page().open(SMALL).choose(tab="rows", target="label", features="size")
    assert "without the 1 that were left out" in page.text("panel")
    assert [[row[0] for row in body(page.press("size"))] for _ in range(3)] == [
        list("41632"),
        list("36142"),
        list("12346"),
    ]


def test_a_row_becomes_the_record_even_with_a_value_that_training_never_saw():
    page = Page().open("sky,label\n" + "sun,yes\nrain,no\n" * 9)
    page.open("sky,label\nfog,no\nsun,yes\n", "test.csv", "test_file").choose(tab="rows").press("Show the test file")
    assert page.press("Make row 1 ").value("record.sky") == "fog"
    assert [each.children[0].text for each in page.region("panel").walk() if each["class"] == "marked"] == ["1"]


@pytest.mark.parametrize("which", ["node:0.7", "cell:tree:0:9", "cell:oak:0:0", "group:99:0", "group:0:99", "test"])
def test_rows_that_do_not_exist_leave_a_way_back(which):
    page = Page().choose(tab="rows", rows=which)
    assert "has no" in page.error
    assert len(every_row(page.press("Reset this view"))) == 14


def test_no_row_is_in_the_report_or_in_show_all(tmp_path, capsys):
    table = "note,x,label\n" + "".join(f"private remark {row},{row % 7},{'ab'[row % 2]}\n" for row in range(40))
    page = Page().open(table).choose(features="x", tab="rows", rows="node:0", sort=1)
    assert "private remark" in page.text("panel")
    assert not re.search("private remark|--rows|--sort", page.send("save_report").file.decode())
    (tmp_path / "t.csv").write_text(table)
    for show, is_shown in (("all", False), ("rows", True)):
        assert main(["train", str(tmp_path / "t.csv"), "--features", "x", "--show", show, "--json"]) == 0
        assert ("private remark" in capsys.readouterr().out) == is_shown


def test_the_download_says_that_it_is_of_one_page():
    page = Page().open(TABLE).choose(tab="rows")
    saving = next(each for each in page.region("panel").walk() if each.text == "CSV of this page")
    assert len(saving["value"].splitlines()) == 1 + len(body(page)) < 300
