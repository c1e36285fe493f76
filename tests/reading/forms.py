"""Write a table in the forms that people save."""

import csv
import io
import zipfile
from datetime import date, datetime, time, timedelta
from pathlib import Path
from xml.sax.saxutils import quoteattr

from openpyxl import Workbook, load_workbook


def delimited(rows, separator=",", line_end="\n", quote_all=False):
    text = io.StringIO()
    quoting = csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    csv.writer(text, delimiter=separator, lineterminator=line_end, quoting=quoting).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(list(row))
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def merged(book, *ranges):
    opened, saved = load_workbook(io.BytesIO(book)), io.BytesIO()
    for cells in ranges:
        opened.active.merge_cells(cells)
    opened.save(saved)
    return saved.getvalue()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", method, compresslevel=1) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return saved.getvalue()


def _is_number(column):
    return all(cell is None or isinstance(cell, int | float) for cell in column)


def arff(rows):
    def cell(value):
        return "?" if value is None else "'" + value.replace("'", "\\'") + "'" if isinstance(value, str) else str(value)

    names, *body = rows
    lines = ["% made for a test", "@RELATION test"]
    for name, column in zip(names, zip(*body)):
        kind = "numeric" if _is_number(column) else "{" + ", ".join(map(cell, sorted(set(column) - {None}))) + "}"
        lines.append(f"@attribute {cell(name)}\t{kind}")
    return "\n".join([*lines, "@data", *(", ".join(map(cell, row)) for row in body)]) + "\n"


def orange(rows):
    names, *body = rows
    types = ["c" if _is_number(column) else "d" for column in zip(*body)]
    return delimited([names, types, [""] * (len(names) - 1) + ["class"], *body], "\t")


def _open_document_cell(value):
    if value is None:
        return "<table:table-cell/>"
    if isinstance(value, bool):
        kind, attribute, text = "boolean", "boolean-value", str(value).lower()
    elif isinstance(value, int | float):
        kind, attribute, text = "float", "value", value
    elif isinstance(value, date):
        kind, attribute, text = "date", "date-value", value.isoformat()
    elif isinstance(value, time):
        kind, attribute, text = "time", "time-value", f"{value:PT%HH%MM%SS}"
    elif isinstance(value, timedelta):
        minutes, seconds = divmod(int(value.total_seconds()), 60)
        kind, attribute, text = "time", "time-value", f"PT{minutes // 60}H{minutes % 60:02}M{seconds:02}S"
    else:
        kind, attribute, text = "string", "string-value", value
    return f'<table:table-cell office:value-type="{kind}" office:{attribute}={quoteattr(str(text))}/>'


def open_document(**sheets):
    def table(name, rows):
        lines = (f"<table:table-row>{''.join(map(_open_document_cell, row))}</table:table-row>" for row in rows)
        return f"<table:table table:name={quoteattr(name)}>{''.join(lines)}</table:table>"

    def spaces(*names):
        return " ".join(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in names)

    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", f"<manifest:manifest {spaces('manifest')}/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces('office', 'table')}><office:body><office:spreadsheet>"
            + "".join(table(name, rows) for name, rows in sheets.items())
            + "</office:spreadsheet></office:body></office:document-content>",
        )
    return saved.getvalue()


EVERY_CELL = [
    ["whole", "decimal", "text", "truth", "date", "moment", "time", "duration", "gaps", "sold"],
    *(
        [
            row % 7,
            row % 11 + 0.25,
            ["Genève", "Zürich"][row % 2],
            row % 3 == 0,
            date(2024, 2, 27) + timedelta(days=row % 4),
            datetime(2024, 3, 1 + row % 2, 8, 30, 15),
            time(9 + row % 3, 45),
            timedelta(hours=30 + row % 2, minutes=5),
            row % 5 or None,
            ["no", "yes"][row % 11 > 3 + row % 3],
        ]
        for row in range(40)
    ),
]


def every_cell_workbooks():
    """EVERY_CELL in each kind of workbook, after a small sheet that has a date too."""
    sheets = {"About": [["Saved", date(2024, 3, 5)]], "Data": EVERY_CELL}
    return {
        "cells.xlsx": workbook(**sheets),
        "cells.ods": open_document(**sheets),
        "cells.xls": (Path(__file__).parents[1] / "fixtures/cells.xls").read_bytes(),  # the same, saved by xlwt
    }
