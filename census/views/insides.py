"""What the tree and Naive Bayes learned."""

from collections.abc import Mapping
from functools import partial
from math import sqrt

from census.analysis.study import Facts
from census.views import charts
from census.views.blocks import Block, Cards, Code, Figure, Heading, Lead, Note, Tabular
from census.views.charts import Bell
from census.views.colours import colour
from census.views.svg import Key
from census.views.tree_diagram import diagram
from census.words import class_counts, decimals, listing, percent, plural, quoted, rounded, shorten

MOST_FEATURES, MOST_VALUES, MOST_CURVES = 60, 100, 4


def rules(facts: Facts) -> str:
    def rule(leaf: Facts) -> str:
        conditions = "\n  and ".join(leaf["rule"]) or "anything"
        return (
            f"if {conditions}\n  then {leaf['answer']} ({max(leaf['counts']):,} of "
            f"{plural(sum(leaf['counts']), 'row')})"
        )

    return "\n\n".join(rule(node) for node in facts["nodes"] if not node["branches"])


def tree_view(facts: Facts, unfolded: Mapping[str, bool] | None = None, interactive: bool = False) -> list[Block]:
    first = facts["nodes"][1]["feature"] if facts["depth"] else None
    node, measure = facts["node"], {"gini": "Gini impurity", "entropy": "Entropy"}[facts["criterion"]]
    splits = [
        [own["feature"], _split_words(own["branches"]), decimals(own["gain"], 4)]
        for own in node["splits"][:MOST_FEATURES]
    ]
    fate = "The feature with the highest gain was chosen; a tie goes to the earlier column."
    if not node["branches"]:
        fate = "It is a leaf: " + (
            "the depth limit or pruning stopped it." if splits else "it is pure, or no split is allowed."
        )
    return [
        Lead(
            f"The tree asks about {quoted(first)} first, and reaches one of {facts['leaves']:,} leaves "
            f"in at most {plural(facts['depth'], 'question')}."
            if first
            else f"The tree is a single leaf, so it always answers {quoted(node['answer'])}."
        ),
        Figure(
            "The tree, with the record's path lit" if facts["record_leaf"] else "The tree",
            partial(diagram, facts, unfolded or {}, interactive),
            Code("As if-then rules", rules(facts)),
            wide=True,
        ),
        Heading("The root" if not node["rule"] else "Where " + shorten(" and ".join(node["rule"]), 300)),
        Note(
            f"{plural(sum(node['counts']), 'training row')}: {class_counts(facts['classes'], node['counts'])}. "
            f"{measure} {decimals(node['impurity'], 4)}. {fate}"
            + (" Choose a box in the picture to look at another node." if interactive else "")
        ),
        *(
            [
                Tabular(
                    "Each feature's best split here",
                    ["feature", "split", "gain"],
                    splits,
                    2,
                    frozenset(at for at, own in enumerate(node["splits"]) if own["chosen"]),
                )
            ]
            if splits
            else []
        ),
    ]


def _split_words(branches: list[str]) -> str:
    return shorten(
        min(branches, key=len) if len(branches) == 2 else " | ".join(own.removeprefix("is ") for own in branches), 110
    )


def bayes_view(facts: Facts) -> list[Block]:
    classes, counts, features = facts["classes"], facts["class_counts"], facts["features"]
    commonest = sorted(range(len(classes)), key=lambda label: -counts[label])
    priors = [[name, f"{count:,}", decimals(prior, 4)] for name, count, prior in zip(classes, counts, facts["priors"])]
    curves = [
        [_gaussians(own, classes, sorted(commonest[:MOST_CURVES]))]
        for own in features[:MOST_FEATURES]
        if own["kind"] == "gaussians"
    ]
    tables = [_probabilities(own, classes) for own in features[:MOST_FEATURES] if "values" in own]
    tables.sort(key=lambda table: len(table.rows))  # so that neighbours are about as tall
    remarks = [
        curves
        and (
            "Shaded: the training rows. Lines: the bell curves that stand in for them. "
            "Where the two differ, the model is misled."
        ),
        curves
        and len(classes) > MOST_CURVES
        and f"The pictures show the {MOST_CURVES} commonest classes, and their tables all of them.",
        len(features) > MOST_FEATURES
        and f"Only the first {MOST_FEATURES} features are shown; the command's JSON has all.",
    ]
    unused = [quoted(own["name"]) for own in features if own["kind"] is None]
    return [
        Lead(
            f"Naive Bayes starts from the share of each class ({percent(facts['priors'][commonest[0]])} are "
            f"{quoted(classes[commonest[0]])}), "
            "then multiplies by how usual each of a record's values is in that class."
        ),
        Note(facts["convention"] + (f" Not used: {listing(unused)}." if unused else "")),
        Cards([[Tabular("The prior", ["class", "rows", "probability"], priors)], *curves]),
        *([Note(" ".join(remark for remark in remarks if remark))] if any(remarks) else []),
        *([Cards([[table] for table in tables])] if len(classes) <= 3 else tables),
    ]


def _gaussians(feature: Facts, classes: list[str], shown: list[int]) -> Figure:
    means, variances, counts = feature["means"], feature["variances"], feature["counts"]
    dashes = (None, "7 3", "2 3", "10 3 2 3")
    bells = [
        Bell(
            Key(classes[label], colour(label if len(classes) <= 9 else at), dashes[at]),
            means[label],
            variances[label],
            counts[label],
        )
        for at, label in enumerate(shown)
    ]
    edges = feature["edges"]
    rows = [
        ["mean", *map(rounded, means)],
        ["standard deviation", *(rounded(sqrt(variance)) for variance in variances)],
    ]
    rows += [
        [f"rows from {rounded(low)} to {rounded(high)}", *(f"{count:,}" for count in bar)]
        for low, high, bar in zip(edges, edges[1:], zip(*counts))
        if any(bar)
    ]
    return Figure(feature["name"], partial(charts.bells, edges, bells), Tabular(feature["name"], ["", *classes], rows))


def _probabilities(feature: Facts, classes: list[str]) -> Tabular:
    by_value = zip(feature["values"][:MOST_VALUES], zip(*feature["probabilities"]), zip(*feature["counts"]))
    rows = [
        [value, *(f"{decimals(share, 4)} ({count:,})" for share, count in zip(shares, counts))]
        for value, shares, counts in by_value
    ]
    cut = f", first {MOST_VALUES} values" if len(feature["values"]) > MOST_VALUES else ""
    return Tabular(
        f"P({feature['name']} | class), with counts{cut}", [feature["name"], *classes], rows, folded=len(classes) > 7
    )
