"""Find a node's best split. Every threshold is a candidate, and ties go to the earlier feature and value."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, compress, count, repeat
from typing import NamedTuple

from census.codes import BYTE_CODES
from census.models.impurity import TIE, Counts, Histogram, Impurity
from census.models.node_rows import NodeRows
from census.models.questions import Question, midway
from census.table import NUMBER

ALL_SUBSETS_UP_TO = 12  # categories; with three or more classes the best subset takes 2ⁿ tries to find
ORDERINGS = 8  # beyond that, order the categories by the rate of each of the commonest classes


class Cut(NamedTuple):
    """Codes up to `top` go left."""

    gain: float
    feature: int
    top: int
    missing_left: bool


class Grouping(NamedTuple):
    """Each group of codes has a branch."""

    gain: float
    feature: int
    groups: Sequence[Sequence[int]]


Split = Cut | Grouping


class Search:
    def __init__(self, rows: NodeRows, impurity: Impurity, splits: str) -> None:
        self.rows, self.impurity, self.splits = rows, impurity, splits
        self._nobody = [0] * len(rows.class_counts)

    def best(self) -> Split | None:
        """Try cuts between bins first. Then look inside just those bins that could hold a better one."""
        found = [self._first_look(feature) for feature in range(len(self.rows.features))]
        to_beat = max((split.gain for split in found if split), default=0.0)
        best = None
        for feature, split in enumerate(found):
            split = self._closer_look(feature, to_beat) or split
            if split and (best is None or split.gain > best.gain + TIE):
                best, to_beat = split, max(to_beat, split.gain)
        return best

    def best_of(self, feature: int) -> Split | None:
        split = self._first_look(feature)
        return self._closer_look(feature, split.gain if split else 0.0) or split

    def _is_ordered(self, feature: int) -> bool:
        return self.rows.features[feature].column.kind == NUMBER or self.splits == "ordinal"

    def _first_look(self, feature: int) -> Split | None:
        about, histogram = self.rows.features[feature], self.rows.histograms[feature]
        if self._is_ordered(feature):
            return self._best_cut(feature, about.tops, histogram)
        if about.exact:
            present = list(map(any, zip(*histogram)))
            codes, histogram = list(compress(count(), present)), [list(compress(row, present)) for row in histogram]
        else:
            codes, histogram = _merged(list(map(Counter, self.rows.codes(feature))))
        if len(codes) < 2:
            return None
        if self.splits == "multiway" and len(codes) < BYTE_CODES:
            return self._branch_per_value(feature, codes, histogram)
        return self._best_subset(feature, codes, histogram)

    def _starts(self, histogram: Histogram) -> list[Counts]:
        """Who is on the left before any value is: nobody, or the rows with no value."""
        missing = [row[-1] for row in histogram]
        return [self._nobody, missing] if any(missing) else [self._nobody]

    def _best_cut(self, feature: int, tops: Sequence[int], histogram: Histogram) -> Cut | None:
        known, best = [row[:-1] for row in histogram], None
        for start in self._starts(histogram):
            gain, at = self.impurity.best_cut(known, start)
            if at >= 0 and (best is None or gain > best.gain + TIE):
                best = Cut(gain, feature, tops[at], start is not self._nobody)
        return best

    def _closer_look(self, feature: int, to_beat: float) -> Cut | None:
        about, histogram = self.rows.features[feature], self.rows.histograms[feature]
        if about.exact or not self._is_ordered(feature):
            return None
        known, enough = [row[:-1] for row in histogram], to_beat - 2 * TIE
        bounds = [self.impurity.bounds(known, start) for start in self._starts(histogram)]
        highest = map(max, *bounds) if len(bounds) > 1 else bounds[0]
        opened = [bound >= enough and sum(rows) > 1 for bound, rows in zip(highest, zip(*known))]
        if not any(opened):
            return None
        shut = [not is_open for is_open in opened] + [True]
        tops = list(compress([*about.tops, len(about.column.values)], shut))
        counters = list(map(Counter, self.rows.codes(feature, opened)))
        for counter, row in zip(counters, histogram):
            dict.update(counter, zip(tops, compress(row, shut)))  # a shut bin stays whole, under its top code
        return self._best_cut(feature, *_merged(counters))

    def _branch_per_value(self, feature: int, codes: list[int], histogram: Histogram) -> Grouping | None:
        branches = list(zip(*histogram))
        if min(map(sum, branches)) < self.impurity.min_leaf:
            return None
        return Grouping(self.impurity.gain(branches), feature, [[code] for code in codes])

    def _best_subset(self, feature: int, codes: list[int], histogram: Histogram) -> Grouping | None:
        best_gain, left = -1.0, None
        for gain, chosen in self._subsets(histogram):
            if chosen and gain > best_gain + TIE:
                best_gain, left = gain, set(chosen)
        if left is None:
            return None
        sides = [[code for at, code in enumerate(codes) if (at in left) == is_left] for is_left in (True, False)]
        return Grouping(best_gain, feature, sorted(sides))

    def _subsets(self, histogram: Histogram) -> Iterator[tuple[float, list[int]]]:
        """Candidates for the best subset of categories: each a gain, and the positions that go left."""
        totals, size = self.impurity.totals, len(histogram[0])
        classes = sorted(compress(count(), totals), key=totals.__getitem__, reverse=True)
        if size <= ALL_SUBSETS_UP_TO and (len(classes) > 2 or self.impurity.min_leaf > 1):
            lefts = [[0] for _ in histogram]
            for sums, row in zip(lefts, histogram):
                for rows in row[:-1]:  # subset number i has category c if bit c of i is set
                    sums += [total + rows for total in sums]
            gain, bits = self.impurity.best(list(zip(*lefts)))
            yield gain, [at for at in range(size) if bits >= 0 and bits >> at & 1]
            return
        # With two classes, the best subset is a prefix of the categories in order of class rate.
        sizes = list(map(sum, zip(*histogram)))
        for label in classes[: 1 if len(classes) == 2 else ORDERINGS]:
            rates = [rows / total for rows, total in zip(histogram[label], sizes)]
            order = sorted(range(size), key=rates.__getitem__)
            gain, last = self.impurity.best_cut([[row[at] for at in order] for row in histogram], self._nobody)
            yield gain, order[: last + 1]

    def question(self, split: Split) -> Question:
        """The split in terms of values, so that it can be asked of any table."""
        column = self.rows.features[split.feature].column
        missing_code = len(column.values)
        rows_with = self._rows_per_code(split.feature)
        if isinstance(split, Grouping):
            groups = split.groups
        else:
            known = sorted(rows_with.keys() - {missing_code})
            left, right = [code for code in known if code <= split.top], [code for code in known if code > split.top]
            groups = [left.copy(), right.copy()]
            if missing_code in rows_with:
                groups[not split.missing_left].append(missing_code)
        sizes = [sum(map(rows_with.__getitem__, group)) for group in groups]
        largest = sizes.index(max(sizes))
        missing = next((branch for branch, group in enumerate(groups) if missing_code in group), None)
        if isinstance(split, Cut) and column.kind == NUMBER:
            threshold = midway(column.values[left[-1]], column.values[right[0]]) if right else None
            return Question(split.feature, threshold, None, missing, largest)
        if isinstance(split, Cut):  # number the training rows' categories, and cut midway between the two sides
            seen = list(compress(range(missing_code), column.counts))
            middle = (seen.index(left[-1]) + seen.index(right[0])) // 2 + 1 if right else len(seen)
            groups = [seen[:middle], seen[middle:]]
        names = [[column.values[code] for code in group if code != missing_code] for group in groups]
        return Question(split.feature, None, names, missing, largest)

    def _rows_per_code(self, feature: int) -> dict[int, int]:
        if self.rows.features[feature].exact:
            return {code: rows for code, rows in enumerate(map(sum, zip(*self.rows.histograms[feature]))) if rows}
        return Counter(chain.from_iterable(self.rows.codes(feature)))


def _merged(counters: list[Counter[int]]) -> tuple[list[int], list[list[int]]]:
    """The codes that any class has, in order, and each class's rows for them."""
    codes = sorted(set().union(*counters))
    return codes, [list(map(counter.get, codes, repeat(0))) for counter in counters]
