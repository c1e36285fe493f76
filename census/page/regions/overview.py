"""The first view: a verdict, and a picture of how each of two models answers the record."""

from contextlib import suppress
from dataclasses import replace

import htpy as h

from census.base.errors import CensusError, as_census_error
from census.base.progress import Job
from census.base.words import quoted, sentences, shorten
from census.drawing import html
from census.drawing.blocks import Block, Cards, Feedback, Figure, Heading, Note
from census.drawing.widgets import chooser
from census.experiment.run import Run
from census.models.learner import Linear
from census.models.learners import BAYES, MODEL_TITLES, TREE
from census.page.regions.controls import folds_and_tuning
from census.page.run_cache import Result
from census.page.state import State
from census.predicting.predictor import Predictor
from census.scoring.metrics import ACCURACY
from census.table import TEXT, Record
from census.topics import topic_named, why
from census.topics.shared.drawn_models import is_many
from census.topics.shared.imbalance import unmet_imbalance
from census.topics.summaries.overview import guess_in_words, is_about_finding, rests_on_guess, tuning, verdict
from census.topics.topic import Focus, Room
from census.topics.why.bayes import evidence_preview, words_preview
from census.topics.why.numbers import NumberSumReasons

SECOND_SHARE, NARROWEST = 0.38, 340  # the second picture's share of the width, and its fewest pixels
SIDE_BY_SIDE_FROM, GAP, VERDICT_HEIGHT = 860, 20, 24  # pixels


def overview(state: State, result: Result) -> Job[h.Node]:
    focus, study = state.focus(result), result.study
    beneath = _verdict(study.run, state.parts) if study else None
    width, height = focus.room.width, focus.room.height - (VERDICT_HEIGHT if beneath else 0)
    if focus.record is None:  # a lesson may have no form, and its record is then a typical one
        with suppress(CensusError):
            focus = replace(focus, record=result.predictor.schema.record(state.typed_record(result)))
    pictures, widths = [_other_model], [width]
    if TREE.key in result.predictor.estimators:
        second = max(NARROWEST, int(SECOND_SHARE * width))
        pictures = [_tree, _other_model]
        widths = [width - GAP - second, second] if width >= SIDE_BY_SIDE_FROM else [width, width]
    cards = list[list[Block]]()
    for picture, its_width in zip(pictures, widths):
        try:
            cards.append((yield from picture(result, replace(focus, room=Room(its_width, height)))))
        except CensusError:
            raise
        except Exception as error:  # the other picture still stands
            cards.append([Feedback(str(as_census_error(error)), is_right=False)])
    return [
        html.render_among([Cards(cards, widths)], state.parts),
        study is not None and [beneath, html.render(tuning(study.run))],
    ]


def _preview(name: str, result: Result, focus: Focus) -> Job[list[Block]]:
    topic, study = topic_named(name), result.study
    fitting = focus.fitting(study.run.task, topic.controls) if study else focus
    return (yield from topic.preview(result.predictor, study, fitting)) if topic.preview else []


def _tree(result: Result, focus: Focus) -> Job[list[Block]]:
    blocks = yield from _preview("tree", result, focus)
    title = "The decision tree asks one question at a time"
    return [replace(block, title=title) if isinstance(block, Figure) else block for block in blocks]


def _other_model(result: Result, focus: Focus) -> Job[list[Block]]:
    """What each of the record's values adds. With no model that adds them up, it shows the answers instead."""
    predictor, record = result.predictor, focus.record
    linear = [key for key, each in predictor.estimators.items() if isinstance(each.model, Linear)]
    if BAYES.key not in predictor.estimators and not linear:
        has_points = predictor.is_regression and result.study is not None and len(predictor.schema.features) > 1
        return (yield from _preview("residuals" if has_points else "map", result, focus))
    if record is None:
        return [Note("Mend the record, and its answer is explained here.")]
    if BAYES.key not in predictor.estimators:
        return (yield from _terms(predictor, linear[0], record, focus.room))
    if all(feature.kind == TEXT for feature in predictor.schema.features):
        return [Heading("Naive Bayes weighs every word"), *words_preview(predictor, record)]
    return evidence_preview(predictor, record, focus.room)


def _terms(predictor: Predictor, key: str, record: Record, room: Room) -> Job[list[Block]]:
    """The picture from the model's reasons, and the sum that is written under it."""
    explained = yield from why.explain(replace(predictor, estimators={key: predictor.estimators[key]}), record)
    reasons, title = explained[key], f"{MODEL_TITLES[key]} adds its terms"
    card = reasons.in_brief(room) if isinstance(reasons, NumberSumReasons) else reasons.card()
    for place, block in enumerate(card):
        if isinstance(block, Figure):
            return [replace(block, title=title, repeats=True), *card[place + 1 : place + 2]]
    return [Heading(title), *card]


def _lead(run: Run) -> str:
    guess = run.task.objective.costs and rests_on_guess(run) and guess_in_words(run.classes[run.predictor.positive])
    return sentences(verdict(run), guess)


def _deciding(run: Run) -> list[h.Node]:
    imbalance = unmet_imbalance(run)
    style = "small" if imbalance else "small primary"
    return [
        imbalance is not None
        and chooser(
            f"Find more {quoted(shorten(imbalance.rare, 16))}",
            imbalance.costs | {"tab": "decide"},
            "small primary",
            id="find-more",
        ),
        is_about_finding(run)
        and chooser("Decide", {"tab": "decide"}, style, id="go-decide", aria_label="Decide what to act on"),
    ]


def _verdict(run: Run, parts: tuple[str, ...]) -> h.Element | None:
    """A verdict that only says the score cards over again is left out."""
    is_plain = run.has_new_rows and (
        run.is_regression or (run.task.objective.goal is ACCURACY and not is_about_finding(run))
    )
    offers = [
        "quality" in parts and is_many(run.scores) and chooser("Which is best?", {"tab": "quality"}, "small"),
        *(_deciding(run) if "decide" in parts else []),
        "data" not in parts and folds_and_tuning(run),
    ]
    if is_plain and not any(offers):
        return None
    return h.div(".verdict")[not is_plain and h.p(".lead")[_lead(run)], h.div(".row")[offers]]
