"""Predict every row of a file, and write the answers beside its own cells."""

from array import array
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from operator import getitem
from typing import Any

from census.base.progress import Job, Progress, Stages, finish
from census.base.spec import number_setting, text_setting
from census.base.words import plural
from census.predicting.answer_file import Style
from census.predicting.drift import drift_of
from census.predicting.marking import Marking, mark
from census.predicting.predictor import Predictor
from census.predicting.ranking import order_by, ranking_model, ranks_of
from census.predicting.schema import Schema
from census.reading import Grid, Source
from census.reading.cells import MARKS, Cells
from census.reading.grid import unique
from census.reading.options import Reading
from census.table import Column
from census.table.codes import gather

CHUNK_CELLS = 400_000
MOST_CLASSES = 10  # that each get a column of probabilities
PREVIEWED = 10


@dataclass(frozen=True)
class Listing:
    """Which rows are written, and how."""

    top: int | None = number_setting(
        "Keep the top", "write only this many rows, the likeliest to be positive first", None, 1, 10**9, whole=True
    )
    rank_by: str = text_setting(
        "Rank by", "the model that picks the top rows (default: the one that had the highest AUC)"
    )
    own_style: bool = False  # the file's separator and decimal mark, and not a comma and a point


@dataclass(frozen=True)
class Predicted:
    rows: int  # that got an answer
    notes: list[str]
    sheet: str  # empty, unless the file is a workbook
    other_sheets: list[str]
    marking: Marking | None
    ranked_by: str
    names: list[str]  # of the file's own columns
    first: list[tuple[float, str, list[str]]]  # the top of that model's list: probability, answer and the row's cells


@dataclass
class _Said:
    """By one model, for every row."""

    answers: bytearray = field(default_factory=bytearray)
    of_answers: "array[float]" = field(default_factory=lambda: array("d"))
    of_class: dict[int, "array[float]"] = field(default_factory=lambda: defaultdict(lambda: array("d")))


def predict_file(
    predictor: Predictor,
    source: Source,
    settings: Reading,
    write: Callable[[str], object],
    listing: Listing | None = None,
) -> Job[Predicted]:
    """Write the file's own columns, each model's answer and its probability, then its probabilities and its rank."""
    schema, listing, stages = predictor.schema, listing or Listing(), Stages(10)
    ranked_by = ranking_model(predictor, listing.rank_by)
    grid = yield from stages.run(schema.read_grid(source, settings), 4)
    columns, notes = yield from stages.run(schema.read(grid, schema.features, settings.decimal), 1)
    said = yield from stages.run(_answer(predictor, columns), 2)
    chances = {key: of_model.of_class[predictor.positive] for key, of_model in said.items()}
    orders = {key: order_by(key, chances) for key in said}

    style = _style_of(grid, schema, settings) if listing.own_style else Style()
    names = [raw.name for raw in grid.columns]
    names = schema.columns if grid.header_line is None and len(names) == len(schema.columns) else names
    added = _added_columns(predictor, said, orders, style)
    header = unique([*added, *names])[len(added) :] + list(added)
    write(style.separator.join(style.cells(header)) + "\n")
    top = orders[ranked_by][: listing.top] if listing.top else None
    yield from stages.run(_write_rows(grid, list(added.values()), style, top, write), 3)

    if grid.skipped and not top:
        notes.append(f"The answers keep {plural(len(grid.skipped), 'empty row')} in place, to line up with the file.")
    answers = {key: bytes(of_model.answers) for key, of_model in said.items()}
    first = [
        (
            chances[ranked_by][row],
            predictor.classes[answers[ranked_by][row]],
            [raw.cells[raw.codes[row]] for raw in grid.columns],
        )
        for row in (top or orders[ranked_by])[:PREVIEWED]
    ]
    return Predicted(
        rows=len(grid.lines),
        notes=[
            *filter(None, map(drift_of, schema.features, predictor.profiles, columns)),
            *notes,
            *schema.gaps(columns),
        ],
        sheet=grid.sheet,
        other_sheets=[sheet for sheet in grid.sheets if sheet != grid.sheet],
        marking=finish(mark(predictor, grid, settings.decimal, answers, chances)),
        ranked_by=ranked_by,
        names=names,
        first=first,
    )


def _shown_classes(predictor: Predictor) -> Sequence[int]:
    return range(len(predictor.classes)) if 2 < len(predictor.classes) <= MOST_CLASSES else [predictor.positive]


def _answer(predictor: Predictor, columns: list[Column]) -> Job[dict[str, _Said]]:
    said, total = {key: _Said() for key in predictor.classifiers}, len(columns[0].codes)
    step = CHUNK_CELLS // (len(columns) + len(predictor.classes))
    for start in range(0, total, step):
        yield Progress("Predicting", start / total)
        chunk = [_rows(column, slice(start, start + step)) for column in columns]
        for key, classifier in predictor.classifiers.items():
            probabilities = classifier.model.probabilities(chunk)
            said[key].answers += (answers := classifier.decision(probabilities))
            said[key].of_answers.extend(map(getitem, zip(*probabilities), answers))
            for label in _shown_classes(predictor):
                said[key].of_class[label].extend(probabilities[label])
    return said


Spelled = Callable[[Sequence[int]], Iterable[str]]  # a column's, for some rows


def _added_columns(
    predictor: Predictor, said: dict[str, _Said], orders: dict[str, list[int]], style: Style
) -> dict[str, Spelled]:
    def cells(values: Sequence[Any], spell: Callable[[Sequence[Any]], Iterable[str]]) -> Spelled:
        return lambda rows: spell(gather(values, rows))

    added, classes = {}, style.cells(predictor.classes)
    for key, of_model in said.items():
        added[key] = cells(of_model.answers, partial(gather, classes))
        added[f"{key}_probability"] = cells(of_model.of_answers, style.probabilities)
    for key, of_model in said.items():
        for label in _shown_classes(predictor):
            added[f"{key}_p_{predictor.classes[label]}"] = cells(of_model.of_class[label], style.probabilities)
        added[f"{key}_rank"] = cells(ranks_of(orders[key]), partial(map, str))
    return added


def _write_rows(
    grid: Grid, added: list[Spelled], style: Style, top: list[int] | None, write: Callable[[str], object]
) -> Job[None]:
    """Lines that are not records stay as empty rows, so that the whole file can be pasted beside the original."""
    width, wanted = len(grid.columns) + len(added), top or range(len(grid.lines))
    empty_row, empty_before = (
        style.separator * (width - 1) + "\n",
        Counter(bisect(grid.lines, line) for line in ([] if top else grid.skipped)),
    )
    typed, step = [style.cells(raw.cells) for raw in grid.columns], CHUNK_CELLS // width
    for start in range(0, len(wanted), step):
        yield Progress("Writing the answers", start / len(wanted))
        rows = wanted[start : start + step]
        codes = (gather(raw.codes, rows) if top else raw.codes[start : start + step] for raw in grid.columns)
        lines = list(map(style.separator.join, zip(*map(gather, typed, codes), *(cells(rows) for cells in added))))
        for row in empty_before.keys() & range(start, start + len(lines)):
            lines[row - start] = empty_row * empty_before[row] + lines[row - start]
        write("\n".join(lines) + "\n")
    write(empty_row * empty_before[len(wanted)])


def _style_of(grid: Grid, schema: Schema, settings: Reading) -> Style:
    """A workbook has no style of its own, so it gets the training file's decimal mark."""
    shown = MARKS.get(settings.decimal) or (Cells(grid, ()).file_mark if grid.separator else "")
    trained = next(filter(None, (feature.decimal for feature in schema.features)), "")
    decimal = shown or {",": ".", ";": ","}.get(grid.separator) or trained or "."
    is_usual = grid.separator in (",", ";", "\t", "|")
    return Style(grid.separator if is_usual else ";" if decimal == "," else ",", decimal)


def _rows(column: Column, rows: slice) -> Column:
    """Part of a column. One with very many values keeps only those of the part, so work stays in step with rows."""
    chunk = replace(column, codes=column.codes[rows])
    if len(column.values) <= 2 * len(chunk.codes):
        return chunk
    return Column.of(chunk.name, chunk.kind, map(chunk.cell, range(len(chunk.codes))))
