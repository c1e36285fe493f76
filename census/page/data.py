"""The data that the page has open, and the settings that its form holds."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from census.base.progress import Job, Stages
from census.base.spec import join_list
from census.experiment.guessing import default_features
from census.experiment.settings import ADULT_PRESETS, PRESETS, SPECS, Settings
from census.experiment.task import Task
from census.reading import Grid, Source, interpret, read_grid

PASTED = "pasted.txt"
_NAME_COLUMNS = ("sheet", "encoding", "separator", "header")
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
        stages = Stages(5)
        grid = yield from stages.run(read_grid(source, settings.reading), 4)
        table = yield from stages.run(interpret(grid, settings.reading), 1)
        return cls(source, grid, Task.of(table, settings), test)

    def configured(self, settings: Settings) -> Job["Data"]:
        """The same file under other settings. Only the steps that they affect are repeated."""
        if settings == self.settings:
            return self
        if settings.reading.layout != self.settings.reading.layout:
            return (yield from Data.open(self.source, settings, self.test))
        table = self.task.table
        if settings.reading != self.settings.reading:
            table = yield from interpret(self.grid, settings.reading)
        return replace(self, task=Task.of(table, settings))

    def looks_like(self, other: "Data") -> bool:
        """Would step 1 be drawn the same for both, apart from what is typed in it?"""
        has_same_files = (self.source.serial, self.test) == (other.source.serial, other.test)
        is_asked_alike = all(
            self.settings[name] == other.settings[name] for name in ("preset", "target", "above", "group")
        )
        return has_same_files and is_asked_alike and self.settings.reading == other.settings.reading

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
        ticked = sorted(map(table.find, fields["features"]))
        if ticked == self.task.chosen:
            settings = settings.changed(features=old["features"])
        elif ticked == default_features(table, self.task.target) and settings["preset"] not in ADULT_PRESETS:
            settings = settings.changed(features=None)
        else:
            settings = settings.changed(features=tuple(fields["features"]))
        if settings["target"] != table.names[self.task.target]:
            settings = self._with_new_target(settings, changes.get("above", ""))
        elif settings.reading == old.reading:
            settings = settings.changed(target=old["target"])
        if any(settings[name] != old[name] for name in _NAME_COLUMNS):
            return _taking(settings, _ABOUT_COLUMNS, Settings.parse({}))
        if settings["preset"] != old["preset"]:
            in_recipes = {*PRESETS.get(old["preset"], {}), *PRESETS.get(settings["preset"], {})}
            return _taking(settings, in_recipes, Settings.parse({"preset": settings["preset"]}))
        return settings

    def _with_new_target(self, settings: Settings, above: str) -> Settings:
        """The old target becomes a feature, and what was said about its classes no longer applies."""
        former = self.task.table.fields[self.task.target]
        if settings["features"] is not None and not former.unfit:
            settings = settings.changed(features=(*settings["features"], former.column.name))
        return settings.changed(above=above, positive="")


def _taking(settings: Settings, names: Iterable[str], source: Settings) -> Settings:
    return settings.changed(**{name: source[name] for name in names})
