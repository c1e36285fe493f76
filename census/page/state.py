"""All that the page has open. It lives in the worker's memory and nowhere else."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from census.base.errors import CensusError
from census.base.progress import Job, Memo
from census.experiment.settings import Settings
from census.page.choices import FILE, Choices, RunConfig
from census.page.history import PastRun
from census.page.lesson import Lesson
from census.page.messages import Request
from census.page.parts import SETTING_THE_RECORD, tabs_of
from census.page.run_cache import LoadedTable, Result, RunCache
from census.page.sparklines import Sparklines
from census.predicting.feature import Feature
from census.reading import Source
from census.table import CATEGORY, CLASSIFICATION, Record
from census.topics import absent_topics
from census.topics.topic import Focus, Room


@dataclass(frozen=True)
class Failure:
    """An action that failed, and so changed nothing."""

    error: CensusError
    request: Request

    def retried(self, fix: dict[str, str]) -> Request:
        return replace(self.request, set=self.request.set | fix)


@dataclass(frozen=True)
class Edit:
    """A value that is still being typed or dragged."""

    gesture: int
    keys: dict[str, str]  # all that it has set so far: on a map, one arrow key sets x and the next sets y
    before: Choices
    after: Choices


@dataclass
class State:
    choices: Choices = field(default_factory=Choices)
    lesson: Lesson = field(default_factory=Lesson)
    address: str = ""
    room: Room = field(default_factory=Room)

    cache: RunCache = field(default_factory=RunCache)
    data: LoadedTable | None = None  # the last that could be read
    shown: Result | None = None  # the last that could be trained
    partial: tuple[RunConfig, Result] | None = None  # a config, and the part of its result that was shown first
    history: list[PastRun] = field(default_factory=list)
    seen: dict[str, list[str]] = field(default_factory=dict)  # see Focus.seen
    facts: dict[str, Any] = field(default_factory=dict)  # of the last view of these models that could be drawn
    defaults: dict[str, dict[str, str]] = field(default_factory=dict)  # of that view: see Topic.defaults
    sparklines: Sparklines = field(default_factory=Sparklines)
    answered_file: Memo[Any] = field(default_factory=Memo)

    edit: Edit | None = None
    failure: Failure | None = None
    remarks: list[str] = field(default_factory=list)  # on what the last action passed over
    cancelled: list[Request] = field(default_factory=list)
    is_training_stopped: bool = False
    is_view_stopped: bool = False

    @property
    def is_stale(self) -> bool:
        """Are the models in sight from before the last change?"""
        return self.shown is not None and not self.cache.has_result(self.choices.config) and not self.awaited

    @property
    def awaited(self) -> list[str]:
        """The learners that are still training, while the scores of the others are in sight."""
        if not self.shown or not self.partial or self.partial != (self.choices.config, self.shown):
            return []
        learners = self.choices.config.settings().learners_for(self.task)
        return [each.key for each in learners if each.key not in self.shown.predictor.estimators]

    @property
    def task(self) -> str:
        """Of the models in sight."""
        return self.shown.predictor.task if self.shown else CLASSIFICATION

    @property
    def absent_views(self) -> set[str]:
        """Those that do not suit the models in sight or, until there are some, the default ones."""
        if self.shown:
            return absent_topics(self.shown.predictor.estimators, self.task)
        return absent_topics([learner.key for learner in Settings.of().learners_for(self.task)], self.task)

    @property
    def parts(self) -> tuple[str, ...]:
        """The chosen parts that can be shown."""
        absent = self.absent_views
        return tuple(part for part in self.choices.parts if part not in absent)

    @property
    def tabs(self) -> dict[str, list[str]]:
        return tabs_of(self.parts)

    @property
    def view(self) -> str:
        """The name of the view that is shown, or an empty string if there is none."""
        shown = [view for views in self.tabs.values() for view in views]
        return self.choices.tab if self.choices.tab in shown else next(iter(shown), "")

    def to_predict(self, result: Result) -> Source | None:
        """The file to answer. A table whose blanks were filled in is set aside while the target has none."""
        is_whole = result.study and not result.study.run.task.labels.missing
        return None if is_whole and self.choices.draft.get(FILE + "fill") else self.choices.to_predict

    def result(self) -> Job[Result]:
        """Train the models for the current choices, or take them from the cache. So no download is out of date."""
        return self.cache.result(self.choices.config)

    def typed_record(self, result: Result) -> dict[str, str]:
        """What the user typed, where it still fits, and otherwise a typical value."""
        known: dict[str, set[str]] = {}
        if result.study:  # a row of the test file may have a value that training never saw
            for trained, tested in zip(result.study.run.task.data.columns, result.study.run.first.test.columns):
                if trained.kind == CATEGORY:
                    known[trained.name] = {*trained.values, *tested.values}

        def text(feature: Feature) -> str:
            typed, feature = self.choices.record.get(feature.name), feature.unprepared
            if typed is None or (
                typed and feature.kind == CATEGORY and typed not in {*known.get(feature.name, ()), *feature.values}
            ):
                return feature.typed(feature.typical)
            return typed

        features = result.predictor.schema.features
        texts = {feature.name: text(feature) for feature in features}
        for feature in features:  # a weekday follows its date, unless it was chosen since
            if feature.date_part and feature.name not in self.choices.record and feature.source.name in texts:
                with suppress(CensusError):
                    texts[feature.name] = feature.part_of(feature.source.parse(texts[feature.source.name]))
        return texts

    def focus(self, result: Result) -> Focus:
        record: Record | None = None
        if SETTING_THE_RECORD & set(self.choices.parts):
            with suppress(CensusError):
                record = result.predictor.schema.record(self.typed_record(result))
        return Focus(self.choices.controls, record, self.room, self.seen)
