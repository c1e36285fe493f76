"""Open a link, a table or a saved model. What cannot be read replaces nothing."""

import encodings
import io
import sys
from dataclasses import replace

from census.base.errors import CensusError
from census.base.progress import Job
from census.base.words import quoted
from census.experiment.splitting.held_out_file import Unlabelled, read_test_file
from census.experiment.task.task import Task
from census.page.choices import DRAFT, FILE, RunConfig, TextMap
from census.page.lesson import OPENING_RECORDS, Lesson, sample_config
from census.page.messages import Request
from census.page.state import State
from census.predicting import model_file
from census.predicting.schema import Schema, position_of, trained_name
from census.reading import Source, files
from census.reading.options import LAYOUT
from census.table import Table
from census.topics import absent_from, absent_topics

PASTED = "pasted.txt"
PREDICT_INSTEAD, TRAIN_ANYWAY = {"instead": "predict"}, {"instead": "train"}


def install(state: State, request: Request) -> None:
    """Unpack the codecs and the Excel reader, which the first result does not need."""
    import lzma
    import zipfile

    zipfile.ZipFile(io.BytesIO(lzma.decompress(request.attachment))).extractall("/readers")
    sys.path.append("/readers")
    encodings.__path__.append("/readers/encodings")


def start(state: State, request: Request) -> Job[None]:
    """`value` is the address's fragment."""
    lesson = Lesson.from_json(request.lesson)
    link = lesson.link_under(request.value)
    # Even if the rest is cancelled, a lesson shows only its own parts. A host's query can hold an access token.
    state.choices, state.lesson = replace(state.choices, parts=link.parts), lesson
    state.address = request.address.partition("#")[0].partition("?")[0]
    state.choices = yield from lesson.open(link, state.cache)
    state.remarks = ["Part of this link was ignored.", *link.problems] if link.problems else []


def sample(state: State, request: Request) -> Job[None]:
    yield from _open(state, sample_config(request.value))
    state.choices = replace(state.choices, record=OPENING_RECORDS.get(request.value, {}))


def open_file(state: State, request: Request) -> Job[None]:
    if model_file.looks_like_model(request.attachment):
        return open_model(state, request)
    return _open_table(state, request.file, request.set)


def paste(state: State, request: Request) -> Job[None]:
    if "data" in state.choices.parts:  # a lesson that hides its data is not to be replaced
        yield from _open_table(state, Source(PASTED, request.attachment, "utf-8"), request.set)


def drop(state: State, request: Request) -> Job[None]:
    """`value` names the action of the place where the file fell, if that has one."""
    if request.value == "predict_file" or "data" not in state.choices.parts:
        predict_file(state, request)
    elif request.value == "test_file":
        yield from test_file(state, request)
    else:
        yield from open_file(state, request)


def _open_table(state: State, source: Source, fixes: TextMap) -> Job[None]:
    """Newcomers open their new rows as they did the first table, so ask before those replace the models."""
    if PREDICT_INSTEAD.items() <= fixes.items():
        return _predict(state, source)
    config = RunConfig(source, texts={name: text for name, text in fixes.items() if name not in TRAIN_ANYWAY})
    if state.shown and not state.is_stale and not TRAIN_ANYWAY.items() <= fixes.items():
        schema, data = state.shown.predictor.schema, (yield from state.cache.data(config))
        if _lacks_only_the_target(data.task.table, schema):
            raise CensusError(
                f"{source.name} has these models' features but no {quoted(schema.target.source.name)}, "
                "so it looks like a file to predict.",
                {"Predict its rows": PREDICT_INSTEAD, "Train on it instead": TRAIN_ANYWAY},
            )
    yield from _open(state, config)


def _lacks_only_the_target(table: Table, schema: Schema) -> bool:
    names = table.own_names
    if table.header_line is None or any(position_of(name, names, schema.columns) is None for name in schema.sources):
        return False
    if (target := position_of(schema.target.source.name, names, schema.columns)) is not None:
        return not table.fields[target].column.values
    # A new column may be the target under another name, unless it is an id or the like.
    return all(field.unfit or trained_name(field.column.name, schema.columns) for field in table.own_fields)


def _open(state: State, config: RunConfig) -> Job[None]:
    data = yield from state.cache.data(config)
    state.choices = state.choices.training(config).leaving(absent_from(data.task))
    state.data, state.remarks = data, []


def open_model(state: State, request: Request) -> Job[None]:
    config = RunConfig(model=request.file)
    saved = model_file.load(request.name, request.attachment)  # so that a damaged one leaves the models in sight
    state.choices = state.choices.training(config).leaving(absent_topics(saved.estimators, saved.task))
    state.remarks = []
    yield from state.result()


def test_file(state: State, request: Request) -> Job[None]:
    """One with no labels is offered as a file to predict."""
    if PREDICT_INSTEAD.items() <= request.set.items():
        return predict_file(state, request)
    try:
        yield from _test_on(state, request.file, request.set)
    except Unlabelled as error:
        raise CensusError(str(error), {"Predict its rows": PREDICT_INSTEAD}) from None


def test_sample(state: State, request: Request) -> Job[None]:
    """With no sample named, this removes the test file."""
    return _test_on(state, files.sample(request.value) if request.value else None, request.set)


def _test_on(state: State, test: Source | None, fixes: TextMap) -> Job[None]:
    """Use this test file in place of the other ways to test, once it is known to match the table."""
    config = replace(state.choices.config.without("test_sheet"), test=test).setting(fixes)
    if config.data is None:
        raise CensusError("A test file goes with a table to train on. Open that table first.")
    if test:
        config = config.without("folds", "test_where")
        if task := (yield from _valid_task(state, config)):
            yield from read_test_file(task, test)
    state.choices = state.choices.training(config)


def _valid_task(state: State, config: RunConfig) -> Job[Task | None]:
    """Return None while a setting is invalid, since that is not the test file's fault."""
    try:
        task = (yield from state.cache.data(config)).task
        _ = task.data
    except CensusError:
        return None
    return task


def predict_file(state: State, request: Request) -> None:
    _predict(state, request.file)


def predict_sheet(state: State, request: Request) -> None:
    """`value` is another sheet of the workbook that trained."""
    _predict(state, state.choices.config.data)
    state.choices = state.choices.choosing({DRAFT + FILE + "sheet": request.value})


def predict_blanks(state: State, request: Request) -> None:
    """Fill in the target where the table that trained has none. It is read just as it was then."""
    config = state.choices.config
    _predict(state, config.data)
    reading = {name: config.text(name) for name in (*LAYOUT, "decimal")}
    reading["sheet"] = state.data.grid.sheet if state.data else ""
    state.choices = state.choices.choosing(
        {DRAFT + FILE + name: text for name, text in (reading | {"fill": "on"}).items()}
    )


def _predict(state: State, source: Source | None) -> None:
    choices = state.choices
    draft = {name: text for name, text in choices.draft.items() if not name.startswith(FILE)}
    parts = choices.parts if "file" in choices.parts else (*choices.parts, "file")
    state.choices = replace(choices, to_predict=source, draft=draft, parts=parts, tab="file")
