"""Open a link, a table or a saved model. What cannot be read replaces nothing."""

import encodings
import io
import sys
from dataclasses import replace

from census.base.errors import CensusError
from census.base.progress import Job
from census.page.choices import Recipe
from census.page.lesson import Lesson
from census.page.messages import Request
from census.page.samples import OPENING_RECORDS, sample_recipe
from census.page.state import State
from census.predicting import model_file
from census.reading import Source, files

PASTED = "pasted.txt"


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
    state.choices = yield from lesson.open(link, state.workshop)
    state.remarks = ["Part of this link was ignored.", *link.problems] if link.problems else []


def sample(state: State, request: Request) -> Job[None]:
    yield from _open(state, sample_recipe(request.value))
    state.choices = replace(state.choices, record=OPENING_RECORDS.get(request.value, {}))


def open_file(state: State, request: Request) -> Job[None]:
    if model_file.looks_like_model(request.attachment):
        return open_model(state, request)
    return _open(state, Recipe(request.file, texts=request.set))


def paste(state: State, request: Request) -> Job[None]:
    if "data" in state.choices.parts:  # a lesson that hides its data is not to be replaced
        yield from _open(state, Recipe(Source(PASTED, request.attachment, "utf-8"), texts=request.set))


def drop(state: State, request: Request) -> Job[None]:
    """`value` names the action of the place where the file fell, if that has one."""
    if request.value == "predict_file" or "data" not in state.choices.parts:
        predict_file(state, request)
    elif request.value == "test_file":
        test_file(state, request)
    else:
        yield from open_file(state, request)


def _open(state: State, recipe: Recipe) -> Job[None]:
    data = yield from state.workshop.data(recipe)
    state.choices, state.data, state.remarks = state.choices.training(recipe), data, []


def open_model(state: State, request: Request) -> Job[None]:
    recipe = Recipe(model=request.file)
    model_file.load(request.name, request.attachment)  # so that a damaged one leaves the models in sight
    state.choices, state.remarks = state.choices.training(recipe), []
    yield from state.result()


def test_file(state: State, request: Request) -> None:
    _test_on(state, request.file)


def test_sample(state: State, request: Request) -> None:
    """With no sample named, this removes the test file."""
    _test_on(state, files.sample(request.value) if request.value else None)


def _test_on(state: State, test: Source | None) -> None:
    """It takes the place of cross-validation, which is another way to test."""
    recipe = state.choices.recipe
    if recipe.data is None:
        raise CensusError("A test file goes with a table to train on. Open that table first.")
    state.choices = state.choices.training(
        replace(recipe.without("folds", "test_sheet") if test else recipe, test=test)
    )


def predict_file(state: State, request: Request) -> None:
    choices = state.choices
    draft = {name: text for name, text in choices.draft.items() if not name.startswith("file.")}
    parts = choices.parts if "file" in choices.parts else (*choices.parts, "file")
    state.choices = replace(choices, to_predict=request.file, draft=draft, parts=parts, tab="file")
