"""Choose the tree's depth, leaf size and pruning."""

from collections import Counter
from dataclasses import replace
from itertools import product
from math import sqrt

from census.base.progress import Job, part
from census.models.learner import Choice
from census.models.subtrees import arrivals, rows_right
from census.models.tree import Tree, TreeOptions, cut_back
from census.models.tuning.folds import FOLDS, inner_folds
from census.table import Dataset

DEPTHS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 16)
LEAF_SIZES = (1, 5, 20)
LEAF_COSTS = (0, 1, 2, 4, 8, 16, 32)  # in rows; α is this divided by the training rows


def tune_tree(data: Dataset, given: TreeOptions) -> Job[Choice[TreeOptions]]:
    """Grow one deep tree per criterion and leaf size, and score every way of cutting it back."""
    repeats = 3 if len(data) < 3000 else 1  # a small table's folds are mostly luck
    no_pruning = 0 if given.prune is not None else None  # what was unset, and need not be set, stays unset
    alphas = [float(f"{cost / len(data):.2g}") or no_pruning for cost in LEAF_COSTS]
    # With many classes, Gini tends to peel off one class at a time, and so runs out of depth.
    criteria = {given.criterion, "entropy"} if len(data.classes) > 2 else {given.criterion}
    shapes = [
        replace(given, criterion=criterion, min_leaf=given.min_leaf if size == given.smallest_leaf else size)
        for criterion in sorted(criteria)
        for size in sorted({given.smallest_leaf, *LEAF_SIZES})
    ]
    right, leaves = Counter[TreeOptions](), Counter[TreeOptions]()
    steps = 2 * repeats * FOLDS * len(shapes)
    deepest = max(DEPTHS) if given.sizes_itself else max(*DEPTHS, given.depth_limit)
    for step, ((train, check), shape) in enumerate(product(inner_folds(data, given.seed, repeats), shapes)):
        growing = Tree.fit(train, replace(shape, max_depth=deepest, prune=0))
        root = (yield from part(growing, 2 * step, steps, "Tuning the tree")).root
        arrived, subtrees = arrivals(root, check), {}
        for depth in DEPTHS:
            subtree = root
            for alpha in alphas:  # more pruning gives a subtree of less pruning
                options = replace(shape, max_depth=depth, prune=alpha)
                subtree = subtrees[options] = cut_back(subtree, options)
        if shape == given and given.sizes_itself:  # it asks other questions, so it is no subtree of the deep one
            sized = yield from part(Tree.fit(train, given), 2 * step + 1, steps, "Tuning the tree")
            right[given] += rows_right(sized.root, arrivals(sized.root, check))
        elif shape == given:
            subtrees[given] = cut_back(root, given)
        for options, subtree in subtrees.items():
            right[options] += rows_right(subtree, arrived)
            leaves[options] += Tree(subtree).leaf_count
    best = max(right, key=lambda options: (right[options], options == given, -leaves[options]))
    before, after = (right[options] / (repeats * len(data)) for options in (given, best))
    # The best of hundreds of settings is partly lucky, so a tree that sizes itself yields only to a clear lead.
    standard_error = sqrt(before * (1 - before) / len(data))
    if given.sizes_itself and after - before <= standard_error:
        return Choice(given, before, before)
    return Choice(best, before, after)
