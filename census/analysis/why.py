"""Why each model answers as it does for one record."""

from itertools import compress, islice, pairwise
from math import fsum, inf, sqrt

from census.analysis.conditions import Place
from census.analysis.flips import smallest_change
from census.analysis.insides import convention, range_names
from census.analysis.study import Facts
from census.base.progress import Job, part
from census.base.words import number, rounded
from census.models.boosting import Boosted
from census.models.naive_bayes import Bayes, Bins, Gaussians, Likelihood
from census.models.tree import Tree
from census.models.walking import path
from census.predicting.predictor import Predictor
from census.table import Dataset, Record, Value
from census.table.codes import both, equal_to, to_bytes

LEAF_ROWS = 10
NOT_USED = "not used"


def explain(predictor: Predictor, record: Record, train: Dataset | None = None) -> Job[Facts]:
    """Each model's answer with its reasons. With the training rows, the tree's includes some from the leaf."""
    answers = predictor.answer(record)
    if bayes := predictor.models.naive_bayes:
        answers["naive_bayes"] |= _bayes(predictor, bayes, record, _rivals(predictor, answers["naive_bayes"]))
    if tree := predictor.models.tree:
        answers["tree"] |= _tree(predictor, tree, record, train)
    if boosted := predictor.models.boosted_trees:
        answers["boosted_trees"] |= _boosted(predictor, boosted, record, _rivals(predictor, answers["boosted_trees"]))
    for at, (name, model) in enumerate(predictor.models.items()):
        change = yield from part(smallest_change(predictor, model, record), at, len(answers))
        answers[name]["smallest_change"] = change
    return answers


def _rivals(predictor: Predictor, answer: Facts) -> tuple[int, int]:
    """The two classes that evidence is weighed between: positive and negative, or the answer and the runner-up."""
    if len(predictor.classes) == 2:
        return predictor.positive, 1 - predictor.positive
    chances = list(answer["probabilities"].values())
    first, second, *_ = sorted(range(len(chances)), key=lambda label: -chances[label])
    return first, second


def _fraction(count: int, total: int, options: int, smoothing: float) -> str:
    if not smoothing:
        return f"{count:,} / {total:,}" if total else f"1 / {options}"
    added = number(smoothing)
    return f"({count:,} + {added}) / ({total:,} + {options if smoothing == 1 else f'{added} × {options}'})"


def _working(likelihood: Likelihood | None, value: Value) -> tuple[list[str], str]:
    """Where each class's factor comes from; or, if the value does not count, why not."""
    if value is None or likelihood is None:
        return [], "missing" if likelihood else NOT_USED
    if isinstance(likelihood, Gaussians):
        spreads = map(sqrt, likelihood.variances)
        return [f"N(μ {rounded(mean)}, σ {rounded(spread)})" for mean, spread in zip(likelihood.means, spreads)], ""
    at = likelihood.position(float(value)) if isinstance(likelihood, Bins) else likelihood.position(str(value))
    if at is None:
        return [], "never seen in training"
    return [_fraction(row[at], sum(row), len(row), likelihood.smoothing) for row in likelihood.counts], ""


def _finite(value: float) -> float | None:
    """JSON has no infinity. None stands for the logarithm of zero."""
    return value if value > -inf else None


def _bayes(predictor: Predictor, bayes: Bayes, record: Record, rivals: tuple[int, int]) -> Facts:
    columns = predictor.schema.columns_of([record])
    counts, labels = bayes.class_counts, range(len(predictor.classes))
    prior = [_fraction(count, sum(counts), sum(map(bool, counts)), count and bayes.prior_smoothing) for count in counts]
    terms: list[Facts] = [{"name": "prior", "value": None, "working": prior, "skipped": "", "logs": bayes.log_priors()}]
    for feature, (column, value, likelihood) in enumerate(zip(columns, record, bayes.likelihoods)):
        working, skipped = _working(likelihood, value)
        terms.append(
            {"name": column.name, "value": value, "working": working, "skipped": skipped}
            | {"logs": [bayes.evidence(feature, column, label)[0] for label in labels]}
        )
        if isinstance(likelihood, Bins) and value is not None:
            terms[-1]["range"] = range_names(likelihood)[likelihood.position(float(value))]
    totals = [fsum(term["logs"][label] for term in terms) for label in labels]
    for term in terms:
        term["logs"] = list(map(_finite, term["logs"]))
    return {
        "convention": convention(bayes),
        "rivals": [predictor.classes[label] for label in rivals],
        "terms": terms,
        "log_scores": list(map(_finite, totals)),
    }


def _tree(predictor: Predictor, tree: Tree, record: Record, train: Dataset | None) -> Facts:
    place, steps = Place(tree.root), []
    here = b"\1" * len(train) if train else b""
    while question := place.node.question:
        value = record[question.feature]
        branch = question.branch(value)
        was_seen = (
            question.missing is not None
            if value is None
            else question.groups is None or value in question.groups[branch]
        )
        place = place.children()[branch]
        steps.append(
            {
                "feature": predictor.schema.features[question.feature].name,
                "value": value,
                "condition": place.answer,
                "took_larger_branch": not was_seen,
                "counts": place.node.counts,
            }
        )
        if train:
            column = train.columns[question.feature]
            here = both(here, equal_to(to_bytes(column.codes, question.branch_table(column)), branch))
    facts = {"path": steps, "leaf": place.id, "counts": place.node.counts}
    if train:
        facts["leaf_rows"] = [
            {"cells": [column.cell(row) for column in train.columns], "class": train.classes[train.labels[row]]}
            for row in islice(compress(range(len(here)), here), LEAF_ROWS)
        ]
    return facts


def _boosted(predictor: Predictor, boosted: Boosted, record: Record, rivals: tuple[int, int]) -> Facts:
    """Each step down a tree changes its value, and that change is credited to the feature that was asked about."""
    starts, credits = list(boosted.starts), [[0.0] * len(boosted.starts) for _ in record]
    for label, trees in enumerate(boosted.trees):
        for tree in trees:
            starts[label] += tree.value
            for parent, child in pairwise(path(tree, record)):
                if parent.question:
                    credits[parent.question.feature][label] += child.value - parent.value
    terms: list[Facts] = [{"name": "before any question", "value": None, "logs": starts}]
    terms += [
        {"name": own.name, "value": value, "logs": logs}
        for own, value, logs in zip(predictor.schema.features, record, credits)
    ]
    return {
        "rivals": [predictor.classes[label] for label in rivals],
        "trees": sum(map(len, boosted.trees)),
        "terms": terms,
    }
