"""Find the split of a regression tree's node that reduces the variance most.

Measure each row from the node's mean, in standard deviations, and call that its residual. Then a split removes

    Σ over its branches of (the sum of the branch's residuals)² / (the branch's rows) / (the node's rows)

of the variance, as a share from 0 to 1. So one pass over a feature's values in order scores all its thresholds.
Categories are put in order of their means and cut like a number, which finds the best subset (Fisher, 1958).

Under MDL pruning, a cut's branches are each counted as if they had PRIOR_ROWS more rows at the node's mean. This is
ridge's penalty, and keeps a few odd rows at the end of a feature from outbidding a split that matters to many.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate, count
from math import fsum, inf, log
from operator import mul, truediv
from typing import NamedTuple

from census.models.tree.fast.binned_residuals import ROWS_WORTH_BINNING, Screen, binned_totals
from census.models.tree.fast.cuts import Cut
from census.models.tree.fast.sweeps import NO_GAIN
from census.models.tree.nodes import midway
from census.models.tree.number_rows import NumberRows, Totals
from census.models.tree.options import TreeOptions
from census.models.tree.splits import NO_CANDIDATE, Candidate, Grouping, NodeSplit, Search, SplitCost
from census.table.codes import BYTE_CODES, gather

PRIOR_ROWS = 10
ANY_CUT = Cut(NO_GAIN, 0, False)  # all of a feature's cuts cost the same


class ScoredCut(NamedTuple):
    threshold: float | None  # None asks only whether the number is known
    gain: float  # the variance that it removes
    left: int  # rows
    missing_left: bool


class VarianceSearch(Search[NumberRows]):
    """
    >>> from census.table import NUMBER, Column, Dataset, Numbers
    >>> homes = Dataset([Column.of("rooms", NUMBER, [1.0, 2.0, 3.0, 4.0])], Numbers([10, 10, 30, 30]))
    >>> search = VarianceSearch(NumberRows.root(homes), TreeOptions())
    >>> [(cut.threshold, round(cut.gain, 1)) for cut in search.every_cut(0)]
    [(1.5, 33.3), (2.5, 100.0), (3.5, 33.3)]
    """

    tie = 1e-9  # wide enough for the rounding that a change of the target's origin brings

    def __init__(self, rows: NumberRows, options: TreeOptions, split_cost: SplitCost | None = None) -> None:
        super().__init__(rows, options, split_cost)
        # Removing a small share of the variance saves that share × rows / (2 ln 2) bits.
        self.penalty_per_bit = 2 * log(2) / rows.size if split_cost else 0.0
        self.prior = PRIOR_ROWS if split_cost else 0
        if split_cost and self.splits != "multiway":  # a lone row shows nothing of how much its kind scatter
            self.min_leaf = max(2, self.min_leaf)

    def gain(self, split: NodeSplit[NumberRows]) -> float:
        """In the target's unit, squared."""
        return max(0, self.rows.variance - fsum(part.size * part.variance for part in split.parts) / self.rows.size)

    def regularised_gain(self, split: NodeSplit[NumberRows]) -> float:
        """The gain by which splits compete, with each branch's prior rows. Without those, it equals `gain`."""
        mean, branches = self.rows.as_leaf().mean, [part.as_leaf() for part in split.parts]
        removed = ((each.size * (each.mean - mean)) ** 2 / (each.size + self.prior) for each in branches)
        return fsum(removed) / self.rows.size

    def every_cut(self, feature: int) -> list[ScoredCut]:
        """Between each two neighbouring values of a number, and last, between the known and the missing."""
        totals, stored = self.rows.totals(feature), self.rows.features[feature]
        values, missing = stored.column.values, self.rows.missing(feature)
        right = self._shares(totals.rows, totals.sums)
        left = [*self._shares(*_missing_first(totals))[1:], NO_GAIN] if missing else right
        cuts = []
        for below, above, rows, share, other in zip(
            totals.codes, totals.codes[1:], accumulate(totals.rows), right, left
        ):
            threshold = None if above == stored.missing_code else midway(values[below], values[above])
            missing_left = other > share + self.tie
            gain = self.rows.variance * (other if missing_left else share)
            cuts.append(ScoredCut(threshold, gain, rows + missing * missing_left, missing_left))
        return cuts

    def _candidates(self, features: Iterable[int]) -> dict[int, tuple[float, Candidate]]:
        rows, is_binned, to_beat = self.rows, self.rows.size > ROWS_WORTH_BINNING, -inf
        candidates: dict[int, tuple[float, Candidate]] = {}
        screens: dict[int, tuple[Screen, float]] = {}
        least_penalty = self.penalty_per_bit * self.split_cost(0, 2) if self.split_cost else 0.0
        features = list(features)
        if is_binned:
            rows.count(feature for feature in features if rows.features[feature].exact or self._is_ordered(feature))
        for feature in features:
            is_exact, is_ordered = rows.features[feature].exact, self._is_ordered(feature)
            if is_binned and is_ordered and not is_exact:
                penalty = self.penalty_per_bit * self._cost(feature, ANY_CUT)
                screen = Screen(rows, feature, self.min_leaf, self.prior, max(0, to_beat + penalty), 2 * self.tie)
                screens[feature], candidates[feature] = (screen, penalty), (-inf, NO_CANDIDATE)
                if screen.reached > self.tie:  # or else no cut may be allowed at all
                    to_beat = max(to_beat, screen.reached - penalty)
            else:
                totals = binned_totals(rows, feature) if is_binned and is_exact else rows.totals(feature)
                if self._share_if_all_apart(totals) < to_beat + least_penalty - 2 * self.tie:
                    continue
                best = self._best_cut(feature, totals) if is_ordered else self._grouping(totals)
                candidates[feature] = self._net_gain(feature, best), best
                to_beat = max(to_beat, candidates[feature][0])
        # The likeliest winner is opened first, which may rule out the others.
        for feature, (screen, penalty) in sorted(screens.items(), key=lambda item: -item[1][0].highest_bound):
            if opened := screen.opened(to_beat + penalty):
                best = self._best_cut(feature, opened)
                candidates[feature] = self._net_gain(feature, best), best
                to_beat = max(to_beat, candidates[feature][0])
        return candidates

    def _share_if_all_apart(self, totals: Totals) -> float:
        """With a branch for each value. No split of the feature removes more."""
        return sum(map(truediv, map(mul, totals.sums, totals.sums), totals.rows)) / self.rows.size

    def _best_cut(self, feature: int, totals: Totals) -> Cut:
        """Rows with no value come last, so they are tried on the right and alone. Then they are tried on the left."""
        share, last = self._first_best(totals.rows, totals.sums)
        if totals.codes[-1] == self.rows.features[feature].missing_code:
            other, other_last = self._first_best(*_missing_first(totals), skip=1)
            if other > share + self.tie:
                return Cut(other, totals.codes[other_last], True)
        return Cut(share, totals.codes[last], False)

    def _grouping(self, totals: Totals) -> Grouping:
        """A branch for each category, or the best two groups. Missing counts as a category."""
        codes, rows, sums = totals
        if len(codes) < 2:
            return NO_CANDIDATE
        if self.splits == "multiway" and len(codes) < BYTE_CODES:
            share = fsum(total * total / (size + self.prior) for total, size in zip(sums, rows)) / self.rows.size
            return Grouping(share, [[code] for code in codes]) if min(rows) >= self.min_leaf else NO_CANDIDATE
        order = sorted(range(len(codes)), key=lambda place: round(sums[place] / rows[place], 7))
        share, last = self._first_best(gather(rows, order), gather(sums, order))
        ordered = gather(codes, order)
        return Grouping(share, [ordered[: last + 1], ordered[last + 1 :]])

    def _shares(self, rows: Sequence[int], sums: Sequence[float]) -> list[float]:
        """Of the variance, for the cut after each value but the last. The right's sum is minus the left's."""
        size = self.rows.size
        return [total * total / (left * (size - left)) for left, total in zip(accumulate(rows[:-1]), accumulate(sums))]

    def _first_best(self, rows: Sequence[int], sums: Sequence[float], skip: int = 0) -> tuple[float, int]:
        """The highest of `_shares` after the first `skip`, under the node's limits, and its place among them."""
        size, prior = float(self.rows.size), float(self.prior)  # Python is quicker when both operands are floats
        weight, both_sides = 1 + 2 * prior / size, size + 2 * prior  # the sides' sizes include their prior rows
        fewest, most = prior + self.min_leaf, prior + size - self.min_leaf
        left, total, best, records = prior, 0.0, NO_GAIN, []
        for place, more_rows, more in zip(count(-skip), rows, sums):
            left += more_rows
            total += more
            if left > most:
                break
            share = weight * total * total / (left * (both_sides - left))
            if share > best and left >= fewest and place >= 0:
                records.append((best := share, place))
        for record in records:
            if record[0] >= best - self.tie:
                return record
        return NO_GAIN, 0


def _missing_first(totals: Totals) -> tuple[list[int], list[float]]:
    return [totals.rows[-1], *totals.rows[:-1]], [totals.sums[-1], *totals.sums[:-1]]
