"""The tabs, and the view that is in sight."""

from dataclasses import replace
from itertools import starmap

import htpy as h

from census.base.errors import CensusError
from census.base.progress import Job
from census.drawing import html
from census.drawing.blocks import Block, Controls, Entry, Feedback, Note, Select, Widget
from census.drawing.picture_first import picture_first
from census.drawing.terms import Terms
from census.drawing.widgets import chooser, select
from census.experiment.refit import held_out_scores
from census.experiment.settings import SPECS
from census.page.choices import DRAFT, RunConfig
from census.page.parts import IN_PLAIN_WORDS, LEARN, PARTS, VIEWS
from census.page.regions.controls import button
from census.page.regions.notices import alert
from census.page.run_cache import Result
from census.page.state import State
from census.predicting.leading_model import leading_model
from census.table import TEXT
from census.topics import TITLES, topic_named

EXPLAINED = "why"  # in the draft: the model whose reasons are in sight
PENDING = h.p(".note.pending")["Working it out…"]
STOPPED = h.p(".note")["Stopped. ", button("Work it out", "train", style="link")]


def tab_lists(state: State) -> h.Node:
    def tab(title: str, views: list[str]) -> h.Element:
        is_open = shown in views
        keys = {"tab": shown if is_open else views[0]}
        aria = {"aria_selected": str(is_open).lower(), "aria_controls": "panel", "tabindex": "0" if is_open else "-1"}
        return chooser(title, keys, id=f"tab-{views[0]}", role="tab", data_views=" ".join(views), **aria)

    shown, is_lesson = state.view, len(state.choices.parts) < len(PARTS)
    tabs = {title: views for title, views in state.tabs.items() if title != LEARN or is_lesson or shown in views}
    siblings = next((views for views in tabs.values() if shown in views), [])
    return [
        len(tabs) > 1 and h.div("#outer-tabs", role="tablist", aria_label="Tabs")[starmap(tab, tabs.items())],
        len(siblings) > 1 and _view_list(siblings, shown),
    ]


def _view_list(views: list[str], shown: str) -> h.Element:
    titles = [(view, ": ".join(filter(None, [VIEWS[view], IN_PLAIN_WORDS.get(view)]))) for view in views]
    return h.div("#views")[
        h.label(for_="view-list")[f"View {views.index(shown) + 1} of {len(views)}"],
        select("view-list", "tab", titles, shown),
    ]


def depends_on(view: str, state: State, result: Result) -> object:
    """Return all that the view is drawn from, besides the result, so that it is redrawn only on a change."""
    focus, choices = state.focus(result), state.choices
    if view in TITLES:
        return topic_named(view).depends_on(focus), choices.config.texts, focus.room.is_narrow
    if view == "file":
        return choices.to_predict, choices.draft, choices.config.texts
    if view == "why":
        return focus.record, choices.draft.get(EXPLAINED), choices.config.texts
    return focus.record, view == "summary" and (focus.texts, focus.room)


def body(view: str, state: State, result: Result) -> Job[h.Node]:
    """Each view's code is imported when it is first shown, so that the first scores come sooner."""
    if view == "summary":
        from census.page.regions.overview import overview

        return (yield from overview(state, result))
    if view == "file":
        from census.page.regions.batch import batch

        return (yield from batch(state, result))
    if view == "why":  # its sentence is the answer, so that stays first
        blocks = yield from _why(state, result)
    else:
        blocks = yield from _topic(view, state, result)
        if state.room.is_narrow and not topic_named(view).opens_with_words:
            blocks = picture_first(blocks)
    return html.render_among(blocks, state.parts, Terms(result.predictor.schema.users_texts))


def _topic(name: str, state: State, result: Result) -> Job[list[Block]]:
    topic, focus = topic_named(name), state.focus(result)
    if result.study is None and topic.preview:
        return (yield from topic.preview(result.predictor, None, focus))
    if result.study is None:
        return [Note("This view needs the rows, and a saved model holds none. Open its table to train again.")]
    task = result.study.run.task
    focus = focus.fitting(task, topic.controls)
    widgets = topic.widgets(task, focus)
    try:
        facts = yield from topic.facts(result.study, focus)
    except CensusError as error:
        if not any(control.is_typed for control in topic.controls):
            raise
        earlier = topic.view(state.facts[name]) if name in state.facts else []  # so that the field stays in its place
        return [Controls(widgets), Feedback(str(error), is_right=False), *earlier]
    state.facts, state.defaults = {name: facts}, {name: topic.defaults(facts)}
    collected = {control.name for control in topic.controls if control.is_collected}
    for widget in widgets:
        if isinstance(widget, Select) and widget.name in collected:
            state.seen[widget.name] = list(dict.fromkeys([*state.seen.get(widget.name, []), widget.chosen]))
    return [
        Controls([*widgets, *topic.setting_widgets(result.study.run)]),
        *_as_typed(topic.view(facts), state.choices.config),
    ]


def _as_typed(blocks: list[Block], config: RunConfig) -> list[Block]:
    """A view knows a setting's value, but its field keeps the user's own text, even one that was refused."""

    def kept(widget: Widget) -> Widget:
        if isinstance(widget, Entry) and widget.name in SPECS:
            return replace(widget, text=config.text(widget.name))
        return widget

    return [Controls(list(map(kept, block.widgets))) if isinstance(block, Controls) else block for block in blocks]


def _why(state: State, result: Result) -> Job[list[Block]]:
    from census.topics import why
    from census.topics.why.bayes import TYPE_A_TEXT

    predictor, record = result.predictor, state.focus(result).record
    if record is None:
        return [Note("Mend the record, and its answers are explained here.")]
    run = result.study.run if result.study else None
    leading = state.choices.draft.get(EXPLAINED, "")
    if leading not in predictor.estimators:
        leading = leading_model(predictor, state.choices.config.text("using"), held_out_scores(run) if run else None)
    reasons = yield from why.in_page(predictor, record, run.train if run else None, leading, DRAFT + EXPLAINED)
    if all(feature.kind == TEXT for feature in predictor.schema.features) and not any(record):
        return [TYPE_A_TEXT, *reasons]
    return [
        *map(Note, predictor.schema.gaps(predictor.schema.columns_of([record]), predictor.estimators)),
        *reasons,
        Note("This explains the record in the form, which starts with typical values. Change any of them."),
    ]


def refusal(view: str, error: CensusError, state: State) -> h.Node:
    chosen = (
        [control.name for control in topic_named(view).controls] if view in TITLES else list(state.choices.controls)
    )
    start_again = dict.fromkeys([name for name in chosen if name in state.choices.controls], "")
    return alert(
        error,
        [chooser(label, fix) for label, fix in error.fixes.items()],
        bool(start_again) and chooser("Reset this view", start_again),
    )
