import csv
import io
import json
import subprocess
import sys

import pytest

from census.cli import main
from tests.helpers import ADULT, ADULT_TEST

PETS = "weight,coat,pet\n" + "".join(f"{3 + at / 4},soft,cat\n{20 + at / 2},rough,dog\n" for at in range(8))


@pytest.mark.slow
def test_five_features_recipe(census):
    result = census("train", "adult", "--preset", "five-features", "--trials", 30)
    assert (result["train_rows"], result["test_rows"]) == (22621, 7541)
    assert result["baseline"] == pytest.approx(0.751, abs=5e-4)
    for model in result["models"].values():
        assert 0.819 <= model["accuracy"] <= 0.827
        assert 0.002 < model["accuracy_sd"] < 0.007


def test_a_preset_fits_adult_however_it_is_spelled(census, write):
    rows = [line.split(", ") for line in ADULT.read_text().splitlines()[:600]]
    names = "Age,Work Class,weight,Edu,Edu Years,Marital,Job,Role,Race,Gender,Gain,Loss,Hours,Country,Salary"
    plain = write("plain.data", "".join(", ".join(row) + "\n" for row in rows))
    named = write("named.csv", names + "\n" + "".join(",".join(row) + "\n" for row in rows))
    spaced = write("spaced.txt", "".join(" ".join(row[:2] + row[3:]) + " \n" for row in rows))
    for preset in ("five-features", "thirteen-features"):
        scores = [census("train", file, "--preset", preset, "--trials", 2)["models"] for file in (plain, named, spaced)]
        for models in scores:  # each file has its own names for the numbers
            assert set(models["naive_bayes"].pop("numbers").values()) == {"gaussian"}
        assert scores[0] == scores[1] == scores[2]


@pytest.mark.slow
def test_adult_with_its_test_file(census):
    result = census("train", ADULT, "--test", ADULT_TEST)
    assert (result["train_rows"], result["test_rows"], len(result["features"])) == (32561, 16281, 13)
    assert result["baseline"] == 12435 / 16281
    assert result["models"] == census("train", "adult", "--test", "adult-test")["models"]


def test_nothing_held_out_has_no_accuracy(census, write):
    tree = census("train", write("pets.csv", PETS), "--train", 100)["models"]["tree"]
    assert (tree["accuracy"], tree["training_accuracy"], tree["leaves"]) == (None, 1, 2)


def test_inspect(census):
    facts = census("inspect", "adult")
    assert (facts["rows"], facts["target"], facts["classes"]) == (32561, "income", {"<=50K": 24720, ">50K": 7841})
    assert (
        facts["columns"][1].items() >= {"name": "workclass", "kind": "category", "missing": 1836, "used": True}.items()
    )
    assert not facts["columns"][2]["used"]


def test_save_and_predict(census, write, tmp_path, capsys):
    model = tmp_path / "model.json"
    census("train", write("pets.csv", PETS), "--save", model)
    assert census("predict", model, "weight=21", "Coat=ROUGH")["tree"] == {
        "prediction": "dog",
        "probabilities": {"cat": 0, "dog": 1},
    }
    assert main(["predict", str(model), str(write("new.csv", "coat,tag,weight\nsoft,007,3.10\n"))]) == 0
    header, row = csv.reader(io.StringIO(capsys.readouterr().out))
    assert header[:7] == ["coat", "tag", "weight", "naive_bayes", "naive_bayes_probability", "tree", "tree_probability"]
    assert row[:7] == ["soft", "007", "3.10", "cat", "1.000000", "cat", "1.000000"]


def test_grouped_values_apply_to_new_records(census, tmp_path):
    model = tmp_path / "model.json"
    census("train", "adult", "--preset", "five-features", "--save", model)
    wed, married, single = (
        census("predict", model, f"marital-status={v}") for v in ("Married-AF-spouse", "married", "Widowed")
    )
    assert wed == married != single


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("train nowhere.csv", "Cannot open “nowhere.csv”"),
        ("train weather --train 0", "Training share (%) must be a number from 1 to 100"),
        ("train weather --miss-cost x", "Cost of a miss must be a number from 0 to 1,000,000,000,000"),
        ("train weather --max-depth 2.5", "whole number"),
        ("train weather --use nan", "Data to use"),
        ("train weather --target mood", "There is no column “mood”"),
        ("train weather --features play", "no feature"),
        ("train weather --splits best", "subset, ordinal or multiway"),
        ("train weather --preset five-features", "needs the Adult data's columns"),
        ("train weather --group outlook:wet=snowy", "has no value “snowy”"),
        ("train weather --folds 3 --test weather", "Use one of them"),
        ("train weather --save /nowhere/model.json", "folder does not exist"),
        ("predict weather a=1", "not a saved Census model"),
    ],
)
def test_a_mistake_gets_one_message(arguments, message, capsys):
    assert main(arguments.split()) == 1
    printed = capsys.readouterr()
    assert not printed.out
    assert message in printed.err.splitlines()[-1]


def test_output_never_replaces_an_input_or_leaves_half_a_file(write, tmp_path):
    data, answers, model = write("pets.csv", PETS), write("answers.csv", "earlier"), tmp_path / "model.json"
    assert main(["train", str(data), "--save", str(data)]) == 1
    assert main(["train", str(data), "--save", str(model)]) == 0
    assert main(["predict", str(model), str(write("bad.csv", "a,b,c,d\n1,2,3,4\n")), "--output", str(answers)]) == 1
    assert (data.read_text(), answers.read_text()) == (PETS, "earlier")
    assert len(list(tmp_path.iterdir())) == 4


def test_the_command_imports_neither_pandas_nor_numpy():
    script = "import sys; from census.cli import main; main(['train', 'weather', '--json']); "
    script += "assert not {'pandas', 'numpy', 'sklearn'} & set(sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert json.loads(done.stdout)["target"] == "play"


def test_the_command_offers_the_other_task_and_the_logarithm(tmp_path, capsys):
    file = tmp_path / "prices.csv"
    sizes = [row * 7 % 60 for row in range(180)]
    file.write_text("size,rooms,price\n" + "".join(f"{size},{size % 4},{1.1**size:.2f}\n" for size in sizes))
    assert main(["train", str(file), "--target", "price"]) == 0
    assert "To learn the logarithm, add --log-target" in " ".join(capsys.readouterr().err.split())
    assert main(["train", str(file), "--target", "rooms"]) == 0
    assert "add --task regression" in " ".join(capsys.readouterr().err.split())


def test_what_needs_a_model_that_is_not_trained_says_so(tmp_path, capsys):
    assert main(["train", "iris", "--models", "naive_bayes", "--rules", str(tmp_path / "rules.csv")])
    assert "Add tree to --models" in capsys.readouterr().err
    assert main(["train", "iris", "--forest-trees", "5"]) == 0
    assert "--forest-trees is for random_forest" in capsys.readouterr().err


def test_classes_made_by_a_cut_off_are_not_filled_in_among_the_amounts(tmp_path, capsys):
    table, model = tmp_path / "rents.csv", str(tmp_path / "model.json")
    table.write_text("size,rent\n" + "".join(f"{row % 20},{row % 20 * 10}\n" for row in range(60)) + "19,\n")
    assert main(["train", str(table), "--target", "rent", "--above", "100", "--save", model]) == 0
    capsys.readouterr()
    assert main(["predict", model, str(table), "--fill"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert (lines[0], lines[1], lines[-1]) == ("size,rent,rent_predicted", "0,0,", "19,,above 100")
