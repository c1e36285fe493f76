from census.page.history import MOST_RUNS
from tests.page.driver import Page


def earlier_runs(page):
    """Their labels, from the oldest."""
    return [entry.text for entry in page.by_id("history").walk() if entry.tag == "span"][::-1]


def test_a_run_keeps_its_label_when_the_runs_before_it_are_forgotten():
    page = Page()
    for seed in range(101, 101 + MOST_RUNS + 1):
        page.choose(seed=seed)
    assert earlier_runs(page) == [f"seed {seed}" for seed in range(102, 101 + MOST_RUNS)]


def test_a_drag_is_one_run_and_its_arrow_starts_where_the_drag_did():
    dragged, typed = Page("sample=circles"), Page("sample=circles").choose(threshold=0.9)
    for threshold in ("0.6", "0.99", "0.9"):
        dragged.send("choose", set={"threshold": threshold}, gesture=1)
    assert "▼" in typed.text("scores")
    assert (dragged.text("scores"), earlier_runs(dragged)) == (typed.text("scores"), ["opened circles"])
    dragged.send("choose", set={"threshold": "0.2"}, gesture=2)
    assert earlier_runs(dragged) == ["opened circles", "threshold 0.9"]


def test_a_drag_is_one_run_when_a_tab_is_opened_before_its_last_move_is_scored():
    page = Page("sample=circles").send("choose", set={"threshold": "0.6"}, gesture=1)
    page.send("choose", wait=False, set={"threshold": "0.9"}, gesture=1).choose(tab="tree")
    assert earlier_runs(page) == ["opened circles"]


def test_a_run_of_arrow_keys_keeps_its_moves_in_both_directions():
    page = Page("sample=xor&tab=map")
    for keys in ({"record.x": "4"}, {"record.y": "-3"}, {"record.x": "3.5"}):
        page.send("choose", set=keys, gesture=1)
    assert (page.value("record.x"), page.value("record.y")) == ("3.5", "-3")


def test_a_run_that_changed_nothing_is_not_listed():
    page = Page().choose(seed=5).choose(seed="5.0").choose(seed=6)
    assert earlier_runs(page) == ["opened weather", "seed 5"]


def test_a_half_typed_value_outdates_no_choice_and_leaves_no_run():
    table = "size,marks\n" + "".join(f"{row % 7},{row % 5}\n" for row in range(60))
    page = Page().open(table).choose(target="marks").choose(above=1).choose(miss_cost=5)
    runs = len(earlier_runs(page))
    for text in ("", "2", "2.", "2.5"):
        page.send("choose", set={"above": text}, gesture=7)
    assert page.choose(tab="decide").value("miss_cost") == "5"
    assert len(earlier_runs(page)) == runs + 1
    assert not any("no longer applied" in html for html in page.html.values())
