"""What a topic is made of: typed facts, a view of them, and the controls that choose among them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from census.base.errors import CensusError
from census.base.progress import Job, Memo, T
from census.drawing.blocks import Block, Widget
from census.experiment.run import Run
from census.experiment.summary import saved_model
from census.experiment.task.task import Task
from census.predicting.predictor import Predictor
from census.scoring.classification import roc_curve
from census.scoring.reliability import Reliability
from census.table import Record
from census.table.codes import equal_to

POOLED = "held-out rows, pooled from all folds"
WIDEST_PHONE = 544  # pixels for a view, on the widest screen that the stylesheets treat as a phone
Value = TypeVar("Value")
Facts = TypeVar("Facts")


class Study:
    """A Run, and what its views have worked out so far."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self._found: defaultdict[Hashable, Memo[Any]] = defaultdict(Memo)
        self._curves: dict[tuple[str, int], list[tuple[float, float]]] = {}
        self._reliabilities: dict[tuple[str, int], Reliability] = {}

    def remembered(self, key: Hashable, work: Callable[[], Job[T]], given: object = None) -> Job[T]:
        """The result of some work, which is done again only when what it is `given` changes."""
        return self._found[key].get(given, work)

    @cached_property
    def saved_model(self) -> Predictor:
        return saved_model(self.run)

    def curve(self, model: str, label: int) -> list[tuple[float, float]]:
        if (model, label) not in self._curves:
            self._curves[model, label] = roc_curve(self.run.truth, label, self.run.outputs[model][label])
        return self._curves[model, label]

    def reliability(self, model: str, label: int) -> Reliability:
        if (model, label) not in self._reliabilities:
            is_of_class = equal_to(self.run.truth, label)
            self._reliabilities[model, label] = Reliability(self.run.outputs[model][label], is_of_class)
        return self._reliabilities[model, label]

    def how_often_right(self, model: str, label: int, probability: float) -> float | None:
        """Of the held-out rows given about this probability of a class, the share that had it, if that is far off."""
        alike = self.reliability(model, label).around(probability) if self.run.has_new_rows else None
        return alike.observed if alike and alike.is_plainly_off else None

    @property
    def rows_in_words(self) -> str:
        """Which rows were answered."""
        if self.run.settings.testing.folds:
            return POOLED
        if not self.run.is_held_out:
            return "training rows"
        if self.run.test_file and self.run.test_file.seen:
            return "test rows"
        return "held-out rows of the first trial" if len(self.run.trials) > 1 else "held-out rows"


def as_typed(task: Task, text: str) -> str:
    return text


@dataclass(frozen=True)
class Control(Generic[Value]):
    """A choice within a view, which changes no model. Its name is its flag, its link key and its widget's name."""

    name: str
    help: str
    read: Callable[[Task, str], Value]  # "" is the default. Raises CensusError if the text does not suit the task
    widgets: Callable[[Task, Value], list[Widget]] = lambda task, value: []  # none, if a picture is its widget
    outlives_models: bool = True  # not so for a place in one tree
    is_collected: bool = False  # the report shows the view for each text that its list has had in sight
    is_typed: bool = False  # so its box stays in sight beside an error, to be mended
    is_private: bool = False  # such as a student's answer, which goes into no link

    def fits(self, task: Task, text: str) -> bool:
        try:
            self.read(task, text)
        except CensusError:
            return False
        return True


class Room(NamedTuple):
    """The pixels that a view may fill. The default suits paper."""

    width: int = 720
    height: int = 480

    @property
    def is_narrow(self) -> bool:
        return self.width <= WIDEST_PHONE


@dataclass(frozen=True)
class Focus:
    """What the user is looking at."""

    texts: Mapping[str, str] = field(default_factory=dict)  # by control
    record: Record | None = None
    room: Room = field(default_factory=Room)
    seen: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the texts that each control has had in sight

    def value(self, control: Control[Value], task: Task) -> Value:
        return control.read(task, self.texts.get(control.name, ""))

    def choosing(self, name: str, text: str) -> "Focus":
        return replace(self, texts={key: value for key, value in {**self.texts, name: text}.items() if value})

    def fitting(self, task: Task, controls: Iterable[Control[Any]]) -> "Focus":
        """With just the choices of these controls that make sense for this task."""
        kept, seen = {}, {}
        for control in controls:
            if control.name in self.texts and control.fits(task, self.texts[control.name]):
                kept[control.name] = self.texts[control.name]
            if control.name in self.seen:
                seen[control.name] = [text for text in self.seen[control.name] if control.fits(task, text)]
        return replace(self, texts=kept, seen=seen)


@dataclass(frozen=True, eq=False)
class Topic(Generic[Facts]):
    find: Callable[[Study, Focus], Job[Facts]]  # a dataclass, which is also what --json prints
    view: Callable[[Facts], list[Block]]
    controls: tuple[Control[Any], ...] = ()
    on_paper: Callable[[Facts], list[Block]] | None = None  # where the report needs another view
    in_terminal: Callable[[Facts], list[Block]] | None = None  # and where the command does
    setting_widgets: Callable[[Run], list[Widget]] = lambda run: []  # unlike controls, they change the answers
    defaults: Callable[[Facts], dict[str, str]] = lambda facts: {}  # its controls' texts, where the models chose them
    follows_record: bool = False
    fits_room: bool = False
    opens_with_words: bool = False  # even on a phone, because its table means nothing without them
    holds_rows: bool = False  # of the data, so it is in no report, and is shown only when asked for by name
    needs: str = ""  # a setting without which it is in no report, and is shown only when asked for by name
    retrains: bool = False  # and shows only scores, so a report gives it the Run with the real names
    names_a_class: bool = False  # although it retrains, so it gets the real Run only if no class is rare
    has_private_choices: bool = False  # its controls may name a rare value or word, so a report drops them
    report_focus: Callable[[Task, Focus], Focus] = lambda task, focus: focus  # if a report needs other defaults
    # Its main picture alone, for the overview. With no Study, it is all that a saved model or a notebook shows.
    preview: Callable[[Predictor, Study | None, Focus], Job[list[Block]]] | None = None

    def facts(self, study: Study, focus: Focus) -> Job[Facts]:
        """The last are kept, so that reopening a view is instant."""
        return study.remembered(self, lambda: self.find(study, focus), self.depends_on(focus))

    def depends_on(self, focus: Focus) -> object:
        texts = [focus.texts.get(control.name) for control in self.controls]
        return texts, self.follows_record and focus.record, self.fits_room and focus.room

    def widgets(self, task: Task, focus: Focus) -> list[Widget]:
        return [widget for control in self.controls for widget in control.widgets(task, focus.value(control, task))]
