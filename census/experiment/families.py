"""Rows that stay on one side of every split. A model that is tested on a row's twin is tested on what it has seen."""

from collections.abc import Sequence
from dataclasses import dataclass

from census.base.errors import CensusError
from census.base.words import plural, quoted
from census.experiment.copies import WORTH_HANDLING, copies
from census.reading.fitness import COUNTER, ID, is_subject_name
from census.table import Column, Table
from census.table.codes import Sieve

AUTO, NONE = ("", "auto"), "none"
FEWEST_IDS = 10
RELABELLED = 0.2  # the share of rows that must repeat before their different names or times are overlooked
PLACEHOLDER = 0.25  # an id that this share of the rows have stands for "unknown"


@dataclass(frozen=True)
class Kin:
    families: Sequence[int] | None = None  # a number per row
    note: str = ""
    has_copies: bool = False


def telling_columns(table: Table, target: int) -> list[int]:
    """Those that tell records apart. A copy often gets a new row number or id, but seldom a new name or date."""
    return [
        position
        for position, field in enumerate(table.fields)
        if position != target and field.unfit not in (COUNTER, ID) and field.column.values
    ]


def kin_of(table: Table, target: int, usable: Sieve, labels: bytes, asked: str) -> Kin:
    """`asked` is the setting keep-together."""
    if asked.lower() == NONE:
        return Kin()
    if asked.lower() not in AUTO:
        column = table.fields[table.find(asked)].column.where(usable)
        families = _sharing(column, ())
        if table.find(asked) == target or len(set(families)) < 2:
            raise CensusError(
                f"Keeping rows together by {quoted(column.name)} leaves no fair way to split them. "
                "Choose a column that names the person or thing that each row is about."
            )
        return Kin(families, _note_on_ids(column, families))
    same = _copies_in(table, target, usable, labels)
    notes = [_note_on_copies(same)] if same else []
    if shared := _shared_id(table, target, usable):
        notes.append(_note_on_ids(*shared))
        return Kin(_merged(shared[1], same) if same else shared[1], " ".join(notes), bool(same))
    return Kin(same, " ".join(notes), bool(same))


def _copies_in(table: Table, target: int, usable: Sieve, labels: bytes) -> list[int] | None:
    """Copies that each got their own file name or time stamp show only by being many."""
    fields = [table.fields[position] for position in telling_columns(table, target)]
    same = copies([field.column.where(usable) for field in fields], labels)
    repeating = [field for field in fields if not field.unfit or len(field.column.values) < 0.9 * len(table)]
    if same or not 0 < len(repeating) < len(fields):
        return same
    return copies([field.column.where(usable) for field in repeating], labels, RELABELLED)


def _sharing(column: Column, placeholders: Sequence[int]) -> list[int]:
    """A row with no id is a family by itself."""
    unknown = {len(column.values), *placeholders}
    return [column.size + row if code in unknown else code for row, code in enumerate(column.codes)]


def _shared_id(table: Table, target: int, usable: Sieve) -> tuple[Column, list[int]] | None:
    """Of the ids that repeat, a patient's before a visit's, and then the one with most values."""
    ids = [field.column for position, field in enumerate(table.fields) if field.unfit == ID and position != target]
    ids = [column.where(usable) for column in ids]
    for column in sorted(ids, key=lambda column: (not is_subject_name(column.name), -column.size)):
        rows = len(column.codes)
        families = _sharing(column, [code for code, count in enumerate(column.counts) if count > PLACEHOLDER * rows])
        if FEWEST_IDS <= len(set(families)) <= (1 - WORTH_HANDLING) * rows:
            return column, families
    return None


def _merged(families: Sequence[int], others: Sequence[int]) -> list[int]:
    """Join the families that have rows in the same one of the others."""
    head = {family: family for family in families}

    def root(family: int) -> int:
        while head[family] != family:
            head[family] = head[head[family]]
            family = head[family]
        return family

    first: dict[int, int] = {}
    for family, other in zip(families, others):
        head[root(family)] = root(first.setdefault(other, family))
    return list(map(root, families))


def _note_on_copies(same: Sequence[int]) -> str:
    repeats = len(same) - len(set(same))
    return f"{plural(repeats, 'row repeats', 'rows repeat')} an earlier row. No split parts a row from its copies."


def _note_on_ids(column: Column, families: Sequence[int]) -> str:
    return (
        f"Rows that have the same {quoted(column.name)} stay on one side of every split "
        f"({plural(len(families), 'row')} in {plural(len(set(families)), 'set')})."
    )
