"""The record's fields, and the models' answers for it."""

from collections.abc import Iterable, Mapping
from typing import Any

import htpy as h

from census.base.errors import CensusError
from census.base.words import percent, shorten
from census.drawing.colours import colour
from census.drawing.interaction import RECORD
from census.drawing.svg import text_width
from census.drawing.widgets import labelled, number_box, select
from census.experiment.refit import held_out_scores
from census.models.learners import MODEL_TITLES
from census.page.run_cache import Result
from census.predicting.feature import Feature
from census.predicting.leading_model import ScoresByModel, best_model, leading_model, why_it_leads
from census.predicting.predictor import Answer, Estimate, Predictor
from census.table import NUMBER, TEXT
from census.topics.topic import Study

FIELD_TYPE, BOX, ARROW = 0.875, 1.0, 1.5  # rem: a field's type, and what its border and a list's arrow take
LONGEST_LABEL = 10  # rem: a longer one takes two lines
BARE_NAME = 3  # letters: a class such as "1" or "no" says little without its column's name


def fields(predictor: Predictor, typed: Mapping[str, str]) -> h.Node:
    features = enumerate(predictor.schema.features)
    return [_field(f"field-{position}", feature, typed[feature.name]) for position, feature in features]


def _field(id: str, feature: Feature, text: str) -> h.Element:
    key, feature = RECORD + feature.name, feature.unprepared
    if feature.kind == TEXT:
        box = h.textarea(
            id=id, data_key=key, rows=3, dir="auto", spellcheck="false", placeholder="Type or paste a text"
        )
        kept = "\n" * text.startswith("\n") + text  # HTML drops a newline at the start of a text area
        return labelled(feature.name, id, box[kept], whole=True)
    if feature.kind != NUMBER:
        values = [*feature.values, *([text] if text and text not in feature.values else [])]
        options = [*zip(values, values), ("", "(unknown)")]
        return labelled(
            feature.name, id, select(id, key, options, text), **_room_for(feature, feature.values, BOX + ARROW)
        )
    is_plain = feature.typed(1234.5) == "1234.5" and not feature.open_ended
    shape = number_box() if is_plain else {"type": "text"}
    if is_plain and feature.low >= 0:
        shape["inputmode"] = "decimal"
    low, typical, high = map(feature.typed, (feature.low, feature.typical, feature.high))
    seen = f"{low} to {high} in training"
    remark = _remark(feature, text)
    if remark:
        shape["aria-describedby"] = f"{id}-remark"
    entry = h.input(shape, id=id, data_key=key, value=text, placeholder="unknown", title=seen)
    far = bool(remark) and h.small(".far", id=f"{id}-remark", title=seen)[remark]
    return labelled(feature.name, id, [entry, far], **_room_for(feature, [low, typical, high], BOX))


def _room_for(feature: Feature, values: Iterable[str], around: float) -> dict[str, Any]:
    """Fields share a row by the width that their values need, whichever value is in them now."""
    longest = max((text_width(value, FIELD_TYPE) for value in values), default=0)
    label = text_width(feature.name, 0.82)
    style = f"--needs:{min(13, max(4.4, longest + around)):.1f};--half-label:{min(14, label / 2 + 2):.1f}rem"
    return {"style": style, "data_long_label": label > LONGEST_LABEL}


def _remark(feature: Feature, text: str) -> str:
    try:
        value = feature.parse(text)
    except CensusError:  # the reason stands in place of the answers
        return ""
    if value is None or isinstance(value, str) or not feature.is_far_out(value):
        return ""
    return "unusually high" if value > feature.high else "unusually low"


def model_chooser(
    id: str, predictor: Predictor, using: str, held_out: ScoresByModel | None, label: str | None = None
) -> h.Element:
    """Choosing the best model clears the setting, so that the answer goes on following whichever is best."""
    best, usual = best_model(predictor, held_out), leading_model(predictor, "", held_out)
    values = {key: "" if key == usual else key for key in predictor.estimators}
    options = [(value, MODEL_TITLES[key] + " (best)" * (key == best)) for key, value in values.items()]
    return select(id, "using", options, values[using], label)


def answers(result: Result, typed: Mapping[str, str], asked: str) -> h.Node:
    """One model's answer leads, and the others' are listed beside it."""
    predictor, study = result.predictor, result.study
    try:
        record = predictor.schema.record(typed)
    except CensusError as error:
        return h.p(".caution", role="alert")[str(error)]
    held_out = held_out_scores(study.run) if study else None
    using = leading_model(predictor, asked, held_out)
    titles: dict[str, h.Node] = {key: h.small[MODEL_TITLES[key]] for key in predictor.estimators}
    if len(titles) > 2:
        titles[using] = model_chooser("record-using", predictor, using, held_out, "Model that answers")
    elif len(titles) == 2 and using == best_model(predictor, held_out):
        titles[using] = h.small(title=why_it_leads(predictor, using, held_out))[f"{MODEL_TITLES[using]} (best)"]
    # A card is as wide as any answer needs, so that nothing shifts under a record that is being dragged.
    column = f"{shorten(predictor.schema.target.name, 14)} = " * has_bare_classes(predictor)
    width = max((text_width(name, 1) for name in predictor.classes), default=0) + text_width(column, 0.65)
    if predictor.is_regression:
        target = predictor.schema.target
        cards = {
            key: _estimate_card(key, titles[key], each, target) for key, each in predictor.estimate(record).items()
        }
    else:
        answered = predictor.answer(record).items()
        cards = {key: _card(key, titles[key], each, column, width, study) for key, each in answered}
    first, others = cards.pop(using), list(cards.values())
    return [first, h.div(".others", style=f"--longest:{width:.1f}rem")[others] if len(others) > 1 else others]


def has_bare_classes(predictor: Predictor) -> bool:
    return not predictor.is_regression and all(len(name) <= BARE_NAME for name in predictor.classes)


def _output(key: str, answer: str, column: str = "") -> h.Element:
    name = f"{MODEL_TITLES[key]} prediction"
    return h.output(id=f"prediction-{key}", aria_label=name, data_column=column or None)[answer]


def _estimate_card(key: str, title: h.Node, estimate: Estimate, target: Feature) -> h.Element:
    ends = [target.show_amount(end) for end in (estimate.low, estimate.high) if end is not None]
    width = max(
        text_width(f"likely {target.show_amount(end)} to {target.show_amount(end)}", 0.8)
        for end in (target.low, target.high)
    )
    meaning = "The 80% interval: about 8 in 10 true values fall within theirs"
    return h.div(".answer.estimate", style=f"--longest:{width:.1f}rem")[
        title,
        _output(key, target.show_amount(estimate.prediction)),
        bool(ends) and h.span(title=meaning)[f"likely {' to '.join(ends)}"],
    ]


def _card(key: str, title: h.Node, answer: Answer, column: str, width: float, study: Study | None) -> h.Element:
    visible = [(label, *pair) for label, pair in enumerate(answer.probabilities.items()) if pair[1] >= 0.0005]
    shares = "; ".join(f"{name} {percent(probability)}" for _, name, probability in visible)
    bar = (h.i(style=f"width:{probability:.1%};background:{colour(label)}") for label, _, probability in visible)
    return h.div(".answer", title=shares, style=f"--longest:{width:.1f}rem")[
        title,
        _output(key, answer.prediction, column),
        h.span[percent(answer.probabilities[answer.prediction])],
        h.span(".bar")[bar],
        _overconfidence(key, answer, study) if study else None,
    ]


def _overconfidence(key: str, answer: Answer, study: Study) -> h.Node:
    probability = answer.probabilities[answer.prediction]
    right = study.how_often_right(key, list(answer.probabilities).index(answer.prediction), probability)
    if right is None or right > probability:
        return None
    meaning = f"{percent(probability)}, but on held-out rows such answers were right {right:.0%} of the time"
    return h.span(".overconfident", title=meaning)[f"but {right:.0%} right", h.span[" in tests"]]
