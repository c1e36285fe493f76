"""The screen and every download derive from the user's choices, whatever the order and the pace of the actions."""

import json
import random
import re

import pytest

from tests.helpers import random_csv
from tests.page.driver import Page

TABLE = random_csv(3, rows=300)


@pytest.fixture(autouse=True)
def one_step_at_a_time(monkeypatch):
    monkeypatch.setattr("census.page.session.SLICE_SECONDS", -1)


def screen(page):
    """All but what tells of earlier runs."""
    return page.accuracies, page.text("answers"), page.html["fields"], page.html["panel"], page.features, page.error


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_any_actions_end_as_their_link_opened_afresh(seed):
    rng, page = random.Random(seed), Page(wait=False)
    keys = {
        "max_depth": ["1", "2", "auto"],
        "smoothing": ["0", "2", "-1"],
        "train": ["60", "100"],
        "folds": ["3", ""],
        "target": ["windy", "play"],
        "preset": ["textbook", ""],
        "tune": ["on", ""],
        "tab": ["summary", "tree", "quality", "why", "depth", "bayes"],
        "record.outlook": ["sunny", "overcast", ""],
    }
    for _ in range(25):
        kind = rng.random()
        if kind < 0.1:
            page.tick("features", rng.choice(["temperature", "humidity"]), rng.random() < 0.5, wait=False)
        elif kind < 0.2:
            page.send("cancel", wait=False).send("train", wait=False)
        elif kind < 0.25:
            page.send("sample", value="weather", wait=False)
        else:
            key = rng.choice(list(keys))
            page.choose({key: rng.choice(keys[key])}, wait=False)
        for _ in range(rng.choice([0, 1, 3, 10, 40])):
            page.step()
    page.choose(smoothing=1)
    assert screen(page) == screen(Page(page.link))


def test_what_is_opened_while_python_starts_wins():
    trained = Page().open(TABLE)
    saved = trained.send("save_model").file
    page = Page(wait=False).open(saved, "saved.json")
    assert (page.accuracies, page.error) == (trained.accuracies, None)
    assert page.text("question").endswith(" with saved.json")
    page = Page(wait=False).open("", "empty.csv", wait=False).choose(train=50)
    assert "empty.csv is empty" in page.error
    page = Page(wait=False).open(TABLE, "first.csv", wait=False).open(TABLE, "second.csv")
    assert "rows in second.csv" in page.text("question")


@pytest.mark.slow
def test_a_second_change_adds_to_one_that_is_still_training():
    page = Page().open(TABLE).choose(tune="on", wait=False)
    for _ in range(20):
        assert page.step()
    assert len(page.choose(boost="on").accuracies) == 3
    assert "What tuning changed" in page.text("panel")


def test_downloads_wait_for_the_newest_settings():
    page = Page().open(TABLE).choose(max_depth=1, wait=False)
    assert json.loads(page.send("save_model").file)["settings"]["max_depth"] == "1"
    assert "--max-depth 2" in page.choose(max_depth=2, wait=False).send("save_report").file.decode()


def test_a_record_is_answered_while_models_train_and_does_not_restart_them():
    page = Page().open(TABLE).choose(trials=30, wait=False)
    for step in range(2000):
        page.choose({"record.x1": step}, wait=False)
        if not [page.step() for _ in range(12)][-1] or "30 trials" in page.text("scores"):
            break
        assert page.value("record.x1") == str(step) or not step
    assert "30 trials" in page.text("scores")


def test_cancelling_says_so_and_leaves_ways_on():
    page = Page(wait=False).send("cancel")
    assert "Nothing is trained yet" in page.text("stopped")
    before = page.press("Go on").choose(train=50).accuracies
    page.choose(trials=50, wait=False)
    for _ in range(10):
        page.step()
    assert (page.send("cancel").accuracies, page.marks["stale"]) == (before, True)
    assert page.choose({"record.outlook": "rainy"}).marks["stale"]
    assert (page.press("Undo the change").value("trials"), page.marks["stale"], page.text("stopped")) == (
        "1",
        False,
        "",
    )


def test_scores_show_their_move_and_an_earlier_run_is_a_click_away():
    page = Page().open(TABLE).choose(max_depth=3)
    before = page.accuracies
    now = page.choose(max_depth=1).accuracies
    moved = float(now[1][:-1]) - float(before[1][:-1])
    assert f"{'▲' if moved > 0 else '▼'} {abs(moved):.1f}" in page.text("scores")
    assert (page.press("maximum depth 3").accuracies, page.value("max_depth")) == (before, "3")


def test_a_link_holds_the_record_and_a_saved_model():
    page = Page().choose({"record.outlook": "overcast"})
    assert Page(page.link).value("record.outlook") == "overcast"
    page.open(Page().open(TABLE).send("save_model").file, "saved.json").choose({"record.x1": 2.5})
    again = Page(page.link)
    assert (again.text("answers"), again.value("record.x1"), again.accuracies) == (
        page.text("answers"),
        "2.5",
        page.accuracies,
    )


def test_a_file_dropped_on_a_lesson_is_answered():
    page = Page("sample=weather&show=predict").open(
        "outlook,temperature,humidity,windy\nsunny,hot,high,true\n", action="drop"
    )
    assert "1 row of table.csv answered" in page.text("panel")
    assert page.send("save_predictions").file.decode("utf-8-sig").splitlines()[1].startswith("sunny,hot,high,true,no")


def test_the_report_has_every_column_that_errors_were_viewed_by():
    page = Page().choose(tab="groups").choose(by="windy").choose(by="humidity")
    assert re.findall("By “(.*?)”", page.send("save_report").file.decode()) == ["outlook", "windy", "humidity"]
