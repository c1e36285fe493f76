"""The tree as rules to take away: simplified, sorted by use, and each with its record on held-out rows."""

from dataclasses import dataclass, field, replace

from census.base.csv_text import csv_text
from census.base.progress import Job, Progress
from census.base.words import number, percent, plural, quoted, sentences
from census.drawing.blocks import Block, Export, Lead, Note, Tabular
from census.models.learners import TREE
from census.models.node import Node
from census.models.walking import walk
from census.predicting.plain import NOT_IN_JSON
from census.predicting.predictor import Predictor
from census.scoring.decision import Decision
from census.scoring.metrics import ratio
from census.topics.rules.sql import sql_of
from census.topics.study import Study
from census.topics.topic import Focus, Topic
from census.topics.tree.conditions import Place

MOST_SHOWN = 200


@dataclass(frozen=True)
class Rule:
    conditions: list[str]
    answer: str
    rows: int  # in training
    precision: float
    held_out_rows: int | None
    held_out_precision: float | None

    @property
    def words(self) -> str:
        return "; and ".join(self.conditions) or "anything"


@dataclass(frozen=True)
class Rules:
    target: str
    leaves: int
    rules: list[Rule]
    positive: str = field(metadata=NOT_IN_JSON)
    threshold: float = field(metadata=NOT_IN_JSON)
    sql: str = field(metadata=NOT_IN_JSON)


def simplified(node: Node, decision: Decision, held_out: dict[Node, list[int]]) -> Node:
    """Without the questions that change no answer. `held_out` has each leaf's rows, and gains the new leaves'."""
    if node.question is None:
        return node
    children = [simplified(child, decision, held_out) for child in node.children]
    if any(child.question for child in children) or len({decision.of_counts(child.counts) for child in children}) > 1:
        return Node(node.counts, node.question, children)
    leaf = Node(node.counts)
    if held_out:
        held_out[leaf] = list(map(sum, zip(*(held_out[child] for child in children))))
    return leaf


def rules_of(predictor: Predictor) -> Job[Rules]:
    yield Progress("Writing the rules", 0)
    tree, decision, card = predictor.model(TREE), predictor.classifiers[TREE.key].decision, predictor.scorecard
    leaves = [node for node in walk(tree.root) if node.question is None]
    held_out = dict(zip(leaves, card.held_out_by_leaf if card else []))
    root = simplified(tree.root, decision, held_out)

    def rule(place: Place) -> Rule:
        leaf, label, tested = place.node, decision.of_counts(place.node.counts), held_out.get(place.node)
        on_held_out = (sum(tested), ratio(tested[label], sum(tested))) if tested else (None, None)
        return Rule(
            place.conditions(), predictor.classes[label], leaf.size, leaf.counts[label] / leaf.size, *on_held_out
        )

    rules = [rule(place) for place in replace(Place.root(predictor), node=root).walk() if place.node.question is None]
    rules.sort(key=lambda rule: -rule.rows)
    positive, sql = predictor.classes[decision.positive], sql_of(root, decision, predictor.schema)
    return Rules(predictor.schema.target.name, len(leaves), rules, positive, decision.threshold, sql)


def as_text(facts: Rules) -> str:
    def line(rule: Rule) -> str:
        tested = (
            f"; {percent(rule.held_out_precision)} of {rule.held_out_rows:,} held out" if rule.held_out_rows else ""
        )
        right = f"right for {percent(rule.precision)} of {plural(rule.rows, 'training row')}{tested}"
        return f"If {rule.words}, then {facts.target} is {rule.answer} ({right}).\n"

    return "".join(map(line, facts.rules))


def as_csv(facts: Rules) -> str:
    def figure(value: float | None) -> str:
        return "" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)

    rows = [["if", "then", "rows", "precision", "held_out_rows", "held_out_precision"]]
    for rule in facts.rules:
        figures = rule.rows, rule.precision, rule.held_out_rows, rule.held_out_precision
        rows.append([rule.words, rule.answer, *map(figure, figures)])
    return csv_text(rows)


def view(facts: Rules) -> list[Block]:
    rules, is_tested = facts.rules, facts.rules[0].held_out_rows is not None
    head = ["if", "then", "training rows", "right", *(["held-out rows", "right there"] if is_tested else [])]
    rows = [
        [
            rule.words,
            rule.answer,
            f"{rule.rows:,}",
            percent(rule.precision),
            f"{rule.held_out_rows or 0:,}",
            percent(rule.held_out_precision),
        ][: len(head)]
        for rule in rules[:MOST_SHOWN]
    ]
    share = rules[0].rows / sum(rule.rows for rule in rules)
    remarks = sentences(
        "Every row meets just one rule. A value that training never had takes the larger branch.",
        not is_tested and "No rows were held out from this tree, so the shares that are right flatter it.",
        len(rules) > MOST_SHOWN and f"These are the first {MOST_SHOWN}; a download has all.",
    )
    files = {"rules.csv": as_csv(facts), "rules.sql": facts.sql}
    return [
        Export("Copy the rules", as_text(facts), files),
        Lead(
            sentences(
                f"The tree's {plural(facts.leaves, 'leaf', 'leaves')} come to {plural(len(rules), 'rule')}.",
                f"The first covers {share:.0%} of the training rows.",
                facts.threshold != 0.5
                and (
                    f"A rule answers {quoted(facts.positive)} where that class's share is above "
                    f"{number(facts.threshold)}."
                ),
            )
        ),
        Tabular("", head, rows, text_columns=2, prose=True),
        Note(remarks),
    ]


def find(study: Study, focus: Focus) -> Job[Rules]:
    return rules_of(study.keepsake)


def glance(predictor: Predictor, study: Study | None, focus: Focus) -> Job[list[Block]]:
    return view((yield from rules_of(predictor)))


TOPIC = Topic(find, view, glance=glance)
