"""Blocks for a terminal."""

import textwrap
from collections.abc import Iterable, Sequence
from unicodedata import combining, east_asian_width

from census.base.words import shorten
from census.drawing.blocks import (
    Block,
    Cards,
    Code,
    Controls,
    Export,
    Figure,
    Fold,
    Heading,
    Hint,
    Shaded,
    Sheet,
    Steps,
    Tabular,
)


def render(blocks: Iterable[Block]) -> str:
    return "\n\n".join(filter(None, map(_block, blocks)))


def _block(block: Block) -> str:
    match block:
        case Heading(text):
            return f"{text}\n{'=' * _width(text)}"
        case Code(caption, text):
            return f"{caption}\n{textwrap.indent(text, '  ')}"
        case Hint() | Controls() | Export():
            return ""
        case Steps(lines):
            return "\n".join(
                textwrap.fill(line, 100, initial_indent=f"{number:3}. ", subsequent_indent=" " * 5)
                for number, line in enumerate(lines, 1)
            )
        case Shaded(caption, pieces, keys):
            marked = "".join(f"{piece.text}[{piece.figure}]" if piece.figure else piece.text for piece in pieces)
            legend = ", ".join(f"{key.figure} {key.text}" for key in keys)
            return f"{caption} ({legend})\n{textwrap.indent(textwrap.fill(marked, 98), '  ')}"
        case Tabular():
            return _table(block)
        case Sheet(table):
            return _table(table)
        case Fold(_, blocks):
            return render(blocks)
        case Figure():
            return "" if block.repeats else _block(block.equivalent)
        case Cards(cards):
            return render(block for card in cards for block in card)
    return textwrap.fill(block.text, 100, break_on_hyphens=False)


def _width(text: str) -> int:
    return sum(0 if combining(letter) else 1 + (east_asian_width(letter) in "WF") for letter in text)


def _wrapped(row: Sequence[str]) -> list[Sequence[str]]:
    first, *others = textwrap.wrap(row[0], 56, subsequent_indent="  ") or [""]
    return [[first, *row[1:]], *([line, *[""] * (len(row) - 1)] for line in others)]


def _table(table: Tabular) -> str:
    whole = [line for row in table.rows for line in _wrapped(row)] if table.prose else table.rows
    rows = [[shorten(cell, 70) for cell in row] for row in [table.head, *whole]]
    widths = [max(map(_width, cells)) for cells in zip(*rows)]

    def line(row: list[str]) -> str:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths)]
        cells = [
            cell + gap if column < table.text_columns else gap + cell
            for column, (cell, gap) in enumerate(zip(row, gaps))
        ]
        return "  " + "  ".join(cells).rstrip()

    return "\n".join(filter(None, [table.caption, *map(line, rows), textwrap.fill(table.footnote, 100)]))
