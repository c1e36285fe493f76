"""How a linear model's coefficient is put in words: as an amount, a percentage or an odds ratio."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from math import exp

from census.base.words import percent, quoted
from census.drawing.colours import LOWERS, RAISES, colour
from census.models.softmax import logistic
from census.topics.shared.score_scale import ScoreScale


class Wording(ABC):
    heading: str  # of a table's column of changes
    meaning: str  # of a coefficient
    penalised: str  # the method's name
    unpenalised: str

    @abstractmethod
    def score(self, score: float) -> str: ...

    @abstractmethod
    def change(self, term: float) -> str: ...

    @abstractmethod
    def effect(self, term: float) -> str:
        """The change, as the end of a sentence."""

    @abstractmethod
    def colour(self, term: float) -> str: ...


@dataclass(frozen=True)
class Amounts(Wording):
    scale: ScoreScale

    heading = "adds"
    meaning = "A coefficient is how much the answer changes with one feature, while the others stay as they are."
    penalised, unpenalised = "ridge regression", "least squares, with no penalty"

    def score(self, score: float) -> str:
        return self.scale.amount(score)

    def change(self, term: float) -> str:
        """A factor for 1 more is often too near to 1 to read, so a logarithm's term is given as a percentage."""
        return "+−"[term < 0] + self.scale.percent(term) if self.scale.is_log else self.scale.change(term)

    def effect(self, term: float) -> str:
        target = quoted(self.scale.target.name)
        if self.scale.is_log:
            return f"{'raises' if term >= 0 else 'lowers'} {target} by {self.scale.percent(term)}"
        size = self.scale.target.show_error(abs(term))
        return f"adds {size} to {target}" if term >= 0 else f"takes {size} off {target}"

    def colour(self, term: float) -> str:
        return RAISES if term > 0 else LOWERS


@dataclass(frozen=True)
class OddsRatios(Wording):
    """
    >>> odds = OddsRatios(["no", "yes"], label=1, rival=0)
    >>> odds.change(0.693147), odds.change(0.00123), odds.change(-40), odds.score(0)
    ('×2', '×1.0012', '×4.2e-18', 'odds 1 (50.0%)')
    """

    classes: list[str]
    label: int
    rival: int

    heading = "odds ratio"
    meaning = (
        "An odds ratio is what one feature multiplies the odds by, while the others stay as they are. "
        "It is exp(coefficient), and 1 is no change. Odds of 3 are 3 to 1, or 75%."
    )
    penalised = "ridge logistic regression"
    unpenalised = (
        "maximum likelihood, with no penalty. If a feature separates the classes perfectly, its true odds ratio "
        "is endless, and the one here is only where the search stopped"
    )

    def score(self, score: float) -> str:
        return f"odds {_factor(score)}" + f" ({percent(logistic(0, [score])[0])})" * (len(self.classes) == 2)

    def change(self, term: float) -> str:
        return "×" + _factor(term)

    def effect(self, term: float) -> str:
        return f"multiplies them by {_factor(term)}"

    def colour(self, term: float) -> str:
        return colour(self.label if term > 0 else self.rival)


def _factor(logarithm: float) -> str:
    """One that is near 1 gets more digits, so that it can be told from 1."""
    factor = exp(min(logarithm, 230))
    if abs(logarithm) > 11:
        return f"{factor:.2g}"
    return (
        f"{factor:.{3 if abs(logarithm) > 0.05 else 4 if abs(logarithm) > 0.005 else 5}g}"
        if factor < 100
        else f"{factor:,.0f}"
    )
