"""One node's details: its rows, its cut, and the splits that it chose among."""

from functools import partial

from census.base.errors import CensusError
from census.base.words import class_counts, decimals, plural, quoted, rounded, sentences
from census.drawing.blocks import Block, Button, Controls, Heading, Note, Select, Tabular
from census.experiment.task.task import Task
from census.models.tree.number_rows import NumberRows
from census.models.tree.variance_search import PRIOR_ROWS
from census.table import TEXT
from census.topics.topic import Control
from census.topics.tree.candidates import CandidateSplit
from census.topics.tree.cut_pictures import cut_figure
from census.topics.tree.every_cut import ABOUT_RATIO, cut_table, show_gain
from census.topics.tree.facts import TreeFacts
from census.topics.tree.flow import NumberFlow
from census.topics.tree.labels import first_words
from census.topics.tree.number_cut_picture import number_cut

LONGEST_HEADING, MOST_CANDIDATES, ALL = 70, 60, "all"
ABOUT_VARIANCE = "The gain is the share of the variance (the mean squared distance from the mean) that is removed."
ABOUT_GAIN = "The gain is how far a split lowers the impurity, which measures how mixed the classes are."
ABOUT_PENALTIES = (
    "The penalty comes from minimum description length (MDL). The best of many possible splits gains a little just by "
    "chance, so a feature with more ways to split has a larger penalty."
)
ABOUT_REGULARISING = (
    f"The regularised gain is the gain if each branch had {PRIOR_ROWS} more rows at the node's mean, which keeps a few "
    "odd rows from winning."
)


def _feature(task: Task, text: str) -> str:
    if text not in ("", ALL, *(task.table.names[position] for position in task.chosen)):
        raise CensusError(f"There is no feature {quoted(text)} to list the cuts of. Name one, or all.")
    return text


CUTS = Control("every-cut", "list every cut of this feature at the node, or of all", _feature)


def node_details(facts: TreeFacts, width: int) -> list[Block]:
    node, of_number = facts.node, facts.variance is not None
    fate = "The feature with the highest gain was chosen; a tie goes to the earlier column."
    has_penalty = any(split.fee for split in node.splits)
    is_regularised = has_penalty and of_number
    if has_penalty:
        gain = "regularised gain" if is_regularised else "gain"
        fate = f"The feature with the highest {gain}, once its penalty is subtracted, was chosen."
    if by_ratio := facts.criterion == "gain-ratio":
        fate = f"Each feature offers its split with the highest gain. {fate.replace('gain', 'gain ratio')}"
    if node.stopped_by:
        fate = f"It is a leaf because {node.stopped_by}."
    elif not node.branches:
        fate = ""
    where = "Where " + " and ".join(node.rule) if node.rule else "The root"
    buttons = [Button("Show its rows", {"tab": "rows", "rows": f"node:{node.id}"})]
    if node.branches and node.id != facts.zoom:
        buttons.append(Button("Zoom in", {"zoom": node.id}))
    is_short = len(where) <= LONGEST_HEADING
    blocks: list[Block] = [
        Heading(where if is_short else f"{'Node' if node.branches else 'Leaf'} {node.id}"),
        *([] if is_short else [Note(where + ".")]),
        Note(sentences(_rows_in_words(facts), fate)),
        Controls(buttons),
        *_cut(facts, width),
    ]
    if splits := node.splits[:MOST_CANDIDATES]:
        columns = {"gain": [split.gain for split in splits]}
        if is_regularised:
            columns["regularised gain"] = [split.score * (facts.variance or 0) + split.fee for split in splits]
        if has_penalty:
            columns["penalty"] = [split.fee for split in splits]
        if by_ratio:
            columns["gain ratio after the penalty" if has_penalty else "gain ratio"] = [split.score for split in splits]
        head = ["feature", "split", *columns]
        rows = [
            [split.feature, _split_words(split.branches), *(show_gain(figure, facts.variance) for figure in figures)]
            for split, *figures in zip(splits, *columns.values())
        ]
        footnote = sentences(
            ABOUT_VARIANCE if of_number else ABOUT_GAIN,
            is_regularised and ABOUT_REGULARISING,
            has_penalty and ABOUT_PENALTIES,
            by_ratio and ABOUT_RATIO,
        )
        chosen = frozenset(row for row, split in enumerate(splits) if split.chosen)
        one_each = len({split.feature for split in splits}) == len(splits)
        caption = "Each feature's best split here" if one_each else "The best splits here"
        blocks.append(Tabular(caption, head, rows, 2, chosen, footnote=footnote))
        blocks += [*([] if by_ratio or of_number else [_by_gain_ratio(node.splits)]), *_every_cut(facts)]
    return blocks


def _rows_in_words(facts: TreeFacts) -> str:
    node, flow, rows = facts.node, facts.flow, plural(sum(facts.node.counts), "training row")
    if isinstance(flow, NumberFlow):
        amounts, mean = flow.amounts, flow.path_to(node.id)[-1].answer
        return (
            f"{rows}. The {amounts.average} of {quoted(amounts.target.name)} is {mean}, and its standard deviation "
            f"(the usual distance from that) is {amounts.spread(node.impurity)}. "
            f"Variance{' of the logarithms' * amounts.is_log} {rounded(node.impurity)}."
        )
    measure = {"gini": "Gini impurity", "error": "Majority error"}.get(facts.criterion, "Entropy")
    return f"{rows}: {class_counts(facts.classes, node.counts)}. {measure} {decimals(node.impurity, 4)}."


def _cut(facts: TreeFacts, width: int) -> list[Block]:
    flow, place = facts.flow, facts.flow.path_to(facts.node.id)[-1].place
    if not (facts.node.branches and flow.cuts):
        return []
    if isinstance(flow, NumberFlow) and isinstance(rows := flow.cuts.partition.rows(place.route), NumberRows):
        return number_cut(place, rows, flow.amounts, width)
    return [cut_figure(flow.cuts.of(place), facts.classes, width)]


def _by_gain_ratio(splits: list[CandidateSplit]) -> Tabular:
    ranked = sorted(splits, key=lambda split: -(split.gain_ratio or 0))[:MOST_CANDIDATES]
    rows = [[split.feature, decimals(split.gain_ratio, 4)] for split in ranked]
    return Tabular("Those splits by gain ratio", ["feature", "gain ratio"], rows, folded=True, footnote=ABOUT_RATIO)


def _every_cut(facts: TreeFacts) -> list[Block]:
    cuts = facts.node.cuts
    table = partial(cut_table, cuts, facts.node.splits, facts.criterion == "gain-ratio", facts.variance)
    if cuts and not facts.cuts_of:
        return [table(is_folded=True)]
    texts = {feature.name for feature in facts.flow.root.place.features if feature.kind == TEXT}
    if not (names := [split.feature for split in facts.node.splits if split.feature not in texts]):
        return []
    features = {"": "no feature", ALL: "all features"} | dict(zip(names, names))
    chooser = Controls([Select(CUTS.name, "Every cut of", features, facts.cuts_of)])
    return [chooser, table(is_folded=False)] if cuts else [chooser]


def _split_words(branches: list[str]) -> str:
    if branches[-1].startswith("contains “"):
        return first_words(branches[-1], 110)
    if len(branches) == 2:
        return first_words(min(branches, key=len), 110)
    return first_words(" | ".join(branch.removeprefix("is ") for branch in branches), 110)
