"""Text through the whole product: honest, private, and with every other setting."""

import csv
import io
import json
import sqlite3
from random import Random

import pandas as pd
import pytest
from sklearn.model_selection import cross_val_score

import census as library
from census.base.errors import CensusError
from census.base.progress import finish
from census.cli import main
from census.experiment.task.task import notes_on
from census.models.bayes.bag_of_words import BagOfWords
from census.models.learners import BAYES
from census.predicting import model_file
from census.table.tokens import tokens_of
from census.topics.rules import rules_of
from census.topics.topic import Study
from tests.helpers import predict, scores, train
from tests.models.test_text import LABELS, TEXTS


def table(*columns, head=("message", "label")):
    file = io.StringIO()
    csv.writer(file).writerows([head, *zip(*columns)])
    return file.getvalue()


MESSAGES = table(TEXTS, LABELS)
MIXED = table(
    ["" if row % 15 == 0 else text for row, text in enumerate(TEXTS)],
    ["" if row % 11 == 0 else len(text) for row, text in enumerate(TEXTS)],
    ["day", "night", "night"] * 40,
    LABELS,
    head=("message", "length", "sent", "label"),
)


def saved(result):
    return model_file.save(Study(result).saved_model)


def test_the_vocabulary_comes_from_training_rows_in_every_fold(monkeypatch):
    fits, fit = [], BagOfWords.fit

    def spy(column, *others):
        fits.append((column.cells(), (bag := fit(column, *others)).words))
        return bag

    monkeypatch.setattr(BagOfWords, "fit", spy)
    train(MESSAGES, folds=5, min_word_rows=1)
    assert sum(len(texts) < len(TEXTS) for texts, _ in fits) == 5
    for texts, words in fits:
        assert words == sorted(set(tokens_of(" ".join(texts))))


@pytest.mark.slow
def test_test_rows_change_no_model():
    other = table(TEXTS[:90] + [f"quentin says click {row} now" for row in range(30)], LABELS)
    one, two = (json.loads(saved(train(each, shuffle=False, boost=True)))["models"] for each in (MESSAGES, other))
    assert one == two


def test_a_word_of_one_text_stays_out_of_the_file_unless_asked_for():
    secret = "Tell Quentin the code is 5550199"
    contents = table([*TEXTS, *[secret] * 8, secret.upper() + "!"], LABELS + ["spam"] * 9)
    private = saved(train(contents, train=100, boost=True, missing="fill")).lower()
    whole = saved(train(contents, preset="textbook")).lower()
    assert [word in file for file in (private, whole) for word in ("quentin", "5550199")] == [False, False, True, True]
    assert [text for text in [*TEXTS, secret] if text.lower() in private + whole] == []


def test_the_command_says_what_it_saved(tmp_path, capsys):
    for data, flags, said in (
        ("messages", [], "holds words from “message”: those in at least 2 different texts"),
        ("messages", ["--preset", "textbook"], "even names and numbers seen only once"),
    ):
        main(["train", data, "--save", str(tmp_path / "model.json"), *flags])
        assert said in " ".join(capsys.readouterr().err.split())


@pytest.mark.parametrize(
    "settings",
    [
        {"folds": 3},
        {"tune": True, "max_depth": 4},
        {"miss_cost": 1, "alarm_cost": 5},
        {"validation": 25, "pruning": "reduced-error"},
        {"missing": "fill", "bins": "*=3"},
        {"missing": "value", "splits": "multiway", "criterion": "gain-ratio"},
        {"missing": "drop", "tokens": "letters"},
        {"boost": True, "word_model": "presence"},
        {"grown": "0 length <= 45; finish"},
        {"test_where": "sent=day"},
        {"min_word_rows": 1000},
    ],
    ids=str,
)
def test_text_mixes_with_other_columns_and_settings(settings):
    result = train(MIXED, **settings)
    assert scores(result)["naive_bayes"]["accuracy"] > 0.75
    file = saved(result)
    assert not any(text in file + " ".join(result.notes) for text in TEXTS)
    predictor, (rows, _) = model_file.load("model.json", file.encode()), predict(result, MIXED)
    assert predictor.schema.features[0].kind == "text"
    for row in rows[:31]:  # a typed record, by the saved model, is answered as the file's row was
        record = predictor.schema.record({feature.name: row[feature.name] for feature in predictor.schema.features})
        for key, answer in predictor.answer(record).items():
            assert answer.prediction == row[key]
            assert answer.probabilities["spam"] == pytest.approx(float(row[f"{key}_p_spam"]), abs=1e-3)


def test_a_file_of_new_messages_draws_no_note():
    rows, notes = predict(train(MESSAGES), 'message\n"Claim your FREE prize,\nnow"\nsee you at home\n12345\n')
    assert ([row["naive_bayes"] for row in rows], notes) == (["spam", "ham", "ham"], [])


def test_a_test_files_training_messages_are_not_scored():
    result = train(table(TEXTS[:80], LABELS[:80]), test=table(TEXTS[60:], LABELS[60:]))
    assert "only the other 40 were scored" in " ".join(result.notes)


def test_a_text_that_only_one_class_has_is_a_leak():
    reasons = [text if label == "spam" else "" for text, label in zip(TEXTS, LABELS)]
    result = train(table(TEXTS, reasons, LABELS, head=("message", "complaint", "label")))
    assert "“complaint” alone gives the target away, by being empty or not" in " ".join(notes_on(result.task))


@pytest.mark.parametrize(
    "damage",
    [
        lambda bag, question: bag["words"].pop(),
        lambda bag, question: bag["words"].__setitem__(0, bag["words"][1]),
        lambda bag, question: bag["counts"].pop(),
        lambda bag, question: bag["counts"][0].__setitem__(0, -1),
        lambda bag, question: bag.update(model="presence", texts=[0, 0]),
        lambda bag, question: bag.update(tokens="syllables"),
        lambda bag, question: bag.update(smoothing=-1),
        lambda bag, question: question.update(word=None),
        lambda bag, question: question.update(word=7),
        lambda bag, question: question.update(groups=[["a"], ["b"]]),
        lambda bag, question: question.update(tokens="syllables"),
    ],
)
def test_a_damaged_model_is_refused(damage):
    file = json.loads(saved(train(MESSAGES)))
    damage(
        file["models"]["naive_bayes"]["model"]["likelihoods"][0], file["models"]["tree"]["model"]["root"]["question"]
    )
    with pytest.raises(CensusError, match="is damaged"):
        model_file.load("model.json", json.dumps(file).encode())


def by_sql(result, texts):
    database = sqlite3.connect(":memory:")
    database.execute("CREATE TABLE data (message)")
    database.executemany("INSERT INTO data VALUES (?)", [(text,) for text in texts])
    answers = [row[-1] for row in database.execute(finish(rules_of(result.predictor)).sql)]
    database.close()
    return answers


def by_tree(result, texts):
    records = (result.predictor.schema.record({"message": text or ""}) for text in texts)
    return [result.predictor.answer(record)["tree"].prediction for record in records]


@pytest.mark.parametrize("tokens", ["words", "letters"])
def test_sql_answers_as_the_tree_does(tokens):
    result, texts = train(MESSAGES, max_depth=8, tokens=tokens), [*TEXTS, None, "", "#N/A", "freedom", "FREE!"]
    assert by_sql(result, texts) == by_tree(result, texts)


@pytest.mark.parametrize("word", ["win", "a_b", "été", "приз", "इनाम", "무료", "免费", "奖", "ทำ"])
def test_sql_knows_where_a_word_ends(word):
    texts = [f"see {row} you {word if row % 2 else ''} at the shop" for row in range(20)]
    result = train(table(texts, ["no", "yes"] * 10), train=100)
    forms = ["{}", "£{}…", "“{}”", "a\n{}\tb", "{}s", "x{}", "é{}", "{}_", "{}2", "{0}{0}", "it's {}'s", "%", "中{}文"]
    new = [form.format(spelling) for form in forms for spelling in (word, word.upper(), word[:-1])]
    assert set(by_tree(result, new)) == {"no", "yes"}
    assert by_sql(result, new) == by_tree(result, new)


def test_sql_gives_no_answer_for_letters_that_it_cannot_read():
    assert by_sql(train(MESSAGES), ["ｆｒｅｅ prize"]) == [None]


def test_the_library_takes_sentences_in_any_holder(tmp_path):
    frame = library.read("messages")
    expected = library.NaiveBayes().fit(TEXTS, LABELS).predict_proba(TEXTS).tolist()
    for texts in (frame[["message"]], frame["message"], frame["message"].astype("string"), frame["message"].to_numpy()):
        model = library.NaiveBayes().fit(texts, frame["label"])
        assert model.predict_proba(texts).tolist() == model.predict_proba(TEXTS).tolist() == expected
    assert model.predict_proba(["", None, "?"])[:, 1] == pytest.approx(44 / 120)
    assert cross_val_score(library.NaiveBayes(), TEXTS, LABELS, cv=3).mean() > 0.9
    settings = {"tokens": "letters", "word_model": "presence", "min_word_rows": 3}
    library.NaiveBayes(**settings).fit(TEXTS, LABELS).save(tmp_path / "model.json")
    assert library.NaiveBayes.load(tmp_path / "model.json").get_params().items() >= settings.items()


def test_a_categorical_column_of_sentences_stays_categories():
    model = library.NaiveBayes().fit(pd.DataFrame({"message": pd.Categorical(TEXTS)}), LABELS)
    assert model.predictor_.model(BAYES).likelihoods[0].kind == "counts"


def test_no_view_or_report_quotes_a_message(tmp_path, capsys):
    (tmp_path / "mixed.csv").write_text(MIXED)
    main(["train", str(tmp_path / "mixed.csv"), "--show", "all", "--json", "--report", str(tmp_path / "report.html")])
    written = "".join(capsys.readouterr()) + (tmp_path / "report.html").read_text()
    assert all(f'"{view}": {{' in written for view in ("depth", "pruning", "rules"))
    assert [text for text in TEXTS if text in written] == []


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_idle_remarks_do_not_drown_the_other_features(seed):
    random = Random(seed)
    labels = random.choices("abc", [4, 2, 1], k=300)
    idle = [" ".join(f"w{random.randrange(900)}" for _ in range(20)) for _ in labels]
    telling = [
        f"{text} {label * 3} {label * 4}" if random.random() < 0.6 else text for text, label in zip(idle, labels)
    ]
    sizes = [ord(label) + random.gauss(0, 1) for label in labels]

    def used(texts, **settings):
        file = table(texts, sizes, labels, head=("remarks", "size", "label"))
        run = train(file, kind=["remarks=text"], **settings)
        return Study(run).saved_model.model(BAYES).likelihoods[0] is not None

    assert (used(idle), used(telling), used(idle, min_word_rows=1)) == (False, True, True)


def test_an_emoji_is_a_word():
    assert tokens_of("Great👍🏽👍 ❤️ok") == ["great", "👍", "👍", "❤", "ok"]
    assert tokens_of("很好😀ok😡") == ["很好", "😀", "ok", "😡"]
