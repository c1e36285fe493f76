"""Choose the tree's depth, leaf size and pruning."""

from collections import Counter
from dataclasses import replace
from itertools import product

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
    alphas = [float(f"{cost / len(data):.2g}") for cost in LEAF_COSTS]
    # With many classes, Gini tends to peel off one class at a time, and so runs out of depth.
    criteria = {given.criterion, "entropy"} if len(data.classes) > 2 else {given.criterion}
    shapes = [
        replace(given, criterion=criterion, min_leaf=size)
        for criterion in sorted(criteria)
        for size in sorted({given.min_leaf, *LEAF_SIZES})
    ]
    right, leaves = Counter[TreeOptions](), Counter[TreeOptions]()
    for step, ((train, check), shape) in enumerate(product(inner_folds(data, given.seed, repeats), shapes)):
        growing = Tree.fit(train, replace(shape, max_depth=max(*DEPTHS, given.max_depth), prune=0))
        root = (yield from part(growing, step, repeats * FOLDS * len(shapes), "Tuning the tree")).root
        arrived, subtrees = arrivals(root, check), {}
        for depth in DEPTHS:
            subtree = root
            for alpha in alphas:  # more pruning gives a subtree of less pruning
                options = replace(shape, max_depth=depth, prune=alpha)
                subtree = subtrees[options] = cut_back(subtree, options)
        if shape == given:
            subtrees[given] = cut_back(root, given)
        for options, subtree in subtrees.items():
            right[options] += rows_right(subtree, arrived)
            leaves[options] += Tree(subtree).leaf_count
    best = max(right, key=lambda options: (right[options], options == given, -leaves[options]))
    return Choice(best, *(right[options] / (repeats * len(data)) for options in (given, best)))
