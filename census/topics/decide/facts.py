"""What acting on the answers would cost and find, at every threshold."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field

from census.base.plain_json import NOT_IN_JSON
from census.base.progress import Job, Progress
from census.base.words import quoted
from census.scoring import curves
from census.scoring.classification import height_at
from census.scoring.costs import Costs, Errors, errors_by_threshold
from census.scoring.curves import CurvePoint
from census.scoring.reliability import Reliability
from census.table.codes import equal_to
from census.topics.calibration import Curve, curve_of
from census.topics.shared.imbalance import Imbalance, unmet_imbalance
from census.topics.summaries.overview import positive_is_guess
from census.topics.topic import Focus, Room, Study

THRESHOLDS = [step / 100 for step in range(101)]
TOP_SHARES = (0.01, 0.05, 0.1, 0.2, 0.3, 0.5)


@dataclass(frozen=True)
class ThresholdCurves:
    """One model's. No threshold changes them."""

    errors: list[Errors]  # (misses, false alarms) at each of THRESHOLDS
    gains: list[CurvePoint]
    precision_recall: list[CurvePoint]
    calibration: list[tuple[float, float, int]]  # for the JSON: every bin, as in scikit-learn's calibration_curve
    held_by_top: dict[str, float]  # the share of the positive rows, by share of all rows


@dataclass(frozen=True)
class OperatingPoint(ThresholdCurves):
    threshold: float
    misses: int
    alarms: int
    cost: float


@dataclass(frozen=True)
class Decide:
    rows: int
    rows_are: str
    classes: list[str]
    positive: str
    positive_is_guess: bool
    positives: int
    miss_cost: float | None  # as given; without either, each error counts 1
    alarm_cost: float | None
    threshold: float | None  # as given
    nobody: float
    everybody: float
    models: dict[str, OperatingPoint]
    calibration: dict[str, Curve] = field(metadata=NOT_IN_JSON)  # as it is drawn, with thin bins joined
    costs: Costs = field(metadata=NOT_IN_JSON)
    folds: bool = field(metadata=NOT_IN_JSON)
    trials: bool = field(metadata=NOT_IN_JSON)
    imbalance: Imbalance | None = field(metadata=NOT_IN_JSON)
    room: Room = field(metadata=NOT_IN_JSON)

    @property
    def has_costs(self) -> bool:
        return (self.miss_cost, self.alarm_cost) != (None, None)


@dataclass(frozen=True)
class NothingToDecide:
    reason: str


def find(study: Study, focus: Focus) -> Job[Decide | NothingToDecide]:
    run, objective = study.run, study.run.task.objective
    classes, is_positive = run.predictor.classes, equal_to(run.truth, objective.positive)
    if len(classes) > 2:
        return NothingToDecide(
            f"Deciding whom to act on needs two classes, and there are {len(classes)}. "
            "Group the target's values into two: on the page, under Data and Prepare columns."
        )
    positives, rows, costs = is_positive.count(1), len(is_positive), objective.costs or Costs(1, 1)
    models: dict[str, OperatingPoint] = {}
    if not 0 < positives < rows:
        return NothingToDecide(
            f"Deciding needs test rows that are {quoted(classes[objective.positive])}, and some that are not. "
            "Cross-validate."
        )
    for key, classifier in run.predictor.classifiers.items():
        yield Progress("Trying every threshold", len(models) / len(run.predictor.classifiers))
        errors = Errors.of(run.truth, run.answers[key], objective.positive)
        found = _curves(is_positive, run.outputs[key][objective.positive], study.reliability(key, objective.positive))
        models[key] = OperatingPoint(
            **vars(found), threshold=classifier.decision.threshold, **errors._asdict(), cost=costs.of(errors)
        )
    return Decide(
        rows=rows,
        rows_are=study.rows_in_words,
        classes=classes,
        positive=classes[objective.positive],
        positive_is_guess=positive_is_guess(run.task),
        positives=positives,
        miss_cost=run.settings["miss_cost"],
        alarm_cost=run.settings["alarm_cost"],
        threshold=objective.threshold,
        nobody=costs.of(Errors(positives, 0)),
        everybody=costs.of(Errors(0, rows - positives)),
        models=models,
        calibration={key: curve_of(study, key, objective.positive) for key in models},
        costs=costs,
        folds=bool(run.settings.testing.folds),
        trials=len(run.trials) > 1 and not run.settings.testing.folds,
        imbalance=unmet_imbalance(run),
        room=focus.room,
    )


def _curves(is_positive: bytes, chances: Sequence[float], reliability: Reliability) -> ThresholdCurves:
    steps, size = errors_by_threshold(is_positive, chances), (is_positive.count(1), len(is_positive))
    starts, gains = [threshold for threshold, _ in steps], curves.gains(steps, *size)
    return ThresholdCurves(
        errors=[steps[bisect_right(starts, threshold) - 1][1] for threshold in THRESHOLDS],
        gains=gains,
        precision_recall=curves.precision_recall(steps, *size),
        calibration=[(each.predicted, each.observed, each.rows) for each in reliability.curve(1)],
        held_by_top={f"{share:.0%}": height_at(gains, share) for share in TOP_SHARES},
    )
