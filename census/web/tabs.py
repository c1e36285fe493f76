"""The tabs below the scores, and the controls that each one has."""

from dataclasses import replace

import htpy as h

from census.analysis.fairness import columns_to_group_by
from census.analysis.study import Focus, Study, parse_threshold
from census.base.progress import Job
from census.base.words import number
from census.drawing import html
from census.experiment.result import Result
from census.views.overview import tuning, verdict
from census.web.controls import button, labelled, select
from census.web.links import TABS

PENDING = [
    h.p(".note.if-busy")["Working it out…"],
    h.p(".note.if-idle")["Stopped. ", button("Work it out", "view", style="link")],
]


def refocused(focus: Focus, name: str, value: str) -> Focus:
    """After the user works one of a tab's controls."""
    match name:
        case "threshold":
            return replace(focus, threshold=parse_threshold(value))
        case "fold" | "unfold":
            kept = {} if value == "all" else focus.unfolded
            return replace(focus, unfolded={**kept, value: name == "unfold"})
        case "refold":
            return replace(focus, unfolded={})
        case "node":
            return replace(focus, node=value)
        case "by":
            return replace(focus, by=value)
        case "label":
            return replace(focus, label=value)
    return focus


def still_valid(focus: Focus, result: Result) -> Focus:
    """The choices that make sense for newly trained models."""
    by = focus.by if focus.by in columns_to_group_by(result.task) else ""
    if len(result.predictor.classes) == 2:
        return Focus(focus.threshold, by=by)
    return Focus(label=focus.label if focus.label in result.predictor.classes else "", by=by)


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


def _slider(label: str, id: str, value: float, **attributes: str) -> h.Element:
    return h.div(".slider")[
        h.label(for_=id)[label],
        h.input(attributes, id=id, type="range", value=number(value)),
        h.b[number(value)],
    ]


def depth_slider(result: Result) -> h.Element:
    depth = result.settings.max_depth
    return _slider(
        "Tree depth",
        "depth-slider",
        depth,
        min="1",
        max=str(max(20, depth)),
        **{"data-action": "train", "data-sets": "max_depth"},
    )


def controls(tab: str, study: Study, focus: Focus, has_slider: bool) -> h.Node:
    result = study.result

    def choice(label: str, name: str, options: list[str], chosen: str) -> h.Element:
        return labelled(
            label,
            f"view-{name}",
            select(zip(options, options), chosen, id=f"view-{name}", name=name, data_action="view"),
        )

    def fold_button(label: str, name: str) -> h.Element:
        return h.button(id=f"{name}-all", type="button", data_action="view", name=name, value="all")[label]

    slider = has_slider and depth_slider(result)
    if tab == "tree":
        return h.div(".row")[slider, fold_button("Unfold all", "unfold"), fold_button("Fold back", "refold")]
    if tab not in ("quality", "groups"):
        return slider
    positive = result.classes[study.positive(focus)]
    columns = columns_to_group_by(result.task) if tab == "groups" else []
    return h.div(".row")[
        slider,
        bool(columns) and choice("Compare groups by", "by", columns, focus.by),
        _slider(
            "Threshold",
            "view-threshold",
            focus.threshold,
            min="0",
            max="1",
            step="0.01",
            name="threshold",
            **{"data-action": "view"},
        )
        if study.has_two_classes
        else choice("Class that counts as positive", "label", result.predictor.classes, positive),
    ]


def body(tab: str, study: Study, focus: Focus) -> Job[h.Node]:
    if tab == "summary":
        return _summary(study.result)
    from census.views.insides import tree_view  # the first result should not wait for the charts to be imported
    from census.views.topics import TOPICS, facts_on

    facts = yield from facts_on(tab, study, focus)
    return html.render(tree_view(facts, focus.unfolded, interactive=True) if tab == "tree" else TOPICS[tab].view(facts))


def _summary(result: Result) -> h.Node:
    settings, folds = result.settings, str(min(10, len(result.train)))

    def switch(name: str, label: str, undo: str, on: str = "on") -> h.Element:
        is_on = getattr(settings, name)
        return button(undo if is_on else label, "train", **{name: "" if is_on else on})

    return [
        h.p(".lead")[verdict(result)],
        h.div(".row")[
            not result.test_file and switch("folds", f"Cross-validate ({folds} folds)", "Stop cross-validating", folds),
            switch("tune", "Tune", "Undo tuning"),
            switch("boost", "Add boosted trees", "Remove boosted trees"),
        ],
        html.render(tuning(result)),
    ]
