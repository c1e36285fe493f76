"""The tabs below the scores, and the controls that each one has."""

import htpy as h

from census.base.progress import Job
from census.base.words import number
from census.drawing import html
from census.drawing.blocks import Button, Select, Slider, Widget
from census.experiment.run import Run
from census.models.learners import TREE
from census.models.walking import depth_of
from census.page.controls import button, labelled, select
from census.page.links import TABS
from census.topics import TITLES, topic_named
from census.topics.overview import tuning, verdict
from census.topics.study import Study
from census.topics.topic import Focus

PENDING = [
    h.p(".note.if-busy")["Working it out…"],
    h.p(".note.if-idle")["Stopped. ", button("Work it out", "view", style="link")],
]


def tab_list(current: str, shown: list[str]) -> h.Node:
    def tab(name: str) -> h.Element:
        state = {"aria-selected": str(name == current).lower(), "tabindex": "0" if name == current else "-1"}
        return h.button(
            state,
            id=f"tab-{name}",
            type="button",
            role="tab",
            aria_controls="panel",
            data_action="view",
            name="tab",
            value=name,
        )[TABS[name]]

    return h.div(role="tablist", aria_label="Views of the results", hidden=len(shown) < 2)[map(tab, shown)]


def _slider(slider: Slider, id: str, **attributes: str) -> h.Element:
    span = {"min": number(slider.low), "max": number(slider.high), "step": number(slider.step)}
    return h.div(".slider")[
        h.label(for_=id)[slider.label],
        h.input(span | attributes, id=id, type="range", value=number(slider.value)),
        h.b[number(slider.value)],
    ]


def _depth_slider(run: Run) -> h.Node:
    """It shows the depth that tuning or the tree itself chose, and moving it takes over from there."""
    depth = run.options(TREE).max_depth or max(1, depth_of(run.predictor.model(TREE).root))
    slider = Slider("max_depth", "Tree depth", depth, 1, max(20, depth))
    return _slider(
        slider,
        "depth-slider",
        **{"data-action": "set_depth"},
        title="Moving it sets the depth by hand, and turns tuning off",
    )


def _widget(widget: Widget) -> h.Element:
    id = f"view-{widget.name}"
    match widget:
        case Select(name, label, options, chosen):
            return labelled(label, id, select(zip(options, options), chosen, id=id, name=name, data_action="view"))
        case Slider(name):
            return _slider(widget, id, **{"name": name, "data-action": "view"})
        case Button(name, label, value):
            return h.button(id=f"{id}-{value}", type="button", data_action="view", name=name, value=value)[label]


def controls(tab: str, run: Run, focus: Focus, has_slider: bool) -> h.Node:
    widgets = topic_named(tab).widgets(run.task, focus) if tab in TITLES else []
    return (has_slider or bool(widgets)) and h.div(".row")[has_slider and _depth_slider(run), map(_widget, widgets)]


def body(tab: str, study: Study, focus: Focus) -> Job[h.Node]:
    if tab not in TITLES:
        return _summary(study.run)
    topic = topic_named(tab)
    return html.render(topic.view((yield from topic.facts(study, focus))))


def _summary(run: Run) -> h.Node:
    settings, folds = run.settings, str(min(10, run.train.independent_rows))

    def switch(name: str, label: str, undo: str, on: str = "on") -> h.Element:
        is_on = settings[name]
        return button(undo if is_on else label, "train", **{name: "" if is_on else on})

    return [
        h.p(".lead")[verdict(run)],
        h.div(".row")[
            not run.test_file and switch("folds", f"Cross-validate ({folds} folds)", "Stop cross-validating", folds),
            switch("tune", "Tune", "Undo tuning"),
            switch("boost", "Add boosted trees", "Remove boosted trees"),
        ],
        html.render(tuning(run)),
    ]
