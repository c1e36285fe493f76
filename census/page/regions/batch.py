"""The answers for a whole file."""

import io
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

import htpy as h

from census.base.errors import CensusError
from census.base.progress import Job
from census.base.spec import specs_of
from census.base.words import Caution, percent, plural, quoted, shorten
from census.drawing import html
from census.drawing.blocks import Entry, Select, Tabular
from census.drawing.widgets import chooser, widget
from census.experiment.refit import held_out_scores, refitted, with_choices
from census.experiment.settings import Settings
from census.models.learners import MODEL_TITLES, model_key
from census.page.choices import DRAFT, FILE
from census.page.messages import Download
from census.page.regions.controls import bullets, button
from census.page.regions.notices import alert
from census.page.regions.record import model_chooser
from census.page.run_cache import Result
from census.page.state import State
from census.predicting.batch.predict_file import REFITTED, Listing, Predicted, predict_file
from census.predicting.leading_model import why_it_leads
from census.predicting.predictor import Predictor
from census.topics.summaries import scored_file

PREVIEW_COLUMNS, OFFERED_SHEETS = 30, 4


class AnsweredFile(NamedTuple):
    facts: Predicted
    download: Download


def final_model(state: State, result: Result) -> Job[Predictor]:
    """What is saved, and what answers a file. A refit waits until one of those needs it."""
    config, study = state.choices.config, result.study
    if study is None:
        using, saved = model_key(config.text("using")), result.predictor
        return replace(saved, settings=saved.settings | {"using": using}) if using in saved.estimators else saved
    settings = config.all_settings()
    model = (
        (yield from study.remembered(refitted, lambda: refitted(study.run))) if settings["refit"] else study.saved_model
    )
    return with_choices(model, study.run, settings)


def answered(state: State, result: Result, brief: bool = False) -> Job[AnsweredFile]:
    source, config = state.to_predict(result), state.choices.config
    if source is None:
        raise CensusError("Choose a file to predict first.")
    texts = {name.removeprefix(FILE): text for name, text in state.choices.draft.items() if name.startswith(FILE)}
    if texts.get("rank_by") not in result.predictor.estimators:  # that model has been turned off
        texts.pop("rank_by", None)

    def work() -> Job[AnsweredFile]:
        predictor = yield from final_model(state, result)
        listed = {name: spec.value(texts.get(name, "")) for name, spec in specs_of(Listing).items()}
        reading = Settings.parse({name: text for name, text in texts.items() if name not in listed}).reading
        listing = Listing(**listed, own_style=True)
        listing = replace(listing, brief=True, top=None, rank_by="") if brief else listing
        output = io.BytesIO()
        output.write("".encode(listing.encoding))  # its byte-order mark, if it has one
        facts = yield from predict_file(predictor, source, reading, lambda text: output.write(text.encode()), listing)
        if REFITTED in facts.notes and config.test and source.data == config.test.data:  # its rows have trained
            facts = replace(facts, file_scores=None, notes=[note for note in facts.notes if note != REFITTED])
        ending = "submission" if brief else "filled" if listing.fill else "predictions"
        return AnsweredFile(
            facts, Download(f"{PurePath(source.name).stem}-{ending}.csv", "text/csv", output.getvalue())
        )

    try:
        given = result, source, texts, config.text("using"), config.text("refit")
        found: AnsweredFile = yield from (work() if brief else state.answered_file.get(given, work))
        return found
    except CensusError as error:  # its ways out are for this file, and not for the table that trained
        fixes = {label: {DRAFT + FILE + name: text for name, text in fix.items()} for label, fix in error.fixes.items()}
        raise CensusError(str(error), fixes) from None


def _own_rows(state: State, result: Result) -> h.Node:
    """A table or a workbook often holds the rows to predict beside those that trained."""
    if not (result.study and state.data and state.choices.config.data == result.config.data):
        return None
    others = [sheet for sheet in state.data.grid.sheets if sheet != state.data.grid.sheet][:OFFERED_SHEETS]
    offers = [button(f"Answer the sheet {quoted(shorten(sheet, 30))}", "predict_sheet", sheet) for sheet in others]
    if blanks := result.study.run.task.labels.missing:
        offers.insert(0, button(f"Fill in this table's {plural(blanks, 'blank')}", "predict_blanks"))
    return bool(offers) and h.p[([offer, " "] for offer in offers)]


def _preview(facts: Predicted, predictor: Predictor) -> Tabular:
    head = ["rank", "answer", *facts.names[:PREVIEW_COLUMNS]]
    rows = [
        [str(rank), answer, *(shorten(cell, 30) for cell in cells[:PREVIEW_COLUMNS])]
        for rank, (_, answer, cells) in enumerate(facts.first, 1)
    ]
    some = f"The {len(rows)} rows" if 1 < len(rows) < facts.rows else "The rows"
    if predictor.is_regression:
        return Tabular(f"{some} with the highest answers", head, rows, len(head))
    positive = predictor.classes[predictor.positive]
    head.insert(1, f"P({shorten(positive, 20)})")
    for row, (chance, _, _) in zip(rows, facts.first):
        row.insert(1, percent(chance))
    ties = "Of rows that tie, the one that the other models find likelier comes first, and then the earlier one."
    return Tabular(f"{some} likeliest to be {quoted(positive)}", head, rows, len(head), footnote=ties)


def _refit(state: State, result: Result, predictor: Predictor) -> h.Node:
    if not (result.study and predictor.scorecard):
        return None
    run = result.study.run
    if state.choices.config.text("refit") == "on" and predictor.estimators is not run.predictor.estimators:
        words = f"{predictor.scorecard.how_tested} The form and the views show the models that were tested."
        return h.p("#refit.note")[words, " ", chooser("Undo the refit", {"refit": "off"}, "link")]
    if len(run.train) == len(run.task.data) and not run.test_file:
        return None
    words = (
        f"The models learned from {plural(len(run.train), 'row')}. Now that they are tested, they can learn from all."
    )
    return h.p("#refit.note")[words, " ", chooser("Refit on all rows", {"refit": "on"}, "small")]


def batch(state: State, result: Result) -> Job[h.Node]:
    source = state.to_predict(result)
    opener = h.label(".button", for_="file-predict_file")["Choose another file" if source else "Choose a file"]
    if source is None:
        lead = "Answer every row of a table that has the same columns. Choose it, or drop it here."
        return h.div(".drop", data_drop="predict_file")[h.p(".lead")[lead], opener, _own_rows(state, result)]
    fills = bool(state.choices.draft.get(FILE + "fill"))
    top = not fills and widget(
        Entry(DRAFT + FILE + "top", "Keep the top", state.choices.draft.get(FILE + "top", ""), "all")
    )
    try:
        facts = (yield from answered(state, result)).facts
    except CensusError as error:
        fixes = [chooser(label, fix) for label, fix in error.fixes.items()]
        return [h.div(".controls")[top, opener], alert(error, fixes)]
    predictor = yield from final_model(state, result)
    titles = {key: MODEL_TITLES[key] for key in predictor.estimators}
    held_out = held_out_scores(result.study.run) if result.study else None
    done = f"{plural(facts.rows, 'row')} of {source.name} {'filled in' if fills else 'answered'}."
    beside = "the low and high ends of its 80% interval" if predictor.is_regression else "its probability"
    submission = (
        f"The predictions have a column named after each model, with {beside}. For just one column "
        f"{quoted(predictor.schema.target.name)}, after the id if there is one, download the submission."
    )
    marks = "The download is the whole table, with a last column that marks the rows that were filled in."
    sheets = Select(DRAFT + FILE + "sheet", "Sheet to predict", [facts.sheet, *facts.other_sheets], facts.sheet)
    return h.div("#answered", data_drop="predict_file")[
        h.div(".controls")[
            h.div(".field")[
                h.label(for_="file-using")["Answer with"], model_chooser("file-using", predictor, facts.using, held_out)
            ],
            button(
                "Download the filled table" if fills else "Download predictions", "save_predictions", style="primary"
            ),
            not fills and button("Download submission", "save_predictions", "brief"),
            opener,
        ],
        h.p(".lead", role="status")[done],
        (h.p(".caution")[note] for note in facts.notes if isinstance(note, Caution)),
        bullets([note for note in facts.notes if not isinstance(note, Caution)]),  # to be read before downloading
        h.p(".note")[why_it_leads(predictor, facts.using, held_out), " ", marks if fills else submission],
        _refit(state, result, predictor),
        h.div(".controls")[
            top,
            not fills and widget(Select(DRAFT + FILE + "rank_by", "Rank by", titles, facts.ranked_by)),
            bool(facts.other_sheets) and not fills and widget(sheets),
        ],
        html.render(
            [_preview(facts, predictor), *(scored_file.view(facts.file_scores, predictor) if facts.file_scores else [])]
        ),
    ]
