"""Step 2: train, and look into the result."""

from dataclasses import replace

import htpy as h

from census.base.progress import Job
from census.experiment.running import run
from census.experiment.settings import SPECS
from census.page import panels, tabs
from census.page.actions.state import State
from census.page.data import Data
from census.page.data_form import data_form
from census.page.links import TABS
from census.page.messages import Reply, Request
from census.reading.files import sample
from census.topics import all_controls
from census.topics.study import Study
from census.topics.topic import Focus


def train(state: State, request: Request) -> Job[Reply]:
    data = yield from state.configured(request)
    return (yield from _train(state, data, request))


def set_depth(state: State, request: Request) -> Job[Reply]:
    """From the settings that the tree really has. Tuning goes off, for both models."""
    run = state.need_study().run
    tuned = {name: run.used.text(name) for name in SPECS if run.used[name] != run.settings[name]}
    return train(state, replace(request, set=tuned | {"tune": "off", "max_depth": request.value}))


def test_file(state: State, request: Request) -> Job[Reply]:
    data = yield from state.configured(request)
    return (yield from _train(state, replace(data, test=request.file), request))


def test_sample(state: State, request: Request) -> Job[Reply]:
    """With no sample named, this removes the test file."""
    data = yield from state.configured(request)
    return (yield from _train(state, replace(data, test=sample(request.value) if request.value else None), request))


def _train(state: State, data: Data, request: Request) -> Job[Reply]:
    result, before = (yield from run(data.task, data.test)), state.trained
    html = {"scores": panels.scores(result), "keep-panel": None}
    is_new_data = before is not None and before.source is not data.source
    if request.set or is_new_data or not data.looks_like(state.need_data()):
        html["settings"] = yield from data_form(data, data)

    is_new_question = is_new_data or (before is not None and before.task.target != data.task.target)
    state.data = state.trained = data
    keeps_focus = state.focus.texts and not is_new_question
    state.study, state.focus = (
        Study(result),
        state.focus.carried_to(data.task, all_controls()) if keeps_focus else Focus(),
    )
    html |= state.use(result.predictor, request.typed if before and not is_new_data else {})
    html |= _tab_frame(state, state.study)
    if state.tab == "tree" and not is_new_data:  # it is redrawn at once, and should not flicker under its slider
        del html["panel-body"]
    return Reply(html, then=["view", "why"], models="trained")


def _tab_frame(state: State, study: Study) -> dict[str, h.Node]:
    shown = [tab for tab in TABS if tab in state.parts]
    has_slider = "slider" in state.parts and (state.tab == "tree" or "tree" not in shown)
    return {
        "tabs": tabs.tab_list(state.tab, shown),
        "panel-controls": tabs.controls(state.tab, study.run, state.focus, has_slider),
        "panel-body": state.tab and tabs.PENDING,
    }


def view(state: State, request: Request) -> Job[Reply]:
    """Open a tab, or work one of its controls. A tab opens at once, and its contents follow."""
    study, tab = state.study, state.tab
    if study is None or not tab:
        return Reply()
    outdated: dict[str, h.Node] = {"keep-panel": None} if request.name else {}  # a link describes the view too
    if request.name == "tab":
        state.tab = request.value
        return Reply(_tab_frame(state, study) | outdated, then=["view"])
    focus = state.focus.choosing(request.name, request.value)
    has_form = "predict" in state.parts or "why" in state.parts
    body = yield from tabs.body(tab, study, focus if has_form else replace(focus, record=None))
    if study is not state.study:
        return Reply()
    state.focus = state.focus.choosing(request.name, request.value)  # only now that it has worked
    return Reply({"panel-body": body} | outdated if tab == state.tab else {})
