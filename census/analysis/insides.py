"""What the models learned."""

from bisect import bisect_left
from itertools import pairwise
from math import exp

from census.analysis.conditions import Limits, Place
from census.analysis.study import Facts, Focus, Study
from census.errors import CensusError
from census.models.impurity import CRITERIA
from census.models.naive_bayes import Bayes, Bins, Counts, Gaussians, log_shares
from census.models.node_rows import NodeRows
from census.models.questions import depth_of, path
from census.progress import Job, Progress
from census.table import Column
from census.words import number, quoted

HISTOGRAM_BARS = 24


def tree(study: Study, focus: Focus) -> Job[Facts]:
    predictor = study.result.predictor
    root, features, classes = predictor.models.tree.root, predictor.schema.features, predictor.classes
    if "tree nodes" not in study.kept:
        study.kept["tree nodes"] = [
            {
                "id": place.id,
                "feature": None if place.feature is None else features[place.feature].name,
                "condition": place.answer,
                "counts": place.node.counts,
                "answer": classes[place.node.answer],
                "branches": len(place.node.children),
                "rule": place.conditions(features),
            }
            for place in Place(root).walk()
        ]
    nodes = study.kept["tree nodes"]
    chosen = next((node for node in nodes if node["id"] == focus.node), None)
    if chosen is None:
        raise CensusError(
            f"The tree has no node {quoted(focus.node)}. The root is 0, and its children are 0.0 and 0.1."
        )
    if (key := f"splits at {focus.node}") not in study.kept:
        study.kept[key] = yield from _candidates(study, focus.node)
    visited = path(root, focus.record) if focus.record else [root]
    criterion = study.result.tree_options.criterion
    return {
        "classes": classes,
        "leaves": predictor.models.tree.leaf_count,
        "depth": depth_of(root),
        "criterion": criterion,
        "nodes": nodes,
        "node": chosen | {"impurity": CRITERIA[criterion].of(chosen["counts"]), "splits": study.kept[key]},
        "record_leaf": ".".join(["0", *(str(parent.children.index(child)) for parent, child in pairwise(visited))])
        if focus.record
        else None,
    }


def _candidates(study: Study, id: str) -> Job[list[Facts]]:
    """Each feature's best split of the training rows at one node, best first."""
    result = study.result
    place, rows = Place(result.predictor.models.tree.root), NodeRows.root(result.train)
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
    train, bayes = study.result.train, study.result.predictor.models.naive_bayes
    features: list[Facts] = []
    for column, likelihood in zip(train.columns, bayes.likelihoods):
        yield Progress("Describing the features", len(features) / len(train.columns))
        facts: Facts = {"name": column.name, "kind": likelihood.kind if likelihood else None}
        if isinstance(likelihood, Gaussians):
            edges, counts = histogram(column, train.counts(column), HISTOGRAM_BARS)
            facts |= {"means": likelihood.means, "variances": likelihood.variances, "edges": edges, "counts": counts}
        elif likelihood:
            shares = [list(map(exp, log_shares(row, likelihood.smoothing))) for row in likelihood.counts]
            values = range_names(likelihood) if isinstance(likelihood, Bins) else likelihood.values
            facts |= {"values": values, "counts": likelihood.counts, "probabilities": shares}
        features.append(facts)
    return {
        "classes": train.classes,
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
