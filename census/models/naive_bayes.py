"""Naive Bayes: P(class | record) ∝ P(class) × Π P(value | class), computed with logarithms.

Each feature learns one distribution per class. A value that is missing, or that training never saw,
multiplies every class by 1 and so changes nothing.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, pairwise
from math import fsum, inf, log, pi
from operator import add, mul, sub
from typing import Any, Literal

from census.base.errors import require
from census.base.progress import Job, Progress
from census.base.spec import (
    choice_setting,
    flag_setting,
    number_setting,
)
from census.models.binning import informative_cuts
from census.models.learner import Model, Swapped, WhatIf
from census.models.scores import on_grid, softmax
from census.scoring.decision import Scores
from census.table import CATEGORY, NUMBER, Column, Dataset, Record, Value
from census.table.codes import Codes, gather, sum_of_lookups


def log_shares(counts: Sequence[int], smoothing: float) -> list[float]:
    """log((count + l) / (total + l × options)). With nothing to go on, every option is equally likely."""
    if not (total := sum(counts) + smoothing * len(counts)):
        return [-log(len(counts))] * len(counts)
    return [log(count + smoothing) - log(total) if count + smoothing else -inf for count in counts]


@dataclass(frozen=True)
class Gaussians:
    """A bell curve per class, for a number."""

    means: list[float]
    variances: list[float]
    kind: Literal["gaussians"] = "gaussians"

    @classmethod
    def fit(cls, values: Sequence[float], counts: list[list[int]]) -> "Gaussians":
        pooled = list(map(sum, zip(*counts)))
        # A value rounded to a step of r is uncertain by a variance of r²/12, so no class is narrower than
        # that. The floor scales with the column's unit, and so a change of unit changes no answer.
        step = min(after - before for before, after in pairwise(compress(values, pooled)))
        floor = max(step * step / 12, 1e-300)
        means, variances = [], []
        for row in counts:
            weights = row if any(row) else pooled  # a class that never has this number is like everyone
            present, weights = list(compress(values, weights)), list(filter(None, weights))
            mean = fsum(map(mul, present, weights)) / sum(weights)
            variance = fsum([weight * (value - mean) ** 2 for value, weight in zip(present, weights)]) / sum(weights)
            means.append(mean)
            variances.append(max(variance, floor))
        return cls(means, variances)

    def log_likelihoods(self, values: Sequence[float], label: int) -> list[float]:
        mean, variance = self.means[label], self.variances[label]
        peak = -0.5 * log(2 * pi * variance)
        return [max(peak - (value - mean) * (value - mean) / (2 * variance), -1e300) for value in values]


@dataclass(frozen=True)
class Counts:
    """How often each class has each category."""

    values: list[str]
    counts: list[list[int]]  # by class, then by value
    smoothing: float
    kind: Literal["counts"] = "counts"

    @cached_property
    def positions(self) -> dict[str, int]:
        return {value: position for position, value in enumerate(self.values)}

    def position(self, value: str) -> int | None:
        return self.positions.get(value)

    def log_likelihoods(self, values: Sequence[str], label: int) -> list[float]:
        return _counted(self, values, label)


@dataclass(frozen=True)
class Bins:
    """How often each class has a number in each range. Range i ends at cuts[i], inclusive."""

    cuts: list[float]
    counts: list[list[int]]  # by class, then by range
    smoothing: float
    kind: Literal["bins"] = "bins"

    @classmethod
    def fit(cls, values: Sequence[float], counts: list[list[int]], smoothing: float) -> "Bins":
        cuts, binned = informative_cuts(values, counts)
        return cls(cuts, binned, smoothing)

    def position(self, value: float) -> int:
        return bisect_left(self.cuts, value)

    def log_likelihoods(self, values: Sequence[float], label: int) -> list[float]:
        return _counted(self, values, label)


def _counted(table: Counts | Bins, values: Sequence[Any], label: int) -> list[float]:
    shares = log_shares(table.counts[label], table.smoothing)
    return [0.0 if position is None else shares[position] for position in map(table.position, values)]


Likelihood = Gaussians | Counts | Bins


@dataclass(frozen=True)
class BayesOptions:
    smoothing: float = number_setting("Smoothing", "the l in (count + l) / (class size + l × values)", 1, 0, 1e6)
    smooth_prior: bool = flag_setting("Smooth the prior too", "smooth the class counts too, as Weka does")
    numbers: str = choice_setting("Numbers", "how Naive Bayes models a number", "gaussian", "binned")
    ignored: frozenset[int] = frozenset()  # features that tuning left out
    seed: int = 0  # for tuning's folds


def fit_likelihood(column: Column, data: Dataset, options: BayesOptions) -> Likelihood | None:
    """None for a column with fewer than two values, which says nothing about the class."""
    counts = [row[:-1] for row in data.counts(column)]  # the last code is "missing"
    seen = list(map(any, zip(*counts)))
    if sum(seen) < 2:
        return None
    values, counts = list(compress(column.values, seen)), [list(compress(row, seen)) for row in counts]
    if column.kind != NUMBER:
        return Counts(values, counts, options.smoothing)
    return Bins.fit(values, counts, options.smoothing) if options.numbers == "binned" else Gaussians.fit(values, counts)


@dataclass(frozen=True)
class Bayes(Model):
    class_counts: list[int]
    prior_smoothing: float
    likelihoods: list[Likelihood | None]  # by feature

    @classmethod
    def fit(cls, data: Dataset, options: BayesOptions) -> Job["Bayes"]:
        likelihoods = []
        for feature, column in enumerate(data.columns):
            yield Progress("Training Naive Bayes", feature / len(data.columns))
            likelihoods.append(None if feature in options.ignored else fit_likelihood(column, data, options))
        return cls(data.class_counts, options.smoothing if options.smooth_prior else 0, likelihoods)

    def log_priors(self) -> list[float]:
        """A class with no training rows gets no share, even of the smoothing."""
        shares = iter(log_shares(list(filter(None, self.class_counts)), self.prior_smoothing))
        return [next(shares) if count else -inf for count in self.class_counts]

    def _logs(self, feature: int, values: Sequence[Any], label: int) -> list[float]:
        likelihood = self.likelihoods[feature]
        return list(map(on_grid, likelihood.log_likelihoods(values, label))) if likelihood else [0.0] * len(values)

    def evidence(self, feature: int, column: Column, label: int) -> Sequence[float]:
        """log P(value | class) for each row: worked out once per distinct value, then looked up."""
        return gather([*self._logs(feature, column.values, label), 0.0], column.codes)

    def scores(self, columns: Sequence[Column]) -> Scores:
        """log P(class) + Σ log P(value | class), for each class and row, give or take what all classes share."""
        terms: list[list[tuple[list[float], Codes]]] = [[] for _ in self.class_counts]
        for feature, column in enumerate(columns):
            logs = {label: [*self._logs(feature, column.values, label), 0.0] for label in range(len(terms))}
            if len(logs) == 2 and -inf not in logs[0]:  # only the difference matters, which halves the work
                logs = {1: list(map(sub, logs[1], logs[0]))}
            for label, by_code in logs.items():
                terms[label].append((by_code, column.codes))
        rows, priors = len(columns[0].codes), map(on_grid, self.log_priors())
        return self._possible([sum_of_lookups(prior, own, rows) for prior, own in zip(priors, terms)])

    def _possible(self, scores: Scores) -> Scores:
        """Without smoothing, a row can be impossible in every class. It falls back on the priors."""
        if -inf not in scores[self.class_counts.index(max(self.class_counts))]:
            return scores
        priors = list(map(on_grid, self.log_priors()))
        return list(zip(*(row if max(row) > -inf else priors for row in zip(*scores))))

    def probabilities(self, columns: Sequence[Column]) -> list[Sequence[float]]:
        return softmax(self.scores(columns))

    def what_if(self, record: Record, like: Sequence[Column]) -> WhatIf:
        def terms_of(label: int, prior: float) -> list[float]:
            evidence = [0.0 if value is None else self._logs(at, [value], label)[0] for at, value in enumerate(record)]
            return [*evidence, on_grid(prior)]

        terms = [terms_of(label, prior) for label, prior in enumerate(self.log_priors())]

        def probabilities(feature: int, values: Sequence[Value]) -> list[Sequence[float]]:
            others = [sum(own[:feature] + own[feature + 1 :]) for own in terms]
            scores = [[rest + term for term in self._logs(feature, values, label)] for label, rest in enumerate(others)]
            return softmax(self._possible(scores))

        return probabilities

    def landmarks(self, feature: int) -> list[float]:
        likelihood = self.likelihoods[feature]
        if isinstance(likelihood, Gaussians):
            return likelihood.means
        return likelihood.cuts if isinstance(likelihood, Bins) else []

    def swapping(self, columns: Sequence[Column]) -> Swapped:
        """A score is a sum, so only one term has to change. Without smoothing, a term can be infinite."""
        if any(isinstance(table, Counts | Bins) and not table.smoothing for table in self.likelihoods):
            return super().swapping(columns)
        scores = self.scores(columns)

        def probabilities(feature: int, column: Column) -> list[Sequence[float]]:
            changes = (
                map(sub, self.evidence(feature, column, label), self.evidence(feature, columns[feature], label))
                for label in range(len(scores))
            )
            return softmax([list(map(add, score, change)) for score, change in zip(scores, changes)])

        return probabilities

    def check(self, kinds: Sequence[str], classes: int) -> None:
        require(len(self.class_counts) == classes and any(self.class_counts), "the class counts are wrong")
        require(len(self.likelihoods) == len(kinds) and self.prior_smoothing >= 0, "a feature is missing")
        for kind, likelihood in zip(kinds, self.likelihoods):
            require(likelihood is None or _fits(likelihood, kind, self.class_counts), "a likelihood is wrong")


def _fits(likelihood: Likelihood, kind: str, class_counts: list[int]) -> bool:
    if (kind == CATEGORY) != isinstance(likelihood, Counts):
        return False
    if isinstance(likelihood, Gaussians):
        return len(likelihood.means) == len(likelihood.variances) == len(class_counts) and min(likelihood.variances) > 0
    width = len(likelihood.cuts) + 1 if isinstance(likelihood, Bins) else len(likelihood.values)
    rows_fit = all(len(row) == width > 0 and sum(row) <= rows for row, rows in zip(likelihood.counts, class_counts))
    return rows_fit and len(likelihood.counts) == len(class_counts) and likelihood.smoothing >= 0
