"""Tables that need more than rows and cells: a sheet of data to work, and a wide table cut to fit paper."""

from dataclasses import replace

import htpy as h
from markupsafe import Markup

from census.drawing.blocks import Header, Sheet, Tabular
from census.drawing.widgets import chooser

PAPER_WIDTH, WRAPS_AT, PADDING = 104, 24, 3  # in letters
ARROWS = {"ascending": " ▲", "descending": " ▼", None: ""}


def sheet(block: Sheet) -> h.Element:
    styles = ["text" if header.is_text else None for header in block.headers]

    def heading(name: str, header: Header, style: str | None) -> h.Element:
        label = [name, h.span(aria_hidden="true")[ARROWS[header.order]]]
        return h.th(scope="col", class_=style, aria_sort=header.order)[
            Markup(header.picture), chooser(label, header.keys, "link") if header.keys else name
        ]

    rows = (
        h.tr(class_="marked" if number in block.table.marked else None)[
            h.th(scope="row")[chooser(row[0], keys, "link", aria_label=block.press_label.format(row[0]))],
            (h.td(class_=style)[cell] for cell, style in zip(row[1:], styles[1:])),
        ]
        for number, (row, keys) in enumerate(zip(block.table.rows, block.presses))
    )
    head = h.tr[map(heading, block.table.head, block.headers, styles)]
    return h.table(".sheet", aria_label=block.table.caption)[h.thead[head], h.tbody[rows]]


def paper_wide(table: Tabular) -> list[Tabular]:
    """The table in parts that each fit a sheet of paper. Each repeats the columns that name the rows."""

    def width(column: int) -> int:
        longest = max((len(row[column]) for row in table.rows), default=0)
        heading = max(map(len, table.head[column].replace("-", "- ").split()), default=0)
        return PADDING + min(WRAPS_AT, max(longest, heading))

    names = list(range(min(table.text_columns, len(table.head))))
    parts = [list(names)]
    for column in range(len(names), len(table.head)):
        if parts[-1] != names and sum(map(width, [*parts[-1], column])) > PAPER_WIDTH:
            parts.append(list(names))
        parts[-1].append(column)
    return [
        replace(
            table,
            caption=f"{table.caption} ({number} of {len(parts)})" if len(parts) > 1 else table.caption,
            head=[table.head[column] for column in columns],
            rows=[[row[column] for column in columns] for row in table.rows],
            footnote=table.footnote if number == len(parts) else "",
        )
        for number, columns in enumerate(parts, 1)
    ]
