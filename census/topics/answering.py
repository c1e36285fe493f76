"""Controls that several topics share: which class counts as positive, and above what probability it is answered."""

from census.base.errors import CensusError
from census.base.words import listing, quoted
from census.drawing.blocks import Select, Slider, Widget
from census.experiment.task import Task
from census.reading.spelling import matcher
from census.scoring.decision import Decision
from census.topics.topic import Control, Focus


def _threshold(task: Task, text: str) -> float | None:
    """None where there are more than two classes."""
    try:
        threshold = float(text or 0.5)
    except ValueError:
        threshold = -1
    if not 0 <= threshold <= 1:
        raise CensusError(f"Threshold must be a number from 0 to 1, not {quoted(text)}.")
    if len(task.data.classes) == 2:
        return threshold
    if threshold != 0.5:
        raise CensusError(f"A threshold needs two classes, and there are {len(task.data.classes)}. Leave it out.")
    return None


def _threshold_slider(task: Task, threshold: float | None) -> list[Widget]:
    return [] if threshold is None else [Slider("threshold", "Threshold", threshold, 0, 1, 0.01)]


def _label(task: Task, text: str) -> int:
    classes = list(task.data.classes)
    if not text:
        return task.positive
    if len(classes) == 2:
        raise CensusError("A label is for three or more classes. Of two, choose the positive class.")
    if (label := matcher(classes)(text)) not in classes:
        raise CensusError(f"There is no class {quoted(label)}. Choose {listing(classes, 'or')}.")
    return classes.index(label)


def _label_list(task: Task, label: int) -> list[Widget]:
    classes = task.data.classes
    return [Select("label", "Class that counts as positive", classes, classes[label])] if len(classes) > 2 else []


THRESHOLD = Control(
    "threshold", "of two classes, answer the positive one above this probability", _threshold, _threshold_slider
)
LABEL = Control("label", "of many classes, the one for ROC curves and groups", _label, _label_list)


def decision_in(focus: Focus, task: Task) -> Decision:
    threshold = focus.value(THRESHOLD, task)
    return Decision(focus.value(LABEL, task), 0.5 if threshold is None else threshold)
