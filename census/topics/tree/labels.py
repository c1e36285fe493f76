"""Words that fit a picture. A label may wrap, or say less, but it never cuts a word."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from census.drawing.svg import text_width

SMALL, LARGE, LEADING = 11, 12, 12.5  # pixels
BOLD = 1.1  # times as wide
WIDEST_WORD = 220
_SPACES = re.compile(r"(?<=[^≤>] )")
# Where a name is too long for a line: after a hyphen between letters, an underscore or an ideograph.
_JOINTS = re.compile(r"(?<=[^\W\d]{2}-)(?=[^\W\d]{2})|(?<=[_\u3040-\u9fff])(?=\S)")


class Label(NamedTuple):
    lines: Sequence[str]
    width: float

    @classmethod
    def of(cls, *lines: str, size: float = SMALL) -> "Label":
        return cls(lines, max((text_width(line, size) for line in lines), default=0))

    @property
    def height(self) -> float:
        return LEADING * len(self.lines)


def wrapped(text: str, width: float, size: float = SMALL) -> Label:
    """
    >>> wrapped("Married-civ-spouse or -1.5e-05", 70).lines
    ('Married-civ-', 'spouse or', '-1.5e-05')
    """
    lines, used = [""], 0.0
    words = _SPACES.split(" ".join(text.split()))
    for word in chain(*(_JOINTS.split(word) if text_width(word.rstrip(), size) > width else [word] for word in words)):
        if lines[-1] and used + text_width(word.rstrip(), size) > width:
            lines, used = [*lines, ""], 0.0
        lines[-1] += word
        used += text_width(word, size)
    return Label.of(*filter(None, map(str.rstrip, lines)), size=size)


def within(text: str, widths: Sequence[float], size: float = SMALL, most_lines: int = 2) -> Label | None:
    """The whole text, at the first of these widths where it needs no more lines than that."""
    labels = (wrapped(text, width, size) for width in widths if len(text) < 200)
    return next((label for label in labels if len(label.lines) <= most_lines and label.width <= WIDEST_WORD), None)


def name_label(name: str, stand_in: str, widths: Sequence[float] = (104, 130), size: float = LARGE * BOLD) -> Label:
    """A very long name keeps its first words. If even those cannot fit, it gives way to the `stand_in`."""
    if label := within(name, widths, size) or within(name, widths[-1:], size, most_lines=3):
        return label
    *first, last = wrapped(name[:300], widths[-1] - 2 * size, size).lines[:3] or [""]
    label = Label.of(*first, last + " …", size=size)
    return label if label.width <= WIDEST_WORD else Label.of(stand_in, size=size)


def first_words(text: str, most: int) -> str:
    """
    >>> first_words("is Bachelors, Doctorate or Masters", 20)
    'is Bachelors, …'
    """
    return text if len(text) <= most else f"{text[:most].rpartition(' ')[0]} …".lstrip()
