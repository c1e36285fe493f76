"""The smallest change to one field that changes a model's answer.

A number may move, in its column's own steps, anywhere in its range in training. Its move is measured in
standard deviations. Choosing another category, or filling in a missing value, counts as one of those.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil, floor

from census.analysis.study import Facts
from census.base.progress import Job, Progress
from census.models import Model
from census.models.scores import Scores, highest
from census.predicting.feature import Feature
from census.predicting.predictor import Predictor
from census.table import NUMBER, Record, Value


def smallest_change(predictor: Predictor, model: Model, record: Record) -> Job[Facts | None]:
    answer = model.predict(predictor.schema.columns_of([record]))[0]
    what_if, best, change = model.what_if(record), (float("inf"), 0.0), None
    for at, (feature, old) in enumerate(zip(predictor.schema.features, record)):
        yield Progress("Looking for a flip", at / len(record))
        values: Sequence[Value] = feature.values
        if feature.kind == NUMBER and feature.typical is not None:
            start = float(feature.typical if old is None else old)
            values = list(_nearest_flips(feature, start, model.landmarks(at), partial(what_if, at), answer))
        chances = what_if(at, values)
        for new, other, left in zip(values, highest(chances), chances[answer]):
            distance = (
                abs(new - old) / (feature.spread or 1) if isinstance(new, float) and isinstance(old, float) else 1
            )
            if other != answer and (distance, left) < best:  # of equal changes, the most decisive
                best = distance, left
                change = {"feature": feature.name, "from": old, "to": new, "prediction": predictor.classes[other]}
    return change


def _nearest_flips(
    feature: Feature,
    start: float,
    landmarks: Sequence[float],
    chances: Callable[[Sequence[Value]], Scores],
    answer: int,
) -> Iterator[float]:
    """On each side of `start`, the nearest value with another answer.

    Try the range's ends, an even grid, and both sides of every place where the model changes its mind fastest.
    Then halve the gap before the first of those that flips.
    """
    step = max(feature.step, (feature.high - feature.low) / 1e12) or 1
    last, here = round((feature.high - feature.low) / step), (start - feature.low) / step

    def value(steps: int) -> float:
        return float(f"{feature.low + steps * step:.14g}") if steps < last else float(feature.high)

    def flips(steps: Sequence[int]) -> list[bool]:
        return [other != answer for other in highest(chances(list(map(value, steps))))]

    marks = [here, *((mark - feature.low) / step for mark in landmarks), *(last * part / 16 for part in range(17))]
    marks = [min(max(mark, 0), last) for mark in marks]
    tried = sorted({min(near, last) for mark in marks for near in (floor(mark), ceil(mark), floor(mark) + 1)})
    outcomes = list(zip(tried, flips(tried)))
    for side in ([own for own in outcomes if own[0] >= here], [own for own in reversed(outcomes) if own[0] <= here]):
        first = next((at for at, (_, flipped) in enumerate(side) if flipped), None)
        if first is not None:
            same, other = side[max(first - 1, 0)][0], side[first][0]
            while abs(other - same) > 1:
                middle = (same + other) // 2
                same, other = (same, middle) if flips([middle])[0] else (middle, other)
            yield value(other)
