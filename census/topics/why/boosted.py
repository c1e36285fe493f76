"""The boosted trees' answer, as a sum over the features."""

from dataclasses import dataclass
from itertools import pairwise

from census.base.words import plural
from census.drawing.blocks import Block
from census.models.learners import BOOSTING
from census.models.walking import path
from census.topics.why.evidence import Term, evidence_figure, rivals_in, strongest, weights_of
from census.topics.why.reasons import Case, Reasons


@dataclass(frozen=True)
class BoostedReasons(Reasons):
    rivals: list[str]
    trees: int
    terms: list[Term]

    def card(self) -> list[Block]:
        weights = weights_of(self.terms, self.rivals, self.classes)
        lead = strongest(f"The sum of {plural(self.trees, 'boosted tree')}", self.prediction, self.rivals, weights)
        figure = evidence_figure("Boosted trees: the evidence", weights, self.rivals, self.classes)
        return [self.lead(lead), figure, self.flip()]


def boosted_reasons(case: Case, reasons: Reasons) -> BoostedReasons:
    """Each step down a tree changes its value, and that change is credited to the feature that was asked about."""
    boosted, features = case.predictor.model(BOOSTING), case.predictor.schema.features
    starts, credits = list(boosted.starts), [[0.0] * len(boosted.starts) for _ in features]
    for label, trees in enumerate(boosted.trees):
        for tree in trees:
            starts[label] += tree.value
            for parent, child in pairwise(path(tree, case.record)):
                if parent.question:
                    credits[parent.question.feature][label] += child.value - parent.value
    terms = [Term("before any question", None, starts)]
    terms += [
        Term(feature.name, value, logs, shown=feature.show(value))
        for feature, value, logs in zip(features, case.record, credits)
    ]
    return BoostedReasons(
        **vars(reasons), rivals=rivals_in(case, reasons), trees=sum(map(len, boosted.trees)), terms=terms
    )
