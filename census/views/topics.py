"""Everything that can be shown about a result: the page's tabs, the command's --show, and the report's sections."""

from collections.abc import Callable
from dataclasses import dataclass

from census.analysis import fairness, importance, insides, quality, sweeps
from census.analysis.study import Facts, Focus, Study
from census.base.progress import Job
from census.drawing.blocks import Block
from census.views.groups import groups_view
from census.views.importance import importance_view
from census.views.insides import bayes_view, tree_view
from census.views.quality import quality_view
from census.views.sweeps import depth_view, learning_view, pruning_view, spread_view


@dataclass(frozen=True)
class Topic:
    analyse: Callable[[Study, Focus], Job[Facts]]
    view: Callable[[Facts], list[Block]]
    uses_focus: bool = False  # if not, its facts are worked out once


TOPICS = {
    "quality": Topic(quality.quality, quality_view, uses_focus=True),
    "tree": Topic(insides.tree, tree_view, uses_focus=True),
    "bayes": Topic(insides.naive_bayes, bayes_view),
    "features": Topic(importance.importance, importance_view),
    "groups": Topic(fairness.groups, groups_view, uses_focus=True),
    "depth": Topic(sweeps.depths, depth_view),
    "learning": Topic(sweeps.learning_curve, learning_view),
    "spread": Topic(sweeps.spread, spread_view),
    "pruning": Topic(sweeps.pruning, pruning_view),
}


def facts_on(name: str, study: Study, focus: Focus) -> Job[Facts]:
    topic = TOPICS[name]
    if topic.uses_focus:
        return (yield from topic.analyse(study, focus))
    if name not in study.topics:
        study.topics[name] = yield from topic.analyse(study, focus)
    return study.topics[name]
