"""Step 3: answer for a record or a file."""

import io
from pathlib import PurePath

import htpy as h

from census.base.progress import Job
from census.drawing.html import render
from census.experiment.settings import Settings
from census.page import panels
from census.page.actions.state import State
from census.page.messages import Reply, Request
from census.predicting import batch
from census.topics.why import explain, view


def record(state: State, request: Request) -> Reply:
    """The answers first, because they are instant. The reasons and the tree's lit path follow."""
    return Reply({"answers": state.answer(request.typed)}, then=["why", "view"] if state.tab == "tree" else ["why"])


def why(state: State, request: Request) -> Job[Reply]:
    predictor, record = state.need_predictor(), state.focus.record
    if record is None or "why" not in state.parts:
        return Reply({"why": None})
    reasons = yield from explain(predictor, record, state.study.run.train if state.study else None)
    return Reply({"why": [h.h3["Why this answer"], render(view(reasons))]})


def predict_file(state: State, request: Request) -> Job[Reply]:
    output = io.BytesIO()
    output.write("\ufeff".encode())  # the byte-order mark makes Excel read the file as UTF-8
    settings = Settings.parse(request.set).reading
    done = yield from batch.predict_file(
        state.need_predictor(), request.file, settings, lambda text: output.write(text.encode()), own_style=True
    )
    state.predictions = (f"{PurePath(request.name).stem}-predictions.csv", output.getvalue())
    return Reply({"batch": panels.batch(request.name, done.rows, done.notes)})


def save_predictions(state: State, request: Request) -> Reply:
    name, contents = state.predictions
    return Reply(download=(name, "text/csv", contents))
