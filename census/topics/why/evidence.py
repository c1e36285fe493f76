"""A model whose score is a sum, explained as evidence for one class against another."""

from collections.abc import Callable, Sequence
from functools import partial
from math import exp, floor, inf, isnan, log
from typing import NamedTuple

import htpy as h

from census.base.words import percent, quoted, rounded, shorten
from census.drawing import charts
from census.drawing.blocks import Block, Figure, Note, Tabular
from census.drawing.charts import Bar
from census.drawing.colours import PALETTE, colour
from census.drawing.svg import Key
from census.explain.contributions import Term
from census.predicting.predictor import Answer
from census.topics.topic import Room
from census.topics.why.reasons import Case, Reasons

MOST_BARS, FEW_BARS = 15, 5
BAR_STEP, WIDEST_STEP, AROUND_BARS = 32, 48, 124  # pixels: from bar to bar, and for the caption, key and sentence
BEYOND_DIGITS = 1e12  # of a logarithm: not one digit of its number is known


class Weight(NamedTuple):
    """How far something puts the first rival's score ahead of the second's: in log odds."""

    name: str
    lead: float


def rivals_in(case: Case, reasons: Answer) -> list[str]:
    """The two classes that evidence is weighed between: positive and negative, or the answer and the runner-up."""
    classes, positive = case.predictor.classes, case.predictor.positive
    if len(classes) == 2:
        return [classes[positive], classes[1 - positive]]
    return sorted(classes, key=lambda name: -reasons.probabilities[name])[:2]


def rival_colours(rivals: list[str], classes: list[str]) -> list[str]:
    return [colour(classes.index(name) if len(classes) <= len(PALETTE) else side) for side, name in enumerate(rivals)]


def weights_of(terms: Sequence[Term], rivals: list[str], classes: list[str]) -> list[Weight]:
    """The first term is where the score starts."""
    first, second = map(classes.index, rivals)

    def lead(term: Term) -> float:
        one, other = term.logs[first], term.logs[second]
        return 0.0 if one == other else -inf if one is None else inf if other is None else one - other

    return [Weight(term.name if term is terms[0] else term.title, lead(term)) for term in terms]


def strongest(subject: str, prediction: str, rivals: list[str], weights: list[Weight]) -> str:
    sign = 1 if prediction == rivals[0] else -1
    name, lead = max(weights[1:], key=lambda weight: sign * weight.lead, default=Weight("", 0))
    if sign * lead <= 0:
        is_common = sign * weights[0].lead >= 0
        reason = "only because that class is common" if is_common else "although no value speaks for it"
    elif sign * weights[0].lead > sign * lead:
        reason = f"mainly because that class is common, and next because of {shorten(name, 80)}"
    else:
        reason = f"mainly because of {shorten(name, 80)}"
    return f"{subject} answers {quoted(prediction)}, {reason}."


def scientific(logarithm: float) -> str:
    """The number with this logarithm, which may be beyond a float.

    >>> scientific(-2000.0), scientific(log(99_999_999))
    ('2.577e-869', '1.000e8')
    """
    exponent = floor(logarithm / log(10))
    digits, _, carried = f"{10 ** (logarithm / log(10) - exponent):.3e}".partition("e")
    return f"{digits}e{exponent + int(carried)}"


def _odds(log_odds: float, digits: int = 4) -> str:
    """
    >>> _odds(log(1 / 3.02)), _odds(log(12_345)), _odds(-50), _odds(-inf)
    ('0.3311', '12,345', '1.929e-22', '0')
    """
    if isnan(log_odds):
        return "0 × ∞"
    if abs(log_odds) > BEYOND_DIGITS:
        return "∞" if log_odds > 0 else "0"
    return rounded(exp(log_odds), digits) if -9 < log_odds < 13 else scientific(log_odds)


def _shown(lead: float, digits: int = 4) -> str:
    """Log odds are shown as a factor of the odds, so one that speaks for the second rival is below 1."""
    return f"× {_odds(lead, digits)}"


def evidence(weights: list[Weight], rivals: list[str], reasons: Reasons) -> list[Block]:
    figure, total = _figure(weights, rivals, reasons), sum(lead for _, lead in weights)
    if isnan(total):
        return [figure]
    first, second = (percent(reasons.probabilities[name]) for name in rivals)
    result = f"factors multiply to {_odds(total)}, the odds of"
    odds = f"The {result} {quoted(rivals[0])} against {quoted(rivals[1])}: {first} to {second}."
    return [figure, Note(f"The first bar is where the odds start, and each other bar multiplies them. {odds}")]


def evidence_in_brief(weights: list[Weight], rivals: list[str], reasons: Reasons, room: Room) -> list[Block]:
    """The strongest few factors, and the prior, drawn to fit the room."""
    start, *others = weights
    others.sort(key=lambda weight: -abs(weight.lead))
    most = max(3, min(FEW_BARS, (room.height - AROUND_BARS) // BAR_STEP - 1))
    if len(others) > most:
        rest = others[most - 1 :]
        others[most - 1 :] = [Weight(f"{len(rest):,} more", sum(lead for _, lead in rest))]
    colours, shown = (
        rival_colours(rivals, reasons.classes),
        [*others, start._replace(name=f"{start.name}, before any clue")],
    )
    bars = [
        Bar(name.replace(" = ", ": ", 1), 0 if isnan(lead) else lead, _shown(lead, 3), colours[lead < 0])
        for name, lead in shown
    ]
    draw = bars_in(room, bars, _keys(rivals, colours))
    table = Tabular("The evidence", ["evidence", "factor"], [[bar.name, bar.text] for bar in bars])
    figure = Figure(f"{reasons.model} weighs every clue", draw, table, repeats=True)
    if isnan(total := sum(lead for _, lead in weights)):
        return [figure]
    against = f" against {quoted(rivals[1])}" * (len(reasons.classes) > 2)
    chance = f", or {percent(reasons.probabilities[rivals[0]])}" * (not against)
    return [figure, Note(f"Multiplied, the odds of {quoted(rivals[0])}{against} are {_odds(total, 3)} to 1{chance}.")]


def bars_in(room: Room, bars: list[Bar], keys: list[Key]) -> Callable[[str], h.Element]:
    step = max(BAR_STEP, min(WIDEST_STEP, (room.height - AROUND_BARS) / len(bars)))
    return partial(charts.bars, bars, keys, width=min(room.width, 480), step=step)


def _keys(rivals: list[str], colours: list[str]) -> list[Key]:
    return [Key(f"← for {rivals[1]}", colours[1]), Key(f"for {rivals[0]} →", colours[0])]


def _figure(weights: list[Weight], rivals: list[str], reasons: Reasons) -> Figure:
    title, colours = f"{reasons.model}: the evidence", rival_colours(rivals, reasons.classes)
    start, *others = weights
    others.sort(key=lambda weight: -abs(weight.lead))
    shown = [start, *others[:MOST_BARS]]
    if rest := others[MOST_BARS:]:
        shown.append(Weight(f"{len(rest):,} more", sum(lead for _, lead in rest)))
    bars = [Bar(name, 0 if isnan(lead) else lead, _shown(lead), colours[lead < 0]) for name, lead in shown]
    rows = [
        [name, rivals[lead < 0] if lead else "neither", _shown(lead), f"{lead:+z.3f}".replace("inf", "∞")]
        for name, lead in [start, *others]
    ]
    head = ["evidence", "favours", "factor", "log odds"]
    return Figure(title, partial(charts.bars, bars, _keys(rivals, colours)), Tabular(title, head, rows, 2))
