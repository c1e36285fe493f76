"""Step 4: a report, a saved model, a link, code, or a copy of the page."""

from dataclasses import replace
from itertools import accumulate, pairwise
from pathlib import PurePath

from census import model_file
from census.progress import Job
from census.views.report import report
from census.web import sharing
from census.web.actions.state import State
from census.web.data import Data
from census.web.lesson import Lesson
from census.web.links import PARTS, SAMPLE_SETTINGS, Link, changes_from
from census.web.messages import Reply, Request
from census.web.page import page


def _file_name(state: State, ending: str) -> str:
    return f"{PurePath(state.trained.source.name).stem if state.trained else 'census'}-{ending}"


def save_report(state: State, request: Request) -> Job[Reply]:
    text = yield from report(state.need_study(), state.focus)
    return Reply(download=(_file_name(state, "report.html"), "text/html", text.encode()))


def save_model(state: State, request: Request) -> Reply:
    text = model_file.save(state.need_predictor())
    return Reply(download=(_file_name(state, "model.json"), "application/json", text.encode()))


def code(state: State, request: Request) -> Reply:
    return Reply({"keep-panel": sharing.code(state.need_study().result, state.focus)})


def _is_public(data: Data, lesson: Lesson | None = None) -> bool:
    """Can a link open it? The samples are in every copy of the page, and a lesson's files in this one."""
    files, own = (data.source, data.test), (lesson.data, lesson.test) if lesson else None
    return files == own or (data.source.is_sample and (data.test is None or data.test.is_sample))


def _link(state: State, request: Request, data: Data | None, lesson: Lesson) -> Link:
    """What is on screen, for a page that opens with `lesson`."""
    parts = tuple(part for part in PARTS if part in request.all("part")) or tuple(PARTS)
    link = Link(tab=state.tab, parts=parts)
    if data is None:
        return link
    link = replace(link, threshold=state.focus.threshold, by=state.focus.by, label=state.focus.label)
    if data.source is lesson.data:
        return replace(link, settings=changes_from(Link.parse(lesson.link).settings, data.settings))
    name, test = data.source.name, data.test.name if data.test else ""
    return replace(link, sample=name, test=test, settings=changes_from(SAMPLE_SETTINGS[name], data.settings))


def share(state: State, request: Request) -> Reply:
    state.need_study()
    data = state.trained
    fragment = _link(state, request, data, state.lesson).fragment() if data and _is_public(data, state.lesson) else None
    return Reply({"keep-panel": sharing.share(request.address, fragment)})


def copy_page(state: State, request: Request) -> Reply:
    """The attachment is the page's assets, end to end. The user's table goes in only once they have said so."""
    data = state.trained
    if data and not _is_public(data) and not request.value:
        return Reply({"keep-panel": sharing.copy_options(data)})
    if data and request.value == "with data":
        lesson = Lesson("", data.source, data.test)
    else:
        lesson, data = Lesson(), data if data and _is_public(data) else None
    edges = pairwise(accumulate(request.sizes.values(), initial=0))
    assets = {name: request.attachment[start:end] for name, (start, end) in zip(request.sizes, edges)}
    lesson = replace(lesson, link=_link(state, request, data, lesson).fragment())
    return Reply(
        download=(_file_name(state, "lesson.html") if lesson.data else "census.html", "text/html", page(assets, lesson))
    )
