"""A decision tree (CART): ask the question that best separates the classes, then do the same on each branch."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from census.base.errors import require
from census.base.progress import Job, Progress
from census.base.spec import (
    choice_setting,
    number_setting,
)
from census.models.fast.node_rows import NodeRows
from census.models.impurity import CRITERIA
from census.models.learner import Model, WhatIf
from census.models.questions import Question
from census.models.splitting import Search
from census.models.walking import check_questions, leaves, leaves_if, thresholds, walk
from census.scoring.decision import commonest
from census.table import Column, Dataset, Record, Value
from census.table.codes import gather


@dataclass(frozen=True)
class TreeOptions:
    max_depth: int = number_setting("Maximum depth", "the most questions that the tree asks", 8, 1, 100, whole=True)
    min_leaf: int = number_setting("Minimum leaf size", "the fewest training rows in a leaf", 1, 1, 10**9, whole=True)
    criterion: str = choice_setting("Impurity", "what the tree's splits reduce", "gini", "entropy")
    splits: str = choice_setting(
        "Category splits", "best subset, by alphabetical order, or a branch per value", "subset", "ordinal", "multiway"
    )
    prune: float = number_setting("Pruning", "the impurity that each leaf must remove to stay (α)", 0, 0, 10)
    seed: int = 0  # for tuning's folds

    def search(self, rows: NodeRows) -> Search:
        return Search(rows, CRITERIA[self.criterion](rows.class_counts, self.min_leaf), self.splits)


@dataclass(eq=False, slots=True)
class Node:
    counts: list[int]  # rows by class
    question: Question | None = None
    children: list["Node"] = field(default_factory=list)

    @property
    def size(self) -> int:
        return sum(self.counts)

    @property
    def answer(self) -> int:
        return commonest(self.counts)


def grow(rows: NodeRows, options: TreeOptions, depth: int = 0, done: float = 0, share: float = 1) -> Job[Node]:
    """`done` and `share` place this subtree on the progress bar."""
    is_pure = max(rows.class_counts) == rows.size
    if is_pure or depth == options.max_depth or rows.size < 2 * options.min_leaf:
        return Node(rows.class_counts)
    if rows.size * len(rows.features) > 2000:
        yield Progress("Growing the tree", done)
    split = options.search(rows).best(range(len(rows.features)))
    if split is None:  # a split with no gain is still taken: the next one may pay for it, as in XOR
        return Node(rows.class_counts)
    children = []
    for part in split.parts:
        portion = share * part.size / rows.size
        children.append((yield from grow(part, options, depth + 1, done, portion)))
        done += portion
    return Node(rows.class_counts, split.question, children)


def cut_back(node: Node, options: TreeOptions) -> Node:
    """The subtree, no deeper than `max_depth`, with the least cost = impurity + `prune` × leaves.

    This is cost-complexity pruning. A branch stays only if it removes more impurity than its leaves cost.
    """
    impurity, rows = CRITERIA[options.criterion].of, node.size

    def cheapest(node: Node, depth: int) -> tuple[float, Node]:
        as_leaf = node.size / rows * impurity(node.counts) + options.prune
        if node.question and depth < options.max_depth:
            cost, children = 0.0, []
            for child in node.children:
                child_cost, kept = cheapest(child, depth + 1)
                cost += child_cost
                children.append(kept)
            if not options.prune or cost < as_leaf - 1e-15:
                return cost, Node(node.counts, node.question, children)
        return as_leaf, Node(node.counts)

    return cheapest(node, 0)[1]


@dataclass(frozen=True)
class Tree(Model):
    root: Node

    @classmethod
    def fit(cls, data: Dataset, options: TreeOptions) -> Job["Tree"]:
        root = yield from grow(NodeRows.root(data), options)
        return cls(cut_back(root, options) if options.prune else root)

    @property
    def leaf_count(self) -> int:
        return sum(node.question is None for node in walk(self.root))

    def _leaf_of_each_row(self, columns: Sequence[Column]) -> tuple[list[Node], list[int]]:
        reached: list[Node] = []
        positions = [0] * len(columns[0].codes)
        for position, (leaf, rows) in enumerate(leaves(self.root, columns, range(len(positions)))):
            reached.append(leaf)
            for row in rows:
                positions[row] = position
        return reached, positions

    def probabilities(self, columns: Sequence[Column]) -> list[Sequence[float]]:
        """The class shares of the training rows in each row's leaf."""
        reached, positions = self._leaf_of_each_row(columns)
        labels = range(len(self.root.counts))
        return [gather([leaf.counts[label] / leaf.size for leaf in reached], positions) for label in labels]

    def what_if(self, record: Record, like: Sequence[Column]) -> WhatIf:
        def probabilities(feature: int, values: Sequence[Value]) -> list[Sequence[float]]:
            reached = leaves_if(self.root, record, feature, values)
            return [[leaf.counts[label] / leaf.size for leaf in reached] for label in range(len(self.root.counts))]

        return probabilities

    def landmarks(self, feature: int) -> list[float]:
        return self._thresholds.get(feature, [])

    @cached_property
    def _thresholds(self) -> dict[int, list[float]]:
        return thresholds([self.root])

    def sizes(self) -> dict[str, int]:
        return {"leaves": self.leaf_count}

    def check(self, kinds: Sequence[str], classes: int) -> None:
        check_questions(self.root, kinds)
        for node in walk(self.root):
            require(len(node.counts) == classes and node.size, "a node's counts are wrong")
            below = list(map(sum, zip(*(child.counts for child in node.children))))
            require(not node.children or below == node.counts, "the tree's counts do not add up")
