"""Predict every row of a file, and write the answers as CSV that is safe to open in a spreadsheet."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import getitem

from census.base.progress import Job, Progress, Stages
from census.predicting.predictor import Predictor
from census.reading import Source
from census.reading.grid import unique
from census.reading.options import Reading
from census.table import Column
from census.table.codes import gather

CHUNK_CELLS = 400_000

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_SIGNED_NUMBER = re.compile(r"\s*[-+](?:[$€£]?[0-9.,]+(?:[eE][-+]?[0-9]+)?\s?[%€]?)?\s*")
_NEEDS_QUOTES = re.compile(r'[,;"\t\r\n]')  # a spreadsheet set to semicolons must not find a new cell either
_NEEDS_CARE = re.compile(r'[,;"\t\r\n=+\-@＝＋－＠]')


def csv_cell(text: str) -> str:
    """A cell as typed, except that an apostrophe stops what a spreadsheet would run as a formula.

    >>> csv_cell("=1+1"), csv_cell("-1.5"), csv_cell('say "hi"')
    ("'=1+1", '-1.5', '"say ""hi""\"')
    """
    if _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _csv_cells(cells: Sequence[str]) -> Sequence[str]:
    return list(map(csv_cell, cells)) if _NEEDS_CARE.search("".join(cells)) else cells


def _rows(column: Column, rows: slice) -> Column:
    """Part of a column. One with very many values keeps only those of the part, so work stays in step with rows."""
    chunk = replace(column, codes=column.codes[rows])
    if len(column.values) <= 2 * len(chunk.codes):
        return chunk
    return Column.of(chunk.name, chunk.kind, map(chunk.cell, range(len(chunk.codes))))


def predict_file(
    predictor: Predictor, source: Source, settings: Reading, write: Callable[[str], object]
) -> Job[tuple[int, list[str]]]:
    """Write the file's own columns, then each model's answer and its probability. Returns the rows and notes."""
    schema = predictor.schema
    stages = Stages(10)
    grid = yield from stages.run(schema.read_grid(source, settings), 4)
    columns, notes = yield from stages.run(schema.read(grid, schema.features, settings.decimal), 1)
    added = [name + suffix for name in predictor.classifiers for suffix in ("", "_probability")]
    names = [raw.name for raw in grid.columns]
    if grid.header_line is None and len(names) == len(schema.columns):
        names = schema.columns
    write(",".join(map(csv_cell, unique(added + names)[len(added) :] + added)) + "\n")

    typed, classes = [_csv_cells(raw.cells) for raw in grid.columns], _csv_cells(predictor.classes)
    total, step = len(grid.lines), CHUNK_CELLS // (len(names) + len(classes))
    for start in range(0, total, step):
        yield Progress("Predicting", 0.5 + start / total / 2)
        rows = slice(start, start + step)
        chunk = [_rows(column, rows) for column in columns]
        cells = [gather(texts, raw.codes[rows]) for texts, raw in zip(typed, grid.columns)]
        for classifier in predictor.classifiers.values():
            probabilities = classifier.model.probabilities(chunk)
            answers = classifier.decision(probabilities)
            of_answers = map(getitem, zip(*probabilities), answers)
            cells += [gather(classes, answers), list(map("%.6f".__mod__, of_answers))]
        write("\n".join(map(",".join, zip(*cells))) + "\n")
    return total, notes + schema.gaps(columns)
