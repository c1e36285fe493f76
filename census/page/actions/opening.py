"""Step 1: open data or a saved model, and change how it is read."""

import encodings
import io
import sys
from dataclasses import replace

import htpy as h

from census.base.errors import CensusError
from census.base.progress import Job, Stages
from census.base.spec import join_list
from census.base.words import listing, plural, quoted
from census.experiment.settings import Settings
from census.page import sharing
from census.page.actions.state import State
from census.page.data import PASTED, Data
from census.page.data_form import data_form, group_maker
from census.page.lesson import Lesson
from census.page.links import SAMPLE_SETTINGS, TABS
from census.page.messages import Reply, Request
from census.predicting import model_file
from census.reading import Source, files
from census.topics.topic import Focus


def install(state: State, request: Request) -> Reply:
    """Unpack the codecs and the Excel reader, which the first result does not need."""
    import lzma
    import zipfile

    zipfile.ZipFile(io.BytesIO(lzma.decompress(request.attachment))).extractall("/readers")
    sys.path.append("/readers")
    encodings.__path__.append("/readers/encodings")
    return Reply()


def start(state: State, request: Request) -> Job[Reply]:
    """`value` is the address's fragment."""
    lesson = Lesson.from_json(request.lesson)
    data, link = yield from lesson.open(request.value)
    form = yield from data_form(data, None)
    tabs = [tab for tab in TABS if tab in link.parts]
    state.lesson, state.parts, state.data, state.trained, state.focus = lesson, link.parts, data, None, link.focus
    state.tab = link.tab if link.tab in tabs else next(iter(tabs), "")
    problems = (
        link.problems and h.p(".caution", role="alert")["Part of this link was ignored. ", " ".join(link.problems)]
    )
    html = {"settings": form, "link-problems": problems, "parts": sharing.choices(link.parts)}
    return Reply(html, then=["train"], show=[*link.parts, *(["tabs"] if tabs else [])])


def sample(state: State, request: Request) -> Job[Reply]:
    return _open(state, files.sample(request.value), Settings.parse(SAMPLE_SETTINGS[request.value]))


def open_file(state: State, request: Request) -> Reply | Job[Reply]:
    if model_file.looks_like_model(request.attachment):
        return open_model(state, request)
    return _open(state, request.file, Settings.parse(request.set))


def paste(state: State, request: Request) -> Job[Reply]:
    return _open(state, Source(PASTED, request.attachment, "utf-8"), Settings.parse(request.set))


def _open(state: State, source: Source, settings: Settings) -> Job[Reply]:
    stages = Stages(11)
    data = yield from stages.run(Data.open(source, settings), 10)
    reply = yield from stages.run(_show(state, data), 1)
    return replace(reply, then=["train"])


def _show(state: State, data: Data) -> Job[Reply]:
    form = yield from data_form(data, state.trained)
    state.data = data
    return Reply({"settings": form})


def open_model(state: State, request: Request) -> Reply:
    predictor = model_file.load(request.file.name, request.attachment)
    state.trained, state.study, state.focus = None, None, Focus()
    schema = predictor.schema
    about = h.p[
        "These models come from ",
        h.b[request.name],
        f". They predict {quoted(schema.target.name)} ({listing(predictor.classes, 'or')}) from "
        f"{plural(len(schema.features), 'feature')}. A saved model has no data to score it on. Train replaces it.",
    ]
    emptied = dict.fromkeys(("tabs", "panel-controls", "panel-body", "keep-panel"))
    return Reply({"scores": about, **emptied, **state.use(predictor, {})}, then=["why"], models="opened")


def restore(state: State, request: Request) -> Job[Reply]:
    return _show(state, state.trained or state.need_data())


def configure(state: State, request: Request) -> Job[Reply]:
    return (yield from _show(state, (yield from state.configured(request))))


def group_column(state: State, request: Request) -> Reply:
    return Reply({"group-maker": group_maker(state.need_data().task, request.value)})


def group(state: State, request: Request) -> Job[Reply]:
    data = yield from state.configured(request)
    column, name, rest = map(request.one, ("group_column", "group_name", "group_rest"))
    if not name or not request.all("group_value") or "=" in name + rest:
        raise CensusError("Tick at least one value, and give the group a name that has no = in it.")
    column = str(data.task.table.find(column) + 1) if ":" in column else column
    rules = [f"{column}: {name} = {join_list(request.all('group_value'))}"]
    if rest:
        rules.append(f"{column}: {rest} = *")
    data = yield from data.configured(data.settings.changed(group=(*data.settings["group"], *rules)))
    return (yield from _show(state, data))
