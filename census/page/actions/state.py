"""All that the page has open. It lives in the worker's memory and nowhere else."""

from dataclasses import dataclass, field, replace

import htpy as h

from census.base.errors import CensusError
from census.base.progress import Job
from census.page import panels
from census.page.data import Data
from census.page.lesson import Lesson
from census.page.links import PARTS
from census.page.messages import Request
from census.predicting.predictor import Predictor
from census.topics.study import Study
from census.topics.topic import Focus


@dataclass
class State:
    lesson: Lesson = field(default_factory=Lesson)
    parts: tuple[str, ...] = tuple(PARTS)  # those in sight
    data: Data | None = None  # as step 1 shows it
    trained: Data | None = None  # as it was when the models were trained
    study: Study | None = None
    predictor: Predictor | None = None  # the study's, or a saved one
    tab: str = "summary"
    focus: Focus = field(default_factory=Focus)
    predictions: tuple[str, bytes] = ("", b"")

    def need_data(self) -> Data:
        if self.data is None:
            raise CensusError("There is no data yet. Choose a file or a sample.")
        return self.data

    def need_study(self) -> Study:
        if self.study is None:
            raise CensusError("That needs models that were trained here. Load your data in step 1, and train on it.")
        return self.study

    def need_predictor(self) -> Predictor:
        return self.predictor or self.need_study().run.predictor

    def configured(self, request: Request) -> Job[Data]:
        """The open data under the form's settings."""
        return self.need_data().configured(self.need_data().settings_from(request.settings, request.set))

    def use(self, predictor: Predictor, typed: dict[str, str]) -> dict[str, h.Node]:
        """Switch step 3 to other models."""
        self.predictor, self.predictions = predictor, ("", b"")
        values = panels.typed_values(predictor, typed)
        return {
            "record": panels.record_form(predictor, values),
            "answers": self.answer(values),
            "batch": panels.batch(),
        }

    def answer(self, typed: dict[str, str]) -> h.Node:
        predictor = self.need_predictor()
        try:
            record = predictor.schema.record(typed, decimal=".")  # as number fields always give it
        except CensusError as error:
            self.focus = replace(self.focus, record=None)
            return h.p(".caution", role="alert")[str(error)]
        self.focus = replace(self.focus, record=record)
        return panels.answers(predictor.answer(record), predictor.schema.gaps(predictor.schema.columns_of([record])))
