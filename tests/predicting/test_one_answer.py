"""One model's answer: which model, a submission, blanks filled in, and the refit on all rows."""

import csv
import io
import json
from dataclasses import replace
from random import Random

import pytest

import census
from census.base.progress import finish
from census.cli import main
from census.experiment.refit import final_model
from census.experiment.runner import run
from census.experiment.settings import Settings
from census.experiment.task.task import Task
from census.predicting import model_file
from census.predicting.leading_model import leading_model
from census.reading import Source, read_table
from tests.page.driver import Page


def table(rows, start=0, labelled=True, blank=(), amounts=False):
    """The target is an exclusive or, which a tree learns and Naive Bayes cannot."""
    lines = ["RowId,a,b,noise" + ",Won" * labelled]
    for row in range(start, start + rows):
        a, b, noise = "pq"[row % 2], "rs"[row % 5 < 2], round(Random(row).random(), 4)
        won = (a == "p") != (b == "r")
        label = "" if row in blank else 100 * won + noise if amounts else ["No", "Yes"][won]
        lines.append(f"{row + 1:04},{a},{b},{noise}" + f",{label}" * labelled)
    return "\n".join(lines) + "\n"


def rows_of(text):
    return list(csv.reader(io.StringIO(text if isinstance(text, str) else text.decode("utf-8-sig"))))


def trained(text, test=None, **settings):
    chosen = Settings.of(target="Won", **settings)
    task = Task.of(finish(read_table(Source("train.csv", text.encode()), chosen.reading)), chosen)
    return finish(run(task, test and Source("test.csv", test.encode())))


SUBMISSION = [[row[0], row[-1]] for row in rows_of(table(20, 200))]


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    files = {"train": table(120), "new": table(20, 200, False), "gaps": table(120, blank=(3, 4))}
    for name, text in (files | {"empty": table(20, 200, blank=range(300))}).items():
        (tmp_path / f"{name}.csv").write_text(text)

    def command(line):
        main(line.split())
        return capsys.readouterr()

    command("train train.csv --target Won --save model.json")
    return command


def test_a_submission_has_the_id_as_typed_and_the_best_models_answer(command, tmp_path):
    assert "best held-out accuracy" in command("predict model.json new.csv --brief --output out.csv").err
    assert rows_of((tmp_path / "out.csv").read_text("utf-8")) == SUBMISSION
    assert rows_of(command("predict model.json new.csv --brief --using naive_bayes").out) != SUBMISSION
    assert "Choose naive_bayes or tree" in command("predict model.json new.csv --using forest").err
    assert census.predict("model.json", "new.csv", "again.csv", brief=True)["using"] == "tree"
    assert isinstance(census.load("model.json", model="best"), census.DecisionTree)
    assert (tmp_path / "again.csv").read_bytes() == (tmp_path / "out.csv").read_bytes()


def test_a_file_with_no_id_gets_the_answers_alone(command, tmp_path):
    (tmp_path / "bare.csv").write_text("noise,a,b\n0.1,p,r\n0.2,p,s\n")
    assert command("predict model.json bare.csv --brief").out == "Won\nNo\nYes\n"


def test_the_leading_models_columns_come_first(command):
    best, chosen = (
        rows_of(command(f"predict model.json new.csv {flag}").out)[0] for flag in ("", "--using naive-bayes")
    )
    assert (best[4], chosen[4], sorted(best)) == ("tree", "naive_bayes", sorted(chosen))


def test_the_best_model_goes_by_the_goal_and_never_by_training_scores():
    predictor = trained(table(40)).predictor
    scores = {"naive_bayes": {"accuracy": 0.8, "cost": 9, "auc": 0.6}, "tree": {"accuracy": 0.7, "cost": 5, "auc": 0.7}}
    given = [{}, {"miss_cost": "3"}, {"goal": "auc"}, {"miss_cost": "3", "goal": "accuracy"}, {"using": "tree"}]
    leaders = [leading_model(replace(predictor, settings=settings), "", scores) for settings in given]
    assert leaders == ["naive_bayes", "tree", "tree", "naive_bayes", "tree"]
    on_itself = finish(final_model(trained(table(40), table(40), max_depth=1)))
    assert on_itself.settings["using"] == "tree"


@pytest.mark.parametrize("name", ["new.csv", "empty.csv"])
def test_a_test_file_with_no_labels_gets_commands_that_predict_it(command, tmp_path, name):
    message, *lines = command(f"train train.csv --target Won --test {name}").err.splitlines()[-3:]
    assert "It is a file to predict" in message
    for line in lines:
        command(line.strip().removeprefix("census"))
    assert rows_of((tmp_path / "answers.csv").read_text("utf-8")) == SUBMISSION


def test_blank_targets_are_filled_in_and_marked(command):
    assert "census predict model.json gaps.csv --fill" in command("train gaps.csv --target Won").err
    rows = rows_of(command("predict model.json gaps.csv --fill").out)
    assert [row[:-1] for row in rows] == rows_of(table(120))
    assert [row[0] for row in rows if row[-1] != "no"] == ["RowId", "0004", "0005"]
    assert "none to fill in" in command("predict model.json train.csv --fill").err


@pytest.mark.parametrize("amounts", [False, True])
def test_a_refit_is_the_model_of_all_the_rows_with_the_held_out_scores(amounts):
    tested = trained(table(80, amounts=amounts), table(40, 80, amounts=amounts), refit=True, missing="fill")
    final, whole = finish(final_model(tested)), trained(table(120, amounts=amounts), train=100, missing="fill")
    saved, expected = (json.loads(model_file.save(each)) for each in (final, whole.predictor))
    assert (saved["models"], saved["schema"]) == (expected["models"], expected["schema"])
    assert final.scorecard.models["tree"][tested.metric.key] == tested.scores["tree"][tested.metric.key]
    assert "refitted on 120 rows" in final.scorecard.how_tested
    assert (len(tested.train), final.scorecard.held_out_by_leaf) == (80, [])
    assert model_file.load("saved", model_file.save(final).encode()).settings["refit"] == "on"


def test_a_refit_counts_no_row_twice_and_keeps_the_threshold():
    final = finish(final_model(trained(table(80), table(8, 76), refit=True, threshold=0.3)))
    assert final.tree.root.size == 84
    assert finish(final_model(trained(table(80), table(80), refit=True))).tree.root.size == 80
    assert final.classifiers["tree"].decision.threshold == 0.3


def opened(text):
    return Page().open(text).choose(target="Won")


def leader(page):
    return next(each["id"] for each in page.region("answers").walk() if each.tag == "output")


def test_the_page_offers_to_predict_a_test_file_with_no_labels():
    page = opened(table(120)).open(table(20, 200, False), "new.csv", "test_file")
    scores = page.press("Predict its rows").accuracies
    assert "refitted on 120 rows" in page.press("Refit on all rows").text("panel")
    assert (page.accuracies, page.error) == (scores, None)
    assert rows_of(page.press("Download submission").file.decode()) == SUBMISSION
    assert model_file.load("saved", page.send("save_model").file).tree.root.size == 120


@pytest.mark.parametrize("action", ["open_file", "drop", "paste"])
@pytest.mark.parametrize("rows", [1, 20])
def test_new_rows_opened_as_a_table_replace_nothing_and_can_be_predicted(action, rows):
    page = opened(table(120))
    scores = page.accuracies
    assert "looks like a file to predict" in page.open(table(rows, 200, False), "new.csv", action).error
    assert (page.press("Predict its rows").accuracies, page.error) == (scores, None)
    assert rows_of(page.press("Download submission").file.decode()) == SUBMISSION[: rows + 1]


def test_new_rows_may_have_an_empty_target_and_another_letter_case_and_meet_a_saved_model():
    page = opened(table(120))
    page.open(page.send("save_model").file, "model.json")
    rows = table(20, 200, False).splitlines()[1:]
    empty = "\n".join([table(1).splitlines()[0].upper(), *(row + "," for row in rows)])
    assert "20 rows of new.csv answered" in page.open(empty, "new.csv").press("Predict its rows").text("panel")


def test_a_table_that_looks_like_new_rows_can_still_train_and_one_with_another_column_just_does():
    page = opened(table(120)).open(table(60, 200, False), "new.csv").press("Train on it instead")
    assert (page.error, "new.csv" in page.text("question")) == (None, True)
    page = opened(table(120)).open(table(60).replace("\n", "2\n", 1), "renamed.csv")
    assert (page.error, "renamed.csv" in page.text("question")) == (None, True)


def test_new_rows_may_have_a_new_id_or_beside_an_empty_target_any_new_column():
    head, *rows = table(40, 200, False).splitlines()
    for text in (
        "\n".join([head.replace("RowId", "CustomerId"), *rows]),
        "\n".join([head + ",shop,Won", *(f"{row},{'uv'[at % 2]}," for at, row in enumerate(rows))]),
    ):
        assert "looks like a file to predict" in opened(table(120)).open(text, "new.csv").error


def test_no_offer_to_predict_rests_on_made_up_names_or_on_models_that_are_out_of_date():
    page = Page().open("".join(f"{row % 7},{row % 5},{row % 3},{'ab'[row % 2]}\n" for row in range(60)))
    page.open("".join(f"{row % 4},{row % 9},{'xy'[row % 2]}\n" for row in range(60)), "other.csv")
    assert (page.error, "other.csv" in page.text("question")) == (None, True)
    page = opened(table(120)).open("a,b\n1,x\n").open(table(60, 200, False), "new.csv")
    assert (page.error, "new.csv" in page.text("question")) == (None, True)


def test_a_files_notes_come_before_its_rows_which_are_counted():
    page = opened(table(120)).open(table(20, 200, False) + "999,z,r,0.5\n", "new.csv", "predict_file")
    text = page.text("panel")
    assert text.index("Never seen in training") < text.index("The 10 rows likeliest")


def test_the_page_does_not_score_a_refit_on_its_own_test_file():
    page = (
        opened(table(80)).open(table(40, 80), "test.csv", "test_file").open(table(40, 80), "test.csv", "predict_file")
    )
    before = sum(each.tag == "table" for each in page.region("panel").walk())
    assert sum(each.tag == "table" for each in page.press("Refit on all").region("panel").walk()) == before - 1


def test_the_page_saves_a_refit_in_one_step_and_says_so():
    page = opened(table(120)).send("save_model", value="refit")
    assert model_file.load("saved", page.file).tree.root.size == 120
    assert "refitted on 120 rows" in page.error


@pytest.mark.parametrize("settings", [{"pruning": "reduced-error"}, {"miss_cost": 4}, {"bins": "noise=3"}, {"use": 50}])
def test_a_refit_suits_other_settings(settings):
    tested = trained(table(120), refit=True, **settings)
    final = model_file.load("saved", model_file.save(finish(final_model(tested))).encode())
    assert final.tree.root.size == 120 - len(tested.first.validation)


def test_the_form_says_when_a_probability_is_overconfident():
    """Eight copies of one clue make Naive Bayes sure, though the clue is right only 7 times in 10."""
    rows = [",".join(["pq"[row % 2]] * 8 + [str(row), ["No", "Yes"][(row + (row % 20 < 6)) % 2]]) for row in range(400)]
    page = opened("\n".join(["a,b,c,d,e,f,g,h,id,Won", *rows]))
    assert page.text("answers").count("% right") == 1


def test_the_page_fills_in_blanks():
    page = opened(table(120, blank=(3, 4))).press("Fill in the blanks")
    assert "2 rows of table.csv filled in" in page.text("panel")
    assert [row[:-1] for row in rows_of(page.press("Download the filled table").file)] == rows_of(table(120))


@pytest.mark.parametrize(("lacking", "is_noted"), [("0004", True), ("0009", False)])
def test_the_notes_on_a_filled_table_are_about_the_rows_that_were_filled(lacking, is_noted):
    rows = [[*row[:3], "", row[4]] if row[0] == lacking else row for row in rows_of(table(120, blank=(3, 4)))]
    page = opened("\n".join(map(",".join, rows))).press("Fill in the blanks")
    assert ("Missing: “noise”" in page.text("panel")) == is_noted


def test_a_filled_table_is_set_aside_while_the_target_has_no_blanks():
    page = opened(table(120, blank=(3, 4))).press("Fill in the blanks").choose(target="a")
    assert (page.error, "Choose a file" in page.text("panel")) == (None, True)
    assert "2 rows of table.csv filled in" in page.choose(target="Won").text("panel")


def test_the_form_leads_with_the_best_model_or_the_chosen_one_which_a_link_keeps():
    page = Page("sample=xor")
    assert leader(page) == "prediction-tree"
    assert leader(Page(page.choose(using="naive_bayes").link)) == "prediction-naive_bayes"
    page.open(page.send("save_model").file, "model.json")
    assert leader(page) == "prediction-naive_bayes"
    assert leader(Page(page.choose(using="tree").link)) == "prediction-tree"
