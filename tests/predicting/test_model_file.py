import json
import random

import htpy as h
import pytest

from census.base.errors import CensusError
from census.base.progress import finish
from census.drawing import html
from census.experiment.evaluation import outputs_for
from census.predicting import model_file
from census.predicting.migrations import VERSION
from census.topics import why
from tests.helpers import ROOT, random_csv, train

VERSION_1 = ROOT / "tests/fixtures/model-v1.json"


def holds(new, old):
    """Is everything in the old JSON also in the new?"""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old


def test_a_version_1_file_opens_whole():
    predictor = model_file.load("v1", VERSION_1.read_bytes())
    old, new = json.loads(VERSION_1.read_bytes()), json.loads(model_file.save(predictor))
    assert holds(new["schema"], old["schema"])
    assert {feature["reading_version"] for feature in new["schema"]["features"]} == {1}
    assert predictor.positive == old["positive"]
    assert holds({name: entry["model"] for name, entry in new["models"].items()}, old["models"])


def test_a_version_2_file_opens_whole():
    saved = (ROOT / "tests/fixtures/model-v2.json").read_bytes()
    text = model_file.save(model_file.load("v2", saved))
    new = json.loads(text.replace('"words-v2"', '"words"'))
    assert holds(new, json.loads(saved) | {"version": VERSION})
    assert {feature["reading_version"] for feature in new["schema"]["features"]} == {2}


@pytest.mark.parametrize("saved_again", [False, True])
@pytest.mark.parametrize("name", [*(f"v{version}" for version in range(1, VERSION)), "v2-words", "v2-letters"])
def test_a_file_of_each_earlier_version_answers_as_it_did(name, saved_again):
    """Each was written, and its answers were given, by the release of that version."""
    file = ROOT / f"tests/fixtures/model-{name}.json"
    predictor = model_file.load(file.name, file.read_bytes())
    if saved_again:
        predictor = model_file.load(file.name, model_file.save(predictor).encode())
    for case in json.loads(file.with_suffix(".answers.json").read_text("utf-8")):
        for key, answer in predictor.answer(predictor.schema.record(case["record"])).items():
            assert answer.probabilities == pytest.approx(case["answers"][key]["probabilities"], abs=1e-12)
            assert answer.prediction == case["answers"][key]["prediction"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings", [{}, {"numbers": "binned", "splits": "multiway", "smoothing": 0, "boost": True, "tune": True}]
)
def test_a_saved_model_answers_as_it_did(settings):
    result = train(random_csv(0, classes=3, missing=0.1), **settings)
    opened = model_file.load("m", model_file.save(result.predictor).encode())
    assert outputs_for(opened.classifiers, result.first.test) == result.answered[0].outputs


def test_no_training_rows_are_saved():
    text = "name,size,label\n" + "".join(f"secret{at},{at % 7},{'ab'[at % 2]}\n" for at in range(50))
    assert "secret" not in model_file.save(train(text).predictor)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text[: len(text) // 2], "is damaged"),
        (lambda text: text.replace('"version": 1', '"version": 99'), "newer Census"),
        (lambda text: text.replace('"alias":', '"surprise": 1, "alias":'), "does not know, 'surprise'"),
        (lambda text: text.replace('"tree":', '"forest":'), "does not know, 'forest'"),
        (lambda text: text.replace('"counts": [', '"counts": [1'), "is damaged"),
        (lambda text: "[]", "not a saved Census model"),
    ],
)
def test_a_clear_refusal(change, cause):
    with pytest.raises(CensusError, match=cause):
        model_file.load("m", change(VERSION_1.read_text("utf-8")).encode())


@pytest.mark.slow
def test_any_damage_gives_a_refusal_or_a_working_model():
    rng, outcomes = random.Random(0), set()
    for _ in range(600):
        parent = saved = json.loads(VERSION_1.read_bytes())
        while (
            isinstance(
                child := parent[key := rng.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))],
                dict | list,
            )
            and child
            and rng.random() < 0.93
        ):
            parent = child
        parent[key] = rng.choice([None, -1, 0, 7, 1e308, 1e-320, float("nan"), "x", "", [], {}, [0], True])
        try:
            predictor = model_file.load("m", json.dumps(saved).encode())
        except CensusError:
            outcomes.add("refused")
            continue
        record = [feature.typical for feature in predictor.schema.features]
        assert "<svg" in str(h.div[html.render(why.view(finish(why.explain(predictor, record))))])
        outcomes.add("worked")
    assert outcomes == {"refused", "worked"}
