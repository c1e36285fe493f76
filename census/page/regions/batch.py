"""The answers for a whole file."""

import io
from pathlib import PurePath
from typing import NamedTuple

import htpy as h

from census.base.errors import CensusError
from census.base.progress import Job
from census.base.words import plural
from census.drawing.widgets import labelled, select
from census.experiment.settings import Settings
from census.page.choices import DRAFT
from census.page.messages import Download
from census.page.regions.controls import bullets, button
from census.page.state import State
from census.page.workshop import Result
from census.predicting.batch import Predicted, predict_file

FILE = "file."  # begins the draft's keys on how the file is read


class Answered(NamedTuple):
    facts: Predicted
    download: Download


def answered(state: State, result: Result) -> Job[Answered]:
    source = state.choices.to_predict
    if source is None:
        raise CensusError("Choose a file to predict first.")
    texts = {name.removeprefix(FILE): text for name, text in state.choices.draft.items() if name.startswith(FILE)}

    def work() -> Job[Answered]:
        output = io.BytesIO()
        output.write("\ufeff".encode())  # the byte-order mark makes Excel read the file as UTF-8
        reading = Settings.parse(texts).reading
        facts = yield from predict_file(
            result.predictor, source, reading, lambda text: output.write(text.encode()), own_style=True
        )
        return Answered(facts, Download(f"{PurePath(source.name).stem}-predictions.csv", "text/csv", output.getvalue()))

    return state.answered_file.get((result, source, texts), work)


def batch(state: State, result: Result) -> Job[h.Node]:
    source = state.choices.to_predict
    opener = h.label(".button", for_="file-predict_file")["Choose another file" if source else "Choose a file"]
    if source is None:
        lead = "Answer every row of a table that has the same columns. Choose it, or drop it here."
        return h.div(".drop", data_drop="predict_file")[h.p(".lead")[lead], opener]
    facts = (yield from answered(state, result)).facts
    sheets = [facts.sheet, *facts.other_sheets]
    picker = select("file-sheet", DRAFT + FILE + "sheet", zip(sheets, sheets), facts.sheet)
    return h.div(data_drop="predict_file")[
        h.p(".lead", role="status")[f"{plural(facts.rows, 'row')} of {source.name} answered."],
        h.div(".controls")[
            bool(facts.other_sheets) and labelled("Sheet to predict", "file-sheet", picker),
            button("Download predictions", "save_predictions", style="primary"),
            opener,
        ],
        bullets(facts.notes),
    ]
