"""The rows at a node, by class, along the feature that it asks about."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise
from math import ceil
from typing import NamedTuple

from census.base.words import INFINITE
from census.models.fast.node_rows import NodeRows
from census.models.value_counts import ValueCounts
from census.predicting.feature import Feature
from census.table import Dataset
from census.topics.tree.conditions import Place

RANGES, MOST_CATEGORIES = 24, 16
TAIL = 0.01  # of the rows at each end join the last bar, so that a few far values do not squeeze the rest


class Bar(NamedTuple):
    name: str
    branch: int
    counts: Sequence[int]


class Cut(NamedTuple):
    """A histogram in which the bars of one branch stand together."""

    feature: str
    bars: list[Bar]
    threshold: str = ""  # for a number, whose bars are ranges
    missing: int = 0  # rows that are in no range


class Cuts:
    """Each node's rows and histogram, worked out when they are first wanted."""

    def __init__(self, root: Place, train: Dataset) -> None:
        self._train, self._found = train, dict[str, Cut]()
        self._reached = {root.id: (root, NodeRows.root(train))}

    def reach(self, id: str) -> tuple[Place, NodeRows]:
        if id not in self._reached:
            place, rows = self.reach(id.rpartition(".")[0])
            if question := place.node.question:
                table = question.branch_table(self._train.columns[question.feature])
                parts = rows.divide(question.feature, table, len(place.node.children))
                self._reached |= {child.id: (child, part) for child, part in zip(place.children(), parts)}
        return self._reached[id]

    def value_counts(self, id: str, feature: int) -> ValueCounts:
        rows, values = self.reach(id)[1], self._train.columns[feature].values
        codes, histogram = rows.categories(feature)
        histogram = rows.for_all_classes(histogram, [0] * len(codes))
        missing = rows.for_all_classes(rows.missing(feature) or [0] * len(histogram), 0)
        known = {values[code]: counts for code, counts in zip(codes, zip(*histogram)) if code < len(values)}
        return ValueCounts(feature, list(known), list(known.values()), missing)

    def of(self, id: str) -> Cut:
        """For a node that asks a question."""
        if id not in self._found:
            self._found[id] = self._count(*self.reach(id))
        return self._found[id]

    def _count(self, place: Place, rows: NodeRows) -> Cut:
        question = place.node.question
        assert question
        feature, values = place.features[question.feature], self._train.columns[question.feature].values
        if question.word is not None:
            children = enumerate(place.children())
            return Cut(feature.name, [Bar(child.answer, branch, child.node.counts) for branch, child in children])
        codes, histogram = rows.categories(question.feature)
        histogram = rows.for_all_classes(histogram, [0] * len(codes))
        known = {values[code]: counts for code, counts in zip(codes, zip(*histogram)) if code < len(values)}
        missing = [Bar("missing", question.branch(None), [row[-1] for row in histogram])] * (len(known) < len(codes))
        if question.groups is not None:
            bars = [Bar(value, question.branch(value), counts) for value, counts in known.items()]
            most = max(2, MOST_CATEGORIES // len(question.groups))
            return Cut(feature.name, _commonest(bars + missing, most, are_in_order=bool(feature.preparation.ranges)))
        if question.threshold is None or not known:
            return Cut(feature.name, [Bar("known", 0, _total(list(known.values()))), *missing])
        bars = _ranges(list(known), list(known.values()), question.threshold, feature)
        return Cut(feature.name, bars, feature.show(question.threshold), sum(sum(bar.counts) for bar in missing))


def _total(stacks: Sequence[Sequence[int]]) -> list[int]:
    return list(map(sum, zip(*stacks)))


def _commonest(bars: list[Bar], most_in_branch: int, are_in_order: bool) -> list[Bar]:
    ranked, kept = sorted(bars, key=lambda bar: (bar.branch, 0 if are_in_order else -sum(bar.counts))), []
    for branch, group in groupby(ranked, lambda bar: bar.branch):
        together = list(group)
        if len(bars) > MOST_CATEGORIES and len(rest := together[most_in_branch - 1 :]) > 1:
            together[-len(rest) :] = [Bar(f"{len(rest)} more", branch, _total([bar.counts for bar in rest]))]
        kept += together
    return kept


def _ranges(values: list[float], stacks: Sequence[Sequence[int]], threshold: float, feature: Feature) -> list[Bar]:
    """Equal ranges with an edge at the threshold, so that no bar lies on both sides. Each is named by its values."""
    passed = list(accumulate(map(sum, stacks)))
    ends = [values[bisect_left(passed, passed[-1] * share)] for share in (TAIL, 1 - TAIL)]
    ends = [threshold, *(end for end in ends if abs(end) < INFINITE)]
    low, high = min(ends), max(ends)
    gap = min((after - before for before, after in pairwise(values)), default=1)
    width = (high - low) / RANGES or 1
    if width < 50 * gap < INFINITE:  # whole steps, or some bars would hold one more value than their neighbours
        width = gap * ceil(width / gap)
    first, last = min(-1, ceil((low - threshold) / width) - 1), max(0, ceil((high - threshold) / width) - 1)
    members: dict[int, list[int]] = {bar: [] for bar in range(first, last + 1)}
    for position, value in enumerate(values):
        bar = ceil(max(first + 1, min(last + 1, (value - threshold) / width))) - 1
        members[max(bar, 0) if value > threshold else min(bar, -1)].append(position)
    show = feature.show_briefly

    def name(positions: list[int]) -> str:
        return " to ".join(dict.fromkeys(show(values[end]) for end in positions[:1] + positions[-1:]))

    return [
        Bar(name(positions), int(bar >= 0), _total([stacks[position] for position in positions]))
        for bar, positions in members.items()
    ]
