import random

import pytest

from census.base.errors import CensusError
from census.base.plain_json import plain
from census.base.progress import finish
from census.cli import main
from census.models.learners import BY_HAND, TREE
from census.models.tree.by_hand_steps import GrowStep, NamedQuestion, read_steps, write_steps
from census.predicting import model_file
from census.topics.grow import TOPIC
from census.topics.report.report import report
from census.topics.topic import Focus, Study
from tests.helpers import facts_on, json_of, random_csv, train
from tests.page.driver import Page

WEATHER = "sample=weather&preset=textbook&tab=grow"
SMALL = "size,colour,y\n" + "1,red,a\n2,red,a\n3,blue,b\n4,blue,a\n5,green,b\n,green,a\n" * 2


def small(grown, **settings):
    return train(SMALL, **{"target": "y", "train": 100, "kind": "size=number", "grown": grown} | settings)


def facts(result, controls):
    return finish(TOPIC.facts(Study(result), Focus(controls)))


def leaves_of(result):
    return [child.counts for child in result.predictor.model(BY_HAND).root.children]


def test_any_name_survives_the_text():
    chance = random.Random(0)
    pieces = [*' ;|"\\?\n\t\u00a0é,=', "in", "prune", "finish", "<=", "known", "0.1"]
    for _ in range(500):
        names = list(dict.fromkeys("".join(chance.choices(pieces, k=chance.randint(0, 3))) for _ in range(4)))
        asks = [
            NamedQuestion(names[0]),
            NamedQuestion(names[0], -1e-7),
            NamedQuestion(names[0], groups=(tuple(names), (None,))),
            None,
        ]
        steps = [GrowStep("0", ask) for ask in asks]
        assert read_steps(write_steps(steps)) == steps


@pytest.mark.parametrize(
    ("grown", "expected"),
    [
        ("0 size <= 2.5", [[6, 0], [2, 4]]),  # the rows with no size gain more on the left
        ("0 size known", [[6, 4], [2, 0]]),
        ("0 colour in green", [[2, 2], [6, 2]]),
        ("0 colour in red | pink | blue green", [[4, 0], [4, 4]]),  # no row is pink
        ("0 size <= 2.5; 0.1 size <= 4; 0 colour in red", [[4, 0], [4, 4]]),
        ("0 colour in pink; 0.1 size known", [[6, 4], [2, 0]]),
        ("0 size <= 2.5; 0 prune", []),
    ],
)
def test_the_counts_come_from_the_rows(grown, expected):
    result = small(grown)
    assert leaves_of(result) == expected
    opened = model_file.load("saved.json", model_file.save(result.predictor).encode())
    assert plain(opened.model(BY_HAND)) == plain(result.predictor.model(BY_HAND))


@pytest.mark.parametrize(
    "step", ["0.1 weight <= 3", "0.1 colour <= 3", "0.1 size in a", "0.7 prune", "0.1 size <= nan", '"']
)
def test_a_step_that_does_not_fit_has_a_way_out_that_keeps_the_others(step):
    with pytest.raises(CensusError, match="Your tree") as refusal:
        small(f"0 size <= 2.5; {step}")
    assert next(iter(refusal.value.fixes.values())) == {"grown": "0 size <= 2.5"}


@pytest.mark.parametrize("settings", [{}, {"max_depth": 3}, {"prune": 0.01}])
def test_finishing_a_bare_root_gives_the_learned_tree(settings):
    predictor = train(random_csv(1), grown="finish", **settings).predictor
    assert plain(predictor.model(BY_HAND)) == plain(predictor.model(TREE))


@pytest.mark.parametrize("splits", ["subset", "ordinal", "multiway"])
@pytest.mark.parametrize("seed", range(3))
def test_the_best_splits_give_the_learned_tree_and_the_accuracies_that_were_promised(seed, splits):
    table, steps = random_csv(seed, missing=0.1, classes=2 + seed % 2), []
    result = train(table, max_depth=2, splits=splits)
    for node in ("0", "0.0", "0.1"):
        best = facts(result, {"grow-at": node}).active.best_of_all
        attempt = facts(result, {"grow-at": node, "grow-try": str(best)}).attempt
        steps.append(f"{node} {attempt.question}")
        result = train(table, max_depth=2, splits=splits, grown="; ".join(steps))
        answers = result.answers[BY_HAND.key]
        assert attempt.held_out_accuracy == sum(map(int.__eq__, answers, result.truth)) / len(answers)
        assert attempt.training_accuracy == facts(result, {}).training_accuracy
    by_hand, learned = (result.predictor.model(learner).root.children[:2] for learner in (BY_HAND, TREE))
    assert [[leaf.counts for leaf in node.children] for node in by_hand] == [
        [leaf.counts for leaf in node.children] for node in learned
    ]


@pytest.mark.slow
def test_it_is_refitted_in_every_fold_and_leaves_tuning_alone():
    result = small("0 colour in red | blue | green; 0.1 size <= 3.5; finish", folds=3, keep_together="none")
    assert len(result.answers[BY_HAND.key]) == 12
    assert train(random_csv(0), tune=True, grown="finish").pinned() == train(random_csv(0), tune=True).pinned()


def test_growing_in_the_page():
    page = Page(WEATHER)
    assert "= 0.2467" in page.text("panel")
    page.press("Split here")
    assert "Your tree" in page.text("scores")
    assert "With 3 leaves, it scores 71.4%" in page.text("panel")
    page.press("Finish it for me")
    assert "With 5 leaves, it scores 100.0%" in page.text("panel")
    assert "your tree, 1 step" in page.text("settings")
    assert "overcast" not in page.by_id("history").text
    assert "Your tree answers" in page.choose(tab="why").text("panel")
    assert "With 3 leaves" in page.choose(tab="grow").press("Undo").text("panel")
    assert "With 1 leaf" in page.press("Undo").text("panel")


def test_moving_a_cut_trains_nothing_and_a_lost_feature_takes_its_question_with_it():
    page = Page(WEATHER).press("Split here").choose({"grow-at": "0", "grow-by": "outlook"})
    shown = page.session._state.shown
    assert "5/14 × 0.9710 + 9/14 × 0.7642" in page.press("Move sunny left").text("panel")
    assert page.session._state.shown is shown
    assert "“Your tree” no longer applied" in page.tick("features", "outlook", checked=False).error
    assert page.press("Dismiss").error is None


def test_it_is_reported_only_once_grown(write, census):
    file = write("small.csv", SMALL)
    assert "Your tree" not in finish(report(Study(small("")), Focus()))
    assert "<h2>Grow a tree by hand</h2>" in finish(report(Study(small("0 size <= 2")), Focus()))
    assert "grow" not in census("train", file, "--target", "y", "--show", "all")["views"]
    found = census("train", file, "--target", "y", "--train", 100, "--grown", "0 colour in red", "--show", "all")
    assert found["views"]["grow"]["training_accuracy"] == pytest.approx(8 / 12)
    assert "your_tree" in found["models"]


@pytest.mark.parametrize("settings", [{"pruning": "reduced-error"}, {"max_leaves": 3}, {"criterion": "gain-ratio"}])
def test_a_finished_tree_can_be_saved_under_any_setting(settings):
    first = facts(train(random_csv(2)), {}).attempt.question
    predictor = train(random_csv(2), grown=f"0 {first}; finish", **settings).predictor
    assert model_file.load("saved.json", model_file.save(predictor).encode()).model(BY_HAND).leaf_count > 2


def test_every_cut_of_a_small_node_is_listed_with_its_gain_ratio():
    result = train(
        "x,c,y\n1,p,a\n2,p,a\n3,q,b\n4,r,a\n", target="y", train=100, kind="x=number", features="x,c", prune=0
    )
    node = facts_on("tree", result)["node"]
    assert [(cut["condition"], round(cut["gain"], 4), round(cut["gain_ratio"], 4)) for cut in node["cuts"]] == [
        ("≤ 1.5", 0.0417, 0.1511),
        ("≤ 2.5", 0.125, 0.3113),
        ("≤ 3.5", 0.0417, 0.1511),
        ("is p", 0.125, 0.3113),
        ("is q", 0.375, 1),
        ("is r", 0.0417, 0.1511),
    ]
    assert [(split["feature"], round(split["gain_ratio"], 4)) for split in node["splits"]] == [("c", 1), ("x", 0.3113)]


@pytest.mark.parametrize("splits", ["subset", "ordinal", "multiway"])
def test_the_best_of_every_cut_is_what_the_search_found(splits):
    result = train(random_csv(3, missing=0.1), max_depth=2, splits=splits)
    assert facts_on("tree", result)["node"]["cuts"] == []
    node = facts_on("tree", result, node="0.1", **{"every-cut": "all"})["node"]
    for split in node["splits"]:
        gains = [cut["gain"] for cut in node["cuts"] if cut["feature"] == split["feature"]]
        assert max(gains) == pytest.approx(split["gain"])


def test_all_the_cuts_of_a_large_node_are_in_its_csv_and_its_json(tmp_path, capsys):
    table = "x,y\n" + "".join(f"{row * 7 % 251 / 2},{'ab'[row % 3 == 0]}\n" for row in range(251))
    page = Page().open(table).choose({"every-cut": "all"}, features="x", train=100, tab="tree", node="0")
    saving = next(each for each in page.elements() if each.text == "CSV of all 250")
    assert len(saving["value"].splitlines()) == 1 + 250
    (tmp_path / "x.csv").write_text(table)
    main(["train", str(tmp_path / "x.csv"), "--features", "x", "--train", "100", "--node", "0", "--json"])
    assert len(json_of(capsys)["views"]["tree"]["node"]["cuts"]) == 250


def test_over_trials_the_held_out_score_says_which_it_is():
    page = Page().open(random_csv(1)).choose(tab="grow", trials=3)
    assert page.text("panel").count("held out in the first trial") == 2
    assert "first trial" not in page.choose(trials=1).text("panel")


@pytest.mark.parametrize("testing", [{"folds": 5}, {"trials": 5}])
def test_a_split_on_equal_shares_is_made_in_every_fold(testing):
    table = "x,y\n" + "".join(f"{row * row},{'ab'[row >= 100]}\n" for row in range(200))
    page = Page().open(table).choose(testing, features="x", bins="x=2", tab="grow").press("Split here")
    _, learned, grown = page.accuracies
    assert grown == learned
    assert float(grown.rstrip("%")) > 95


def test_years_under_the_cut_have_no_comma():
    page = Page().open("year,y\n" + "2001,a\n2002,a\n2003,b\n" * 9).choose(tab="grow", features="year")
    assert "2001 2002 2003" in page.text("panel")


def test_free_text_is_not_sorted_by_hand_but_finishing_may_ask_about_it():
    table = "note,size,y\n" + "".join(
        f"{('see you', 'win cash')[row % 2]} at {row},{row % 7},{'ab'[row % 2]}\n" for row in range(60)
    )
    settings = {"target": "y", "features": "note,size", "kind": "note=text"}
    result = train(table, grown="0 size <= 3; finish", **settings)
    found = facts(result, {"grow-at": "0.0"})
    assert (list(found.active.features), found.training_accuracy) == (["note", "size"], 1)
    with pytest.raises(CensusError, match="for a category"):
        train(table, grown="0 note in win", **settings)
