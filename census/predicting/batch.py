"""Predict every row of a file, and write the answers beside its own cells."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from operator import getitem

from census.base.progress import Job, Progress, Stages
from census.base.words import plural
from census.predicting.answer_file import Style
from census.predicting.predictor import Predictor
from census.predicting.schema import Schema
from census.reading import Grid, Source
from census.reading.cells import MARKS, Cells
from census.reading.grid import unique
from census.reading.options import Reading
from census.table import Column
from census.table.codes import gather

CHUNK_CELLS = 400_000


@dataclass(frozen=True)
class Predicted:
    rows: int  # that got an answer
    notes: list[str]
    sheet: str  # empty, unless the file is a workbook
    other_sheets: list[str]


def predict_file(
    predictor: Predictor, source: Source, settings: Reading, write: Callable[[str], object], own_style: bool = False
) -> Job[Predicted]:
    """Write the file's own columns, then each model's answer and its probability.

    With `own_style`, the separator and the decimal mark are the file's. Otherwise they are a comma and a point.
    """
    schema = predictor.schema
    stages = Stages(10)
    grid = yield from stages.run(schema.read_grid(source, settings), 4)
    columns, notes = yield from stages.run(schema.read(grid, schema.features, settings.decimal), 1)
    style = _style_of(grid, schema, settings) if own_style else Style()
    added = [name + suffix for name in predictor.classifiers for suffix in ("", "_probability")]
    names = [raw.name for raw in grid.columns]
    if grid.header_line is None and len(names) == len(schema.columns):
        names = schema.columns
    write(style.separator.join(style.cells(unique(added + names)[len(added) :] + added)) + "\n")

    # Lines that are not records stay as empty rows, so that the answers can be pasted beside the original.
    empty_row = style.separator * (len(names) + len(added) - 1) + "\n"
    empty_before = Counter(bisect(grid.lines, line) for line in grid.skipped)
    typed, classes = [style.cells(raw.cells) for raw in grid.columns], style.cells(predictor.classes)
    total, step = len(grid.lines), CHUNK_CELLS // (len(names) + len(classes))
    for start in range(0, total, step):
        yield Progress("Predicting", 0.5 + start / total / 2)
        rows = slice(start, start + step)
        chunk = [_rows(column, rows) for column in columns]
        cells = [gather(texts, raw.codes[rows]) for texts, raw in zip(typed, grid.columns)]
        for classifier in predictor.classifiers.values():
            probabilities = classifier.model.probabilities(chunk)
            answers = classifier.decision(probabilities)
            cells += [gather(classes, answers), style.probabilities(map(getitem, zip(*probabilities), answers))]
        lines = list(map(style.separator.join, zip(*cells)))
        for row in empty_before.keys() & range(start, start + len(lines)):
            lines[row - start] = empty_row * empty_before[row] + lines[row - start]
        write("\n".join(lines) + "\n")
    write(empty_row * empty_before[total])
    if grid.skipped:
        notes.append(f"The answers keep {plural(len(grid.skipped), 'empty row')} in place, to line up with the file.")
    others = [sheet for sheet in grid.sheets if sheet != grid.sheet]
    return Predicted(total, notes + schema.gaps(columns), grid.sheet, others)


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
