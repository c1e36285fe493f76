"""Excel and OpenDocument workbooks."""

import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from census.base.errors import CensusError
from census.base.limits import MAX_SHEET_CELLS, check_size, check_width
from census.base.progress import Job
from census.base.words import listing, quoted
from census.reading.grid import Batch, Grid, batch_size, find_grid, first_batch_size
from census.reading.layout import Expected
from census.reading.options import Reading
from census.table import find_name

# What zipfile raises for a broken archive. RuntimeError is for a password or an unknown compression.
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError)
_CALAMINE_ERRORS = (CalamineError, OverflowError)  # it overflows on a duration of millions of years


def read(name: str, data: bytes, settings: Reading, expected: Expected) -> Job[Grid]:
    if data.startswith(b"PK"):
        with _as_damage(name, _ZIP_ERRORS):
            _check_limits(name, data)
    with _as_damage(name, _CALAMINE_ERRORS):
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        sheet = _chosen(book, names, settings.sheet, expected)
    if not sheet.height:
        raise CensusError(f"The sheet {quoted(sheet.name)} of {name} is empty. Choose one with a table in it.")
    grid = yield from find_grid(name, _batches(name, sheet, first_batch_size(settings)), settings, expected)
    return replace(grid, form=f"sheet {quoted(sheet.name)} of a workbook", sheet=sheet.name, sheets=names)


@contextmanager
def _as_damage(name: str, errors: tuple[type[Exception], ...]) -> Iterator[None]:
    """Only a reader's own errors mean a damaged file. Any other is a fault of ours, and must show as one."""
    try:
        yield
    except BaseException as error:
        # calamine meets some damage with a Rust panic, whose class cannot be imported.
        is_panic = type(error).__name__ == "PanicException"
        if isinstance(error, CensusError) or not (is_panic or isinstance(error, errors)):
            raise
        raise CensusError(
            f"{name} is not a workbook that can be opened: it may be damaged, have a password, or be another kind "
            "of archive or document. Save the table again as .xlsx or CSV."
        ) from None


def _check_limits(name: str, data: bytes) -> None:
    """A small workbook can unpack to gigabytes, or have one cell a million rows from the others."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_size(sum(member.file_size for member in archive.infolist()), f"Unpacked, {name}")
        for member in archive.namelist():
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", member):
                width = height = 0
                with archive.open(member) as sheet:
                    while xml := sheet.read(1 << 22) + sheet.readline(1000):
                        if cells := re.findall(rb'c r="([A-Z]{1,3})([0-9]{1,9})"[^>/]*>', xml):
                            width = max(width, *map(_column_number, {letters for letters, _ in cells}))
                            height = max(height, int(cells[-1][1]))
                check_width(width, name)
                if width * height > MAX_SHEET_CELLS:
                    raise CensusError(
                        f"A sheet of {name} spans {height:,} rows by {width:,} columns, and the limit is "
                        f"{MAX_SHEET_CELLS:,} cells. Delete any stray cells far from the table, or save it as CSV."
                    )


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _chosen(book: CalamineWorkbook, names: list[str], wanted: str, expected: Expected) -> CalamineSheet:
    if wanted:
        found = find_name(wanted, names, [str(position) for position in range(1, len(names) + 1)])
        if found is None:
            raise CensusError(f"There is no sheet {quoted(wanted)}. Choose {listing(names, 'or', most=20)}.")
        return book.get_sheet_by_name(names[found])
    if not names:
        raise CalamineError("no worksheet")

    def promise(sheet: CalamineSheet) -> tuple[int, float]:
        rows = [list(map(_text, row)) for row in sheet.to_python(nrows=100)]
        known = max(map(expected.names_in, rows), default=0)
        return known, sum(bool(cell) for row in rows for cell in row) / (len(rows) or 1) * sheet.height

    hidden = {sheet.name for sheet in book.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible}
    return max(map(book.get_sheet_by_name, [name for name in names if name not in hidden] or names), key=promise)


def _text(cell: object) -> str:
    """A cell as the spreadsheet shows it in the General format, which keeps 15 digits."""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return str(cell).upper() if isinstance(cell, bool) else str(cell)


def _batches(name: str, sheet: CalamineSheet, size: int) -> Iterator[Batch]:
    with _as_damage(name, _CALAMINE_ERRORS):
        rows, line = sheet.iter_rows(), 1
        while some := [list(map(_text, row)) for row in islice(rows, size)]:
            yield Batch(some, range(line, line + len(some)), line / (sheet.total_height + 1))
            line += len(some)
            size = batch_size(sheet.width)
