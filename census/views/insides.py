"""What the tree and Naive Bayes learned."""

from collections.abc import Mapping
from functools import partial
from math import sqrt

from census.analysis.study import Facts
from census.base.words import class_counts, decimals, listing, percent, plural, quoted, rounded, sentences, shorten
from census.drawing import charts
from census.drawing.blocks import Block, Cards, Code, Figure, Heading, Lead, Note, Tabular
from census.drawing.charts import Bell
from census.drawing.colours import colour
from census.drawing.svg import Key
from census.views.tree_diagram import diagram

PRINTED_DEPTH, PRINTED_RULES = 4, 12
MOST_FEATURES, MOST_VALUES, MOST_CURVES = 60, 100, 4


def rules(facts: Facts, most: int | None = None) -> str:
    """With `most`, just that many: those that cover the most training rows."""

    def rule(leaf: Facts) -> str:
        conditions = "\n  and ".join(leaf["rule"]) or "anything"
        return (
            f"if {conditions}\n  then {leaf['answer']} ({max(leaf['counts']):,} of "
            f"{plural(sum(leaf['counts']), 'row')})"
        )

    leaves = [node for node in facts["nodes"] if not node["branches"]]
    return "\n\n".join(
        map(rule, leaves if most is None else sorted(leaves, key=lambda leaf: -sum(leaf["counts"]))[:most])
    )


def tree_picture(facts: Facts, unfolded: Mapping[str, bool], interactive: bool = False) -> list[Block]:
    lead = f"The tree is a single leaf, so it always answers {quoted(facts['nodes'][0]['answer'])}."
    if facts["depth"]:
        lead = (
            f"The tree asks about {quoted(facts['nodes'][1]['feature'])} first, and reaches one of "
            f"{facts['leaves']:,} leaves in at most {plural(facts['depth'], 'question')}."
        )
    title = "The tree, with the record's path lit" if facts["record_leaf"] else "The tree"
    return [
        Lead(lead),
        Figure(
            title, partial(diagram, facts, unfolded, interactive), Code("As if-then rules", rules(facts)), wide=True
        ),
    ]


def tree_view(facts: Facts, unfolded: Mapping[str, bool] | None = None, interactive: bool = False) -> list[Block]:
    node, measure = facts["node"], {"gini": "Gini impurity", "entropy": "Entropy"}[facts["criterion"]]
    fate = "The feature with the highest gain was chosen; a tie goes to the earlier column."
    if node["stopped_by"]:
        fate = f"It is a leaf because {node['stopped_by']}."
    blocks: list[Block] = [
        *tree_picture(facts, unfolded or {}, interactive),
        Heading("The root" if not node["rule"] else "Where " + shorten(" and ".join(node["rule"]), 300)),
        Note(
            f"{plural(sum(node['counts']), 'training row')}: {class_counts(facts['classes'], node['counts'])}. "
            f"{measure} {decimals(node['impurity'], 4)}. {fate}"
            + (" Choose a box in the picture to look at another node." if interactive else "")
        ),
    ]
    if splits := node["splits"][:MOST_FEATURES]:
        rows = [[own["feature"], _split_words(own["branches"]), decimals(own["gain"], 4)] for own in splits]
        chosen = frozenset(at for at, own in enumerate(splits) if own["chosen"])
        blocks.append(
            Tabular("Each feature's best split here", ["feature", "split", "gain"], rows, text_columns=2, marked=chosen)
        )
    return blocks


def printed_tree_view(facts: Facts) -> list[Block]:
    """As much of the picture as a page can hold, and the main rules. The others stay folded beneath the picture."""
    top = {node["id"]: True for node in facts["nodes"] if node["id"].count(".") < PRINTED_DEPTH}
    caption = "The rules" if facts["leaves"] <= PRINTED_RULES else f"The {PRINTED_RULES} rules that cover the most rows"
    return [*tree_view(facts, top | {"all": False}), Code(caption, rules(facts, PRINTED_RULES))]


def _split_words(branches: list[str]) -> str:
    return shorten(
        min(branches, key=len) if len(branches) == 2 else " | ".join(own.removeprefix("is ") for own in branches), 110
    )


def bayes_view(facts: Facts, has_rows: bool = True) -> list[Block]:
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
        and has_rows
        and (
            "Shaded: each class's training rows, scaled to an equal area. Lines: the bell curves that stand in for "
            "them, cut off if very tall. Where the two differ, the model is misled."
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
        *([Note(sentences(*remarks))] if any(remarks) else []),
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
