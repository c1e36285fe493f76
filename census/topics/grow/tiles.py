"""A category's values as tiles on the left and the right. Pressing one sends it across."""

from math import ceil

import htpy as h
from markupsafe import Markup, escape

from census.base.words import class_counts, plural
from census.drawing.colours import GREY
from census.drawing.interaction import is_live, pressable
from census.drawing.svg import StackedBars, fitted, picture, text_width
from census.models.tree.by_hand_steps import NamedQuestion
from census.models.tree.nodes import Question
from census.topics.grow.split_editor import SplitEditor
from census.topics.topic import Room
from census.topics.tree.cut_pictures import lines_of_text

MOST_TILES, TILE, GAP, HEAD, NARROWEST, SCROLLBAR = 60, 30, 14, 20, 170, 16


def category_tiles(editor: SplitEditor, question: Question, room: Room, title: str) -> h.Element:
    categories = editor.counts.categories
    shown = sorted(categories, key=lambda value: -sum(categories[value]))[:MOST_TILES]
    is_two_way, width = len(question.groups or ()) == 2, room.width - SCROLLBAR
    sides = [[value for value in shown if question.branch(value) == side] for side in (0, 1)] if is_two_way else [shown]
    side_width = (width - GAP * is_two_way) / len(sides)
    left = [value for value in categories if is_two_way and question.branch(value) == 0]
    marks, tiles, height = "", {}, min(room.height - 1, HEAD + TILE * sum(map(len, sides)))
    for side, values in enumerate(sides):
        start = side * (side_width + GAP)
        columns = max(1, min(int(side_width // NARROWEST), ceil(len(values) * TILE / (room.height - HEAD))))
        rows = ceil(len(values) / columns)
        height = max(height, HEAD + rows * TILE)
        words = ("Left: press to move", "Right")[side] if is_two_way else "A branch each"
        rarer = (len(categories) - len(left) if side else len(left) if is_two_way else len(categories)) - len(values)
        marks += lines_of_text([words + f" (+{rarer:,} rarer)" * bool(rarer)], start + 4, 2, 'font-weight="600"')
        for position, value in enumerate(values):
            moved = tuple(each for each in left if each != value) if value in left else (*left, value)
            corner = start + position % columns * side_width / columns, HEAD + position // columns * TILE
            tiles[value] = _tile(editor, shown, value, corner, side_width / columns - 4, moved)
    if is_two_way:
        marks += f'<path d="M{width / 2 - 2} 0V{height}" stroke="currentColor" stroke-dasharray="5 3"/>'
    marks += "".join(tiles[value] for value in shown)  # in one order, so that a tile keeps the focus as it moves
    role = "group" if is_live() else "img"
    drawn = picture(title, width, height, Markup(marks), role)
    return h.div(".scroll", style=f"max-height:{room.height}px" if is_live() else None)[h.div(".flow")[drawn]]


def _tile(
    editor: SplitEditor,
    shown: list[str | None],
    value: str | None,
    corner: tuple[float, float],
    width: float,
    left_once_moved: tuple[str | None, ...],
) -> str:
    counts, name = editor.counts.categories[value], "missing" if value is None else value
    size, bar = f"{sum(counts):,}", StackedBars()
    bar.add_across(5, 18, 6, [(width - 10) * rows / sum(counts) for rows in counts])
    rows_in_words = f"{plural(sum(counts), 'row')}, {class_counts(editor.active.train.classes, counts)}"
    words = f"Move {name} {'left' if value in left_once_moved else 'right'}: {rows_in_words}"
    keys = {"grow-try": str(NamedQuestion(editor.name, groups=(left_once_moved,)))}
    attributes = pressable(f"grow-value-{shown.index(value)}", words, keys)
    attributes.pop("aria-label", None)  # its tooltip names it
    written = "".join(f' {key}="{escape(text)}"' for key, text in attributes.items())
    return (
        f'<g{written} transform="translate({corner[0] + 1:.1f} {corner[1]})"><title>{escape(words)}</title>'
        f'<rect width="{width:.1f}" height="{TILE - 3}" rx="5" class="area" fill-opacity="0" stroke="{GREY}"/>'
        + lines_of_text([fitted(name, width - 14 - text_width(size))], 5, 1)
        + lines_of_text([size], width - 5, 1, 'text-anchor="end" opacity=".75"')
        + f"{bar}</g>"
    )
