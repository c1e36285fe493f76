"""Find a node's best split. Every threshold is a candidate, and ties go to the earlier feature and value."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import compress, count, repeat
from operator import itemgetter, not_, truediv
from typing import NamedTuple

from census.models.fast.byte_features import ByteFeature
from census.models.fast.node_rows import NodeRows
from census.models.impurity import NO_CUT, TIE, Histogram, Impurity
from census.models.questions import Question, midway
from census.table import CATEGORY, NUMBER
from census.table.codes import BYTE_CODES

ALL_SUBSETS_UP_TO = 12  # categories; with three or more classes the best subset takes 2ⁿ tries to find
ORDERINGS = 8  # beyond that, order the categories by the rate of each of the commonest classes


Cut = tuple[int, bool]  # the top code that goes left, and whether missing values do
Groups = list[Sequence[int]]  # each group of codes has a branch
Candidate = tuple[float, Cut | Groups]  # a gain, and the split that has it
NONE: Candidate = (NO_CUT[0], [])  # every real gain is at least zero


class Split(NamedTuple):
    question: Question
    parts: list[NodeRows]


class Search:
    def __init__(self, rows: NodeRows, impurity: Impurity, splits: str) -> None:
        self.rows, self.impurity, self.splits = rows, impurity, splits
        self._ordered_kinds = (NUMBER, CATEGORY) if splits == "ordinal" else (NUMBER,)
        self._histograms = rows.histograms()
        self._nobody = [0] * len(rows.class_counts)

    def best(self, features: Iterable[int]) -> Split | None:
        """Try cuts between bins first. Then look inside just those bins that could hold a better one."""
        found = [(feature, *self._first_look(feature)) for feature in features]
        to_beat = max(found, key=itemgetter(1))[1]
        best_gain, best = NONE[0], None
        for feature, gain, rule in found:
            if not self.rows.features[feature].exact:
                gain, rule = self._closer_look(feature, gain, max(to_beat, best_gain)) or (gain, rule)
            if gain > best_gain + TIE:
                best_gain, best = gain, (feature, rule)
        return self._split(*best) if best else None

    def _first_look(self, feature: int) -> Candidate:
        about = self.rows.features[feature]
        if about.column.kind in self._ordered_kinds:
            return self._best_cut(about, about.tops, self._histograms[feature])
        codes, histogram = self._categories(feature)
        if len(codes) < 2:
            return NONE
        if self.splits == "multiway" and len(codes) < BYTE_CODES:
            return self._branch_per_value(codes, histogram)
        return self._best_subset(codes, histogram)

    def _categories(self, feature: int) -> tuple[list[int], list[list[int]]]:
        """The codes that occur here, and each class's rows for them."""
        if not self.rows.features[feature].exact:
            return _merged(list(map(Counter, self.rows.codes(feature))))
        histogram = self._histograms[feature]
        present = list(map(any, zip(*histogram)))
        return list(compress(count(), present)), [list(compress(row, present)) for row in histogram]

    def _best_cut(self, about: ByteFeature, tops: Sequence[int], histogram: Histogram) -> Candidate:
        """Rows with no value are last in the histogram. They are tried on the right, and then on the left."""
        gain, at = self.impurity.best_cut(histogram, self._nobody)
        if about.has_missing and any(missing := [row[-1] for row in histogram]):
            other_gain, other_at = self.impurity.best_cut(histogram, missing)
            if other_gain > gain + TIE:
                return other_gain, (tops[other_at], True)
        return gain, (tops[at], False)

    def _closer_look(self, feature: int, reached: float, to_beat: float) -> Candidate | None:
        about, histogram = self.rows.features[feature], self._histograms[feature]
        if about.column.kind not in self._ordered_kinds:
            return None
        known, missing = [row[:-1] for row in histogram], [row[-1] for row in histogram]
        starts = [self._nobody, missing] if any(missing) else [self._nobody]
        promising = {at for start in starts for at in self.impurity.promising(known, start, reached, to_beat)}
        if not promising:
            return None
        opened = [at in promising for at in range(len(about.tops))]
        shut = list(map(not_, opened))
        tops = list(compress(about.tops, shut))
        counters = list(map(Counter, self.rows.codes(feature, opened)))
        for counter, row in zip(counters, histogram):
            dict.update(counter, zip(tops, compress(row, shut)))  # a shut bin stays whole, under its top code
        return self._best_cut(about, *_merged(counters))

    def _branch_per_value(self, codes: list[int], histogram: Histogram) -> Candidate:
        branches = list(zip(*histogram))
        if min(map(sum, branches)) < self.impurity.min_leaf:
            return NONE
        return self.impurity.gain(branches), [[code] for code in codes]

    def _best_subset(self, codes: list[int], histogram: Histogram) -> Candidate:
        totals = self.impurity.totals
        classes = sorted(compress(count(), totals), key=totals.__getitem__, reverse=True)
        if len(codes) <= ALL_SUBSETS_UP_TO and (len(classes) > 2 or self.impurity.min_leaf > 1):
            return self._best_of_all_subsets(codes, histogram)
        # With two classes, the best subset is a prefix of the categories in order of class rate.
        best, values = NONE, list(zip(*histogram))
        for label in classes[: 1 if len(classes) == 2 else ORDERINGS]:
            _, order, *ordered = zip(*sorted(zip(map(truediv, histogram[label], map(sum, values)), codes, *histogram)))
            gain, last = self.impurity.best_cut(ordered, self._nobody)
            if gain > best[0] + TIE:
                best = gain, [order[: last + 1], order[last + 1 :]]
        return best

    def _best_of_all_subsets(self, codes: list[int], histogram: Histogram) -> Candidate:
        lefts = [[0] for _ in histogram]
        for sums, row in zip(lefts, histogram):
            for rows in row[:-1]:  # subset number i has category c if bit c of i is set
                sums += [total + rows for total in sums]
        gain, bits = self.impurity.best(list(zip(*lefts)))
        return gain, [[code for at, code in enumerate(codes) if bits >> at & 1 == side] for side in (1, 0)]

    def _split(self, feature: int, rule: Cut | Groups) -> Split:
        """Put the rule in terms of values, so that it can be asked of any table, and divide the rows by it."""
        about = self.rows.features[feature]
        column, missing_code = about.column, about.missing_code
        question = Question(feature)
        if isinstance(rule, list):
            groups = sorted(map(sorted, rule))
            question.missing = next((branch for branch, group in enumerate(groups) if missing_code in group), None)
            question.groups = [[column.values[code] for code in group if code != missing_code] for group in groups]
            branch_of = question.branch_table(column)
        else:
            top, missing_left = rule
            if about.has_missing and any(row[-1] for row in self._histograms[feature]):
                question.missing = int(not missing_left)
            below, above = self._neighbours(feature, top)
            if column.kind != NUMBER:
                question.groups = about.sides(below, above)
            elif above != missing_code:
                question.threshold = midway(column.values[below], column.values[above])
            branch_of = bytes(top + 1).ljust(missing_code, b"\1") + (b"\0" if missing_left else b"\1")
        parts = self.rows.divide(feature, branch_of, len(question.groups) if question.groups else 2)
        sizes = [part.size for part in parts]
        question.largest = sizes.index(max(sizes))
        return Split(question, parts)

    def _neighbours(self, feature: int, top: int) -> tuple[int, int]:
        """The codes of this node's rows that lie closest to a cut, on its left and on its right."""
        about, histogram = self.rows.features[feature], self._histograms[feature]
        if about.exact:
            above = top + 1
            while not any([row[above] for row in histogram]):  # noqa: C419 (a list is quicker here)
                above += 1
            return top, above
        filled = list(compress(count(), map(any, zip(*histogram))))
        at = bisect_left(filled, bisect_left(about.tops, top))
        near = filled[max(0, at - 1) : at + 2]
        codes = sorted(set().union(*self.rows.codes(feature, [own in near for own in range(len(about.tops))])))
        at = bisect_right(codes, top)
        return codes[at - 1], codes[at]


def _merged(counters: list[Counter[int]]) -> tuple[list[int], list[list[int]]]:
    """The codes that any class has, in order, and each class's rows for them."""
    codes = sorted(set().union(*counters))
    return codes, [list(map(counter.get, codes, repeat(0))) for counter in counters]
