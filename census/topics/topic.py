"""What a topic is made of: typed facts, a view of them, and the controls that choose among them."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from census.base.errors import CensusError
from census.base.progress import Job
from census.drawing.blocks import Block, Widget
from census.experiment.task import Task
from census.table import Record
from census.topics.study import Study

Value = TypeVar("Value")
Facts = TypeVar("Facts")


@dataclass(frozen=True)
class Control(Generic[Value]):
    """A choice within a view, which changes no model. Its name is its flag, its link key and its widget's name."""

    name: str
    help: str
    read: Callable[[Task, str], Value]  # "" is the default. Raises CensusError if the text does not suit the task
    widgets: Callable[[Task, Value], list[Widget]] = lambda task, value: []  # none, if a picture is its widget
    outlives_models: bool = True  # not so for a place in one tree


@dataclass(frozen=True)
class Focus:
    """What the user is looking at."""

    texts: Mapping[str, str] = field(default_factory=dict)  # by control
    record: Record | None = None

    def value(self, control: Control[Value], task: Task) -> Value:
        return control.read(task, self.texts.get(control.name, ""))

    def choosing(self, name: str, text: str) -> "Focus":
        return replace(self, texts={key: value for key, value in {**self.texts, name: text}.items() if value})

    def carried_to(self, task: Task, controls: Mapping[str, Control[Any]]) -> "Focus":
        """The choices that make sense for newly trained models."""
        kept = {}
        for name, text in self.texts.items():
            with suppress(CensusError):
                controls[name].read(task, text)
                kept[name] = text if controls[name].outlives_models else ""
        return Focus({name: text for name, text in kept.items() if text})


@dataclass(frozen=True, eq=False)
class Topic(Generic[Facts]):
    find: Callable[[Study, Focus], Job[Facts]]  # a dataclass, which is also what --json prints
    view: Callable[[Facts], list[Block]]
    controls: tuple[Control[Any], ...] = ()
    on_paper: Callable[[Facts], list[Block]] | None = None  # where the report needs another view
    follows_record: bool = False

    def facts(self, study: Study, focus: Focus) -> Job[Facts]:
        """The last are kept, so that reopening a view is instant."""
        chosen = [focus.texts.get(control.name) for control in self.controls], self.follows_record and focus.record
        return study.remembered(self, lambda: self.find(study, focus), chosen)

    def widgets(self, task: Task, focus: Focus) -> list[Widget]:
        return [widget for control in self.controls for widget in control.widgets(task, focus.value(control, task))]
