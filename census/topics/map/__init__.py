"""The decision map: each model's answer for every pair of values of two features, with the rows on top."""

from collections.abc import Collection
from functools import lru_cache, partial

from census.base.errors import CensusError
from census.base.progress import Job
from census.base.spec import split_list
from census.base.words import listing, percent, quoted, shorten
from census.drawing.blocks import Block, Cards, Controls, Figure, Hint, Lead, Note, Select, Tabular
from census.experiment.task.task import Task
from census.models.learners import MODEL_TITLES
from census.predicting.predictor import Predictor
from census.table import TEXT, find_name
from census.table.rare_values import FEWEST_ROWS
from census.topics.map.curves import curve_figure
from census.topics.map.facts import NO_FEATURE, DecisionMap, Surface, map_facts
from census.topics.map.picture import draw
from census.topics.topic import Control, Focus, Room, Study, Topic
from census.topics.why.bayes import words_preview

# The pixels of a room's height that the picture leaves for the lists, its caption and what is written under it.
AROUND_A_PREVIEW, AROUND_THE_VIEW, AROUND_ON_A_PHONE = 66, 140, 80
MOST_HELD = 8  # features that are named
FEW_MODELS = 3


def _feature(task: Task, text: str, *also: str) -> str:
    """Only a feature can be a side, so no cell of another column is ever drawn."""
    features = [task.feature(position) for position in task.chosen] if text else []
    if any(feature.kind == TEXT and feature.name == text for feature in features):
        raise CensusError(f"{quoted(text)} is a text, and a side of the map needs a number or a category.")
    names = [feature.name for feature in features]
    if text and text not in also and find_name(text, names, [feature.alias for feature in features]) is None:
        raise CensusError(f"The map needs a feature, and {quoted(text)} is none. Choose {listing(names, 'or')}.")
    return text


X = Control("x", "the feature that goes across the decision map", _feature)
Y = Control("y", f"the feature that goes up it, or {NO_FEATURE}", lambda task, text: _feature(task, text, NO_FEATURE))


def _models(task: Task, text: str) -> list[str]:
    trained = [learner.key for learner in task.learners]
    if others := [key for key in split_list(text) if key not in trained]:
        raise CensusError(f"No model {quoted(others[0])} was trained. The map can show {listing(trained, 'and')}.")
    return list(split_list(text))


MODELS = Control("map-models", "the models on the decision map, such as tree,logistic_regression", _models)


def _chosen_models(focus: Focus, trained: Collection[str]) -> list[str]:
    return [key for key in dict.fromkeys(split_list(focus.texts.get(MODELS.name, ""))) if key in trained]


def _model_lists(found: DecisionMap, offers_all: bool = True) -> list[Select]:
    """One model, and another beside it."""
    if len(found.models) <= 2:
        return []
    shown = list(found.ground.regions)
    is_pair, now = len(shown) <= 2, "" if shown == found.models else ",".join(shown)
    firsts = {"": "All"} if offers_all else {}
    for key in found.models:
        others = [each for each in shown[1:] if each != key and is_pair]
        firsts[",".join([key, *others])] = MODEL_TITLES[key]
    if not is_pair:
        return [Select(MODELS.name, "Model", firsts | ({now: f"{len(shown)} models"} if now else {}), now)]
    seconds = {shown[0]: "(none)"} | {f"{shown[0]},{key}": MODEL_TITLES[key] for key in found.models if key != shown[0]}
    return [Select(MODELS.name, "Model", firsts, now), Select(MODELS.name, "Beside", seconds, now, id="map-beside")]


def side_lists(found: DecisionMap) -> list[Select]:
    """They are no control's own widgets, because the features that they open with depend on the models."""
    names, surface = found.feature_names, found.ground
    up = {name: name for name in names if name != surface.x.name}
    lists = [
        Select(X.name, "Across", names, surface.x.name),
        Select(Y.name, "Up", up if NO_FEATURE in names else up | {NO_FEATURE: "(none)"}, surface.y.name or NO_FEATURE),
    ]
    return lists if len(names) > 1 else []


@lru_cache(maxsize=1)
def _areas(surface: Surface) -> Tabular:
    x, y = surface.x, surface.y
    shares = [[0.0] * len(surface.regions) for _ in surface.classes]
    for model, regions in enumerate(surface.regions.values()):
        for region in regions:
            width, height = x.share(region.right) - x.share(region.left), y.share(region.top) - y.share(region.bottom)
            shares[region.answer][model] += width * height
    rows = [[name, *map(percent, row)] for name, row in zip(surface.classes, shares) if any(row)]
    head = ["answer", *(key.name for key in surface.keys.values())]
    return Tabular(f"Each answer's share of the map of {_sides(surface)}", head, rows)


def _sides(surface: Surface) -> str:
    return " against ".join(shorten(feature.name) for feature in reversed(surface.features))


def _how_held(found: DecisionMap) -> str:
    return "as in the record" if found.record else "at typical values"


def map_figure(found: DecisionMap, title: str, around: int, is_brief: bool) -> Figure:
    room = Room(found.room.width, found.room.height - around)
    if curves := found.ground.curves:
        feature, size = found.ground.features[0], (room.width, max(220, min(room.height, room.width)))
        title = f"{shorten(curves.target.name)} against {shorten(feature.name)}, with each model's answers"
        return curve_figure(curves, feature, found.ground.x, found.ground.keys, title, size)
    drawing = partial(draw, found.ground, found.record, room, is_brief)
    return Figure(title, drawing, _areas(found.ground), repeats=is_brief)


def explanation(found: DecisionMap) -> list[str]:
    surface = found.ground
    said = []
    if surface.points:
        said.append("The points are a sample of the training rows.")
    if surface.density:
        counted = "rows" if surface.is_shaded else "of a class"
        said.append(
            f"The training rows are counted on a grid. A symbol's area shows how many {counted} lie in one cell, "
            f"if there are at least {FEWEST_ROWS}."
        )
    if surface.held:
        held = listing([f"{shorten(name)} {shorten(value)}" for name, value in surface.held.items()], most=MOST_HELD)
        said.append(f"The other features are held {_how_held(found)}: {held}.")
    if surface.held and (surface.points or surface.density):
        drawn = "the line" if surface.curves else "the colour under it"
        said.append(f"Each row has its own values of those, so its answer may differ from {drawn}.")
    for axis, feature in zip((surface.x, surface.y), surface.features):
        if axis.softness and not surface.curves:
            said.append(f"The scale of {quoted(axis.name)} is stretched where most rows are.")
        if axis.categories and len(axis.categories) < len(feature.values):
            said.append(
                f"Only {len(axis.categories)} of the {len(feature.values):,} values of {quoted(axis.name)} "
                + ("are shown." if surface.density else "fit.")
            )
    return said


def view(found: DecisionMap | None) -> list[Block]:
    if found is None:
        return [Lead("A map needs a number or a category for its sides, and here every feature is a text.")]
    hint = Hint("The ring is the record. Drag it, press anywhere on a map, or use the arrow keys.")
    around = AROUND_ON_A_PHONE if found.room.is_narrow else AROUND_THE_VIEW
    figure = map_figure(found, f"Decision map: {_sides(found.ground)}", around, is_brief=False)
    lead = Lead("The colour at each place is the model's answer there, and is stronger where it is surer.")
    if found.ground.curves:
        lead = Lead("Each line is a model's answer. A tree gives one amount for each leaf, so its line has steps.")
        hint = Hint("Choose a point to see its row.", "rows")
    elif found.ground.is_shaded:
        points = " Each point is shaded by its actual value." * bool(found.ground.points)
        lead = Lead(f"The background's shade is the model's answer.{points}")
    notes: list[Block] = [Note(" ".join(explanation(found))), *([hint] if found.record else [])]
    lists = Controls([*side_lists(found), *_model_lists(found)])
    return [lists, Cards([[figure]], [found.room.width]), lead, *notes]


def preview(predictor: Predictor, study: Study | None, focus: Focus) -> Job[list[Block]]:
    """It has room for two maps. A saved model has no other view of them, so there they can be chosen."""
    trained = list(predictor.estimators)
    is_chooser = study is None and len(trained) > FEW_MODELS
    models = (_chosen_models(focus, trained) or trained)[: 2 if study or is_chooser else None]
    found = yield from map_facts(predictor, study, focus, models)
    if found is None:
        return words_preview(predictor, focus.record)
    title = f"Map, other features {_how_held(found)}" if found.ground.held else "Decision map"
    lists = [*side_lists(found), *(_model_lists(found, offers_all=False) if is_chooser else [])]
    return [map_figure(found, title, AROUND_A_PREVIEW, is_brief=True), Controls(lists)]


def find(study: Study, focus: Focus) -> Job[DecisionMap | None]:
    return map_facts(study.run.predictor, study, focus, focus.value(MODELS, study.run.task))


def _shown_sides(found: DecisionMap | None) -> dict[str, str]:
    """With two features, the models have no choice."""
    return {each.name: each.chosen for each in side_lists(found)} if found and len(found.feature_names) > 2 else {}


TOPIC = Topic(find, view, (X, Y, MODELS), defaults=_shown_sides, follows_record=True, fits_room=True, preview=preview)
