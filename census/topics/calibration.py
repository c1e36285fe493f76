"""Calibration: each model's predicted probability against how often it came true."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from census.base.errors import CensusError
from census.base.progress import Job, Progress
from census.base.words import in_sentence, listing, percent, quoted, sentences, shorten
from census.drawing import charts
from census.drawing.blocks import Block, Cards, Figure, Lead, Note, Select, Tabular, Widget
from census.drawing.charts import DASHED, Axis, Line
from census.drawing.colours import GREY
from census.drawing.svg import Key
from census.experiment.run import Run
from census.experiment.task.task import Task
from census.models.learners import MODEL_TITLES
from census.scoring.classification import hits
from census.scoring.metrics import ACCURACY
from census.scoring.reliability import ENOUGH_ROWS, Bin, Reliability, calibration_error
from census.table.rare_values import FEWEST_ROWS
from census.topics.shared.model_colours import model_key
from census.topics.topic import Control, Focus, Study, Topic

HOW_TO_READ = (
    "Each dot stands for the rows that got a similar probability. Below the dashed line, a model's probabilities are "
    "too high, and above it they are too low."
)


@dataclass(frozen=True)
class Curve:
    bins: list[Bin]
    error: float  # the expected calibration error


@dataclass(frozen=True)
class Calibration:
    rows: int
    rows_are: str
    held_out: bool
    label: str | None  # the class whose probability is plotted. None for the class that each row was answered
    models: dict[str, Curve]


def _class(task: Task, text: str) -> int | None:
    classes = [] if task.is_regression else list(task.data.classes)
    if text and text not in classes:
        raise CensusError(f"There is no class {quoted(text)}. Choose {listing(classes, 'or')}.")
    return classes.index(text) if text else task.positive if len(classes) == 2 else None


def _class_list(task: Task, label: int | None) -> list[Widget]:
    classes = task.data.classes
    options = ({"": "the class answered"} if len(classes) > 2 else {}) | {name: name for name in classes}
    return [Select("probability-of", "Probability of", options, "" if label is None else classes[label])]


CLASS = Control("probability-of", "the class whose probability the calibration plot checks", _class, _class_list)


def find(study: Study, focus: Focus) -> Job[Calibration]:
    run, label, models = study.run, focus.value(CLASS, study.run.task), dict[str, Curve]()
    for key in run.outputs:
        yield Progress("Checking the probabilities", len(models) / len(run.outputs))
        models[key] = curve_of(study, key, label)
    name = None if label is None else run.classes[label]
    return Calibration(len(run.truth), study.rows_in_words, run.has_new_rows, name, models)


def curve_of(study: Study, model: str, label: int | None) -> Curve:
    fewest = min(ENOUGH_ROWS, max(FEWEST_ROWS, len(study.run.truth) // 20))
    bins = (_of_answers(study.run, model) if label is None else study.reliability(model, label)).curve(fewest)
    return Curve(bins, calibration_error(bins))


def _of_answers(run: Run, key: str) -> Reliability:
    outputs, answers = run.outputs[key], run.answers[key]
    return Reliability([outputs[answer][row] for row, answer in enumerate(answers)], hits(run.truth, answers))


def calibration_figure(curves: Mapping[str, Curve], of: str) -> Figure:
    """`of` names the class whose probabilities they are."""
    series, rows = [Line(Key("calibrated", GREY, DASHED), [(0, 0), (1, 1)])], list[list[str]]()
    for key, curve in curves.items():
        points = [(each.predicted, each.observed) for each in curve.bins]
        series.append(Line(model_key(key), points, points))
        rows += [
            [MODEL_TITLES[key], percent(each.predicted), percent(each.observed), f"{each.rows:,}"]
            for each in curve.bins
        ]
    axes = Axis(f"predicted probability of {of}", limits=(0, 1)), Axis("how often that came true", limits=(0, 1))
    table = Tabular("Calibration", ["", "predicted", "came true", "rows"], rows)
    return Figure("Calibration: are the probabilities true?", partial(charts.lines, series, *axes), table)


def view(facts: Calibration) -> list[Block]:
    of = "its answer" if facts.label is None else quoted(shorten(facts.label, 20))
    figure = calibration_figure(facts.models, of)
    ranked = sorted(facts.models.items(), key=lambda entry: entry[1].error)
    errors = [[MODEL_TITLES[key], f"{ACCURACY.show_difference(curve.error)} points"] for key, curve in ranked]
    note = sentences(
        f"Counted on {facts.rows:,} {facts.rows_are}.",
        HOW_TO_READ,
        "The calibration error is how far the dots are from that line, on average over the rows.",
        "Chance alone gives an error of a few percentage points with hundreds of rows, and more with fewer.",
    )
    return [Cards([[figure], [Lead(_lead(facts, of)), Tabular("", ["", "calibration error"], errors), Note(note)]])]


def _lead(facts: Calibration, of: str) -> str:
    if not facts.held_out:
        return "The models trained on these rows, so hold some out to learn whether their probabilities are true."
    off = [(key, each) for key, curve in facts.models.items() for each in curve.bins if each.is_plainly_off]
    if not off:
        is_few = facts.rows < 5 * ENOUGH_ROWS
        return f"No model's probabilities are plainly off{', but so few rows cannot show much' * is_few}."
    key, worst = max(off, key=lambda entry: entry[1].rows * (entry[1].predicted - entry[1].observed) ** 2)
    return (
        f"Some probabilities are poorly calibrated. Where {of} gets about {worst.predicted:.0%} from "
        f"{in_sentence(MODEL_TITLES[key])}, that comes true {worst.observed:.0%} of the time."
    ).replace("its answer gets", "an answer gets")


TOPIC = Topic(find, view, (CLASS,), has_private_choices=True)
