"""What was read, and the settings that change how."""

import htpy as h

from census.base.words import plural, shorten
from census.drawing import html
from census.drawing.blocks import Tabular
from census.page.choices import RunConfig
from census.page.regions.controls import bullets, setting
from census.page.run_cache import LoadedTable
from census.reading import Grid
from census.topics.shared.adult import about_adult

PREVIEW_ROWS, PREVIEW_COLUMNS = 4, 60
USUAL_ENCODINGS = ("ascii", "utf-8", "utf-8-sig")  # any other is named in the summary, because it may be a wrong guess


def what_was_read(data: LoadedTable, config: RunConfig) -> h.Element:
    table, grid, about = data.task.table, data.grid, about_adult(data.task)
    size = f"{plural(len(table), 'row')}, {plural(len(table.own_fields), 'column')}"
    header = f"header on line {grid.header_line}" if grid.header_line else "no header"
    is_own = not (config.data and config.data.is_sample)
    found_in = (
        f"sheet {shorten(grid.sheet, 20)}"
        if grid.sheet
        else is_own and grid.encoding.lower() not in USUAL_ENCODINGS and grid.encoding
    )
    if grid.sheets:
        layout = [setting(config, "sheet", ["", *grid.sheets], grid.sheet)]
    else:
        layout = [setting(config, "separator"), setting(config, "encoding", default=grid.encoding)]
    return h.details("#reading")[
        h.summary["How the file was read: ", size, found_in and f", {found_in}"],
        h.p(".note")[grid.form if grid.form == "ARFF" else f"{grid.form}, {header}"],
        html.render([_preview(grid)]),
        bullets(table.notes),
        h.div(".fields")[
            layout,
            setting(config, "header", default=str(grid.header_line or "none")),
            (setting(config, name) for name in ("decimal", "na", "ragged", "quotes")),
        ],
        h.small["Header row takes a line number, or none. Also missing takes values with commas between them."],
        bool(about) and h.details("#about")[h.summary["About this data"], h.p(".note")[about]],
    ]


def _preview(grid: Grid) -> Tabular:
    columns, count = grid.columns[:PREVIEW_COLUMNS], min(PREVIEW_ROWS, len(grid.lines))
    rows = [[str(grid.lines[row]), *(shorten(raw.cells[raw.codes[row]]) for raw in columns)] for row in range(count)]
    return Tabular("The first rows, as typed", ["line", *(raw.name for raw in columns)], rows, len(columns) + 1)
