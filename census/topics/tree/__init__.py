"""What the tree learned."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from census.base.progress import Job
from census.base.words import class_counts, decimals, plural, quoted, shorten
from census.drawing.blocks import Block, Button, Code, Figure, Heading, Hint, Lead, Note, Tabular, Widget
from census.experiment.task import Task
from census.topics.study import Study
from census.topics.topic import Control, Focus, Topic
from census.topics.tree.diagram import Look, diagram, read_folds
from census.topics.tree.facts import NodeFacts, Shape, TreeFacts, tree_facts

PRINTED_DEPTH, PRINTED_RULES, MOST_CANDIDATES = 4, 12, 60
ABOUT_FEES = "The best of many splits gains something by luck alone, so a feature with more ways to split pays more."


def _fold_buttons(task: Task, folds: Mapping[str, bool]) -> list[Widget]:
    return [Button("Unfold all", {"unfold": "all"}), Button("Fold back", {"unfold": ""})]


NODE = Control(
    "node",
    "the tree's node to look at: 0 is the root, 0.1 its second child",
    lambda task, text: text or "0",
    outlives_models=False,
)
UNFOLD = Control(
    "unfold",
    "the nodes to unfold in the tree's picture, or all; a minus folds one",
    lambda task, text: read_folds(text),
    _fold_buttons,
    outlives_models=False,
)


def find(study: Study, focus: Focus) -> Job[TreeFacts]:
    task = study.run.task
    return tree_facts(study, focus.value(NODE, task), focus.record, focus.value(UNFOLD, task))


def rules(shape: Shape, most: int | None = None) -> str:
    """With `most`, just that many: those that cover the most training rows."""

    def rule(leaf: NodeFacts) -> str:
        conditions, right = "\n  and ".join(leaf.rule) or "anything", leaf.counts[shape.classes.index(leaf.answer)]
        return f"if {conditions}\n  then {leaf.answer} ({right:,} of {plural(sum(leaf.counts), 'row')})"

    leaves = [node for node in shape.nodes if not node.branches]
    return "\n\n".join(map(rule, leaves if most is None else sorted(leaves, key=lambda leaf: -sum(leaf.counts))[:most]))


def picture(shape: Shape, look: Look) -> list[Block]:
    lead = f"The tree is a single leaf, so it always answers {quoted(shape.nodes[0].answer)}."
    if shape.depth:
        lead = (
            f"The tree asks about {quoted(shape.nodes[1].feature or '')} first, and reaches one of "
            f"{shape.leaves:,} leaves in at most {plural(shape.depth, 'question')}."
        )
    title = "The tree, with the record's path lit" if look.record_leaf else "The tree"
    return [Lead(lead), Figure(title, partial(diagram, shape, look), Code("As if-then rules", rules(shape)), wide=True)]


def _look(facts: TreeFacts) -> Look:
    return Look(facts.folds, facts.node.id, facts.record_leaf, interactive=True)


def view(facts: TreeFacts) -> list[Block]:
    return [*picture(facts, _look(facts)), *_sizing(facts), Hint("Choose a box to look at its node."), *_node(facts)]


def on_paper(facts: TreeFacts) -> list[Block]:
    """As much of the picture as a page can hold, and the main rules. The others stay folded beneath the picture."""
    top = {node.id: True for node in facts.nodes if node.id.count(".") < PRINTED_DEPTH}
    look = replace(_look(facts), folds=top | {"all": False} | facts.folds, interactive=False)
    caption = "The rules" if facts.leaves <= PRINTED_RULES else f"The {PRINTED_RULES} rules that cover the most rows"
    return [*picture(facts, look), *_sizing(facts), *_node(facts), Code(caption, rules(facts, PRINTED_RULES))]


def _sizing(facts: TreeFacts) -> list[Block]:
    return [Note(f"The tree has {plural(facts.leaves, 'leaf', 'leaves')}. {facts.sizing}")] if facts.sizing else []


def _node(facts: TreeFacts) -> list[Block]:
    node, measure = facts.node, {"gini": "Gini impurity", "entropy": "Entropy"}[facts.criterion]
    fate = "The feature with the highest gain was chosen; a tie goes to the earlier column."
    has_fees = any(split.fee for split in node.splits)
    if has_fees:
        fate = "The feature with the highest gain after its fee was chosen."
    if node.stopped_by:
        fate = f"It is a leaf because {node.stopped_by}."
    blocks: list[Block] = [
        Heading("The root" if not node.rule else "Where " + shorten(" and ".join(node.rule), 300)),
        Note(
            f"{plural(sum(node.counts), 'training row')}: {class_counts(facts.classes, node.counts)}. "
            f"{measure} {decimals(node.impurity, 4)}. {fate}"
        ),
    ]
    if splits := node.splits[:MOST_CANDIDATES]:
        head = ["feature", "split", "gain", "fee"] if has_fees else ["feature", "split", "gain"]
        rows = [
            [split.feature, _split_words(split.branches), decimals(split.gain, 4), decimals(split.fee, 4)][: len(head)]
            for split in splits
        ]
        footnote = ABOUT_FEES if has_fees else ""
        chosen = frozenset(row for row, split in enumerate(splits) if split.chosen)
        blocks.append(Tabular("Each feature's best split here", head, rows, 2, chosen, footnote=footnote))
    return blocks


def _split_words(branches: list[str]) -> str:
    if len(branches) == 2:
        return shorten(min(branches, key=len), 110)
    return shorten(" | ".join(branch.removeprefix("is ") for branch in branches), 110)


TOPIC = Topic(find, view, (NODE, UNFOLD), on_paper, follows_record=True)
