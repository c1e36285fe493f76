"""From a deep tree to a stump, as each leaf is made to cost more."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from math import log
from typing import Any

from census.base.plain_json import NOT_IN_JSON
from census.base.progress import Job, part
from census.base.words import number, rounded, sentences
from census.drawing.blocks import Block, Hint, Lead, Note, Tabular
from census.drawing.charts import Axis, PointChoice
from census.experiment.splitting.trials import Trial
from census.models.learners import TREE
from census.models.tree.impurity import CRITERIA
from census.models.tree.nodes import Node
from census.models.tree.pruning.cost_complexity import ROUNDING, effective_alphas, path_alphas
from census.scoring.metrics import ACCURACY
from census.topics.experiments.common import DEEPEST, Averaging, FitScores, best_held_out, best_validated, splits_of
from census.topics.experiments.figures import beside_its_words, chosen_on_validation, fit_lines, heading, presses
from census.topics.experiments.model_in_use import InUseLabel, TreePoint, in_use_label, is_in_use, tree_in_use
from census.topics.experiments.retraining import along_the_path, cut_back_trees, on_every_split, trees_of
from census.topics.topic import Focus, Study, Topic

MOST_MARKED = 30  # trees with a dot to press; the line passes through all


@dataclass(frozen=True)
class Prunings:
    scored_on: str
    max_depth: int
    points: list[TreePoint]  # smallest tree first
    in_use: TreePoint
    sized_itself: TreePoint | None  # the tree in use, if no size was set
    apart: InUseLabel | None = field(metadata=NOT_IN_JSON)  # if the tree in use is none of the points
    averaging: Averaging = field(metadata=NOT_IN_JSON)
    pinned: dict[str, str] = field(metadata=NOT_IN_JSON)  # see Run.pinned


def find(study: Study, focus: Focus) -> Job[Prunings]:
    """The path is the first split's. A tree that is pruned already keeps its depth, so that it is one of the points."""
    run, options = study.run, study.run.options(TREE)
    is_pruned = options.alpha > 0 or TREE.key in run.fitted.tunings
    depth = DEEPEST if options.uses_mdl else max(options.depth_limit, 0 if is_pruned else DEEPEST)
    alphas: list[float] = []
    decision = run.task.objective.decision if run.metric is ACCURACY else None  # with one, the counts give the scores

    def score(trial: Trial, used: dict[str, Any]) -> Job[list[FitScores]]:
        whole = replace(used[TREE.key], max_depth=depth, prune=0, pruning="")
        _, (root,) = yield from trees_of(study, trial, [whole])
        if not alphas:
            strengths = effective_alphas(root, CRITERIA[whole.criterion])
            path = path_alphas(strengths.values(), root.scale)
            if not decision:  # each tree is scored apart, which is too slow for a long path
                path = [path[place] for place in _spread_out(_leaves(strengths, path, ROUNDING * root.scale))]
            alphas.extend(sorted({options.alpha, *path}))
        if decision:
            return along_the_path(trial, root, whole.criterion, alphas, decision)
        return (yield from cut_back_trees(study, trial, [replace(whole, prune=alpha) for alpha in alphas]))

    splits = splits_of(run)
    by_alpha = yield from part(on_every_split(splits, score), 0, 2)
    points = [TreePoint("prune", alpha, fit) for alpha, fit in zip(alphas, by_alpha)]
    by_size = {point.fit.leaves: point for point in reversed(points)}  # of equal trees, the smallest α
    by_size |= {point.fit.leaves: point for point in points if point.value == options.alpha}
    now, apart = points[alphas.index(options.alpha)], None
    is_on_path = depth == options.depth_limit and not options.pruning
    if not (is_on_path and is_in_use(run, splits.averaging, TREE.key, now.fit)):
        own = yield from part(tree_in_use(run), 1, 2)
        now = TreePoint("prune", None if options.uses_mdl else options.alpha, own)
        apart = in_use_label(run, splits.averaging)
    unpruned = {"pruning": "", "validation": number(run.settings.testing.validation or 0)} if options.pruning else {}
    sized, pinned = now if options.uses_mdl else None, run.pinned() | unpruned
    return Prunings(splits.words, depth, list(by_size.values()), now, sized, apart, splits.averaging, pinned)


def _leaves(strengths: Mapping[Node, float], alphas: Sequence[float], rounding: float) -> list[int]:
    """At each α, from the splits that are strong enough to stay."""
    splits = sorted((-strength, len(node.children) - 1) for node, strength in strengths.items())
    leaves = list(accumulate((added for _, added in splits), initial=1))
    return [leaves[bisect_left(splits, (-alpha - rounding, 0)) if alpha else -1] for alpha in alphas]


def _spread_out(sizes: Sequence[float]) -> list[int]:
    """The places of all these sizes, or of a few that are evenly spread over a logarithmic axis."""
    if len(sizes) <= MOST_MARKED:
        return list(range(len(sizes)))
    steps = {round(MOST_MARKED * log(size) / log(max(sizes))): place for place, size in enumerate(sizes)}
    return sorted({0, *steps.values(), len(sizes) - 1})


def view(facts: Prunings) -> list[Block]:
    path, now, apart, averaging = facts.points, facts.in_use, facts.apart, facts.averaging
    sizes, fits, metric = [point.fit.leaves for point in path], [point.fit for point in path], now.fit.metric
    best, chosen, current = path[best_held_out(fits)], path[best_validated(fits)], None if apart else now
    marked = {best, chosen, current, *(path[place] for place in _spread_out(sizes))}
    points = [point for point in path if point in marked]
    rows = [_row(number(point.value) + " (now)" * (point == current), point.fit) for point in points]
    rows += [_row(f"{apart.row} (now)", now.fit)] if apart else []
    choices = [
        PointChoice(
            f"Use α = {point.value:g}, {averaging.leaves(point.fit.leaves)}{averaging.expected(TREE.key, point.fit)}",
            facts.pinned | {"max_depth": str(facts.max_depth), "prune": number(point.value)},
        )
        for point in points
    ]
    lines = fit_lines(sizes, fits, TREE.key, (now.fit.leaves, now.fit.held_out), apart)
    lines[0] = lines[0]._replace(dots=[(point.fit.leaves, point.fit.held_out) for point in points], choices=choices)
    title, head = f"{heading(metric)} by pruning", ["α", averaging.leaves_head, *fits[0].columns]
    table = Tabular(title, head, rows, marked=frozenset([points.index(chosen)]), presses=presses(choices))
    if len(points) < len(path):
        footnote = f"These are {len(points)} of the path's {len(path):,} trees. The CSV file and --json have them all."
        table = replace(table, footnote=footnote, all_rows=[_row(number(point.value), point.fit) for point in path])
    lead = sentences(
        _trend(facts, best.fit, fits[-1]),
        chosen_on_validation(averaging.leaves(chosen.fit.leaves), chosen.fit),
        apart and apart.sentence(now.fit.shown, averaging.leaves(now.fit.leaves)),
    )
    note = sentences(
        "In cost-complexity pruning, a branch stays only if it lowers the impurity by more than α for each leaf that "
        "it adds. To get one of these "
        f"trees, type its α under Pruning by α, and set the depth to {facts.max_depth}. Scored on {facts.scored_on}.",
        averaging.note,
        "The best point's score is optimistic, since these rows chose it. Tuning chooses α from the training rows.",
    )
    words: list[Block] = [Lead(lead), Hint("Choose a point to use its tree."), Note(note)]
    across = Axis(averaging.leaves_head, rounded, logarithmic=True)
    return [beside_its_words(metric, "tree size", lines, across, table, words)]


def _trend(facts: Prunings, best: FitScores, full: FitScores) -> str:
    full_size, best_size = (facts.averaging.leaves(fit.leaves) for fit in (full, best))
    rows = "of held-out rows right" if full.metric.is_share else f"{full.metric.title} on held-out rows"
    start = f"A tree grown to depth {facts.max_depth} has {full_size} and gets {full.shown} {rows}"
    if best is full:
        return f"{start}, and no pruning does better."
    if best.shown == full.shown:
        return f"{start}, and does as well when pruned to {best_size}."
    return f"{start}; pruned to {best_size}, it gets {best.shown}."


def _row(name: str, fit: FitScores) -> list[str]:
    return [name, rounded(fit.leaves), *fit.columns.values()]


TOPIC = Topic(find, view, retrains=True)
