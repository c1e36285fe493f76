"""The tree's accuracy against its depth."""

from dataclasses import dataclass, replace

from census.base.progress import Job
from census.base.words import percent, rounded
from census.drawing.blocks import Block, Lead, Note, Tabular
from census.drawing.charts import Axis
from census.models.learners import TREE
from census.topics.experiments import DEEPEST, Fit, beside_its_table, cut_back_trees, fit_lines
from census.topics.study import Study
from census.topics.topic import Focus, Topic


@dataclass(frozen=True)
class AtDepth:
    depth: int
    training_accuracy: float
    accuracy: float
    leaves: float


@dataclass(frozen=True)
class Depths:
    scored_on: str
    current: int
    points: list[AtDepth]


def find(study: Study, focus: Focus) -> Job[Depths]:
    current = study.run.options(TREE).max_depth
    depths = range(1, max(DEEPEST, current) + 1)
    trees = yield from cut_back_trees(study.run, lambda used: [replace(used, max_depth=depth) for depth in depths])
    points = [AtDepth(depth, *means) for depth, means in zip(depths[: trees.deepest], trees.means)]
    return Depths(trees.scored_on, current, points)


def view(facts: Depths) -> list[Block]:
    points = facts.points
    best, last = max(points, key=lambda point: point.accuracy), points[-1]
    now = min(facts.current, last.depth)  # a tree that stops growing is the same under any larger limit
    rows = [
        [
            f"{point.depth}{' (now)' if point.depth == now else ''}",
            percent(point.training_accuracy),
            percent(point.accuracy),
            rounded(point.leaves),
        ]
        for point in points
    ]
    head, marked = ["depth", "training", "held out", "leaves"], frozenset([points.index(best)])
    lead = f"The tree's held-out accuracy reaches its best, {percent(best.accuracy)}, at depth {best.depth}"
    if percent(last.accuracy) != percent(best.accuracy):
        lead += f", and falls to {percent(last.accuracy)} at depth {last.depth}, where training accuracy is "
        lead += percent(last.training_accuracy)
    fits = [Fit(point.training_accuracy, point.accuracy) for point in points]
    return [
        Lead(lead + "."),
        beside_its_table(
            "Accuracy against depth",
            fit_lines([point.depth for point in points], fits, TREE.key),
            Axis("maximum depth", rounded, whole=True),
            Tabular("Accuracy by depth", head, rows, marked=marked),
        ),
        Note(
            f"Scored on {facts.scored_on}. A gap that widens is overfitting: the tree is learning its training rows "
            "by heart. Choosing a depth from this chart would use the held-out rows, and so flatter the result."
        ),
    ]


TOPIC = Topic(find, view)
