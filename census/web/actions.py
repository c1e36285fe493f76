"""What the page can ask for. A public method here has the name that an element's data-action gives."""

import io
import sys
from dataclasses import replace
from pathlib import PurePath

import htpy as h

from census.analysis.study import Focus, Study
from census.analysis.why import explain
from census.batch import predict_file
from census.errors import CensusError
from census.experiment import run
from census.predictor import Predictor
from census.progress import Job, part
from census.reading import Source
from census.reading.files import sample
from census.settings import Settings, join_list
from census.views.html import render
from census.views.report import report
from census.views.why import why_view
from census.web import panels, tabs
from census.web.data import Data
from census.web.data_form import data_form, group_maker
from census.web.messages import Reply, Request

SAMPLE_SETTINGS = {
    "adult": {"preset": "five-features"},
    "weather": {"criterion": "entropy", "splits": "multiway", "train": "100"},
}


class Actions:
    def __init__(self) -> None:
        self._data: Data | None = None  # as step 1 shows it
        self._trained: Data | None = None  # as it was when the models were trained
        self._study: Study | None = None
        self._tab, self._focus = "summary", Focus()
        self._predictor: Predictor | None = None
        self._predictions = ("", b"")

    # Step 1

    def install(self, request: Request) -> Reply:
        """Unpack the encoding and Excel readers, which the first result does not need."""
        import lzma
        import zipfile

        zipfile.ZipFile(io.BytesIO(lzma.decompress(request.attachment))).extractall("/readers")
        sys.path.append("/readers")
        return Reply()

    def start(self, request: Request) -> Job[Reply]:
        return self.sample(replace(request, value=request.value.removeprefix("sample=") or "adult"))

    def sample(self, request: Request) -> Job[Reply]:
        return self._open(sample(request.value), Settings.parse(SAMPLE_SETTINGS[request.value]))

    def open(self, request: Request) -> Job[Reply]:
        return self._open(request.file, Settings.parse(request.set))

    def paste(self, request: Request) -> Job[Reply]:
        return self._open(Source("pasted cells", request.attachment, "utf-8"), Settings.parse(request.set))

    def _open(self, source: Source, settings: Settings) -> Job[Reply]:
        data = yield from part(Data.open(source, settings), 0, 1.1)
        reply = yield from part(self._show(data), 10, 11)
        return replace(reply, then=["train"])

    def _show(self, data: Data) -> Job[Reply]:
        form = yield from data_form(data, self._trained)
        self._data = data
        return Reply({"settings": form})

    def restore(self, request: Request) -> Job[Reply]:
        return self._show(self._trained or self._open_data)

    @property
    def _open_data(self) -> Data:
        if self._data is None:
            raise CensusError("There is no data yet. Choose a file or a sample.")
        return self._data

    def _configured(self, request: Request) -> Job[Data]:
        return self._open_data.configured(self._open_data.settings_from(request.settings, request.set))

    def configure(self, request: Request) -> Job[Reply]:
        return (yield from self._show((yield from self._configured(request))))

    def group_column(self, request: Request) -> Reply:
        return Reply({"group-maker": group_maker(self._open_data.task, request.value)})

    def group(self, request: Request) -> Job[Reply]:
        data = yield from self._configured(request)
        column, name, rest = map(request.one, ("group_column", "group_name", "group_rest"))
        if not name or not request.all("group_value") or "=" in name + rest:
            raise CensusError("Tick at least one value, and give the group a name that has no = in it.")
        column = str(data.task.table.find(column) + 1) if ":" in column else column
        rules = [f"{column}: {name} = {join_list(request.all('group_value'))}", *[f"{column}: {rest} = *"] * bool(rest)]
        data = yield from data.configured(replace(data.settings, group=(*data.settings.group, *rules)))
        return (yield from self._show(data))

    # Step 2

    def train(self, request: Request) -> Job[Reply]:
        return (yield from self._train((yield from self._configured(request)), request))

    def test(self, request: Request) -> Job[Reply]:
        return (yield from self._train(replace((yield from self._configured(request)), test=request.file), request))

    def test_sample(self, request: Request) -> Job[Reply]:
        test = sample(request.value) if request.value else None
        return (yield from self._train(replace((yield from self._configured(request)), test=test), request))

    def _train(self, data: Data, request: Request) -> Job[Reply]:
        result = yield from run(data.task, data.test)
        html = {"scores": panels.scores(result)}
        is_same_data = self._trained is not None and self._trained.source is data.source
        offers_way_back = self._trained is not None and not is_same_data
        if request.set or offers_way_back or not data.looks_like(self._open_data):
            html["settings"] = yield from data_form(data, data)
        self._data = self._trained = data
        self._study, self._focus = Study(result), tabs.still_valid(self._focus if is_same_data else Focus(), result)
        html |= self._use(result.predictor, request.typed if is_same_data else {})
        html |= self._tab_frame(self._study)
        if self._tab != "tree":  # the tree is redrawn at once, and should not flicker under its depth slider
            html["panel-body"] = tabs.PENDING
        return Reply(html, then=["view", "why"], trained=True)

    def _tab_frame(self, study: Study) -> dict[str, h.Node]:
        return {
            "tabs": tabs.tab_list(self._tab, list(tabs.TITLES)),
            "panel-controls": tabs.controls(self._tab, study, self._focus),
        }

    def view(self, request: Request) -> Job[Reply]:
        """Open a tab, or work one of its controls. The tab opens at once, and its contents follow."""
        study = self._study
        if study is None:
            return Reply()
        if request.name == "tab":
            self._tab = request.value
            return Reply(self._tab_frame(study) | {"panel-body": tabs.PENDING}, then=["view"])
        tab = self._tab
        self._focus = tabs.refocused(self._focus, request.name, request.value)
        body = yield from tabs.body(tab, study, self._focus)
        return Reply({"panel-body": body} if study is self._study and tab == self._tab else {})

    # Step 3

    def _use(self, predictor: Predictor, typed: dict[str, str]) -> dict[str, h.Node]:
        self._predictor, self._predictions = predictor, ("", b"")
        values = panels.typed_values(predictor, typed)
        return {
            "record": panels.record_form(predictor, values),
            "answers": self._answers(values),
            "batch": panels.batch(),
        }

    @property
    def _models(self) -> Predictor:
        if self._predictor is None:
            raise CensusError("There are no models yet. Press Train first.")
        return self._predictor

    def _answers(self, typed: dict[str, str]) -> h.Node:
        schema = self._models.schema
        try:
            record = schema.record(typed, decimal=".")  # as number fields always give it
            self._focus = replace(self._focus, record=record)
        except CensusError as error:
            self._focus = replace(self._focus, record=None)
            return h.p(".caution", role="alert")[str(error)]
        return panels.answers(self._models.answer(record), schema.gaps(schema.columns_of([record])))

    def record(self, request: Request) -> Reply:
        return Reply(
            {"answers": self._answers(request.typed)}, then=["why", "view"] if self._tab == "tree" else ["why"]
        )

    def why(self, request: Request) -> Job[Reply]:
        predictor, record = self._models, self._focus.record
        if record is None:
            return Reply({"why": None})
        reasons = yield from explain(predictor, record, self._study.result.train if self._study else None)
        blocks = why_view(reasons, [feature.name for feature in predictor.schema.features])
        return Reply({"why": [h.h3["Why this answer"], render(blocks)]})

    def predict_file(self, request: Request) -> Job[Reply]:
        output = io.BytesIO()
        output.write("\ufeff".encode())  # the byte-order mark makes Excel read the file as UTF-8
        job = predict_file(
            self._models, request.file, Settings.parse(request.set), lambda text: output.write(text.encode())
        )
        rows, notes = yield from job
        self._predictions = (f"{PurePath(request.name).stem}-predictions.csv", output.getvalue())
        return Reply({"batch": panels.batch(request.name, rows, notes)})

    def download(self, request: Request) -> Job[Reply]:
        if request.value == "report" and self._study:
            page = yield from report(self._study, self._focus)
            return Reply(
                download=(
                    f"{PurePath(self._study.result.task.table.name).stem}-report.html",
                    "text/html",
                    page.encode(),
                )
            )
        return Reply(download=(self._predictions[0], "text/csv", self._predictions[1]))
