"""Columns of coded values, and the labelled rows that a model learns from."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import compress
from typing import Any, TypeAlias, TypeVar

from census.codes import Codes, Sieve, equal_to, gather, pack, recode, tally, to_bytes
from census.errors import CensusError
from census.words import listing, quoted, shorten

T = TypeVar("T")
Value: TypeAlias = float | str | None  # None is missing
Record: TypeAlias = Sequence[Value]

NUMBER, CATEGORY, DATE, TEXT = "number", "category", "date", "text"


def alphabetical(text: str) -> tuple[str, str]:
    return text.casefold(), text


@dataclass(frozen=True)
class Column:
    """`values` are distinct and in order. A cell's code is its value's position; one past the end is missing."""

    name: str
    kind: str
    values: Sequence[Any]
    codes: Codes

    @classmethod
    def coded(cls, name: str, kind: str, meanings: Sequence[Value], codes: Codes) -> "Column":
        """A column from codes of any order, given what each means. Equal meanings merge."""
        distinct: set[Any] = set(meanings) - {None}
        values = sorted(distinct) if kind == NUMBER else sorted(distinct, key=alphabetical)
        position = dict(zip([*values, None], range(len(values) + 1)))
        return cls(name, kind, values, recode(codes, list(map(position.__getitem__, meanings)), len(position)))

    @classmethod
    def of(cls, name: str, kind: str, cells: Iterable[Value]) -> "Column":
        """
        >>> column = Column.of("sky", CATEGORY, ["sun", None, "rain", "sun"])
        >>> column.values, list(column.codes)
        (['rain', 'sun'], [1, 2, 0, 1])
        """
        seen: dict[Value, int] = {}
        codes = [seen.setdefault(cell, len(seen)) for cell in cells]
        return cls.coded(name, kind, list(seen), pack(codes, len(seen)))

    @property
    def size(self) -> int:
        """The number of codes, the missing one included."""
        return len(self.values) + 1

    @cached_property
    def counts(self) -> list[int]:
        """Rows per code."""
        return tally(self.codes, self.size)

    @property
    def missing(self) -> int:
        return self.counts[-1]

    def seen(self) -> list[Any]:
        """The values that occur in these rows. A part of a table keeps the whole table's `values`."""
        return list(compress(self.values, self.counts))

    def cells(self) -> Sequence[Value]:
        return gather([*self.values, None], self.codes)

    def cell(self, row: int) -> Value:
        code = self.codes[row]
        return self.values[code] if code < len(self.values) else None

    def each(self, function: Callable[[Any], T]) -> Sequence[T]:
        """A function of every cell, computed once per distinct value."""
        return gather([*map(function, self.values), function(None)], self.codes)

    def converted(self, kind: str, function: Callable[[Any], Value]) -> "Column":
        return Column.coded(self.name, kind, [*map(function, self.values), None], self.codes)

    def positions_in(self, classes: Sequence[str]) -> bytes:
        """Each cell's position in a short list of values; one past the end if it is missing or not there."""
        position, absent = {value: at for at, value in enumerate(classes)}, len(classes)
        return to_bytes(self.codes, bytes([*(position.get(value, absent) for value in self.values), absent]))

    def where(self, sieve: Sieve) -> "Column":
        return replace(self, codes=sieve.codes(self.codes))


@dataclass(frozen=True)
class Dataset:
    """Feature columns, and each row's class as its position in `classes`."""

    columns: Sequence[Column]
    labels: bytes
    classes: Sequence[str]

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def class_counts(self) -> list[int]:
        return tally(self.labels, len(self.classes))

    @cached_property
    def by_class(self) -> list[Sieve]:
        return [Sieve(equal_to(self.labels, label)) for label in range(len(self.classes))]

    def counts(self, column: Column) -> list[list[int]]:
        """For each class, its rows per code of the column."""
        return [tally(sieve.codes(column.codes), column.size) for sieve in self.by_class]

    def where(self, mask: bytes) -> "Dataset":
        sieve = Sieve(mask)
        return Dataset([column.where(sieve) for column in self.columns], sieve.small(self.labels), self.classes)


@lru_cache(maxsize=10_000)
def name_key(name: str) -> str:
    """What two spellings of a column's name have in common.

    >>> name_key("Marital Status") == name_key("marital.status")
    True
    """
    return "".join(filter(str.isalnum, name.casefold())) or name


def find_name(wanted: str, names: Sequence[str], aliases: Sequence[str] = ()) -> int | None:
    """The position of a name: as spelled, else the only one spelled much like it, else by alias."""
    if wanted in names:
        return names.index(wanted)
    for spelling, candidates in ((str.casefold, names), (name_key, names), (name_key, aliases)):
        key = spelling(wanted)
        matches = [at for at, name in enumerate(candidates) if name and spelling(name) == key]
        if len(matches) == 1:
            return matches[0]
    return None


@dataclass(frozen=True)
class Field:
    """A column of a file, with what reading learned about it."""

    column: Column
    unfit: str = ""  # why it is left out by default
    alias: str = ""  # its standard name, if this is the Adult data
    decimal: str = ""  # the decimal mark of its numbers
    unit: str = ""  # as typed after each number
    missing_words: tuple[str, ...] = ()  # such as NA, among numbers


@dataclass(frozen=True)
class Table:
    name: str
    fields: list[Field]
    notes: list[str]
    declared_target: int | None = None
    header_line: int | None = None

    def __len__(self) -> int:
        return len(self.fields[0].column.codes)

    @cached_property
    def names(self) -> list[str]:
        return [field.column.name for field in self.fields]

    @cached_property
    def aliases(self) -> list[str]:
        return [field.alias for field in self.fields]

    def find(self, wanted: str) -> int:
        return find_column(wanted, self.names, self.aliases)


def find_column(wanted: str, names: Sequence[str], aliases: Sequence[str]) -> int:
    """A column's position, from its name or its 1-based number."""
    if (found := find_name(wanted, names, aliases)) is not None:
        return found
    if wanted.isdecimal() and len(wanted) < 9 and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    choices = listing(list(map(shorten, names)), "or", most=20)
    raise CensusError(f"There is no column {quoted(wanted)}. Choose {choices}, or a position from 1 to {len(names)}.")
