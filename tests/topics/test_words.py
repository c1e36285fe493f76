"""Why a text gets its answer."""

import json
from itertools import combinations
from math import fsum

import pytest

from census.base.plain_json import plain
from census.base.progress import finish
from census.library.notebook import drawing
from census.table.tokens import tokens_of
from census.topics import why
from census.topics.shared.informative_words import bags_of, most_informative
from tests.messages import ENDING, messages_csv
from tests.page.driver import Page

CHINA = (
    "text,china\nChinese Beijing Chinese,yes\nChinese Chinese Shanghai,yes\nChinese Macao,yes\nTokyo Japan Chinese,no\n"
)


def china(**settings):
    page = Page().open(CHINA).choose(target="china", kind="text=text", preset="textbook", **settings)
    return page.choose({"record.text": "Chinese Chinese Chinese Tokyo Japan", "tab": "why"})


def shaded(page):
    return [(mark.text, mark["data-figure"]) for mark in page.region("panel").walk() if mark["title"]]


def test_the_four_documents_by_counts():
    page = china()
    assert "1/4 × (2/9)³ × 2/9 × 2/9 3/4 × (3/7)³ × 1/14 × 1/14 = score 0.000135 0.000301" in page.text("panel")
    assert "+1.10 from the prior and −0.30 from the text make +0.80" in page.text("panel")
    assert shaded(page) == [*[("Chinese", "+0.7")] * 3, ("Tokyo", "−1.1"), ("Japan", "−1.1")]
    assert "Naive Bayes answers “yes”" in page.text("panel")


def test_the_four_documents_by_presence():
    page = china(word_model="presence")
    assert "3/4 × 4/5 × 1/5 × 1/5 × 3/5 × 3/5 × 3/5 = score 0.021948 0.005184" in page.text("panel")
    assert "Naive Bayes answers “no”" in page.text("panel")


def test_the_most_telling_words():
    (bag,) = bags_of(china().session._state.shown.predictor).values()
    no, yes = most_informative(bag)
    assert [(each.word, each.ratio) for each in no] == [
        (word, pytest.approx(2 / 9 * 14)) for word in ("japan", "tokyo")
    ]
    assert (yes[0].word, yes[0].ratio) == ("chinese", pytest.approx(3 / 7 / (2 / 9)))


@pytest.mark.slow
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("settings", [{"boost": "on"}, {"word_model": "presence"}, {"smoothing": "0"}])
def test_no_fewer_words_flip_an_answer_and_the_terms_add_up(classes, settings):
    predictor = Page().open(messages_csv(classes=classes)).choose(settings).session._state.shown.predictor
    for text in ["Free prize, free cash for mum zzz", "sorry love, home later to win", "budget lunch draft", "the zzz"]:
        words, explained = sorted(set(tokens_of(text))), finish(why.explain(predictor, [text]))
        without = {
            gone: predictor.answer([" ".join(token for token in tokens_of(text) if token not in gone)])
            for size in range(len(words) + 1)
            for gone in combinations(words, size)
        }
        for key, reasons in explained.items():
            sizes = [len(gone) for gone, answers in without.items() if answers[key].prediction != reasons.prediction]
            removal = reasons.fewest_words
            assert (removal and len(removal.words)) == min(sizes, default=None)
            assert not removal or without[tuple(sorted(removal.words))][key].prediction == removal.prediction
        for label, score in enumerate(explained["naive_bayes"].log_scores):
            logs = [term.logs[label] for term in explained["naive_bayes"].terms]
            assert score == (None if None in logs else pytest.approx(fsum(logs)))
        assert text not in json.dumps(plain(explained), allow_nan=False)


@pytest.mark.parametrize("is_mixed", [False, True])
def test_a_row_becomes_the_record_and_no_message_enters_a_report(is_mixed):
    page = Page().open(messages_csv(is_mixed=is_mixed))
    page.choose({"boost": "on", "boost-rounds": "10", "every-cut": "all", "tab": "rows"})
    assert ENDING in page.press("Make row 2 the record").value("record.message")
    assert ("x1", "?") in shaded(page.choose(tab="why"))
    report = page.send("save_report").file.decode()
    assert "x1," not in report and "“x1”" not in report and ENDING[:10] not in report
    assert "Most informative words for “spam”" in report


def test_the_tree_asks_about_words():
    page = Page().open(messages_csv()).choose(max_depth=3, tab="tree")
    chosen = next(row for row in page.region("panel").walk() if row["class"] == "marked")
    word = page.session._state.shown.predictor.classifiers["tree"].model.root.question.word
    assert chosen.text.startswith(f"message contains “{word}”")
    assert f"message lacks “{word}”" in page.choose(tab="rules").text("panel")
    assert " but lacks “" in page.text("panel")


def test_the_overview_has_words_where_no_map_can_be():
    page = Page().open(messages_csv()).choose({"record.message": "free zzz", "tab": "summary"})
    assert [word for word, _ in shaded(page)] == ["free", "zzz"]
    assert "Most informative words" in page.text("panel")


def test_a_saved_model_shows_its_words():
    saved = Page().open(messages_csv()).send("save_model").file
    assert "Most informative words for “ham”" in Page().open(saved, "model.json").choose(tab="bayes").text("panel")


def test_the_text_settings_show_only_with_a_text():
    assert "Word model" not in Page().choose(tab="bayes").text("view-settings")
    assert Page().open(messages_csv()).choose(tab="bayes").text("view-settings").count("Fewest texts with a word") == 1


def test_a_tree_grown_by_hand_asks_for_a_word():
    page = china().choose({"tab": "grow", "grow-word": "TOKYO!"})
    assert "Gain 0.8113" in page.text("panel")
    assert "With 2 leaves, it scores 100.0%" in page.press("Split here").text("panel")
    assert "Your tree answers “no” because" in page.choose(tab="why").text("panel")
    assert "Gain 0.0000" in page.choose({"tab": "grow", "grow-word": "zzz"}).text("panel")
    assert "Gain 0.8113" in page.press("Best of all").text("panel")
    assert "not one word" in page.choose({"grow-word": "two words"}).text("panel")


def test_a_notebook_shows_the_telling_words():
    predictor = china().session._state.shown.predictor
    assert "Most informative words for “yes”" in drawing(predictor, predictor.classifiers["naive_bayes"].model)
