"""From a deep tree to a stump, as each leaf is made to cost more."""

from dataclasses import dataclass, field, replace

from census.base.progress import Job
from census.base.words import number, percent, plural, rounded
from census.drawing.blocks import Block, Hint, Lead, Note, Tabular
from census.drawing.charts import Axis, Choice
from census.models.learners import TREE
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
class Pruned:
    prune: float | None  # None for the tree that sized itself
    training_accuracy: float
    accuracy: float
    leaves: float


@dataclass(frozen=True)
class Prunings:
    scored_on: str
    max_depth: int
    points: list[Pruned]  # smallest tree first
    current: float | None = field(metadata=NOT_IN_JSON)  # the α of the Run's own tree, if that is among them
    sized_itself: Pruned | None = None
    pinned: dict[str, str] = field(default_factory=dict, metadata=NOT_IN_JSON)  # see Run.pinned
    in_use: Pruned | None = field(default=None, metadata=NOT_IN_JSON)  # the Run's own tree, on the curve or off it


def find(study: Study, focus: Focus) -> Job[Prunings]:
    """A tree that is pruned already keeps its depth, so that it is one of the points."""
    run, options = study.run, study.run.options(TREE)
    is_pruned = options.alpha > 0 or TREE.key in run.fitted.tunings
    depth = DEEPEST if options.sizes_itself else max(options.depth_limit, 0 if is_pruned else DEEPEST)
    steps = [float(f"{10 ** (power / 4):.2g}") for power in range(-24, 1)]
    alphas = sorted({0, options.alpha, *(alpha for alpha in steps if alpha * len(run.first.train) > 0.4)})
    is_cut = not options.sizes_itself  # then the Run's own tree is one more way to cut back
    trees = yield from cut_back_trees(
        run, lambda used: [replace(used, max_depth=depth, prune=alpha) for alpha in alphas] + [used] * is_cut
    )
    points = [Pruned(alpha, *means) for alpha, means in zip(alphas, trees.means)]
    by_size = {point.leaves: point for point in reversed(points)}  # of equal trees, the smallest α
    by_size |= {point.leaves: point for point in points if point.prune == options.alpha}
    current = options.alpha if depth == options.depth_limit else None
    return Prunings(
        trees.scored_on,
        depth,
        list(by_size.values()),
        current,
        trees.sized_itself and Pruned(None, *trees.sized_itself),
        run.pinned(),
        Pruned(options.alpha, *trees.means[-1]) if is_cut else None,
    )


def view(facts: Prunings) -> list[Block]:
    points = facts.points
    best, full = max(points, key=lambda point: point.accuracy), points[-1]
    rows = [_row(f"{point.prune:g}{' (now)' if point.prune == facts.current else ''}", point) for point in points]
    head, marked = ["α", "leaves", "training", "held out"], frozenset([points.index(best)])
    full_size, best_size = (plural(round(point.leaves), "leaf", "leaves") for point in (full, best))
    lead = (
        f"A tree grown to depth {facts.max_depth} has {full_size} and gets "
        f"{percent(full.accuracy)} of held-out rows right"
    )
    if best is full:
        lead += ", and no pruning does better."
    elif percent(best.accuracy) == percent(full.accuracy):
        lead += f", and does as well when pruned to {best_size}."
    else:
        lead += f"; pruned to {best_size}, it gets {percent(best.accuracy)}."
    fits = [Fit(point.training_accuracy, point.accuracy) for point in points]
    lines = fit_lines([point.leaves for point in points], fits, TREE.key)
    choices = [
        Choice(
            f"Use α = {point.prune:g}: {plural(round(point.leaves), 'leaf', 'leaves')}, {percent(point.accuracy)}",
            facts.pinned | {"max_depth": str(facts.max_depth), "prune": number(point.prune or 0)},
        )
        for point in points
    ]
    lines[0] = lines[0]._replace(choices=choices, in_use=(now.leaves, now.accuracy) if (now := facts.in_use) else None)
    if sized := facts.sized_itself:
        lead += " " + about_sizing_itself(sized.accuracy, sized.leaves)
        rows.append(_row("auto (now)", sized))
        lines.append(sized_itself_mark(sized.leaves, sized.accuracy))
    note = Note(
        "A branch stays only if it removes more than α of impurity for each leaf that it adds. To get one of these "
        f"trees, set Pruning to its α and the depth to {facts.max_depth}. Scored on {facts.scored_on}. The best "
        "point flatters, because those scores picked it; Tune chooses α from training rows alone."
    )
    table = Tabular("Accuracy by pruning", head, rows, marked=marked, presses=presses(choices))
    words: list[Block] = [Lead(lead), Hint("Choose a point to use its tree."), note]
    return [
        beside_its_words("Accuracy against tree size", lines, Axis("leaves", rounded, logarithmic=True), table, words)
    ]


def _row(name: str, point: Pruned) -> list[str]:
    return [name, rounded(point.leaves), percent(point.training_accuracy), percent(point.accuracy)]


TOPIC = Topic(find, view)
