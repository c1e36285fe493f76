"""Scales and marks. A figure carries its own colours and type, so it looks the same when saved as a file."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from math import ceil, floor, log10
from typing import Any, NamedTuple
from unicodedata import east_asian_width

import htpy as h

from census.drawing.colours import GREY, colour

WIDTH = 320  # fits a phone, because a picture may be enlarged but is never shrunk
FONT, LINE = 13, 15  # the smallest type in any picture, and the height of a line of it
# Keeps a label legible where a line crosses it.
HALO: dict[str, Any] = {"class_": "halo", "stroke": "#fff", "stroke_width": "3", "paint_order": "stroke"}
_SPACES = re.compile(r"(?<=[^≤>=] )")
# Where a name is too long for a line: after a hyphen or slash between letters, an underscore or an ideograph.
_JOINTS = re.compile(r"(?<=[^\W\d]{2}[-/])(?=[^\W\d]{2})|(?<=[_\u3040-\u9fff])(?=\S)")


def mark(name: str, *children: h.Node, **attributes: str | float | None) -> h.Element:
    written = {
        key.rstrip("_").replace("_", "-"): f"{value:.1f}".removesuffix(".0") if isinstance(value, float) else value
        for key, value in attributes.items()
    }
    return h.Element(name)({key: value if value is None else str(value) for key, value in written.items()})[children]


def picture(title: str, width: float, height: float, marks: h.Node, role: str = "img") -> h.Element:
    """One that has marks to press or drag needs the `role` "group", or a screen reader would not find them."""
    size = {"viewBox": f"0 0 {ceil(width)} {ceil(height)}", "width": str(ceil(width)), "height": str(ceil(height))}
    style = {"font-family": "system-ui, sans-serif", "font-size": str(FONT), "fill": "currentColor"}
    style["style"] = f"--width:{ceil(width)}px;--height:{ceil(height)}px"  # the least that a stylesheet may give it
    return h.svg(size | style, role=role, aria_label=title)[marks]


def _width(letter: str) -> float:
    """A generous guess, in ems, because text cannot be measured here."""
    if letter in " .,:;'|!iljtfr()-":
        return 0.36
    if letter in "=<>≤≥+−×←→":
        return 0.84
    return 1.0 if letter in "MWmw@%" or east_asian_width(letter) in "WF" else 0.7 if letter.isupper() else 0.6


def text_width(text: str, size: float = FONT) -> float:
    return size * sum(map(_width, text[:300]))


def fitted(text: str, width: float, size: float = FONT) -> str:
    if text_width(text, size) <= width:
        return text
    used = size
    for position, letter in enumerate(text):
        if (used := used + size * _width(letter)) > width:
            return text[:position] + "…"
    return text


def wrap(text: str, width: float, size: float = FONT) -> list[str]:
    """Break a text into lines, but never within a word: one that is too long overruns its line.

    >>> wrap("Married-civ-spouse or -1.5e-05", 85)
    ['Married-civ-', 'spouse or', '-1.5e-05']
    """
    lines, used = [""], 0.0
    words = _SPACES.split(" ".join(text.split()))
    for word in chain(*(_JOINTS.split(word) if text_width(word.rstrip(), size) > width else [word] for word in words)):
        if lines[-1] and used + text_width(word.rstrip(), size) > width:
            lines, used = [*lines, ""], 0.0
        lines[-1] += word
        used += text_width(word, size)
    return [line.rstrip() for line in lines if line.strip()]


def paragraph(text: str, width: float, most_lines: int = 3) -> list[str]:
    """Wrap a text. Whatever is left over stays on the last line, for `label` to cut."""
    lines = wrap(text[:300], width) or [""]
    return [*lines[: most_lines - 1], " ".join(lines[most_lines - 1 :])] if len(lines) > most_lines else lines


def widest(lines: Iterable[str]) -> float:
    return max(map(text_width, lines), default=0)


def label(
    text: str, x: float, y: float, width: float = WIDTH, anchor: str = "start", **style: str | float | None
) -> h.Element:
    """Text that is cut to fit, with the whole of it as a tooltip."""
    shown = fitted(text, width, float(style.get("font_size") or FONT))
    return mark("text", shown, shown != text and h.title[text], x=x, y=y, text_anchor=anchor, **style)


def labels(lines: Sequence[str], x: float, middle: float, width: float, anchor: str = "start") -> h.Element:
    """Lines of text, centred on the height `middle`."""
    first = middle + 4.5 - LINE * (len(lines) - 1) / 2
    return h.g[(label(line, x, first + LINE * row, width, anchor) for row, line in enumerate(lines))]


def turned_label(text: str, x: float, y: float, width: float, anchor: str = "start", **style: float) -> h.Element:
    """It reads from the bottom up."""
    return label(text, 0, 0, width, anchor, **style, transform=f"translate({x:.0f} {y:.0f}) rotate(-90)")


def rule(x1: float, y1: float, x2: float, y2: float, colour: str = GREY, **style: str | float | None) -> h.Element:
    return mark("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=colour, **style)


def points(coordinates: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in coordinates)


@dataclass(frozen=True)
class Scale:
    """Maps the values from `low` to `high` onto the positions from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float
    logarithmic: bool = False

    def __call__(self, value: float) -> float:
        warp: Callable[[float], float] = log10 if self.logarithmic else float
        span = warp(self.high) - warp(self.low)
        return self.start + (self.end - self.start) * ((warp(value) - warp(self.low)) / span if span else 0.5)

    def ticks(self, most: int = 6, least_step: float = 0) -> list[float]:
        """Round values.

        >>> Scale(0.62, 1.0, 0, 1).ticks()
        [0.7, 0.8, 0.9, 1.0]
        >>> Scale(3.8, 5.0, 0, 1, logarithmic=True).ticks(3)
        [4.0, 4.5, 5.0]
        """
        if self.logarithmic:
            powers = range(floor(log10(self.low)), ceil(log10(self.high)) + 1)
            factors = (1, 2, 5) if len(powers) <= 3 else (1,)
            steps = (factor * 10.0**power for power in powers for factor in factors)
            if len(ticks := [tick for tick in steps if self.low <= tick <= self.high]) > 1:
                return ticks
        rough = max((self.high - self.low) / most, least_step)
        if rough < 1e-300:
            return [self.low]
        power = 10.0 ** floor(log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough * 0.999)
        return [
            float(f"{multiple * step:.12g}")
            for multiple in range(ceil(self.low / step - 1e-9), floor(self.high / step + 1e-9) + 1)
        ]

    def thinned(self, ticks: Sequence[float], spell: Callable[[float], str], margin: float) -> Sequence[float]:
        """Every so many of the ticks, so that their labels are at least `margin` apart.

        >>> Scale(0, 4, 0, 40).thinned([0, 1, 2, 3, 4], str, margin=4)
        [0, 2, 4]
        """
        gap = min((self(after) - self(before) for before, after in pairwise(ticks)), default=WIDTH) or WIDTH
        return ticks[:: ceil((widest(map(spell, ticks)) + margin) / gap)]


class Key(NamedTuple):
    name: str
    colour: str
    dashes: str | None = None


def legend(keys: Sequence[Key], width: float = WIDTH) -> tuple[list[h.Node], float]:
    """Entries that wrap onto lines, and the height that they take."""
    marks: list[h.Node] = []
    x, y = 2.0, 12.0
    for key in keys:
        needed = min(text_width(key.name), width - 27) + 38
        if x + needed > width + 10 and x > 2:
            x, y = 2.0, y + 18
        marks += [
            rule(x, y - 4, x + 20, y - 4, key.colour, stroke_width=3, stroke_dasharray=key.dashes),
            label(key.name, x + 25, y, width - 27),
        ]
        x += needed
    return marks, y + 12 if keys else 6


def by_class(outlines: dict[int, str]) -> str:
    return "".join(f'<path d="{outline}" fill="{colour(label)}"/>' for label, outline in sorted(outlines.items()))


class StackedBars:
    """Bars that are divided by class. As text, they are one SVG path for each class."""

    def __init__(self) -> None:
        self.outlines = defaultdict[int, str](str)

    def add_upright(self, left: float, floor: float, width: float, heights: Iterable[float]) -> None:
        for label, height in enumerate(heights):
            if height:
                self.outlines[label] += f"M{left:.1f} {floor:.1f}v{-height:.1f}h{width:.1f}V{floor:.1f}z"
                floor -= height

    def add_across(self, left: float, top: float, height: int, widths: Iterable[float]) -> float:
        """Returns where the bar ends."""
        for label, width in enumerate(widths):
            if width:
                self.outlines[label] += f"M{left:.1f} {round(top, 1)}h{width:.1f}v{height}H{left:.1f}z"
                left += width
        return left

    def __str__(self) -> str:
        return by_class(self.outlines)
