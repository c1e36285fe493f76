"""The tree's accuracy against its depth."""

from dataclasses import dataclass, field, replace

from census.base.progress import Job
from census.base.words import percent, rounded
from census.drawing.blocks import Block, Hint, Lead, Note, Tabular
from census.drawing.charts import Axis, Choice
from census.models.learners import TREE
from census.models.walking import depth_of
from census.predicting.plain import NOT_IN_JSON
from census.topics.experiments import (
    DEEPEST,
    Fit,
    about_sizing_itself,
    beside_its_words,
    cut_back_trees,
    fit_lines,
    presses,
    sized_itself_mark,
)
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
    sized_itself: AtDepth | None = None  # then this is the current tree, and no depth gives it
    pinned: dict[str, str] = field(default_factory=dict, metadata=NOT_IN_JSON)  # see Run.pinned


def find(study: Study, focus: Focus) -> Job[Depths]:
    options = study.run.options(TREE)
    current = depth_of(study.run.predictor.model(TREE).root) if options.sizes_itself else options.depth_limit
    depths = range(1, max(DEEPEST, current) + 1)
    trees = yield from cut_back_trees(study.run, lambda used: [replace(used, max_depth=depth) for depth in depths])
    points = [AtDepth(depth, *means) for depth, means in zip(depths[: trees.deepest], trees.means)]
    return Depths(
        trees.scored_on,
        current,
        points,
        trees.sized_itself and AtDepth(current, *trees.sized_itself),
        study.run.pinned(),
    )


def view(facts: Depths) -> list[Block]:
    points = facts.points
    best, last = max(points, key=lambda point: point.accuracy), points[-1]
    now = min(facts.current, last.depth)  # a tree that stops growing is the same under any larger limit
    sized = facts.sized_itself
    rows = [_row(f"{point.depth}{' (now)' if point.depth == now and not sized else ''}", point) for point in points]
    head, marked = ["depth", "training", "held out", "leaves"], frozenset([points.index(best)])
    lead = f"The tree's held-out accuracy reaches its best, {percent(best.accuracy)}, at depth {best.depth}"
    if percent(last.accuracy) != percent(best.accuracy):
        lead += f", and falls to {percent(last.accuracy)} at depth {last.depth}, where training accuracy is "
        lead += percent(last.training_accuracy)
    lead += "."
    fits = [Fit(point.training_accuracy, point.accuracy) for point in points]
    lines = fit_lines([point.depth for point in points], fits, TREE.key)
    choices = [
        Choice(f"Use depth {point.depth}: {percent(point.accuracy)}", facts.pinned | {"max_depth": str(point.depth)})
        for point in points
    ]
    lines[0] = lines[0]._replace(choices=choices, in_use=None if sized else lines[0].dots[now - 1])
    if sized:
        lead += " " + about_sizing_itself(sized.accuracy, sized.leaves)
        rows.append(_row("auto (now)", sized))
        lines.append(sized_itself_mark(sized.depth, sized.accuracy))
    note = Note(
        f"Scored on {facts.scored_on}. A gap that widens is overfitting: the tree is learning its training rows "
        "by heart. Choosing a depth from this chart would use the held-out rows, and so flatter the result."
    )
    table = Tabular("Accuracy by depth", head, rows, marked=marked, presses=presses(choices))
    words: list[Block] = [Lead(lead), Hint("Choose a point to use its depth."), note]
    return [beside_its_words("Accuracy against depth", lines, Axis("maximum depth", rounded, whole=True), table, words)]


def _row(name: str, point: AtDepth) -> list[str]:
    return [name, percent(point.training_accuracy), percent(point.accuracy), rounded(point.leaves)]


TOPIC = Topic(find, view)
