"""A regressor's answer, as the way from the average to that number."""

from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any

from census.base.plain_json import NOT_IN_JSON
from census.base.progress import Job
from census.base.words import plural, sentences, shorten
from census.drawing.blocks import Block, Lead, Note, Tabular
from census.explain.contributions import Term, contributions_to, has_covers, word_by_word
from census.models.learner import Additive, Ensemble, Model, Trees
from census.models.softmax import exponential
from census.models.tree.decision_tree import Tree
from census.predicting.feature import Feature
from census.predicting.predictor import Estimate
from census.table import Value
from census.topics.topic import Room
from census.topics.tree.conditions import Place
from census.topics.why.arithmetic import Working, worked
from census.topics.why.reasons import Case
from census.topics.why.steps import ABOUT_SHAP, Step, largest_first, steps_shown
from census.topics.why.tree import Asked, because, leaf_table, questions_asked, subject_of

FEW_STEPS = 5


@dataclass(frozen=True)
class NumberReasons(Estimate):
    _: KW_ONLY
    model: str = field(metadata=NOT_IN_JSON)  # its title
    target: Feature = field(metadata=NOT_IN_JSON)

    def card(self) -> list[Block]:
        return [Lead(f"{self.model} answers {self.answer}."), *self.interval()]

    def details(self) -> list[Block]:
        return []

    def opening(self) -> list[Block]:
        return []

    @property
    def answer(self) -> str:
        return self.target.show_amount(self.prediction)

    def interval(self) -> list[Block]:
        if self.low is None or self.high is None:
            return []
        low, high = map(self.target.show_amount, (self.low, self.high))
        return [Note(f"The true value is likely to be from {low} to {high}: about 80% of such intervals hold it.")]


@dataclass(frozen=True, kw_only=True)
class NumberSumReasons(NumberReasons):
    trees: int
    terms: list[Term]  # the first is the start
    are_logs: bool  # so the terms add up to the answer's logarithm
    is_shap: bool = field(metadata=NOT_IN_JSON)
    is_averaged: bool = field(metadata=NOT_IN_JSON)  # its trees, or else they are added

    def in_brief(self, room: Room) -> list[Block]:
        """The picture and its sum, with all but the largest few steps as one."""
        if not (
            steps := largest_first(
                (Step(term.title, term.logs[0] or 0.0) for term in self.terms[1:]), self._noise, FEW_STEPS
            )
        ):
            return self.card()
        working = worked(self.terms[0].logs[0] or 0.0, [step.size for step in steps], self.target, self.are_logs)
        return steps_shown(f"{self.model}: from the average to the answer", steps, working, room=room)

    @cached_property
    def steps(self) -> list[Step]:
        steps = [Step(term.title, term.logs[0] or 0.0) for term in self.terms[1:]]
        return largest_first(steps, self._noise)

    @property
    def _noise(self) -> float:
        return max((abs(term.logs[0] or 0.0) for term in self.terms[1:]), default=0) * 1e-12

    @cached_property
    def working(self) -> Working:
        return worked(self.terms[0].logs[0] or 0.0, [step.size for step in self.steps], self.target, self.are_logs)

    def card(self) -> list[Block]:
        totals, changes = self.working
        trees = f"{self.model}, the {'mean' if self.is_averaged else 'sum'} of {plural(self.trees, 'tree')},"
        subject = trees if self.trees else self.model
        if len(set(totals)) == 1:
            return [Lead(f"{subject} answers {self.answer}, for no value here moves it."), *self.interval()]
        name, size = self.steps[0]
        effect = f"{'adds' if size > 0 else 'takes off'} {changes[0][1:]}"
        effect = f"multiplies it by {changes[0][2:]}" if self.are_logs else effect
        lead = sentences(
            f"{subject} answers {self.answer}.",
            f"It starts from {totals[0]} for an average row, and what counts most is {shorten(name, 80)}, "
            f"which {effect}.",
        )
        return [Lead(lead), *self.from_the_average(), *self.interval()]

    def from_the_average(self) -> list[Block]:
        if len(set(self.working.totals)) == 1:
            return []
        title = f"{self.model}: from the average to the answer"
        return [*steps_shown(title, self.steps, self.working), *[ABOUT_SHAP] * self.is_shap]


@dataclass(frozen=True, kw_only=True)
class NumberTreeReasons(NumberSumReasons):
    path: list[Asked]
    leaf: str
    rows: int  # in the leaf
    means: list[float]  # at the root and after each question. With `are_logs`, of logarithms
    features: list[Feature] = field(metadata=NOT_IN_JSON)
    leaf_rows: list[list[Value]] = field(metadata=NOT_IN_JSON)

    def card(self) -> list[Block]:
        subject, average = subject_of(self.model), "geometric mean" if self.are_logs else "mean"
        lead = Lead(
            f"{subject} answers {self.answer}{because(self.path)}. "
            f"That is the {average} of the {plural(self.rows, 'training row')} in this leaf."
        )
        steps = [after - before for before, after in pairwise(self.means)]
        totals, changes = worked(self.means[0], steps, self.target, self.are_logs)
        rows = [[step.words, f"{sum(step.counts):,}", *cells] for step, *cells in zip(self.path, changes, totals[1:])]
        start = ["before any question", "all", "", totals[0]]
        table = Tabular(f"{subject}: the questions asked", ["answer", "rows", "change", "so far"], [start, *rows])
        return [lead, *([table] if rows else []), *self.from_the_average(), *self.interval()]

    def details(self) -> list[Block]:
        return leaf_table(subject_of(self.model), self.target.name, self.features, self.leaf_rows, self.rows)


def number_reasons(model: Model, title: str, estimate: Estimate, case: Case) -> Job[NumberReasons]:
    schema, record = case.predictor.schema, case.record
    shared: dict[str, Any] = vars(estimate) | {"model": title, "target": schema.target}
    if not isinstance(model, Additive | Trees):
        return NumberReasons(**shared)
    terms = yield from contributions_to(None, model, schema.features, record)
    shared |= {
        "trees": len(model.weighted_trees()) if isinstance(model, Trees) else 0,
        "terms": word_by_word(model, terms) if isinstance(model, Additive) else terms,
        "are_logs": model.link is exponential,
        "is_shap": isinstance(model, Trees) and has_covers(model),
        "is_averaged": isinstance(model, Ensemble) and model.is_averaged,
    }
    if not isinstance(model, Tree):
        return NumberSumReasons(**shared)
    places = Place(model.root, schema.features).path(record)  # one path is short enough to read
    path, leaf_rows = questions_asked(places, case)
    return NumberTreeReasons(
        **shared,
        path=path,
        leaf=places[-1].id,
        rows=places[-1].node.size,
        means=[place.node.values[0] for place in places],
        features=schema.features,
        leaf_rows=leaf_rows,
    )
