"""Write a table in the forms that people save."""

import csv
import io

from openpyxl import Workbook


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
