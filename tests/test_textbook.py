import math

import pytest

from census.cli import main
from census.topics import TITLES

ID3 = ("train", "weather", "--train", 100, "--criterion", "entropy", "--splits", "multiway")
DAY = ("outlook=sunny", "temperature=cool", "humidity=high", "windy=true")


def test_gains_and_leaves(census):
    result = census(*ID3, "--show", "tree")
    root = result["views"]["tree"]["node"]
    assert (result["models"]["tree"]["leaves"], round(root["impurity"], 4)) == (5, 0.9403)
    gains = [(split["feature"], round(split["gain"], 4)) for split in root["splits"]]
    assert gains == [("outlook", 0.2467), ("humidity", 0.1518), ("windy", 0.0481), ("temperature", 0.0292)]


@pytest.mark.parametrize(
    ("options", "no", "yes", "posterior", "convention"),
    [
        (["--smoothing", 0], 0.020571, 0.005291, 0.7954, "no smoothing: count"),
        ([], 0.018222, 0.007084, 0.7201, "add-one"),
        (["--smooth-prior"], 0.019133, 0.006887, 0.7353, "as in Weka"),
    ],
)
def test_all_three_posteriors(census, tmp_path, capsys, options, no, yes, posterior, convention):
    model = tmp_path / "weather.json"
    census(*ID3, *options, "--save", model)
    facts = census("predict", model, *DAY, "--explain")["naive_bayes"]
    assert [round(math.exp(score), 6) for score in facts["log_scores"]] == [no, yes]
    assert round(facts["probabilities"]["no"], 4) == posterior
    assert convention in facts["convention"]
    assert main(["predict", str(model), *DAY, "--explain"]) == 0
    text = capsys.readouterr().out
    assert all(str(figure) in text for figure in (no, yes, posterior))


@pytest.mark.slow
def test_text_and_json_carry_the_same_numbers(census, capsys, tmp_path):
    arguments = ["train", "adult", "--use", "5", "--show", "all", "--threshold", "0.3", "--by", "race"]
    views = census(*arguments)["views"]
    assert list(views) == [
        name for name in TITLES if name not in ("rows", "practice", "grow", "residuals", "coefficients", "ensemble")
    ]
    assert main([*arguments, "--report", str(tmp_path / "report.html")]) == 0
    figures = [
        f"{views['quality']['models']['tree']['per_class']['>50K']['f1']:.3f}",
        f"{views['groups']['groups'][0]['models']['tree']['false_negative_rate']:.1%}",
        f"{views['tree']['node']['splits'][0]['gain']:.4f}",
        f"{views['spread']['models']['tree']['mean']:.1%}",
    ]
    for text in (capsys.readouterr().out, (tmp_path / "report.html").read_text("utf-8")):
        assert all(figure in text for figure in figures)
    assert "census train adult --use 5 --threshold 0.3 --seed 0 --by=race" in text
