"""A regressor's nomogram: the answer is that of an average row, plus an amount for each feature's value.

If the model learned the target's logarithm, the weights are logarithms too, and are shown as factors.
"""

from dataclasses import dataclass, field
from math import exp, fsum, log

from census.base.plain_json import NOT_IN_JSON
from census.base.words import in_sentence, quoted, sentences, shorten
from census.drawing.colours import LOWERS, RAISES
from census.drawing.svg import Scale
from census.models.learners import MODEL_TITLES
from census.predicting.predictor import Predictor
from census.table import Record
from census.topics.nomogram.facts import AVERAGE_ROW, Addend, Nomogram, Side, Total, additive_models, weighed
from census.topics.nomogram.rulers import Ruler
from census.topics.shared.score_scale import ScoreScale
from census.topics.topic import Room


@dataclass(frozen=True)
class AmountNomogram(Nomogram):
    average_row: float  # its score
    score: float  # the sum
    log_target: bool  # if so, the sum and its parts are logarithms
    prediction: float
    scale: ScoreScale = field(metadata=NOT_IN_JSON)

    def title(self) -> str:
        target = quoted(self.scale.target.name)
        return f"What each value multiplies {target} by" if self.log_target else f"What each value adds to {target}"

    def spelled(self, weight: float) -> str:
        return self.scale.change(weight)

    def sides(self) -> tuple[Side, Side]:
        target = shorten(self.scale.target.name, 30)
        return Side(f"lower {target}", LOWERS), Side(f"higher {target}", RAISES)

    def span(self) -> tuple[float, float]:
        ends = [0.0, *(weight for term in self.terms for weight in (term.lowest, term.highest)), *self.texts.values()]
        return (min(ends), max(ends)) if any(ends) else (-1, 1)

    def ticks(self, scale: Scale, most: int) -> dict[float, str]:
        ticks = sorted(self._round_scores(scale.low, scale.high, most), key=abs)
        nothing = self.spelled(0)
        return {0.0: nothing} | {tick: name for tick in ticks if (name := self.spelled(tick)) != nothing}

    def _round_scores(self, low: float, high: float, most: int) -> set[float]:
        """Those that stand for round amounts, or for round factors."""
        if not self.log_target:
            return set(Scale(low, high, 0, 1).ticks(most))
        amounts = Scale(exp(max(low, -200)), exp(min(high, 200)), 0, 1, logarithmic=high - low > log(8))
        return set(map(log, filter(None, amounts.ticks(most))))

    def constants(self) -> list[Addend]:
        return [Addend(AVERAGE_ROW, self.scale.amount(self.average_row), None)]

    def total(self) -> Total:
        """Its scale is the target's range in training, and so stays still while a dot is dragged."""
        target = self.scale.target
        low, high = (self.average_row + end for end in self.span())
        if target.low < target.high and (target.low > 0 or not self.log_target):
            low, high = map(log if self.log_target else float, (target.low, target.high))
        ticks = {tick: self.scale.amount(tick) for tick in sorted(self._round_scores(low, high, 8))}
        figure = self.scale.amount(self.score)
        return Total("the answer", "answer", figure, self.score, low, high, ticks, self.score > self.average_row)

    def lead(self) -> str:
        change = fsum([*(term.weight for term in self.terms), *self.texts.values()])
        return (
            f"An average row gets {self.scale.amount(self.average_row)}. This record's values come to "
            f"{self.spelled(change)}, so {in_sentence(MODEL_TITLES[self.model])} answers "
            f"{self.scale.amount(self.score)}."
        )

    def note(self) -> str:
        return sentences(
            "Each value is compared with an average row" + (" whose texts have no words." if self.texts else "."),
            "The longer a feature's line, the more it can change the answer.",
            self.log_target and "The model learned the target's logarithm, so each value multiplies the answer.",
        )


def amount_nomogram(
    predictor: Predictor, key: str, rulers: list[Ruler], label: int, record: Record | None, room: Room, first: int
) -> AmountNomogram:
    models, schema = additive_models(predictor), predictor.schema
    model, record = models[key], record or [feature.typical for feature in schema.features]
    terms, texts = weighed(model, schema.features, rulers, label, record)
    scores, scale = model.scores(schema.columns_of([record])), ScoreScale.of(model, schema.target)
    return AmountNomogram(
        terms=terms,
        texts=texts,
        average_row=model.intercepts()[label],
        score=scores[label][0],
        log_target=scale.is_log,
        prediction=model.link(scores)[label][0],
        scale=scale,
        model=key,
        models=list(models),
        room=room,
        first=first,
        words=list,
    )
