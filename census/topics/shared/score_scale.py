"""Spell a regressor's scores in its target's own notation."""

from dataclasses import dataclass
from math import exp

from census.base.words import in_style, rounded
from census.models.learner import SumModel
from census.models.softmax import exponential
from census.predicting.feature import Feature


@dataclass(frozen=True)
class ScoreScale:
    """
    >>> price = Feature("price", "number", True)
    >>> ScoreScale(price, is_log=False).change(-1234.5678), ScoreScale(price, is_log=True).change(0.693147)
    ('−1,235', '×2')
    """

    target: Feature
    is_log: bool  # if so, adding to the score multiplies the answer

    @classmethod
    def of(cls, model: SumModel, target: Feature) -> "ScoreScale":
        return cls(target, model.link is exponential)

    def amount(self, score: float) -> str:
        return self.target.show_amount(_exp(score) if self.is_log else score)

    def change(self, term: float) -> str:
        if self.is_log:
            return "×" + in_style(rounded(_exp(term)), self.target.decimal, False)
        return ("+" if term > 0 else "−" if term else "") + self.target.show_error(abs(term))

    def percent(self, term: float) -> str:
        """By how much a logarithm's term changes the answer, with no sign."""
        return in_style(rounded(100 * abs(_exp(term) - 1), 3), self.target.decimal, True)


def _exp(score: float) -> float:
    return exp(min(score, 230))
