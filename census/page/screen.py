"""Draw the whole screen from the state: first what is at hand, then the scores, and the pictures last.

A fault shows in its own region, and the others are still drawn. That region is tried again only after the user's next
action. An alert resizes the views, which starts the drawing again, so retrying at that point could loop for ever.
"""

import time
from collections.abc import Callable
from math import inf
from typing import Any

import htpy as h

from census.base.errors import CensusError, as_census_error
from census.base.progress import Job, Progress
from census.experiment.task.task import Task
from census.page.choices import RunConfig
from census.page.history import PastRun, extended
from census.page.regions import notices, record, scores, tabs
from census.page.run_cache import Result
from census.page.state import State
from census.topics import absent_topics

QUICK_SECONDS = 0.5
SHOW_NOW = Progress("", 0)  # ends a step, so that what has been drawn does not wait for what comes next


class Screen:
    """The HTML of each region, by element id. Only what has changed is sent."""

    def __init__(self) -> None:
        self._sent: dict[str, str] = {}
        self._changed: dict[str, str] = {}
        self._depends_on: dict[str, object] = {}
        self.marks: dict[str, Any] = {}  # about the whole page
        self.config: RunConfig | None = None  # as last drawn
        self.view: object = None
        self.gesture = 0  # the drag or typing that last changed the config, if one did
        self._faulty: set[str] = set()
        self.is_broken = False  # by a fault that belongs to no one region

    def __setitem__(self, id: str, node: h.Node) -> None:
        self._depends_on.pop(id, None)
        if (markup := str(h.fragment[node])) != self._sent.get(id):
            self._sent[id] = self._changed[id] = markup

    def has(self, id: str, given: object) -> bool:
        """Tell whether the region was last drawn from exactly these inputs."""
        return self._depends_on.get(id, self) == given

    def has_sent(self, id: str) -> bool:
        return id in self._sent

    def put(self, id: str, node: h.Node, given: object) -> None:
        self[id] = node
        self._depends_on[id] = given

    def forget(self, id: str) -> None:
        """The user has worked a control there, so the region may no longer be as it was sent."""
        self._sent.pop(id, None)
        self._depends_on.pop(id, None)

    def fill(self, id: str, make: Callable[[], h.Node], given: object = None) -> None:
        """Draw a region. If its inputs are `given`, it is drawn again only when they change."""
        if id in self._faulty or (given is not None and self.has(id, given)):
            return
        try:
            self.put(id, make(), given)
        except Exception as error:
            self._fail(id, error)

    def guarded(self, id: str, drawing: Job[None]) -> Job[None]:
        """Run a slow drawing job, and show any fault in its own region."""
        if id in self._faulty:
            return
        try:
            yield from drawing
        except Exception as error:
            self._fail(id, error)

    def _fail(self, id: str, error: Exception) -> None:
        self[id] = notices.alert(as_census_error(error))
        self._faulty.add(id)

    def show_fault(self, error: CensusError) -> None:
        self["problem"], self.is_broken = notices.alert(error), True

    def forget_faults(self) -> None:
        self._faulty, self.is_broken = set(), False

    def changes(self) -> dict[str, Any]:
        changed, self._changed = self._changed, {}
        return {"html": changed, "marks": self.marks}


def draw(state: State, screen: Screen) -> Job[None]:
    is_new_config, screen.config = screen.config != state.choices.config, state.choices.config
    _draw_frame(state, screen)
    if state.shown and not is_new_config and not _samples_another_table(state, screen):
        yield from _draw_with_current_models(state, screen, state.shown)
    yield from _draw_scores(state, screen, is_new_config)
    _draw_choices(state, screen)
    screen.fill("dialog", lambda: _dialog(state))
    if state.shown:
        yield from screen.guarded("panel", _draw_view(state, screen, state.shown))
    if state.data and "data" in state.choices.parts and not state.choices.config.model:
        yield from state.sparklines.update(state.data.task)
        _draw_choices(state, screen)


def _draw_frame(state: State, screen: Screen) -> None:
    """Draw the regions that need no models."""
    screen.fill("failure", lambda: notices.failure(state))
    screen.fill("stopped", lambda: notices.stopped(state))
    _draw_tabs(state, screen)


def _draw_tabs(state: State, screen: Screen) -> None:
    screen.marks = {"parts": state.parts, "view": state.view, "stale": state.is_stale}
    screen.fill("tabs", lambda: tabs.tab_lists(state))
    if screen.has_sent("view-settings"):  # another view has other settings
        _draw_view_settings(state, screen)


def _draw_with_current_models(state: State, screen: Screen, result: Result) -> Job[None]:
    """A record is answered, and a tab opens, even while new models train."""
    _draw_record(state, screen, result)
    yield SHOW_NOW
    if state.is_stale or state.awaited:
        yield from screen.guarded("panel", _draw_view(state, screen, result))


def _draw_scores(state: State, screen: Screen, is_new_config: bool) -> Job[None]:
    earlier = state.shown
    yield from screen.guarded("problem", _draw_problem(state, screen))
    screen.fill("offer", lambda: notices.offer_to_fill(state))
    if result := state.shown:
        screen.fill("scores", lambda: scores.scores(state, result), (result, state.awaited, state.choices.parts))
    elif screen.has_sent("scores"):
        screen["scores"] = None  # a sample's scores go when training stops
    if result and (result is not earlier or is_new_config):
        _draw_record(state, screen, result)
        _draw_tabs(state, screen)  # other models may have other views
        yield SHOW_NOW


def _draw_problem(state: State, screen: Screen) -> Job[None]:
    """Train if need be. Where that fails, the earlier models stay in sight beneath the reason."""
    config, problem = state.choices.config, None
    try:
        if not state.is_training_stopped and (config.data or config.model):
            yield from _train(state, screen)
    except CensusError as error:
        problem = notices.problem(error, state)
    screen["problem"] = problem


def _train(state: State, screen: Screen) -> Job[None]:
    config = state.choices.config
    if not config.model:
        state.data = yield from state.cache.data(config)
        yield from _draw_sample(state, screen, state.data.task)
    deadline = time.monotonic() + QUICK_SECONDS
    for progress in state.result():
        yield progress
        if time.monotonic() > deadline:  # otherwise the scores come first
            screen["problem"], deadline = None, inf
            _draw_choices(state, screen)
        if deadline == inf and (ready := state.cache.so_far(config)) and ready is not state.shown:
            yield from _draw_so_far(state, screen, ready)
    result = yield from state.result()
    if result is not state.shown:
        if result.study:
            state.history = extended(state.history, PastRun.of(config, result.study.run), screen.gesture)
        _show(state, result)
    state.partial = None


def _draw_sample(state: State, screen: Screen, task: Task) -> Job[None]:
    if state.shown and state.shown.study and state.shown.study.run.task.data is task.data:
        return  # the last full scores are a better guide than a sample's
    if sample := (yield from state.cache.on_sample(state.choices.config, task)):
        screen["problem"] = None
        screen.fill("scores", lambda: scores.of_sample(sample, task), ("sample", state.choices.config))
        if _samples_another_table(state, screen):
            screen["panel"] = state.view and tabs.PENDING
        _draw_choices(state, screen)
        yield SHOW_NOW


def _samples_another_table(state: State, screen: Screen) -> bool:
    """Then the last table's pictures would be taken for the sample's."""
    config = state.choices.config
    return screen.has("scores", ("sample", config)) and bool(state.shown and state.shown.config.data != config.data)


def _show(state: State, result: Result) -> None:
    if not state.shown or state.shown.config.data != result.config.data:
        state.seen, state.defaults = {}, {}
    state.shown, state.facts = result, {}


def _draw_so_far(state: State, screen: Screen, ready: Result) -> Job[None]:
    """Show the models that are ready, unless the open view is about one that is not."""
    if state.view in absent_topics(ready.predictor.estimators, ready.predictor.task):
        return
    was_stale = state.is_stale or not state.shown
    _show(state, ready)
    state.partial = state.choices.config, ready
    screen.fill("scores", lambda: scores.scores(state, ready), (ready, state.awaited, state.choices.parts))
    _draw_record(state, screen, ready)
    _draw_tabs(state, screen)
    _draw_choices(state, screen)
    yield SHOW_NOW
    if was_stale:  # once, so that pictures do not hold up each of the later scores
        yield from screen.guarded("panel", _draw_view(state, screen, ready))


def _draw_choices(state: State, screen: Screen) -> None:
    from census.page.regions import sidebar, top_bar  # the first scores do not wait for them

    choices = state.choices
    given = (
        choices.config,
        choices.draft,
        choices.parts,
        state.data and state.data.task,
        state.shown,
        state.sparklines.drawn,
    )
    screen.fill("settings", lambda: "data" in choices.parts and sidebar.sidebar(state), given)
    screen.fill("question", lambda: "data" in choices.parts and top_bar.question(state))
    screen.fill("loose-slider", lambda: "data" not in choices.parts and sidebar.depth_slider(state))
    _draw_view_settings(state, screen)


def _draw_view_settings(state: State, screen: Screen) -> None:
    from census.page.regions import view_settings

    choices = state.choices
    given = choices.config, choices.draft, choices.parts, state.data and state.data.task, state.shown, state.view
    screen.fill("view-settings", lambda: view_settings.view_settings(state), given)


def _draw_record(state: State, screen: Screen, result: Result) -> None:
    typed = state.typed_record(result)
    screen.fill("fields", lambda: record.fields(result.predictor, typed), (result, typed))
    using = state.choices.config.text("using")
    screen.fill("answers", lambda: record.answers(result, typed, using), (result, typed, using))


def _draw_view(state: State, screen: Screen, result: Result) -> Job[None]:
    view = state.view
    given = view and (result, view, state.choices.parts, tabs.depends_on(view, state, result))
    if screen.has("panel", given):
        return
    if state.is_view_stopped:
        screen["panel"] = tabs.STOPPED
        return
    if screen.view != (view, result.config.data):  # a view that is only redrawn stays in sight meanwhile
        screen["panel"], screen.view = tabs.PENDING, (view, result.config.data)
    try:
        screen.put("panel", view and (yield from tabs.body(view, state, result)), given)
    except CensusError as error:
        screen["panel"] = tabs.refusal(view, error, state)


def _dialog(state: State) -> h.Node:
    if not state.choices.draft.get("dialog"):
        return None
    from census.page.regions import sharing  # the first result does not wait for it

    return sharing.dialog(state, None if state.is_stale else state.shown)
