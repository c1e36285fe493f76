"""Step 4: a report, a saved model, a link, code, or a copy of the page."""

from dataclasses import replace
from itertools import accumulate, pairwise
from pathlib import PurePath

from census.base.errors import CensusError
from census.base.progress import Job
from census.page import sharing
from census.page.actions.state import State
from census.page.data import Data
from census.page.lesson import Lesson
from census.page.links import PARTS, SAMPLE_SETTINGS, Link, changes_from
from census.page.messages import Reply, Request
from census.page.page import page
from census.predicting import model_file
from census.topics import all_controls
from census.topics.report import report


def _file_name(state: State, ending: str) -> str:
    return f"{PurePath(state.trained.source.name).stem if state.trained else 'census'}-{ending}"


def save_report(state: State, request: Request) -> Job[Reply]:
    text = yield from report(state.need_study(), state.focus)
    return Reply(download=(_file_name(state, "report.html"), "text/html", text.encode()))


def save_model(state: State, request: Request) -> Reply:
    text = model_file.save(state.need_predictor())
    return Reply(download=(_file_name(state, "model.json"), "application/json", text.encode()))


def code(state: State, request: Request) -> Reply:
    return Reply({"keep-panel": sharing.code(state.need_study().run, state.focus)})


def _is_sample(data: Data) -> bool:
    return data.source.is_sample and (data.test is None or data.test.is_sample)


def _link(state: State, request: Request, data: Data | None, opening: dict[str, str] | None = None) -> Link:
    """What is on screen. `opening` has the settings of a table that is in the page; without it, `data` is a sample."""
    parts = tuple(part for part in PARTS if part in request.all("part"))
    if not set(parts) - {"slider"}:
        raise CensusError("Tick at least one part to show, besides the slider.")
    link = Link(tab=state.tab if state.tab in parts else "", parts=parts)
    if data is None:
        return link
    link = replace(link, focus=state.focus.carried_to(data.task, all_controls()))
    if opening is not None:
        return replace(link, settings=changes_from(opening, data.settings))
    name, test = data.source.name, data.test.name if data.test else ""
    return replace(link, sample=name, test=test, settings=changes_from(SAMPLE_SETTINGS[name], data.settings))


def share(state: State, request: Request) -> Reply:
    state.need_study()
    data, lesson, fragment = state.trained, state.lesson, None
    if data and (data.source, data.test) == (lesson.data, lesson.test):
        built_in = Link.parse(lesson.link)
        fragment = _link(state, request, data, built_in.settings).fragment(over=built_in)
    elif data and _is_sample(data):
        fragment = _link(state, request, data).fragment()
    return Reply({"keep-panel": sharing.share(request.address, fragment)})


def copy_page(state: State, request: Request) -> Reply:
    """The user's table goes into a copy only once they have said so."""
    if state.trained and not _is_sample(state.trained):
        return Reply({"keep-panel": sharing.copy_options(state.trained)})
    return _copy(request, "census.html", Lesson(_link(state, request, state.trained).fragment()))


def copy_without_data(state: State, request: Request) -> Reply:
    return _copy(request, "census.html", Lesson(_link(state, request, None).fragment()))


def copy_with_data(state: State, request: Request) -> Reply:
    data = state.trained or state.need_data()
    lesson = Lesson(_link(state, request, data, opening={}).fragment(), data.source, data.test)
    return _copy(request, _file_name(state, "lesson.html"), lesson)


def _copy(request: Request, name: str, lesson: Lesson) -> Reply:
    """The attachment is the page's assets, end to end."""
    edges = pairwise(accumulate(request.sizes.values(), initial=0))
    assets = {asset: request.attachment[start:end] for asset, (start, end) in zip(request.sizes, edges)}
    return Reply(download=(name, "text/html", page(assets, lesson)))
