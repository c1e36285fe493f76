"""Where each node of the flow goes. Every level is one row, and shares out the picture's width."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import accumulate

from census.topics.tree.flow import SPARK_HEIGHT, SPARK_WIDTH, Stop
from census.topics.tree.labels import LEADING, Label

BAR, PADDING, GAP = 10, 4, 9  # pixels: a bar's height, the space within a card, and that between neighbours
LEAST_DROP, MOST_DROP = 12, 70  # between one level's labels and the next's
LEAST_LEVEL, USUAL_LEVEL = 62, 76
FULLEST = 0.86  # of a level's width. The rest is left for fuller labels, and for air
ROOT_SHARE, WIDEST_ROOT = 0.4, 320


@dataclass(eq=False)
class Spot:
    """A node in sight. `x` is the middle of its bar, and `y` the top."""

    stop: Stop
    bar: float  # its width
    children: list["Spot"] = field(default_factory=list)
    is_top: bool = False
    is_wordy: bool = False
    has_extra: bool = False  # a histogram, or a leaf's number of rows
    x: float = 0
    y: float = 0

    @property
    def is_folded(self) -> bool:
        return not self.children and not self.stop.is_leaf

    @property
    def answer(self) -> Label:
        answer, parent = self.stop.answers[-self.is_wordy], self.stop.parent
        if self.is_top and parent:  # whose question is out of sight
            return Label.of(*parent.name.lines, *answer.lines)
        return answer

    @property
    def above(self) -> tuple[float, float]:
        """The width and height of what is written above its bar."""
        answer = self.answer
        return answer.width, answer.height + PADDING

    @property
    def below(self) -> tuple[float, float]:
        name = self.stop.name
        if self.stop.is_leaf:
            return max(name.width, self.stop.tallies[self.has_extra].width), name.height + LEADING + PADDING
        if self.is_folded:
            return self.stop.stub.width + 2 * PADDING, LEADING + 2 * PADDING
        if self.has_extra:
            return name.width + SPARK_WIDTH + 4 * PADDING, max(name.height, SPARK_HEIGHT) + 2.5 * PADDING
        return name.width + 3 * PADDING, name.height + 2 * PADDING

    @property
    def width(self) -> float:
        return max(self.bar + PADDING, self.above[0], self.below[0]) + GAP

    def walk(self) -> Iterator["Spot"]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(frozen=True)
class Layout:
    top: Spot
    scale: float  # pixels for each row
    width: float
    height: float


def lay_out(top: Stop, width: float, height: float, kept_open: Collection[str] = ()) -> Layout:
    """It outgrows the room only as far as the nodes that are `kept_open` need."""
    scale = min(width * ROOT_SHARE, WIDEST_ROOT) / (top.rows or 1)
    most_levels = max(2, int(height / USUAL_LEVEL))
    while True:
        levels = _unfold(top, scale, width, most_levels, kept_open)
        if most_levels == 2 or _least_height(levels[:most_levels]) <= height:
            break
        most_levels -= 1
    width = max(width, *(sum(spot.width for spot in level) for level in levels))
    for level in levels:
        _embellish(level, width)
    _place_across(levels, width)
    drop = LEAST_DROP + max(0, min(MOST_DROP, (height - _least_height(levels)) / max(1, len(levels) - 1)))
    bottom = -drop
    for level in levels:
        above, below = _heights(level)
        for spot in level:
            spot.y = bottom + drop + above
        bottom += drop + above + BAR + below
    return Layout(levels[0][0], scale, width, bottom)


def _unfold(top: Stop, scale: float, width: float, most_levels: int, kept_open: Collection[str]) -> list[list[Spot]]:
    """Open the nodes with the most rows first, each if there is room for its question and for its children."""
    root = Spot(top, top.rows * scale, is_top=True)
    used = {0: root.width}  # by level
    waiting = [(False, 0, top.id, 0, root)]
    while waiting:
        is_optional, _, _, depth, spot = heappop(waiting)
        if spot.stop.is_leaf or (is_optional and depth + 1 >= most_levels):
            continue
        folded = spot.width
        spot.children = [Spot(child, child.rows * scale) for child in spot.stop.children]
        here = used[depth] + spot.width - folded
        beneath = used.get(depth + 1, 0) + sum(child.width for child in spot.children)
        if is_optional and (beneath > width * FULLEST or here > max(width, used[depth])):
            spot.children = []
            continue
        used[depth], used[depth + 1] = here, beneath
        for child in spot.children:
            heappush(waiting, (child.stop.id not in kept_open, -child.stop.rows, child.stop.id, depth + 1, child))
    levels = [[root]]
    while level := [child for spot in levels[-1] for child in spot.children]:
        levels.append(level)
    return levels


def _embellish(level: list[Spot], width: float) -> None:
    """Spend a level's spare width on fuller answers and then on extras, for the largest nodes first."""
    spare = width - sum(spot.width for spot in level)
    largest_first = sorted(level, key=lambda spot: -spot.stop.rows)
    for spot in largest_first:
        before, spot.is_wordy = spot.width, True
        spot.is_wordy = spot.width - before <= spare
        spare -= spot.width - before
    for spot in largest_first:
        if spot.stop.is_leaf or (spot.children and spot.stop.flow.cuts):
            before, spot.has_extra = spot.width, True
            spot.has_extra = spot.width - before <= spare
            spare -= spot.width - before


def _heights(level: list[Spot]) -> tuple[float, float]:
    return max(spot.above[1] for spot in level), max(spot.below[1] for spot in level)


def _least_height(levels: list[list[Spot]]) -> float:
    return sum(sum(_heights(level)) + BAR + LEAST_DROP for level in levels) - LEAST_DROP


def _place_across(levels: list[list[Spot]], width: float) -> None:
    """The ends spread over the width in order, each parent goes above its children, and neighbours make way."""
    ends = [spot for spot in levels[0][0].walk() if not spot.children]
    edges = list(accumulate(spot.width for spot in ends))
    for spot, edge in zip(ends, edges):
        spot.x = (edge - spot.width / 2) * width / edges[-1]
    for level in reversed(levels):
        for spot in level:
            if spot.children:
                spot.x = (spot.children[0].x + spot.children[-1].x) / 2
        for spot, x in zip(level, apart([spot.x for spot in level], [spot.width for spot in level], width)):
            spot.x = x


def apart(wishes: Sequence[float], widths: Sequence[float], room: float) -> list[float]:
    """The middles nearest to those wished for at which nothing overlaps. Those that touch move as one run.

    >>> apart([50, 50, 99], [20, 20, 10], 100)
    [40.0, 60.0, 95.0]
    """
    packed = [edge - width / 2 for edge, width in zip(accumulate(widths), widths)]
    runs: list[tuple[float, int]] = []  # how far each is from being packed to the left, and its length
    for wish, middle in zip(wishes, packed):
        shift, length = wish - middle, 1
        while runs and runs[-1][0] > shift:
            earlier, more = runs.pop()
            shift, length = (shift * length + earlier * more) / (length + more), length + more
        runs.append((shift, length))
    spare = room - sum(widths)
    shifts = [max(0, min(spare, shift)) for shift, length in runs for _ in range(length)]
    return [middle + shift for middle, shift in zip(packed, shifts)]
