"""Every setting, gathered from where each is declared, for the command line, the page's form, links and Python."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, TypeVar

from census.base.errors import CensusError
from census.base.spec import (
    Spec,
    choice_setting,
    flag_setting,
    lines_setting,
    list_setting,
    number_setting,
    spec_in,
    specs_of,
    text_setting,
)
from census.base.words import listing, quoted
from census.models.learner import Learner
from census.models.learners import BY_HAND, LEARNERS, model_key
from census.models.text.vocabulary import TextOptions
from census.models.tree.pruning.reduced_error import USUAL_VALIDATION
from census.reading.formats.adult import ADULT_FEATURES
from census.reading.options import Reading
from census.scoring.objective import DecisionOptions
from census.table import CLASSIFICATION, REGRESSION

Section = TypeVar("Section")
AUTO, ALL = "auto", "all"

PRESETS: dict[str, dict[str, str]] = {
    "five-features": {
        "features": "age,workclass,education,marital-status,occupation",
        "group": "marital-status: married = Married-civ-spouse, Married-AF-spouse\nmarital-status: not married = *",
        "missing": "drop",
        "splits": "ordinal",
        "max_depth": "8",
        "numbers": "gaussian",
    },
    "thirteen-features": {
        "features": ADULT_FEATURES,
        "train": "70",
        "trials": "100",
        "max_depth": "8",
        "numbers": "gaussian",
    },
    "textbook": {
        "criterion": "entropy",
        "splits": "multiway",
        "prune": "0",
        "min_word_rows": "1",
        "numbers": "gaussian",
        "train": "100",
    },
}
ADULT_PRESETS = ("five-features", "thirteen-features")  # the others fit any table


@dataclass(frozen=True)
class TaskOptions:
    """What to predict, and from what."""

    target: str = text_setting(
        "Column to predict",
        "the models learn to predict this column, the target; give its name or its position, counting from 1 "
        "(default: guessed)",
    )
    task: str = choice_setting(
        "Task",
        "classification predicts a category and regression a number; auto decides from the target's values",
        "auto",
        CLASSIFICATION,
        REGRESSION,
        names=("Automatic", "Classification (a category)", "Regression (a number)"),
    )
    log_target: bool = flag_setting(
        "Learn the logarithm",
        "the models learn the target's logarithm, which suits skewed amounts such as prices, and still predict in"
        " the target's own unit",
    )
    above: str = text_setting(
        "Cut-off",
        "a cut-off turns a number target into two classes, above it and not; write >=7 to put 7 in the high class",
    )
    positive: str = text_setting(
        "Positive class",
        "of two classes, this is the one that you are looking for, such as fraud or illness (default: guessed)",
    )
    features: tuple[str, ...] | None = list_setting(
        "Features",
        "the models predict from these columns, given with commas between them (default: all that are fit for use)",
        None,
    )
    group: tuple[str, ...] = lines_setting(
        "Groups",
        "merge several values of a column into one by writing COLUMN: NAME = VALUE, VALUE, where * stands for all"
        " other values",
    )
    bins: tuple[str, ...] = lines_setting(
        "Bins",
        "turn a number into ranges by writing COLUMN=4 for four with equally many rows, or COLUMN: 18, 30, 65 to "
        "cut at those values",
    )
    missing: str = choice_setting(
        "Missing cells",
        "missing cells can be kept, dropped with their rows, filled with the median or commonest value "
        "(imputation), or treated as a value of their own",
        "keep",
        "drop",
        "fill",
        "value",
        names=("Keep as missing", "Drop their rows", "Fill in (impute)", "Treat as a category"),
    )


@dataclass(frozen=True)
class Testing:
    """Which rows train, and which test."""

    use: float = number_setting(
        "Data to use (%)",
        "only this percent of the table's rows is used, for training and testing together",
        100,
        0.001,
        100,
    )
    train: float = number_setting(
        "Training share (%)",
        "the models learn from this percent of the rows in use, and the rest are held out to test them",
        75,
        1,
        100,
    )
    validation: float | None = number_setting(
        "Validation share (%)",
        "this percent of the training rows is set aside for choosing settings, so that the test rows play no part"
        " in the choice",
        None,
        1,
        90,
        unset="none",
    )
    trials: int = number_setting(
        "Trials",
        "training and testing are repeated this many times, each on a new random split, and the scores are averaged",
        1,
        1,
        1000,
        whole=True,
    )
    folds: int | None = number_setting(
        "Cross-validation folds",
        "the rows are divided into this many folds, and each fold is tested by models that trained on the others",
        None,
        2,
        1000,
        whole=True,
    )
    seed: int = number_setting(
        "Seed",
        "the seed fixes the random choices, so that the same seed always gives the same result",
        0,
        0,
        2**32 - 1,
        whole=True,
    )
    shuffle: bool = flag_setting(
        "Shuffle the rows",
        "the test rows are drawn at random; without shuffling, the first rows train and the last ones test",
        True,
    )
    keep_together: str = text_setting(
        "Keep together",
        "rows that share a value in this column, such as one patient's, all train or all test; none turns that "
        "off (default: copies, groups and neighbours in time are detected)",
    )
    test_where: str = text_setting(
        "Test where", "the rows that meet this condition, such as Year>=2005, are the test rows, and the rest train"
    )
    test_sheet: str = text_setting(
        "Test sheet",
        "the models are tested on this sheet of the workbook, or on none (default: Test, or one that did not train)",
    )


@dataclass(frozen=True)
class Answering:
    """Which model predicts for real. Neither setting changes a score."""

    using: str = text_setting(
        "Answer with",
        "this model's prediction is the one that is given first (default: the model with the best test score)",
    )
    refit: bool = flag_setting(
        "Refit on all rows",
        "after testing, the models that are saved or that predict a file are trained again on every row with a "
        "known target",
    )


def gathered(*sections: type | Mapping[str, Spec]) -> dict[str, Spec]:
    """A name has one meaning and one default. To share a setting, inherit it or have a plain field of its name."""
    specs: dict[str, Spec] = {}
    for section in sections:
        for name, spec in (specs_of(section) if isinstance(section, type) else section).items():
            if specs.setdefault(name, spec) is not spec:
                raise TypeError(f"The setting {name} is declared twice. Give one of them another name.")
    for each in (each for section in sections if isinstance(section, type) for each in fields(section)):
        if each.name in specs and each.default != specs[each.name].default:
            raise TypeError(f"The setting {each.name} has two defaults. Give one of them another name.")
    return specs


_PRESET = choice_setting(
    "Recipe",
    "a recipe is a ready-made group of settings, which your own settings override; textbook fits any table, "
    "and the others are for Adult",
    "",
    *PRESETS,
    names=("None", "Adult, five features", "Adult, thirteen features", "Textbook (ID3)"),
)
_MODELS = list_setting("Models", "these models are trained: auto, all, or a list such as tree,random_forest", ())
_TUNE = flag_setting(
    "Tune the simple models",
    "several settings of the tree and of Naive Bayes are tried within the training rows, and the best are kept",
)
_TUNE_BAYES = flag_setting(
    "Tune Naive Bayes alone", "only Naive Bayes' settings are tuned, and the tree's stay as you gave them"
)
SPECS = gathered(
    {"preset": spec_in(_PRESET)},
    *(Reading, TaskOptions, Testing, DecisionOptions, TextOptions, Answering),
    *(learner.options for learner in LEARNERS.values()),
    {"models": spec_in(_MODELS), "tune": spec_in(_TUNE), "tune_bayes": spec_in(_TUNE_BAYES)},
    *({learner.switch.name: learner.switch.spec} for learner in LEARNERS.values() if learner.switch),
)


def offered_learners(task: str) -> list[Learner[Any, Any]]:
    """Those that `models` can name. A tree is grown by hand in its own view."""
    return [learner for learner in LEARNERS.values() if task in learner.tasks and learner is not BY_HAND]


def choosing_models(keys: Collection[str], task: str) -> dict[str, str]:
    """The changes of settings that train just these, of the offered learners.

    >>> choosing_models(["tree"], CLASSIFICATION)
    {'models': 'tree', 'boost': ''}
    """
    offered = offered_learners(task)
    chosen, usual = [each for each in offered if each.key in keys], [each for each in offered if each.is_default]
    text = "" if chosen == usual else ALL if chosen == offered else ",".join(each.key for each in chosen)
    return {"models": text} | {each.switch.name: "" for each in offered if each.switch}


def spec_of(name: str) -> Spec:
    if name not in SPECS:
        raise CensusError(f"There is no setting {quoted(name)}. The settings are {', '.join(SPECS)}.")
    return SPECS[name]


@dataclass(frozen=True)
class Settings:
    """A value for every setting. Each part of the program takes its own typed section of them."""

    values: Mapping[str, Any]

    @classmethod
    def parse(cls, given: Mapping[str, str]) -> "Settings":
        """Settings from text. The preset's values apply first, and an empty text means the default."""
        texts = {**PRESETS.get(SPECS["preset"].value(given.get("preset", "")), {}), **given}
        defaults = {name: spec.default for name, spec in SPECS.items()}
        return cls(defaults | {name: spec_of(name).value(text) for name, text in texts.items()})

    @classmethod
    def of(cls, **values: Any) -> "Settings":
        """Settings from Python values, checked as strictly as text."""

        def as_text(name: str, value: Any) -> str:
            if isinstance(value, Mapping):
                return "\n".join(f"{key}={item}" for key, item in value.items())
            if isinstance(value, list | tuple):
                return spec_of(name).text(list(map(str, value)))
            return "" if value is None else str(value)

        return cls.parse({name: as_text(name, value) for name, value in values.items()})

    def __getitem__(self, name: str) -> Any:
        return self.values[name]

    def section(self, kind: type[Section]) -> Section:
        """A dataclass, with each field that is named after a setting filled in."""
        names = [each.name for each in fields(kind) if each.name in SPECS]  # type: ignore[arg-type]
        return kind(**{name: self[name] for name in names})

    @cached_property
    def reading(self) -> Reading:
        return self.section(Reading)

    @cached_property
    def question(self) -> TaskOptions:
        return self.section(TaskOptions)

    @cached_property
    def testing(self) -> Testing:
        testing = self.section(Testing)
        return replace(testing, validation=testing.validation or USUAL_VALIDATION) if self["pruning"] else testing

    @property
    def named_models(self) -> set[str]:
        return set(map(model_key, self["models"])) or {AUTO}

    def learners_for(self, task: str) -> list[Learner[Any, Any]]:
        """The models to train."""
        named, offered = self.named_models, [each.key for each in offered_learners(task)]
        if others := sorted(named - {AUTO, ALL, *offered}):
            choices = listing([*offered, AUTO, ALL], "or", most=len(LEARNERS) + 2)
            raise CensusError(
                f"There is no model {quoted(others[0])} for {task}. Choose from {choices}.",
                {"Use the usual models": {"models": ""}},
            )
        suited = [learner for learner in LEARNERS.values() if task in learner.tasks]
        wanted = {*offered} if ALL in named else named
        wanted |= {each.key for each in suited if each.is_default and AUTO in named}
        return [each for each in suited if each.key in wanted or (each.switch and self[each.switch.name])]

    @property
    def of_preset(self) -> "Settings":
        return Settings.parse({"preset": self["preset"]})

    def changed(self, **values: Any) -> "Settings":
        return Settings({**self.values, **values})

    def text(self, name: str) -> str:
        return SPECS[name].text(self[name])

    def changes(self) -> dict[str, str]:
        """The least that must be said to get these settings back from `parse`."""
        base = self.of_preset.changed(preset="")
        return {name: self.text(name) for name in SPECS if self[name] != base[name]}
