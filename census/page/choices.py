"""All that the user has chosen, as one value. The screen, the link and every download derive from it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from census.base.spec import specs_of
from census.drawing.interaction import RECORD
from census.experiment.settings import PRESETS, SPECS, Answering, Settings
from census.experiment.splitting.held_out_file import NO_SHEET
from census.page.parts import PARTS
from census.reading import Source
from census.table.date_parts import PARTS_OF_A_DATE, part_name
from census.topics import all_controls

DRAFT = "draft."
FILE = "file."  # begins the draft's keys on how the file to predict is read and listed
TextMap = Mapping[str, str]


@dataclass(frozen=True)
class RunConfig:
    """All that the models depend on. Settings are kept as typed, so a wrong one can be mended in its place."""

    data: Source | None = None
    test: Source | None = None
    texts: TextMap = field(default_factory=dict)
    model: Source | None = None  # a saved one, in place of all the rest

    def settings(self) -> Settings:
        """Those that the tested models depend on, so that choosing which is to answer trains nothing."""
        return Settings.parse(self.without(*specs_of(Answering)).texts)

    def all_settings(self) -> Settings:
        return Settings.parse(self.texts)

    def text(self, name: str) -> str:
        """What the setting's field shows."""
        spec, given = SPECS[name], {**PRESETS.get(self.texts.get("preset", "").lower(), {}), **self.texts}
        text = given.get(name, spec.text(spec.default))
        return spec.text(spec.value(text)) if spec.form in ("choice", "flag") else text

    def without(self, *names: str) -> "RunConfig":
        return replace(self, texts={name: text for name, text in self.texts.items() if name not in names})

    def setting(self, changes: TextMap) -> "RunConfig":
        config = self
        if "preset" in changes:  # a recipe changes its own settings, and no others
            config = self.without(*PRESETS.get(self.text("preset"), {}), *PRESETS.get(changes["preset"], {}))
        if changes.get("target", self.text("target")) != self.text("target"):
            config = config.without("above", "positive", "task", "log_target")  # they were about the old target
        if "tune" in changes:  # it covers every model, so the setting for Naive Bayes alone goes
            config = config.without("tune_bayes")
        if "sheet" in changes or changes.get("folds") or changes.get("test_where"):
            config = config if self.test else config.without("test_sheet")  # the workbook's own test sheet
        if not self.test and changes.get("test_sheet", NO_SHEET) != NO_SHEET:
            config = config.without("folds", "test_where")
        return replace(config, texts={**config.texts, **changes})


@dataclass(frozen=True)
class Choices:
    config: RunConfig = field(default_factory=RunConfig)
    record: TextMap = field(default_factory=dict)  # the fields that were typed
    controls: TextMap = field(default_factory=dict)  # of the views
    tab: str = ""
    parts: tuple[str, ...] = tuple(PARTS)  # those that are shown
    to_predict: Source | None = None
    draft: TextMap = field(default_factory=dict)  # of the page's own small forms, which no link holds

    def leaving(self, absent: Collection[str]) -> "Choices":
        """Leave the open view if it is one of these."""
        return replace(self, tab="") if self.tab in absent else self

    def choosing(self, keys: TextMap) -> "Choices":
        """Return the choices with these keys set. The keys are the same as in a link."""
        record, controls, draft, settings = dict(self.record), dict[str, str](), dict(self.draft), {}
        for key, text in keys.items():
            if key.startswith(RECORD):
                record[name := key.removeprefix(RECORD)] = text
                for follower in {part_name(name, part) for part in PARTS_OF_A_DATE}:
                    if RECORD + follower not in keys:  # a weekday follows its date again
                        record.pop(follower, None)
            elif key.startswith(DRAFT):
                draft[key.removeprefix(DRAFT)] = text
            elif key.replace("-", "_") in SPECS:
                settings[key.replace("-", "_")] = text
            elif key != "tab":
                controls[key] = text
        chosen = self.training(self.config.setting(settings)) if settings else self
        controls = {name: text for name, text in {**chosen.controls, **controls}.items() if text}
        tab = keys["tab"] if keys.get("tab") in self.parts else self.tab
        return replace(chosen, record=record, controls=controls, draft=draft, tab=tab)

    def training(self, config: RunConfig) -> "Choices":
        """Switch to another config, and drop the choices that were about the old data or the old models."""
        if (config.data, config.model) != (self.config.data, self.config.model):
            return Choices(config, tab=self.tab, parts=self.parts)
        lasting = {
            name: text
            for name, text in self.controls.items()
            if config == self.config or all_controls()[name].outlives_models
        }
        return replace(self, config=config, controls=lasting)
