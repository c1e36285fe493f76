"""What to learn from a table: the target, the features, and the rows that can be used."""

from dataclasses import dataclass, replace
from functools import cached_property, reduce

from census.base.errors import CensusError
from census.base.limits import MAX_CLASSES
from census.base.words import listing, plural, quoted
from census.experiment.clues import is_continuous
from census.experiment.families import Kin, kin_of
from census.experiment.groups import grouped_column, parse_groups
from census.experiment.guessing import RUNNERS_UP, default_features, guess_target, ranked_targets, why_left_out
from census.experiment.leaks import leak_notes
from census.experiment.positive import positive_class
from census.experiment.settings import ADULT_PRESETS, Settings
from census.predicting.feature import Feature
from census.scoring.aim import Aim, Deciding
from census.table import CATEGORY, DATE, NUMBER, Column, Dataset, Table, find_name
from census.table.codes import Sieve, both, equal_to, opposite

_PRESET_NEEDS = ("age", "workclass", "education", "marital-status", "occupation")


@dataclass(frozen=True)
class Task:
    table: Table
    settings: Settings
    target: int
    chosen: list[int]  # the features' positions in the table
    groups: dict[int, dict[str, str]]

    @classmethod
    def of(cls, table: Table, settings: Settings) -> "Task":
        if settings["preset"] in ADULT_PRESETS and any(
            find_name(name, table.names, table.aliases) is None for name in _PRESET_NEEDS
        ):
            raise CensusError(f"The {settings['preset']} recipe needs the Adult data's columns. Use no recipe.")
        target = table.find(settings.question.target) if settings.question.target else guess_target(table)
        table = table if settings.question.above else table.with_classes_in(target)
        named = None if settings.question.features is None else sorted(set(map(table.find, settings.question.features)))
        chosen = (
            default_features(table, target) if named is None else [position for position in named if position != target]
        )
        return cls(table, settings, target, chosen, parse_groups(table, settings))

    def under(self, settings: Settings) -> "Task":
        """The same table with other settings. If they ask the same question, the rows are not prepared again."""
        task = Task.of(self.table, settings)
        if (settings.question, settings.testing.keep_together) == (
            self.settings.question,
            self.settings.testing.keep_together,
        ):
            vars(task).update(vars(self) | vars(task))  # the cached properties
        return task

    def feature(self, position: int) -> Feature:
        field = self.table.fields[position]
        is_number = field.column.kind == NUMBER and position not in self.groups and position != self.target
        above = self._cut_off if position == self.target else None
        kind = NUMBER if is_number else CATEGORY
        return Feature(
            field.column.name,
            kind,
            field.column.kind == NUMBER,
            field.alias,
            field.decimal or (self.table.decimal if field.column.kind == NUMBER else ""),
            field.unit,
            field.percent,
            self.groups.get(position, {}),
            above,
            notation=field.notation,
            open_ended=field.open_ended,
        )

    def column(self, position: int) -> Column:
        return self.feature(position).prepare(self.table.fields[position].column)

    @cached_property
    def _cut_off(self) -> float | None:
        if not self.settings.question.above:
            return None
        field = self.table.fields[self.target]
        if field.column.kind != NUMBER:
            raise CensusError(f"A cut-off needs a number target, and {quoted(field.column.name)} is not one.")
        target, text = self._target_as_number, self.settings.question.above
        # A link or a program writes 2.125 whatever the file does, so a point counts too where only it fits.
        readings = [target.number_in(text, mark) for mark in (target.decimal or ".", ".")]
        if readings[0] is None:
            raise CensusError(f"Cut-off must be a number, not {quoted(text)}.")
        for reading in readings if "," not in text else readings[:1]:
            (above,) = target.on_training_scale([reading], [text + "%" if target.percent else text])
            if above is not None and target.low <= above < target.high:
                return above
        raise CensusError(
            f"A cut-off of {text} leaves every row on one side: {quoted(target.name)} runs from "
            f"{target.typed(target.low)} to {target.typed(target.high)}. Choose a cut-off between them."
        )

    @cached_property
    def _target_as_number(self) -> Feature:
        field = self.table.fields[self.target]
        decimal = field.decimal or self.table.decimal
        target = Feature(
            field.column.name, NUMBER, True, "", decimal, field.unit, field.percent, notation=field.notation
        )
        return target.described(field.column)

    @property
    def used(self) -> list[int]:
        """The columns whose cells a report or a saved model may hold."""
        return [self.target, *self.chosen]

    def shareable(self, settings: Settings) -> Settings:
        """Without the rules that name values of other columns. Those change no model."""
        from_preset = Settings.parse({"preset": settings["preset"]}).question.group
        rules = [
            rule
            for rule in settings.question.group
            if rule in from_preset or grouped_column(self.table, rule) in self.used
        ]
        return settings.changed(group=tuple(rules))

    @property
    def is_guess(self) -> bool:
        """Whether neither the user nor the file said what to predict."""
        return not self.settings.question.target and self.table.declared_target is None

    @cached_property
    def runners_up(self) -> list[str]:
        """The next best guesses, if the target is one."""
        ranked = ranked_targets(self.table) if self.is_guess else []
        return [self.table.names[position] for position in ranked[1 : 1 + RUNNERS_UP]]

    def guess_note(self) -> str:
        others = listing(list(map(quoted, self.runners_up)), "or") if self.runners_up else ""
        guess = f"Guessed that {quoted(self.table.names[self.target])} is the column to predict."
        return f"{guess} It could also be {others}." if others else guess

    def reason_left_out(self, position: int) -> str:
        return (
            ""
            if position in self.chosen or position == self.target
            else why_left_out(self.table, position, self.target) or "not chosen"
        )

    @cached_property
    def labels(self) -> Column:
        """The target, with its classes in their natural order."""
        source, target = self.table.fields[self.target].column, self.feature(self.target)
        if source.kind == NUMBER and target.above is None and not target.groups and is_continuous(source):
            limit = f" (the limit is {MAX_CLASSES})" if len(source.values) > MAX_CLASSES else ""
            median = self._target_as_number.typed(self._target_as_number.typical)
            raise CensusError(
                f"{quoted(source.name)} is a number with {len(source.values):,} different values, too many to be "
                f"classes{limit}. Set a cut-off, or choose another column to predict.",
                {f"Predict whether it is above {median}": {"target": source.name, "above": median}},
            )
        column = target.prepare(source)
        if len(column.values) > MAX_CLASSES:
            raise CensusError(
                f"{quoted(source.name)} has {len(column.values):,} classes, and the limit is {MAX_CLASSES}. "
                "Choose another column to predict, or group its values."
            )
        if source.kind != NUMBER or target.groups:
            return column
        natural = target.sides if target.above is not None else map(target.show, source.values)
        classes = [name for name in natural if name in column.values]
        return replace(column, values=classes, codes=column.positions_in(classes))

    @cached_property
    def usable(self) -> bytes:
        """A mask of the table's rows that have a label and, if the settings ask, no missing cell."""
        needed = [self.labels]
        if self.settings.question.missing == "drop":
            needed += [field.column for field in self.table.fields if field.column.values]
        return complete_rows(needed)

    @cached_property
    def data(self) -> Dataset:
        name, sieve = quoted(self.table.names[self.target]), Sieve(self.usable)
        labels = self.labels.where(sieve)
        classes = labels.seen()
        if len(classes) < 2:
            found = f"only one class, {quoted(classes[0])}" if classes else "no labelled rows"
            dropped = " once rows with a missing cell are dropped" if len(self.labels.seen()) > 1 else ""
            raise CensusError(
                f"{name} has {found}{dropped}. A model needs at least two classes to tell apart: "
                f"{'keep those rows' if dropped else 'add rows of another class'}, or choose another column to predict."
            )
        if not self.chosen:
            raise CensusError(
                f"{self.table.name} has only one column. Check how the file is read, or add a column to learn from."
                if len(self.table.fields) == 1
                else f"There is no feature to predict {name} from. Choose at least one other column."
            )
        for field in (self.table.fields[position] for position in self.chosen):
            if field.column.kind == DATE:
                raise CensusError(
                    f"{quoted(field.column.name)} holds dates. Change its kind to date to use them in their order, "
                    "or leave it out.",
                    {
                        "Use the dates": {
                            "kind": "\n".join([*self.settings.reading.kind, f"{field.column.name}={DATE}"])
                        }
                    },
                )
        columns = [self.column(position).where(sieve) for position in self.chosen]
        return Dataset(columns, labels.positions_in(classes), classes, self.kin.families)

    @cached_property
    def kin(self) -> Kin:
        sieve = Sieve(self.usable)
        labels = sieve.small(self.labels.positions_in(self.labels.values))
        return kin_of(self.table, self.target, sieve, labels, self.settings.testing.keep_together)

    @property
    def positive(self) -> int:
        return positive_class(self.data, self.settings.question.positive)

    @property
    def aim(self) -> Aim:
        return Aim.of(self.settings.section(Deciding), self.positive, len(self.data.classes))

    def notes(self) -> list[str]:
        unlabelled = self.labels.missing
        incomplete = self.usable.count(0) - unlabelled
        notes = [f"{plural(unlabelled, 'row')} with no label left out."] if unlabelled else []
        if words := list(map(quoted, self.table.fields[self.target].missing_words)):
            notes.append(
                f"In the target, {listing(words)} means missing. To make it a class, "
                "change the target's kind to category."
            )
        if incomplete:
            gappy = [
                quoted(field.column.name) for field in self.table.fields if field.column.values and field.column.missing
            ]
            notes.append(f"{plural(incomplete, 'row')} left out for a missing {listing(gappy, 'or', most=4)}.")
        if len(self.data.classes) > 20 and self.table.fields[self.target].column.kind == NUMBER:
            notes.append(f"Each of the target's {len(self.data.classes)} numbers is a class. A cut-off would make two.")
        return notes + leak_notes(self.data) + ([self.kin.note] if self.kin.note else [])


def complete_rows(columns: list[Column]) -> bytes:
    return reduce(both, (opposite(equal_to(column.codes, len(column.values))) for column in columns))
