"""Record how a file wrote each column's cells, so that the exported SQL can read them as Census does."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import filterfalse

from census.base.numerals import parse_number
from census.reading.grid import RawColumn
from census.reading.values.dates import parse_date
from census.reading.values.durations import parse_duration
from census.reading.values.numbers import is_missing_number, parse_extreme
from census.reading.values.spelling import clean, spelling_key
from census.reading.values.trailing_minus import minus_first
from census.table import NUMBER, Field
from census.table.tokens import normalised

MOST_FORMS = 100
_DAY = re.compile(r"[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}")
_PLAIN = re.compile(r" *-?1+(\.1+)? *")
_AS_ONES = bytes.maketrans(b"0123456789", b"1" * 10)


def with_spellings(field: Field, raw: RawColumn, also_missing: Sequence[str]) -> Field:
    if field.column.kind == NUMBER:
        spellings = _forms(field, raw, also_missing)
    elif field.is_prose:
        spellings = sorted(filter(_is_changed, set("".join(raw.cells))))
    else:
        spellings = sorted({cell.strip(" ") for cell in raw.cells}.difference(field.column.values, [""]))
    is_respelled = raw.heading != raw.name and clean(raw.heading) == raw.name
    return replace(field, heading=raw.heading if is_respelled else "", spellings=tuple(spellings))


def _is_changed(character: str) -> bool:
    """Tell whether reading changes this character when it follows a letter. Spaces do not count."""
    return not character.isspace() and normalised(clean("a" + character)) != "a" + character


def _forms(field: Field, raw: RawColumn, also_missing: Sequence[str]) -> list[str]:
    """List the patterns of a number column's cells. Digits become 1 and words x, so no row is revealed."""
    cells, column, impossible = raw.cells, field.column, set[str]()
    if keys := set(map(spelling_key, also_missing)):
        cells = [cell for cell in cells if spelling_key(cell) not in keys]
    if field.notation and column.missing:  # with ones, a date that does not exist would look like one that does
        unread = {raw.cells[code] for code, read in set(zip(raw.codes, column.codes)) if read == len(column.values)}
        impossible = {re.sub("[0-9]", "0", day[0]) for day in map(_DAY.match, unread.intersection(cells)) if day}
    masked = set("\0".join(cells).encode(errors="replace").translate(_AS_ONES).decode().split("\0"))

    def form(cell: str) -> str:
        cell = re.sub("1{6,}", "11111", cell.strip(" ")).replace("/1!", "/0!")  # of #DIV/0!
        if field.notation:
            is_read = parse_date(cell) is not None or parse_duration(cell) is not None
        else:
            signed = minus_first(cell)
            is_read = any(read(signed, field.decimal or ".", field.unit) for read in (parse_number, parse_extreme))
        if is_read or is_missing_number(cell):
            return cell
        return re.sub(r"[^\W\d]+", lambda word: "x" if word[0].isascii() else "é", cell)

    if not (field.notation or field.percent or field.decimal == ","):  # plain numbers need no record
        masked = set(filterfalse(_PLAIN.fullmatch, masked))
    # Of very many, those that differ in more than their count of digits come first.
    forms = sorted({*map(form, masked), *impossible} - {""})
    unlike = {re.sub("1+", "1", each): each for each in forms}
    return sorted(list(dict.fromkeys([*unlike.values(), *forms]))[:MOST_FORMS])
