"""From a deep tree to a stump, as each leaf is made to cost more."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import log
from typing import Any

from census.base.progress import Job, part
from census.base.words import number, percent, plural, rounded
from census.drawing.blocks import Block, Hint, Lead, Note, Tabular
from census.drawing.charts import Axis, Choice
from census.experiment.trials import Trial
from census.models.impurity import CRITERIA
from census.models.learners import TREE
from census.models.pruning_path import path_alphas, strengths
from census.models.tree import Tree
from census.predicting.plain import NOT_IN_JSON
from census.scoring.decision import Decision
from census.topics.experiments import (
    DEEPEST,
    Fit,
    about_sizing_itself,
    beside_its_words,
    chosen_on_validation,
    fit_cells,
    fit_head,
    fit_lines,
    presses,
    sized_itself_mark,
    splits_of,
)
from census.topics.study import Study
from census.topics.sweeping import Figures, along_the_path, cut_back_trees, on_every_split, own_tree
from census.topics.topic import Focus, Topic

MOST_MARKED = 30  # trees with a dot to press; the line passes through all


@dataclass(frozen=True)
class Pruned:
    prune: float | None  # None for the tree that sized itself
    training_accuracy: float
    accuracy: float
    leaves: float
    validation_accuracy: float | None = None

    @classmethod
    def of(cls, prune: float | None, figures: Figures) -> "Pruned":
        return cls(prune, figures.training_accuracy, figures.accuracy, figures.leaves, figures.validation_accuracy)

    @property
    def fit(self) -> Fit:
        return Fit(self.training_accuracy, self.accuracy, self.validation_accuracy)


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
    """The path is the first split's. A tree that is pruned already keeps its depth, so that it is one of the points."""
    run, options = study.run, study.run.options(TREE)
    is_pruned = options.alpha > 0 or TREE.key in run.fitted.tunings
    depth = DEEPEST if options.sizes_itself else max(options.depth_limit, 0 if is_pruned else DEEPEST)
    alphas: list[float] = []

    def score(trial: Trial, used: dict[str, Any]) -> Job[list[Figures]]:
        whole, decision = replace(used[TREE.key], max_depth=depth, prune=0, pruning=""), run.task.aim.decision
        root = (yield from Tree.fit(trial.train, whole)).root
        if not alphas:
            path = path_alphas(strengths(root, CRITERIA[whole.criterion]).values())
            if not decision:  # costs choose each tree's threshold by validation, which is too slow for a long path
                sizes = along_the_path(trial, root, whole.criterion, path, Decision(run.task.positive))
                path = [path[place] for place in _spread_out([figures.leaves for figures in sizes])]
            alphas.extend(sorted({options.alpha, *path}))
        if decision:
            return along_the_path(trial, root, whole.criterion, alphas, decision)
        return (yield from cut_back_trees(trial, [replace(whole, prune=alpha) for alpha in alphas], run.task.aim))

    splits = splits_of(run)
    by_alpha = yield from part(on_every_split(splits, score), 0, 2)
    points = list(map(Pruned.of, alphas, by_alpha))
    by_size = {point.leaves: point for point in reversed(points)}  # of equal trees, the smallest α
    by_size |= {point.leaves: point for point in points if point.prune == options.alpha}
    is_on_path = depth == options.depth_limit and not options.pruning
    own = (
        by_alpha[alphas.index(options.alpha)] if is_on_path else (yield from part(own_tree(run, splits_of(run)), 1, 2))
    )
    unpruned = {"pruning": "", "validation": number(run.settings.testing.validation or 0)} if options.pruning else {}
    return Prunings(
        splits.words,
        depth,
        list(by_size.values()),
        options.alpha if is_on_path else None,
        Pruned.of(None, own) if options.sizes_itself else None,
        run.pinned() | unpruned,
        None if options.sizes_itself else Pruned.of(options.alpha, own),
    )


def _spread_out(sizes: Sequence[float]) -> list[int]:
    """The places of all these sizes, or of a few that are evenly spread over a logarithmic axis."""
    if len(sizes) <= MOST_MARKED:
        return list(range(len(sizes)))
    steps = {round(MOST_MARKED * log(size) / log(max(sizes))): place for place, size in enumerate(sizes)}
    return sorted({0, *steps.values(), len(sizes) - 1})


def view(facts: Prunings) -> list[Block]:
    path, fits = facts.points, [point.fit for point in facts.points]
    best, full = max(path, key=lambda point: point.accuracy), path[-1]
    chosen = max(path, key=lambda point: point.fit.to_choose_by)
    spread = {path[place] for place in _spread_out([point.leaves for point in path])}
    points = [point for point in path if point in spread | {best, chosen} or point.prune == facts.current]
    rows = [
        _row(f"{number(point.prune or 0)}{' (now)' if point.prune == facts.current else ''}", point) for point in points
    ]
    head, marked = ["α", "leaves", *fit_head(fits)], frozenset([points.index(chosen)])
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
    if chosen.validation_accuracy is not None:
        lead += " " + chosen_on_validation(plural(round(chosen.leaves), "leaf", "leaves"), chosen.fit)
    lines = fit_lines([point.leaves for point in path], fits, TREE.key)
    choices = [
        Choice(
            f"Use α = {point.prune:g}: {plural(round(point.leaves), 'leaf', 'leaves')}, {percent(point.accuracy)}",
            facts.pinned | {"max_depth": str(facts.max_depth), "prune": number(point.prune or 0)},
        )
        for point in points
    ]
    dots = [(point.leaves, point.accuracy) for point in points]
    lines[0] = lines[0]._replace(
        dots=dots, choices=choices, in_use=(now.leaves, now.accuracy) if (now := facts.in_use) else None
    )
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
    if len(points) < len(path):
        footnote = f"These are {len(points)} of the path's {len(path):,} trees. The CSV file and --json have them all."
        table = replace(table, footnote=footnote, all_rows=[_row(number(point.prune or 0), point) for point in path])
    words: list[Block] = [Lead(lead), Hint("Choose a point to use its tree."), note]
    return [
        beside_its_words("Accuracy against tree size", lines, Axis("leaves", rounded, logarithmic=True), table, words)
    ]


def _row(name: str, point: Pruned) -> list[str]:
    return [name, rounded(point.leaves), *fit_cells(point.fit)]


TOPIC = Topic(find, view)
