"""Each model's errors within each value of a column."""

from collections import Counter
from dataclasses import dataclass, field

from census.base.errors import CensusError
from census.base.plain_json import NOT_IN_JSON
from census.base.progress import Job, Progress
from census.base.words import quoted
from census.drawing.blocks import Select, Widget
from census.experiment.task.merged_values import value_names
from census.experiment.task.task import Task
from census.reading.values.unfit_columns import EMAILS, PEOPLE
from census.scoring.classification import hits
from census.scoring.statistics import ratio
from census.table import CATEGORY, NUMBER, TEXT, name_key
from census.table.codes import equal_to
from census.table.rare_values import FEWEST_ROWS
from census.topics.shared.adult import about_adult
from census.topics.shared.threshold_controls import LABEL, shared_threshold
from census.topics.topic import Control, Focus, Study

SMALL_GROUP = 30  # rows; below this, a rate is mostly noise
MOST_VALUES = 1000
MOST_SHOWN, MOST_DRAWN = 100, 6  # groups


@dataclass(frozen=True)
class Rates:
    accuracy: float
    positive_rate: float
    false_positive_rate: float | None
    false_negative_rate: float | None


@dataclass(frozen=True)
class Group:
    """The rows that have one value of a column."""

    value: str | None
    rows: int
    small: bool
    position: int = field(metadata=NOT_IN_JSON)  # of the column
    code: int = field(metadata=NOT_IN_JSON)  # of the value

    @property
    def name(self) -> str:
        return self.value or "(missing)"

    @property
    def marked_name(self) -> str:
        return self.name + " †" * self.small

    @property
    def keys(self) -> dict[str, str]:
        """Those that show its rows."""
        return {"tab": "rows", "rows": f"group:{self.position}:{self.code}"}


@dataclass(frozen=True)
class Subgroup(Group):
    actual_positive_rate: float
    models: dict[str, Rates]

    @property
    def positives(self) -> int:
        return round(self.actual_positive_rate * self.rows)

    @property
    def negatives(self) -> int:
        return self.rows - self.positives


@dataclass(frozen=True)
class _About:
    rows_are: str
    positive: str | None  # a number has none
    is_adult: bool
    about: str = field(metadata=NOT_IN_JSON)  # the Adult data


@dataclass(frozen=True)
class Subgroups(_About):
    positive: str
    column: str
    threshold: float | None
    groups: list[Subgroup]
    label: int = field(metadata=NOT_IN_JSON)  # of the positive class
    drawn: list[str] = field(default_factory=list, metadata=NOT_IN_JSON)  # the models in the pictures


@dataclass(frozen=True)
class NoSubgroups(_About):
    column: None = None
    groups: tuple[()] = ()


def columns_to_group_by(task: Task) -> list[str]:
    """Categories, and numbers with so few values that they are likely codes. The default comes first."""
    most = {CATEGORY: MOST_VALUES, NUMBER: 12}
    names = [
        field.column.name
        for position, field in enumerate(task.table.fields)
        if position != task.target
        and (field.unfit not in (EMAILS, PEOPLE) or position in task.chosen)
        and (1 < len(field.column.values) <= most.get(field.column.kind, 0) or position in task.groups)
    ]
    return sorted(names, key=lambda name: name_key(name) not in ("sex", "gender"))


def _column(task: Task, text: str) -> int | None:
    if not (name := text or next(iter(columns_to_group_by(task)), "")):
        return None
    position = task.table.find(name)
    if task.column(position).kind == TEXT:
        raise CensusError(f"{quoted(task.table.names[position])} is a text, which makes no groups. Choose a category.")
    if len(task.column(position).values) > MOST_VALUES:
        raise CensusError(
            f"{quoted(task.table.names[position])} has over {MOST_VALUES:,} values. "
            "Choose a category column, or group its values."
        )
    return position


def _column_list(task: Task, position: int | None) -> list[Widget]:
    if position is None:
        return []
    chosen = task.table.names[position]
    return [Select("by", "Compare groups by", list(dict.fromkeys([*columns_to_group_by(task), chosen])), chosen)]


BY = Control("by", "the column to compare groups by", _column, _column_list, is_collected=True)


def among_features(task: Task, focus: Focus) -> Focus:
    """For a report, which shows a left-out column's values only if asked to."""
    if BY.name in focus.texts or not (offered := columns_to_group_by(task)):
        return focus
    if not (features := [name for name in offered if task.table.find(name) in task.chosen]):
        raise CensusError("No feature has few enough values to compare groups by.")
    return focus.choosing(BY.name, features[0])


def _rates(rows: Counter[tuple[int, ...]]) -> Rates:
    """From a group's rows, counted by whether they are positive, are answered so, and are answered right."""
    cells = Counter[tuple[int, int]]()
    for (is_positive, answered, _), count in rows.items():
        cells[is_positive, answered] += count
    return Rates(
        accuracy=sum(count for (*_, is_right), count in rows.items() if is_right) / rows.total(),
        positive_rate=(cells[0, 1] + cells[1, 1]) / rows.total(),
        false_positive_rate=ratio(cells[0, 1], cells[0, 1] + cells[0, 0]),
        false_negative_rate=ratio(cells[1, 0], cells[1, 0] + cells[1, 1]),
    )


def find(study: Study, focus: Focus) -> Job[Subgroups | NoSubgroups]:
    run, label = study.run, focus.value(LABEL, study.run.task)
    adult = any(run.task.table.aliases), about_adult(run.task)
    if (position := focus.value(BY, run.task)) is None:
        return NoSubgroups(study.rows_in_words, None if run.is_regression else run.classes[label], *adult)
    column, is_positive = run.answered_column(position), equal_to(run.truth, label)
    kinds: dict[str, list[Counter[tuple[int, ...]]]] = {}  # by model, then by group
    for key, answers in run.answers.items():
        yield Progress("Counting errors", 0.5)
        kinds[key] = [Counter() for _ in range(column.size)]
        rows = zip(column.codes, is_positive, equal_to(answers, label), hits(run.truth, answers))
        for (code, *kind), count in Counter(rows).items():
            kinds[key][code][tuple(kind)] = count
    positives = Counter(zip(column.codes, is_positive))
    names = value_names(column, run.task.table.fields[position].notation)
    groups = [
        Subgroup(
            value,
            size,
            size < SMALL_GROUP,
            position,
            code,
            positives[code, 1] / size,
            {key: _rates(kinds[key][code]) for key in kinds},
        )
        for code, (value, size) in enumerate(zip([*names, None], column.counts))
        if size >= (min(FEWEST_ROWS, len(column.codes)) if column.is_private else 1)
    ]
    groups.sort(key=lambda group: group.rows, reverse=True)
    return Subgroups(study.rows_in_words, run.classes[label], *adult, column.name, shared_threshold(run), groups, label)
