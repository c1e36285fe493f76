"""Exercises on a node's impurity, a split's gain, and the best split."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum, log, log10

from census.base.words import class_counts, decimals, listing, plural, quoted, shorten
from census.models.fast.node_rows import NodeRows
from census.models.impurity import CRITERIA, TIE, Counts, entropy, gain, gini
from census.models.node import Node
from census.models.tree import TreeOptions
from census.topics.practice.exercise import Exercise
from census.topics.practice.handful import Handful
from census.topics.tree.conditions import Place

NAMES = {"entropy": "entropy", "gini": "Gini impurity"}
FORMULAS = {
    "entropy": "Entropy is in bits: −Σ p × log₂ p, where p is a class's share of the rows.",
    "gini": "Gini impurity is 1 − Σ p², where p is a class's share of the rows.",
}
GAIN = "A split's gain is the rows' impurity minus that of its branches, each weighted by its share of the rows."


@dataclass(frozen=True)
class Offer:
    """One feature's best split."""

    feature: str
    answers: list[str]
    branches: list[Counts]
    root: Node

    @property
    def labels(self) -> list[str]:
        return [answer.removeprefix("is ") for answer in self.answers]

    @property
    def words(self) -> str:
        return f"{self.feature}: {' | '.join(self.labels)}"


def best_offer(handful: Handful, feature: int, options: TreeOptions) -> Offer:
    """Every feature of a handful has two values or more, and so has a split."""
    unlimited = TreeOptions(criterion=options.criterion, splits=options.splits)
    split = unlimited.search(NodeRows.root(handful.data)).best([feature])
    assert split
    root = Node(handful.data.class_counts, split.question, [Node(part.class_counts) for part in split.parts])
    answers = [shorten(place.answer, 200) for place in Place(root, handful.features).children()]
    return Offer(shorten(handful.features[feature].name), answers, [child.counts for child in root.children], root)


def worked(criterion: str, counts: Counts) -> str:
    """
    >>> worked("entropy", [9, 5])
    '−9/14 × log₂(9/14) − 5/14 × log₂(5/14) = 0.9403'
    >>> worked("gini", [1, 3])
    '1 − (1/4)² − (3/4)² = 0.3750'
    """
    shares = [f"{count}/{sum(counts)}" for count in counts if count]
    if len(shares) == 1:
        return "0, as there is one class"
    sums = {
        "entropy": "−" + " − ".join(f"{share} × log₂({share})" for share in shares),
        "gini": "1 − " + " − ".join(f"({share})²" for share in shares),
    }
    return f"{sums[criterion]} = {decimals(CRITERIA[criterion](counts), 4)}"


def _other_measures(criterion: str, in_bits: float, by_gini: float) -> dict[str, float]:
    if criterion != "entropy":
        return {"That is what entropy gives.": in_bits, "That is what Gini impurity gives.": by_gini}
    return {
        "That is what the natural logarithm gives. Use base 2: divide by ln 2.": in_bits * log(2),
        "That is what the logarithm to base 10 gives. Use base 2: divide by log 2.": in_bits * log10(2),
        "That is what Gini impurity gives.": by_gini,
    }


def impurity_of(handful: Handful, criterion: str) -> Exercise:
    counts, shown = handful.data.class_counts, handful.first(2)
    value = CRITERIA[criterion](counts)
    return Exercise(
        f"What is the {NAMES[criterion]} of {quoted(handful.target)} in these {sum(counts)} rows?",
        FORMULAS[criterion],
        [
            f"Count the classes: {class_counts(handful.data.classes, counts)}.",
            f"The {NAMES[criterion]} is {worked(criterion, counts)}.",
        ],
        value,
        head=shown.head,
        rows=shown.rows,
        slips=_other_measures(criterion, entropy(counts), gini(counts))
        | {"The sign is wrong: an impurity is never below 0.": -value}
        | ({"That is Σ p². Take it from 1.": 1 - value} if criterion == "gini" else {}),
        is_telling=len(set(counts)) > 1,
    )


def _gain_steps(offer: Offer, criterion: str, classes: Sequence[str]) -> list[str]:
    impurity, whole = CRITERIA[criterion], offer.root.counts
    terms = [f"{sum(branch)}/{sum(whole)} × {decimals(impurity(branch), 4)}" for branch in offer.branches]
    return [
        *(
            f"Where {offer.feature} {answer}, the rows are {class_counts(classes, branch)}: "
            f"{worked(criterion, branch)}."
            for answer, branch in zip(offer.answers, offer.branches)
        ),
        f"The gain of {offer.feature} is {decimals(impurity(whole), 4)} − ({' + '.join(terms)}) = "
        f"{decimals(gain(impurity, offer.branches), 4)}.",
    ]


def _first_step(handful: Handful, criterion: str) -> str:
    counts = handful.data.class_counts
    return f"All the rows are {class_counts(handful.data.classes, counts)}: {worked(criterion, counts)}."


def gain_of(handful: Handful, options: TreeOptions) -> Exercise:
    criterion, shown, offer = options.criterion, handful.first(1), best_offer(handful, 0, options)
    impurity, branches = CRITERIA[criterion], offer.branches
    value, before = gain(impurity, branches), impurity(offer.root.counts)
    plain_mean = fsum(map(impurity, branches)) / len(branches)
    return Exercise(
        f"Split these rows by {quoted(offer.feature)} into {plural(len(branches), 'branch', 'branches')}: "
        f"{listing(list(map(quoted, offer.labels)), most=10)}. What is the gain in {NAMES[criterion]}?",
        f"{GAIN} {FORMULAS[criterion]}",
        [_first_step(handful, criterion), *_gain_steps(offer, criterion, handful.data.classes)],
        value,
        head=shown.head,
        rows=shown.rows,
        slips=_other_measures(criterion, gain(entropy, branches), gain(gini, branches))
        | {
            "That is the impurity that the branches have left. Take it from that of all the rows.": before - value,
            "That gives every branch the same weight. Weight each by its rows.": before - plain_mean,
            "That is the impurity before the split. Take the branches' from it.": before,
        },
        is_telling=0.02 < value < before - TIE,
    )


def best_split(handful: Handful, options: TreeOptions) -> Exercise | None:
    criterion, shown = options.criterion, handful.first(3)
    if len(shown.features) < 2:
        return None
    offers = [best_offer(shown, feature, options) for feature in range(len(shown.features))]
    gains = [gain(CRITERIA[criterion], offer.branches) for offer in offers]
    best = [offer.feature for offer, gained in zip(offers, gains) if gained > max(gains) - TIE]
    steps = [step for offer in offers for step in _gain_steps(offer, criterion, handful.data.classes)]
    return Exercise(
        f"Which feature's split gains the most in {NAMES[criterion]}, and so would be the root of a tree?",
        f"{GAIN} {FORMULAS[criterion]}",
        [_first_step(handful, criterion), *steps, f"The highest gain is that of {listing(best)}."],
        choices=[offer.feature for offer in offers],
        right_choices=best,
        head=shown.head,
        rows=shown.rows,
        given="\n".join(["Each feature's best split, with | between its branches:", *(each.words for each in offers)]),
        is_telling=sorted(gains)[-1] - sorted(gains)[-2] > 0.01,
    )
