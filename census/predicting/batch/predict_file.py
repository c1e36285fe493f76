"""Predict every row of a file, and write the answers beside its own cells."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from census.base.errors import CensusError
from census.base.progress import Job, Stages, finish
from census.base.spec import flag_setting, number_setting, text_setting
from census.base.words import Caution, plural, quoted
from census.predicting.batch.csv_output import CsvStyle, added_columns, style_of, write_rows, write_titles
from census.predicting.batch.file_scoring import FileScores, score_file
from census.predicting.batch.one_column import as_submission, filled
from census.predicting.batch.predictions import order_by, predict_rows, ranking_model
from census.predicting.drift import drift_of
from census.predicting.leading_model import check_model, leading_model
from census.predicting.predictor import Predictor
from census.reading import Source
from census.reading.grid import unique
from census.reading.options import Reading
from census.table.codes import RowFilter, gather, mask_of

PREVIEWED = 10
REFITTED = Caution(
    "The models were refitted on all rows. If this file's rows were among them, its scores are optimistic."
)


@dataclass(frozen=True)
class Listing:
    """Which rows are written, and how."""

    top: int | None = number_setting(
        "Keep the top",
        "write only this many rows, the likeliest to be positive, or the highest, first",
        None,
        1,
        10**9,
        whole=True,
    )
    rank_by: str = text_setting(
        "Rank by", "the model that picks the top rows (default: the one that had the highest AUC, or the least error)"
    )
    brief: bool = flag_setting("Submission", "write only the id column and one answer, named as the target")
    fill: bool = flag_setting("Fill in the blanks", "write the table with its blank targets filled in, and marked")
    using: str = ""  # the model whose answer leads, if not the best
    own_style: bool = False  # the file's separator and decimal mark, and not a comma and a point

    @property
    def encoding(self) -> str:
        """A byte-order mark makes Excel read a file as UTF-8, but a competition would take it for part of a name."""
        return "utf-8" if self.brief else "utf-8-sig"


@dataclass(frozen=True)
class Predicted:
    rows: int  # that got an answer
    notes: list[str]
    sheet: str  # empty, unless the file is a workbook
    other_sheets: list[str]
    file_scores: FileScores | None
    using: str  # the model whose answer leads
    ranked_by: str
    names: list[str]  # of the file's own columns
    first: list[tuple[float, str, list[str]]]  # that model's top rows: probability or amount, answer, and cells


def predict_file(
    predictor: Predictor,
    source: Source,
    settings: Reading,
    write: Callable[[str], object],
    listing: Listing | None = None,
) -> Job[Predicted]:
    """Write the file's own columns, then each model's answer: with its probabilities and rank, or its interval.

    The leading model's come first. A submission, or a table that is filled in, has that model's answer alone.
    """
    schema, listing, stages = predictor.schema, listing or Listing(), Stages(10)
    if listing.fill and (listing.brief or listing.top):
        raise CensusError("Filling in the blanks writes the whole table, so it does not go with --brief or --top.")
    check_model(listing.using, list(predictor.estimators))
    using, is_one_column = leading_model(predictor, listing.using), listing.brief or listing.fill
    is_chosen = listing.using or "using" in predictor.settings
    ranked_by = ranking_model(
        predictor, listing.rank_by or (using if is_chosen or is_one_column or not listing.top else "")
    )
    if is_one_column:  # the other models need not answer
        predictor = replace(predictor, estimators={key: predictor.estimators[key] for key in (using, ranked_by)})
    grid = yield from stages.run(schema.read_grid(source, settings), 4)
    columns, notes = yield from stages.run(schema.read(grid, schema.features, settings.decimal), 1)
    predictions = yield from stages.run(predict_rows(predictor, columns), 2)
    to_rank_by = {key: of_model.to_rank_by for key, of_model in predictions.items()}
    orders = {key: order_by(key, to_rank_by) for key in predictions}

    style = style_of(grid, schema, settings) if listing.own_style else CsvStyle()
    names = [raw.name for raw in grid.columns]
    names = schema.columns if grid.header_line is None and len(names) == len(schema.columns) else names
    written, answered, added = grid, orders[ranked_by], {}
    answers: dict[str, Sequence[float]] = {key: of_model.answers for key, of_model in predictions.items()}
    if listing.brief:
        written, style = as_submission(grid, schema, predictions[using]), CsvStyle()
        header = [raw.name for raw in written.columns]
        notes += [f"{source.name} has no id column, so the answers stand alone, in its order."] * (len(header) == 1)
    elif listing.fill:
        written, blanks = yield from filled(grid, schema, settings.decimal, predictions[using])
        header = [*names, *(raw.name for raw in written.columns[len(names) :])]
        if not blanks:
            raise CensusError(
                f"{source.name} has no row whose {quoted(schema.target.name)} is blank, so none to fill in."
            )
        answered = list(filter(set(blanks).__contains__, answered))
        is_blank = RowFilter(mask_of(blanks, len(grid.lines)))  # the notes are about those rows alone
        columns = [column.where(is_blank) for column in columns]
        answers = {key: gather(every, blanks) for key, every in answers.items()}
    else:
        added = added_columns(predictor, {using: predictions[using]} | predictions, orders, style)
        header = unique([*added, *names])[len(added) :] + list(added)
    top = answered[: listing.top] if listing.top else None
    if not top:
        write_titles(written, len(header), style, write)
    write(style.separator.join(style.cells(header)) + "\n")
    yield from stages.run(write_rows(written, list(added.values()), style, top, write), 3)

    if written.skipped and not top:
        notes.append(f"The answers keep {plural(len(grid.skipped), 'empty row')} in place, to line up with the file.")
    first = [
        (*predictions[ranked_by].preview(row, schema.target), [raw.cells[raw.codes[row]] for raw in grid.columns])
        for row in (top or answered)[:PREVIEWED]
    ]
    drifts = filter(None, map(drift_of, schema.features, predictor.profiles, columns))
    notes += predictor.notes_below_zero(answers)
    # The labelled rows of a table that is filled in are, as a rule, those that trained.
    file_scores = None if listing.fill else finish(score_file(predictor, grid, settings.decimal, predictions))
    notes += [REFITTED] if file_scores and "refit" in predictor.settings else []
    return Predicted(
        rows=len(answered),
        notes=[*drifts, *notes, *schema.gaps(columns, predictor.estimators)],
        sheet=grid.sheet,
        other_sheets=[sheet for sheet in grid.sheets if sheet != grid.sheet],
        file_scores=file_scores,
        using=using,
        ranked_by=ranked_by,
        names=names,
        first=first,
    )
