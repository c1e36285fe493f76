"""What the models learned."""

from bisect import bisect_left
from itertools import pairwise
from math import exp

from census.analysis.conditions import Limits, Place
from census.analysis.study import Facts, Focus, Study
from census.base.errors import CensusError
from census.base.progress import Job, Progress
from census.base.words import number, quoted
from census.models.fast.node_rows import NodeRows
from census.models.impurity import CRITERIA
from census.models.naive_bayes import Bayes, Bins, Counts, Gaussians, log_shares
from census.models.tree import Tree, TreeOptions
from census.models.walking import depth_of
from census.predicting.predictor import Schema
from census.table import Column, Dataset

HISTOGRAM_BARS = 24


def describe_tree(schema: Schema, tree: Tree) -> Facts:
    features, classes = schema.features, schema.target.values
    nodes = [
        {
            "id": place.id,
            "feature": None if place.feature is None else features[place.feature].name,
            "condition": place.answer,
            "counts": place.node.counts,
            "answer": classes[place.node.answer],
            "branches": len(place.node.children),
            "rule": place.conditions(features),
        }
        for place in Place(tree.root).walk()
    ]
    facts = {"classes": classes, "leaves": tree.leaf_count, "depth": depth_of(tree.root)}
    return facts | {"nodes": nodes, "node": nodes[0], "record_leaf": None}


def tree(study: Study, focus: Focus) -> Job[Facts]:
    result, options = study.result, study.result.tree_options
    if study.tree is None:
        study.tree = describe_tree(result.predictor.schema, result.tree)
    node = next((node for node in study.tree["nodes"] if node["id"] == focus.node), None)
    if node is None:
        raise CensusError(f"The tree has no node {quoted(focus.node)}. The root is 0, and its children 0.0 and 0.1.")
    if focus.node not in study.splits:
        study.splits[focus.node] = yield from _candidates(study, focus.node)
    details = {"impurity": CRITERIA[options.criterion].of(node["counts"]), "splits": study.splits[focus.node]}
    details["stopped_by"] = None if node["branches"] else _why_a_leaf(node, bool(study.splits[focus.node]), options)
    leaf = Place(result.tree.root).path(focus.record)[-1].id if focus.record else None
    return study.tree | {"criterion": options.criterion, "node": node | details, "record_leaf": leaf}


def _why_a_leaf(node: Facts, can_split: bool, options: TreeOptions) -> str:
    if max(node["counts"]) == sum(node["counts"]):
        return "all its rows are of one class"
    if node["id"].count(".") == options.max_depth:
        return "it is at the maximum depth"
    if can_split:
        return "pruning removed its branches"
    return (
        "no split leaves the minimum leaf size on every side"
        if options.min_leaf > 1
        else "its rows differ in no feature"
    )


def _candidates(study: Study, id: str) -> Job[list[Facts]]:
    """Each feature's best split of the training rows at one node, best first."""
    result = study.result
    place, rows = Place(result.tree.root), NodeRows.root(result.train)
    for branch in map(int, id.split(".")[1:]):
        if question := place.node.question:
            table = question.branch_table(result.train.columns[question.feature])
            place, rows = (
                place.children()[branch],
                rows.divide(question.feature, table, len(place.node.children))[branch],
            )
    if max(rows.class_counts) == rows.size:
        return []
    search, found = result.tree_options.search(rows), list[Facts]()
    for feature, column in enumerate(result.train.columns):
        yield Progress("Comparing splits", feature / len(result.train.columns))
        if split := search.best([feature]):
            before = Limits(values=place.limits.get(feature, Limits()).values)
            found.append(
                {
                    "feature": column.name,
                    "branches": [before.after(split.question, branch).words() for branch in range(len(split.parts))],
                    "gain": round(search.impurity.gain(part.class_counts for part in split.parts), 12) + 0.0,
                    "chosen": place.node.question is not None and place.node.question.feature == feature,
                }
            )
    return sorted(found, key=lambda split: (-split["gain"], not split["chosen"]))


def range_names(bins: Bins) -> list[str]:
    edges = [float("-inf"), *bins.cuts, float("inf")]
    return [Limits(above, at_most).words().replace("is known", "any value") for above, at_most in pairwise(edges)]


def convention(bayes: Bayes) -> str:
    """One question has several right answers, so say which this is."""
    tables = [own for own in bayes.likelihoods if isinstance(own, Counts | Bins)]
    sentences = [
        f"The prior is smoothed too, as in Weka: (class rows + {number(bayes.prior_smoothing)}) / (all "
        f"rows + {number(bayes.prior_smoothing)} × classes)."
        if bayes.prior_smoothing
        else "The prior is class rows / all rows, with no smoothing."
    ]
    if tables and (smoothing := tables[0].smoothing):
        name = "add-one (Laplace) smoothing" if smoothing == 1 else f"smoothing of {number(smoothing)}"
        sentences.append(
            f"Likelihoods use {name}: "
            f"(count + {number(smoothing)}) / (class rows with a value + {number(smoothing)} × values)."
        )
    elif tables:
        sentences.append("Likelihoods use no smoothing: count / class rows with a value.")
    if any(isinstance(own, Gaussians) for own in bayes.likelihoods):
        sentences.append(
            "A number has a Gaussian density, whose variance divides by n (not n − 1) and is at least "
            "step² / 12, where step is the smallest gap between its values."
        )
    return " ".join(sentences)


def naive_bayes(study: Study, focus: Focus) -> Job[Facts]:
    return describe_bayes(study.result.predictor.schema, study.result.bayes, study.result.train)


def describe_bayes(schema: Schema, bayes: Bayes, train: Dataset | None = None) -> Job[Facts]:
    """With the training rows, each Gaussian comes with their histogram."""
    features: list[Facts] = []
    for at, (feature, likelihood) in enumerate(zip(schema.features, bayes.likelihoods)):
        yield Progress("Describing the features", at / len(schema.features))
        facts: Facts = {"name": feature.name, "kind": likelihood.kind if likelihood else None}
        if isinstance(likelihood, Gaussians):
            facts |= {"means": likelihood.means, "variances": likelihood.variances}
            facts |= {"edges": [feature.low, feature.high], "counts": [[0] for _ in likelihood.means]}
            if train:
                facts["edges"], facts["counts"] = histogram(
                    train.columns[at], train.counts(train.columns[at]), HISTOGRAM_BARS
                )
        elif likelihood:
            shares = [list(map(exp, log_shares(row, likelihood.smoothing))) for row in likelihood.counts]
            values = range_names(likelihood) if isinstance(likelihood, Bins) else likelihood.values
            facts |= {"values": values, "counts": likelihood.counts, "probabilities": shares}
        features.append(facts)
    return {
        "classes": schema.target.values,
        "class_counts": bayes.class_counts,
        "priors": list(map(exp, bayes.log_priors())),
        "convention": convention(bayes),
        "features": features,
    }


def histogram(column: Column, counts: list[list[int]], bars: int) -> tuple[list[float], list[list[int]]]:
    """Equal ranges over the values that occur: their edges, and each class's rows in each."""
    seen = column.seen()
    low, high = seen[0], seen[-1]
    width = (high - low) / bars or 1
    if all(value.is_integer() for value in seen[:200]) and high - low < 1e9:
        # Whole ranges, or some would hold one whole number more than their neighbours and stand out.
        width = (high - low) // bars + 1
        low, bars = low - 0.5, int((high - low) // width) + 1
    edges = [low + width * at for at in range(bars + 1)]
    starts = [0, *(bisect_left(column.values, edge) for edge in edges[1:-1]), len(column.values)]
    return edges, [[sum(row[start:end]) for start, end in pairwise(starts)] for row in counts]
