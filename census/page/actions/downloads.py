"""Downloads. Each first waits for the models that the choices lead to, so none can be out of date."""

from dataclasses import replace
from itertools import accumulate, pairwise
from pathlib import PurePath

from census.base.errors import CensusError
from census.base.progress import Job
from census.experiment.refit import note_on_refit
from census.page import exporting
from census.page.choices import DRAFT
from census.page.lesson import Lesson
from census.page.messages import Download, Request
from census.page.state import State
from census.page.template import page
from census.predicting import model_file
from census.topics.topic import Room


def _file_name(state: State, ending: str) -> str:
    source = state.choices.config.data or state.choices.config.model
    return f"{PurePath(source.name).stem.removesuffix('-model') if source else 'census'}-{ending}"


def save_report(state: State, request: Request) -> Job[Download]:
    from census.topics import all_controls
    from census.topics.report.report import report

    result = yield from state.result()
    study = result.need_study()
    focus = replace(state.focus(result), room=Room()).fitting(study.run.task, all_controls().values())
    text = yield from report(study, focus, with_rows=request.value == "rows" or exporting.is_sample(result.config))
    return Download(_file_name(state, "report.html"), "text/html", text.encode())


def save_model(state: State, request: Request) -> Job[Download]:
    """A `value` of "refit" turns that setting on first."""
    from census.page.regions.batch import final_model

    result = yield from state.result()
    if request.value == "refit":
        result.need_study()
        state.choices = state.choices.choosing({"refit": "on"})
    final = yield from final_model(state, result)
    if result.study and "refit" in final.settings:
        state.remarks = [note_on_refit(result.study.run, final)]
    text = model_file.save(final)
    return Download(_file_name(state, "model.json"), "application/json", text.encode())


def save_predictions(state: State, request: Request) -> Job[Download | None]:
    """`value` is "brief" for a submission."""
    from census.page.regions.batch import answered

    result = yield from state.result()
    try:
        return (yield from answered(state, result, brief=request.value == "brief")).download
    except CensusError:
        if state.view == "file" and state.to_predict(result):
            return None  # the view gives the reason, where the answers would be
        raise


def copy_page(state: State, request: Request) -> Job[Download | None]:
    """The user's table goes into a copy only once they have said so."""
    if state.choices.config.data and not exporting.is_sample(state.choices.config):
        state.choices = state.choices.choosing({DRAFT + "dialog": "copy"})
        return None
    return _copy(request, "census.html", (yield from _whole_lesson(state)))


def copy_without_data(state: State, request: Request) -> Download:
    return _copy(request, "census.html", Lesson(exporting.bare_link(state.choices).fragment()))


def copy_with_data(state: State, request: Request) -> Job[Download]:
    return _copy(request, _file_name(state, "lesson.html"), (yield from _whole_lesson(state)))


def _whole_lesson(state: State) -> Job[Lesson]:
    result = yield from state.result()
    return exporting.whole_lesson(exporting.shareable(state.choices, result.predictor.schema))


def _copy(request: Request, name: str, lesson: Lesson) -> Download:
    """Make a single-file copy of the page. The request's attachment holds the page's assets, one after another."""
    edges = pairwise(accumulate(request.sizes.values(), initial=0))
    assets = {asset: request.attachment[start:end] for asset, (start, end) in zip(request.sizes, edges)}
    return Download(name, "text/html", page(assets, lesson))
