"""The question that a tree's node asks of one feature, and how rows follow the answers down."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress, pairwise, repeat
from math import inf
from typing import Protocol, Self, TypeVar

from census.codes import equal_to, gather, recode, to_bytes
from census.table import Column, Record, Value


def midway(below: float, above: float) -> float:
    """The roundest number at the middle of two: 0.15, and not 0.15000000000000002."""
    middle = below / 2 + above / 2
    return next((value for value in (float(f"{middle:.14g}"), middle) if below < value < above), below)


@dataclass
class Question:
    """Is a number at most `threshold` (branch 0)? Or which of the `groups` has a category?

    With neither, it asks only whether the number is known (branch 0) or missing.
    """

    feature: int
    threshold: float | None = None
    groups: list[list[str]] | None = None
    missing: int | None = None  # the branch that suited missing values, if training had any here
    largest: int = 0  # the branch for anything that training did not have here

    @cached_property
    def _group_of(self) -> dict[Value, int]:
        return {value: branch for branch, group in enumerate(self.groups or []) for value in group}

    def branch(self, value: Value) -> int:
        if value is None:
            return self.largest if self.missing is None else self.missing
        if isinstance(value, str):
            return self._group_of.get(value, self.largest)
        return int(self.threshold is not None and value > self.threshold)

    def branch_table(self, column: Column) -> bytes:
        """`branch` for every code of a column."""
        if self.groups is not None:
            table = bytes(map(self._group_of.get, column.values, repeat(self.largest)))
        else:
            below = len(column.values) if self.threshold is None else bisect_right(column.values, self.threshold)
            table = bytes(below).ljust(len(column.values), b"\1")
        return table + self.branch(None).to_bytes()


class Branching(Protocol):
    """A node of any tree. A leaf has no question."""

    @property
    def question(self) -> Question | None: ...

    @property
    def children(self) -> Sequence[Self]: ...


N = TypeVar("N", bound=Branching)


def path(node: N, record: Record) -> list[N]:
    """The nodes that one record visits, from this one to its leaf."""
    if node.question is None:
        return [node]
    return [node, *path(node.children[node.question.branch(record[node.question.feature])], record)]


def leaves(node: N, columns: Sequence[Column], rows: Sequence[int]) -> Iterator[tuple[N, Sequence[int]]]:
    """Each leaf that some of the rows reach, with those rows."""
    if node.question is None:
        yield node, rows
    elif rows:
        column = columns[node.question.feature]
        branches = to_bytes(gather(column.codes, rows), node.question.branch_table(column))
        for branch, child in enumerate(node.children):
            yield from leaves(child, columns, list(compress(rows, equal_to(branches, branch))))


def walk(node: N) -> Iterator[N]:
    """Every node, parents first."""
    yield node
    for child in node.children:
        yield from walk(child)


def depth_of(node: Branching) -> int:
    return max((1 + depth_of(child) for child in node.children), default=0)


def leaves_if(node: N, record: Record, feature: int, values: Sequence[Value]) -> list[N]:
    """The record's leaf for each of some values of one feature."""
    while (question := node.question) and question.feature != feature:
        node = node.children[question.branch(record[question.feature])]
    if question is None:
        return [node] * len(values)
    branches = bytes(map(question.branch, values))
    below = {
        branch: iter(
            leaves_if(node.children[branch], record, feature, list(compress(values, equal_to(branches, branch))))
        )
        for branch in set(branches)
    }
    return [next(below[branch]) for branch in branches]


def thresholds(roots: Iterable[Branching]) -> dict[int, list[float]]:
    """Every threshold that the trees have, by feature."""
    found: dict[int, list[float]] = {}
    for node in chain.from_iterable(map(walk, roots)):
        if node.question and node.question.threshold is not None:
            found.setdefault(node.question.feature, []).append(node.question.threshold)
    return found


def coarse(column: Column, cuts: Sequence[float]) -> Column:
    """Raise each number to the next of these thresholds. Every question about one of them is answered as before."""
    ends = [0, *(bisect_right(column.values, cut) for cut in cuts), len(column.values), column.size]
    table = [code for code, (start, end) in enumerate(pairwise(ends)) for _ in range(start, end)]
    return Column(column.name, column.kind, [*cuts, inf], recode(column.codes, table, len(cuts) + 2))
