"""Everything that can be shown about a result: the page's tabs, the command's --show, and the report's sections."""

from collections.abc import Callable
from dataclasses import dataclass

from census.analysis import fairness, importance, insides, quality, sweeps
from census.analysis.study import Facts, Focus, Study
from census.progress import Job
from census.views.blocks import Block
from census.views.groups import groups_view
from census.views.importance import importance_view
from census.views.insides import bayes_view, tree_view
from census.views.quality import quality_view
from census.views.sweeps import depth_view, learning_view, pruning_view, spread_view


@dataclass(frozen=True)
class Topic:
    title: str
    analyse: Callable[[Study, Focus], Job[Facts]]
    view: Callable[[Facts], list[Block]]
    uses_focus: bool = False  # if not, its facts are worked out once


TOPICS = {
    "quality": Topic("How good", quality.quality, quality_view, uses_focus=True),
    "tree": Topic("Tree", insides.tree, tree_view, uses_focus=True),
    "bayes": Topic("Naive Bayes", insides.naive_bayes, bayes_view),
    "features": Topic("What matters", importance.importance, importance_view),
    "groups": Topic("Who it gets wrong", fairness.groups, groups_view, uses_focus=True),
    "depth": Topic("Depth", sweeps.depths, depth_view),
    "learning": Topic("Learning curve", sweeps.learning_curve, learning_view),
    "spread": Topic("Spread", sweeps.spread, spread_view),
    "pruning": Topic("Pruning", sweeps.pruning, pruning_view),
}


def facts_on(name: str, study: Study, focus: Focus) -> Job[Facts]:
    topic = TOPICS[name]
    if topic.uses_focus:
        return (yield from topic.analyse(study, focus))
    if name not in study.topics:
        study.topics[name] = yield from topic.analyse(study, focus)
    return study.topics[name]
