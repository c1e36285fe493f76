"""Turn the settings into pairs of training and test rows: random splits, folds, or a test file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from random import Random

from census.base.errors import CensusError
from census.base.limits import MAX_CLASSES
from census.base.progress import Job, Stages
from census.base.words import listing, plural, quoted
from census.experiment.settings import Testing
from census.experiment.task import Task, complete_rows
from census.predicting.schema import Schema
from census.reading import Source
from census.reading.cells import Cells
from census.reading.options import Reading
from census.scoring.splits import Split, cross_validation, holdout
from census.table import Column, Dataset
from census.table.codes import Sieve


@dataclass(frozen=True)
class Trial:
    train: Dataset
    test: Dataset  # may be empty
    split: Split


@dataclass(frozen=True)
class TestFile:
    name: str
    data: Dataset  # its classes are the training classes, then any new ones
    column: Callable[[int], Column]  # any column of the training table, as this file has it
    notes: list[str]
    is_fresh: bool = True  # not so if it was scored although some of its rows are training rows


def schema_of(task: Task, data: Dataset) -> Schema:
    features = [task.feature(position).described(column) for position, column in zip(task.chosen, data.columns)]
    target = replace(task.feature(task.target), values=list(data.classes))
    return Schema(target, features, task.table.names, list(task.settings.reading.na))


def read_test_file(task: Task, source: Source) -> Job[TestFile]:
    schema, settings = schema_of(task, task.data), task.settings.reading
    stages = Stages(5)
    grid = yield from stages.run(schema.read_grid(source, Reading(ragged=settings.ragged, quotes=settings.quotes)), 4)
    (labels, *columns), notes = yield from stages.run(
        schema.read(grid, [schema.target, *schema.features], settings.decimal), 1
    )

    def column(position: int) -> Column | None:
        feature = task.feature(position)
        raw = schema.find(grid, feature.name, feature.alias)
        return feature.described(task.column(position)).read(Cells(grid, settings.na), raw) if raw else None

    needed = [labels]
    if task.settings.question.missing == "drop":
        needed += filter(
            None, (column(position) for position, field in enumerate(task.table.fields) if field.column.values)
        )
    sieve = Sieve(complete_rows(needed))
    labels, known = labels.where(sieve), list(task.data.classes)
    new = [label for label in labels.seen() if label not in known]
    if len(new) == len(labels.seen()) or len(known + new) > MAX_CLASSES:
        raise CensusError(
            f"The labels in {source.name} ({listing(list(map(quoted, new)), most=4) or 'none'}) are not the training "
            f"classes ({listing(list(map(quoted, known)), most=4)}). Use the same labels in both files."
        )
    if left_out := sieve.mask.count(0):
        notes.append(f"{plural(left_out, 'row')} with {'a missing cell' if len(needed) > 1 else 'no label'} left out.")
    if new:
        notes.append(f"Training has no class {listing(list(map(quoted, new)), 'or')}, so those rows count as wrong.")
    classes = known + new
    data = Dataset([column.where(sieve) for column in columns], labels.positions_in(classes), classes)

    def usable_column(position: int) -> Column:
        if found := column(position):
            return found.where(sieve)
        raise CensusError(f"{source.name} has no column {quoted(task.table.names[position])}. Choose another.")

    return TestFile(source.name, data, usable_column, [f"{source.name}: {note}" for note in notes])


def trial_count(testing: Testing, test: TestFile | None) -> int:
    """Trials are repeated only where chance makes them differ."""
    if testing.folds and test:
        raise CensusError("Cross-validation and a test file are two ways to test. Use one of them.")
    varies = testing.shuffle and (testing.use < 100 or (testing.train < 100 and not test))
    return testing.folds or (testing.trials if varies else 1)


def trials(data: Dataset, testing: Testing, test: TestFile | None) -> Iterator[Trial]:
    random = Random(testing.seed) if testing.shuffle else None
    if testing.folds:
        splits = cross_validation(data.labels, testing.use, testing.folds, random, data.families)
    else:
        share = 100 if test else testing.train
        splits = (
            holdout(data.labels, testing.use, share, random, data.families) for _ in range(trial_count(testing, test))
        )
    for split in splits:
        yield Trial(data.where(split.train), test.data if test else data.where(split.test), split)


def used_rows(data: Dataset, testing: Testing) -> bytes:
    """A mask of the rows that cross-validation deals into its folds."""
    return holdout(
        data.labels, testing.use, 100, Random(testing.seed) if testing.shuffle else None, data.families
    ).train
