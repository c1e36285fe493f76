"""Find the table in a file's first rows: what is a title, which row is the header, and where the data starts."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from math import log
from typing import TypeAlias

from census.errors import CensusError
from census.limits import check_width
from census.reading.numbers import is_date, is_missing_number, looks_like_number
from census.reading.spelling import spelling_key
from census.table import CATEGORY, NUMBER, name_key
from census.words import quoted

Row: TypeAlias = list[str]


@dataclass(frozen=True)
class Expected:
    """What training says about a file to test or predict, which may be too short to speak for itself."""

    names: frozenset[str] = frozenset()  # as name keys
    values: frozenset[str] = frozenset()  # as spelling keys

    def names_in(self, row: Row) -> int:
        return len(self.names.intersection(map(name_key, row)))


NOTHING_EXPECTED = Expected()


@dataclass(frozen=True)
class Layout:
    start: int  # the first row of data
    width: int
    least: int  # cells that a row must have; the rest are trailing separators
    names: Row | None = None
    header: Row | None = None
    header_line: int | None = None
    notes: list[str] = field(default_factory=list)
    kinds: list[str] | None = None
    target: int | None = None


def is_comment(row: Row) -> bool:
    return row[0].lstrip().startswith(("#", "%", "//", "|", "```"))


def is_summary(row: Row, seen: Sequence[Collection[str]]) -> bool:
    """Is this last row a total, or a footnote, and not a record? `seen` has each column's cells so far."""
    at, first = next((at, cell.strip()) for at, cell in enumerate(row) if cell.strip())
    if not seen[at] or row[at] in seen[at]:
        return False
    if re.fullmatch(r"(?i)(grand |sub)?(totals?|sum|summe|gesamt):?", first):
        others = [(cell, cells) for cell, cells in zip(row[at + 1 :], seen[at + 1 :]) if cell.strip()]
        return all(looks_like_number(cell) for cell, _ in others)
    return _filled(row) == 1 and len(row) > 2 and bool(re.match(r"(?i)(sources?|notes?)\b|[*©#]", first))


def _filled(row: Row) -> int:
    return sum(map(bool, map(str.strip, row)))


def _extent(row: Row) -> int:
    """The row's length without its trailing empty cells."""
    return next((at for at in range(len(row), 0, -1) if row[at - 1].strip()), 0)


def usual_width(rows: Sequence[Row]) -> int:
    """The commonest length, where a wider row counts for more so that titles never outvote a short table."""
    lengths = Counter(map(len, rows))
    return max(lengths, key=lambda length: (lengths[length] * min(length, 3) ** 2, length))


class _Body:
    """What the columns look like in the rows that are surely data."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.columns = [Counter(map(str.strip, cells)) for cells in list(zip(*rows))[:200]]
        self.numeric = []
        for cells in self.columns:
            known = [cell for cell in cells if not is_missing_number(cell)][:20]
            self.numeric.append(sum(map(_is_figure, known)) > len(known) / 2)

    def evidence_of_header(self, row: Row) -> float:
        """Above zero if the row, which is not in the body, looks more like names than like data."""
        evidence = 0.0
        counted_off = _counts_off([cell for cell, numeric in zip(row, self.numeric) if numeric])
        for cell, cells, numeric in zip(map(str.strip, row), self.columns, self.numeric):
            if is_missing_number(cell) and not (cell.isalpha() and not numeric):
                continue
            if numeric:
                evidence += 4 if not _is_figure(cell) else 0.2 if counted_off and cell not in cells else -1.5
            elif spelling_key(cell) in map(spelling_key, cells):
                evidence -= 3 if cells[cell] != 1 else 1.5
            else:  # a new value is surprising where the others keep repeating
                evidence += 0.1 - log((sum(count == 1 for count in cells.values()) + 1) / (cells.total() + 1))
        return evidence

    def is_units(self, row: Row) -> bool:
        """Words such as kg over the numbers, and nothing over the text."""
        cells = [(cell.strip(), numeric) for cell, numeric in zip(row, self.numeric) if cell.strip()]
        return any(not is_missing_number(cell) for cell, _ in cells) and all(
            not _is_figure(cell) and (numeric or cell[0] in "([-") for cell, numeric in cells
        )


def _is_figure(cell: str) -> bool:
    return looks_like_number(cell) or is_date(cell)


def _counts_off(cells: Row) -> bool:
    """Names such as 0, 1, 2 or 2019, 2020."""
    if len(cells) < 2 or not all(re.fullmatch(r"[0-9]{1,4}", cell) for cell in cells):
        return False
    numbers = list(map(int, cells))
    return numbers == list(range(numbers[0], numbers[0] + len(numbers))) and (len(cells) > 2 or numbers[0] > 1900)


def find_layout(name: str, rows: list[Row], lines: Sequence[int], header: str, expected: Expected) -> Layout:
    filled = [at for at, row in enumerate(rows) if _filled(row)]
    if not filled:
        raise CensusError(f"{name} is empty. Choose a file with a table in it.")
    if header and header.lower() != "none":
        chosen = next((at for at in filled if str(lines[at]) == header), None)
        if chosen is None:
            raise CensusError(f"Header row must be none or the number of a line with cells, not {quoted(header)}.")
        filled = [at for at in filled if at >= chosen]
    plain = [rows[at] for at in filled if not is_comment(rows[at])]
    width = usual_width(plain if len(plain) > 1 else [rows[at] for at in filled])
    check_width(min(width, max(_extent(rows[at]) for at in filled)), name)

    head: int | None
    if header and header.lower() != "none":
        head, start = filled[0], filled[0] + 1
    else:
        head, start = _guess_header(rows, filled, width, expected, may_have_header=not header)
    skipped = [lines[at] for at in filled if at < start and at != head]
    notes = [f"Skipped {_span(skipped)} above the data, as a title, comment or units."] if skipped else []
    data = [row for row in rows[start:] if len(row) == width]
    if head is None:
        return Layout(start, width, max(map(_extent, data), default=width), notes=notes)

    names = rows[head].copy()
    if len(names) == width - 1 > 0 and _starts_with_row_names(data):
        names.insert(0, "")
        notes.append("The header is one name short, so the first column is taken as row names.")
    elif len(names) < width and any(_extent(row) > len(names) for row in data):
        raise CensusError(
            f"The header on line {lines[head]} of {name} has {len(names)} names, but the rows have {width} cells. "
            "Name every column, or put cells that hold the separator in quotes."
        )
    width = max(width, _extent(names))
    layout = Layout(start, width, _extent(names) or width, names, rows[head], lines[head], notes)
    return _with_orange_rows(layout, rows, head)


def _span(lines: list[int]) -> str:
    return f"line {lines[0]}" if len(lines) == 1 else f"{len(lines)} lines ({lines[0]} to {lines[-1]})"


def _starts_with_row_names(data: list[Row]) -> bool:
    """As R's write.table saves a table."""
    firsts = [row[0].strip() for row in data]
    counted = firsts == [str(number) for number in range(1, len(data) + 1)]
    named = len(set(firsts)) == len(firsts) > 3 and not any(map(looks_like_number, firsts))
    return any(row[-1].strip() for row in data) and (counted or named)


def _guess_header(
    rows: list[Row], filled: list[int], width: int, expected: Expected, may_have_header: bool
) -> tuple[int | None, int]:
    """The header's position, if there is one, and where the data starts."""
    known = max(filled[:30], key=lambda at: expected.names_in(rows[at]))
    usual = max(_filled(rows[at]) for at in filled[:50])

    def is_title(row: Row) -> bool:
        return (usual > 1 and _filled(row) == 1 and bool(row[0].strip()) and not _is_figure(row[0])) or (
            len(row) < width - 1 or (is_comment(row) and len(row) != width)
        )

    candidates = [at for at in filled if not is_title(rows[at])] or filled
    if not may_have_header:
        return None, candidates[0]

    def body_below(at: int) -> _Body:
        return _Body([row for row in rows[at + 1 : at + 101] if len(row) >= width and _filled(row)])

    if expected.names_in(rows[known]):
        head = known
    else:
        # Export details and group names are sparser than the header that follows them.
        top = candidates[:12]
        head = next((at for at in top if _filled(rows[at]) > 0.7 * usual and len(set(rows[at])) > usual / 2), top[0])
        if body_below(head).evidence_of_header(rows[head]) < 0:
            above = [at for at in top if at < head and body_below(head - 1).evidence_of_header(rows[at]) > 0]
            if not above:
                return None, candidates[0]
            head = max(above, key=lambda at: _filled(rows[at]))
        elif not body_below(head).columns and any(map(_is_figure, rows[head])):
            return None, head
        if any(spelling_key(cell) in expected.values for cell in rows[head]):
            return None, candidates[0]
    following = next((at for at in filled if at > head), None)
    has_units = following is not None and width > 2 and body_below(following).is_units(rows[following])
    return head, (following if following is not None and has_units else head) + 1


_ORANGE_KINDS = {"c": NUMBER, "continuous": NUMBER, "d": CATEGORY, "discrete": CATEGORY}
_ORANGE_KINDS |= {"s": "", "string": "", "text": "", "t": "date", "time": "date", "": ""}
_ORANGE_ROLES = re.compile(r"\s*((class|meta|ignore|weight|[cmiw]|\S+=\S+)\s*)?(\S+=\S+\s*)*")


def _with_orange_rows(layout: Layout, rows: list[Row], head: int) -> Layout:
    """Orange's .tab files have a row of types and a row of roles below the names."""
    if len(rows) < head + 3:
        return layout
    types, roles = ([*map(str.strip, row), *[""] * layout.width][: layout.width] for row in rows[head + 1 : head + 3])
    if not (
        any(types)
        and all(cell in _ORANGE_KINDS or " " in cell for cell in types)
        and all(len(cell) < 200 and _ORANGE_ROLES.fullmatch(cell) for cell in roles)
        and ("class" in roles or ("" in roles and any(cell in _ORANGE_KINDS for cell in filter(None, types))))
    ):
        return layout
    roles = [role.partition(" ")[0] for role in roles]
    kinds = [
        "meta" if role in ("meta", "m", "ignore", "i", "weight", "w") else _ORANGE_KINDS.get(kind, CATEGORY)
        for kind, role in zip(types, roles)
    ]
    target = next((at for at, role in enumerate(roles) if role in ("class", "c")), None)
    return replace(layout, start=head + 3, kinds=kinds, target=target, notes=[])
