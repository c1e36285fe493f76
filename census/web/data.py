"""The data that the page has open, and the settings that its form holds."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from census.progress import Job, part
from census.reading import Grid, Source, interpret, read_grid
from census.settings import LAYOUT, READING, SPECS, Settings, join_list
from census.task import Task, default_features, guess_target

_ABOUT_COLUMNS = ("preset", "kind", "target", "above", "positive", "features", "group")


@dataclass(frozen=True)
class Data:
    source: Source
    grid: Grid
    task: Task
    test: Source | None = None

    @property
    def settings(self) -> Settings:
        return self.task.settings

    @classmethod
    def open(cls, source: Source, settings: Settings, test: Source | None = None) -> Job["Data"]:
        grid = yield from part(read_grid(source, settings), 0, 1.25)
        table = yield from part(interpret(grid, settings), 4, 5)
        return cls(source, grid, Task.of(table, settings), test)

    def configured(self, settings: Settings) -> Job["Data"]:
        """The same file under other settings. Only the steps that they affect are repeated."""
        if settings == self.settings:
            return self
        if settings.only(LAYOUT) != self.settings.only(LAYOUT):
            return (yield from Data.open(self.source, settings, self.test))
        table = self.task.table
        if settings.only(READING) != self.settings.only(READING):
            table = yield from interpret(self.grid, settings)
        return replace(self, task=Task.of(table, settings))

    def settings_from(self, form: Sequence[Sequence[str]], changes: Mapping[str, str]) -> Settings:
        """The settings in the form's fields. What is as Census would choose it stays a default, and so adapts."""
        fields: defaultdict[str, list[str]] = defaultdict(list)
        for name, value in form:
            fields[name].append(value)
        texts = {
            name: "\n".join(fields[name]) or ("off" if spec.form == "flag" else "") for name, spec in SPECS.items()
        }
        settings = Settings.parse(texts | {"features": join_list(fields["features"]), **changes})

        old, table = self.settings, self.task.table
        if settings.preset != old.preset:
            return Settings.parse(old.only(READING).changes() | {"preset": settings.preset})
        if settings.only(("sheet", "separator", "header")) != old.only(("sheet", "separator", "header")):
            return replace(settings, **{name: getattr(Settings, name) for name in _ABOUT_COLUMNS})
        if settings.target != table.names[self.task.target]:
            settings = replace(settings, above=changes.get("above", ""), positive="")
        if (
            not old.target
            and settings.target == table.names[guess_target(table)]
            and settings.only(READING) == old.only(READING)
        ):
            settings = replace(settings, target="")
        chosen = sorted(map(table.find, fields["features"]))
        if chosen == self.task.chosen:
            return replace(settings, features=old.features)
        is_default = chosen == default_features(table, self.task.target) and not settings.preset
        return replace(settings, features=None if is_default else tuple(fields["features"]))
