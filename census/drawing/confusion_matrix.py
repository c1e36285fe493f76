"""A confusion matrix, whose cells lead to their rows."""

from collections.abc import Callable, Mapping, Sequence

import htpy as h

from census.base.words import plural
from census.drawing.colours import GREY, RIGHT, WRONG
from census.drawing.interaction import is_live, pressable
from census.drawing.svg import (
    FONT,
    LINE,
    WIDTH,
    label,
    labels,
    mark,
    paragraph,
    picture,
    text_width,
    turned_label,
    widest,
)


def heatmap(
    matrix: Sequence[Sequence[int]],
    names: Sequence[str],
    id: str,
    keys: Callable[[int, int], Mapping[str, str]],
    title: str,
) -> h.Element:
    """Each cell is shaded by its share of its row. `keys` are what a press sets, by row and column."""
    beside = [paragraph(name, 110) if len(names) <= 4 else [name] for name in names]
    left = min(260, max(map(widest, beside)) + 8) + 22
    widest_count = text_width(f"{max(map(max, matrix)):,}") + 6
    cell = max(min(150, (WIDTH - left - 2) / len(names)), widest_count, 7 + LINE * max(map(len, beside)))
    above = [paragraph(name, cell - 2) for name in names]
    tall = max(min(cell, max(30, min(56, 160 / len(names)))), LINE * max(map(len, beside)))
    is_upright = max(map(widest, above)) <= cell
    top = 27 + LINE * max(map(len, above)) if is_upright else left
    height = top + tall * len(names)
    size, font = {"width": cell - 2, "height": tall - 2}, FONT if cell < 70 else 16
    marks: list[h.Node] = [
        label("predicted", left + min(cell * len(names), 300) / 2, 14, anchor="middle", font_weight=600),
        turned_label("actual", 12, top + min(height - top, 300) / 2, WIDTH, "middle", font_weight=600),
    ]
    for position, name in enumerate(names):
        middle = left + cell * (position + 0.5)
        marks += [
            labels(beside[position], left - 6, top + tall * (position + 0.5), left - 26, "end"),
            labels(above[position], middle, top - 4 - LINE * len(above[position]) / 2, cell, "middle")
            if is_upright
            else mark("g", labels(beside[position], 6 - top, middle, left - 26), transform="rotate(-90)"),
        ]
        for column, count in enumerate(matrix[position]):
            if count or len(names) <= 7:
                x, y = left + cell * column, top + tall * position
                shade = f"{0.08 + 0.5 * count / (sum(matrix[position]) or 1):.2f}"
                fill = GREY if not count else RIGHT if column == position else WRONG
                box = mark("rect", x=x + 1, y=y + 1, **size, rx=3, fill=fill, fill_opacity=shade)
                figure = label(f"{count:,}", x + cell / 2, y + tall / 2 + 4, anchor="middle", font_size=font)
                words = f"Show {plural(count, 'row')} of {name} answered {names[column]}"
                press = pressable(f"{id}-{position}-{column}", words, keys(position, column)) if count else {}
                marks.append(h.g(press)[box, figure])
    return picture(title, max(WIDTH, left + cell * len(names) + 2), height + 4, marks, "group" if is_live() else "img")
