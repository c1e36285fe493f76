"""Every setting, defined once for the command line, the page's form, links and Python."""

import csv
import io
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from census.base.errors import CensusError
from census.base.words import listing, number, quoted

ADULT_FEATURES = (
    "age,workclass,education,education-num,marital-status,occupation,relationship,race,sex,"
    "capital-gain,capital-loss,hours-per-week,native-country"
)
PRESETS: dict[str, dict[str, str]] = {
    "five-features": {
        "features": "age,workclass,education,marital-status,occupation",
        "group": "marital-status: married = Married-civ-spouse, Married-AF-spouse\nmarital-status: not married = *",
        "missing": "drop",
        "splits": "ordinal",
    },
    "thirteen-features": {"features": ADULT_FEATURES, "train": "70", "trials": "100"},
}


def split_list(text: str) -> tuple[str, ...]:
    """Comma-separated items; one that holds a comma goes in double quotes."""
    rows = csv.reader(io.StringIO(text, newline=""), skipinitialspace=True)
    return tuple(item.strip() for row in rows for item in row if item.strip())


def join_list(items: Sequence[str]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="").writerow(items)
    return text.getvalue()


@dataclass(frozen=True)
class Spec:
    """How a setting is presented, and how its text becomes a value. `parse` raises ValueError or KeyError."""

    label: str
    help: str
    form: str  # text, number, choice, flag, list or lines
    parse: Callable[[str], Any]
    expects: str = ""
    choices: Sequence[str] = ()
    bounds: tuple[float, float] = (-math.inf, math.inf)
    whole: bool = False

    def text(self, value: Any) -> str:
        if value is None:
            return ""
        if self.form == "flag":
            return "on" if value else "off"
        if self.form == "number":
            return number(value)
        return join_list(value) if self.form == "list" else "\n".join(value) if self.form == "lines" else str(value)


def _setting(default: Any, spec: Spec) -> Any:
    return field(default=default, metadata={"spec": spec})


def _text(label: str, help: str) -> Any:
    return _setting("", Spec(label, help, "text", str))


def _choice(label: str, help: str, *choices: str) -> Any:
    spelled = {choice or "none": choice for choice in choices}
    expects = listing(list(spelled), "or")
    return _setting(choices[0], Spec(label, help, "choice", lambda text: spelled[text.lower()], expects, choices))


def _flag(label: str, help: str, default: bool = False) -> Any:
    words = {"on": True, "true": True, "1": True, "off": False, "false": False, "0": False}
    return _setting(default, Spec(label, help, "flag", lambda text: words[text.lower()], "on or off"))


def _list(label: str, help: str, default: tuple[()] | None = ()) -> Any:
    return _setting(default, Spec(label, help, "list", split_list, "a comma-separated list"))


def _lines(label: str, help: str) -> Any:
    return _setting((), Spec(label, help, "lines", lambda text: tuple(filter(None, map(str.strip, text.split("\n"))))))


def _number(label: str, help: str, default: float | None, low: float, high: float, whole: bool = False) -> Any:
    def parse(text: str) -> float:
        value = float(text.removesuffix("%"))
        if not low <= value <= high or (whole and not value.is_integer()):
            raise ValueError(text)
        return int(value) if value.is_integer() and abs(value) < 1e15 else value

    expects = f"a {'whole number' if whole else 'number'} from {number(low)} to {number(high)}"
    return _setting(default, Spec(label, help, "number", parse, expects, (), (low, high), whole))


@dataclass(frozen=True)
class Settings:
    preset: str = _choice("Recipe", "a published recipe for Adult; other settings override it", "", *PRESETS)

    sheet: str = _text("Sheet", "the workbook's sheet, by name or position (default: the one with most cells)")
    encoding: str = _text("Encoding", "such as cp1252, if letters come out wrong (default: detected)")
    separator: str = _choice(
        "Separator", "what separates the cells", "auto", "comma", "semicolon", "tab", "bar", "space"
    )
    header: str = _text("Header row", "the line with the column names, or none (default: guessed)")
    decimal: str = _choice("Decimal mark", "settles numbers such as 1,234", "auto", "point", "comma")
    ragged: str = _choice("Ragged rows", "rows with too few or too many cells", "refuse", "pad", "skip")
    quotes: bool = _flag("Quotes enclose cells", "without it, a double quote is ordinary text", True)
    na: tuple[str, ...] = _list("Also missing", "values that count as missing, besides empty cells and ?")
    kind: tuple[str, ...] = _lines("Kinds", "COLUMN=number, category, or code (a category exactly as typed)")

    target: str = _text("Column to predict", "by name or 1-based position (default: guessed)")
    above: str = _text("Cut-off", "predict whether a number target is above this")
    positive: str = _text("Positive class", "of two classes, the one that counts as positive (default: guessed)")
    features: tuple[str, ...] | None = _list("Features", "comma-separated columns (default: all fit for use)", None)
    group: tuple[str, ...] = _lines("Groups", "COLUMN: NAME = VALUE, VALUE; * stands for all other values")
    missing: str = _choice("Rows with a missing cell", "in any column", "keep", "drop")

    use: float = _number("Data to use (%)", "percent of the rows to use", 100, 0.001, 100)
    train: float = _number("Training share (%)", "percent of those to train on; 100 holds none out", 75, 1, 100)
    trials: int = _number("Trials", "repeat with fresh random splits", 1, 1, 1000, whole=True)
    folds: int | None = _number("Cross-validation folds", "cross-validate instead", None, 2, 1000, whole=True)
    seed: int = _number("Seed", "fixes the shuffle", 0, 0, 2**32 - 1, whole=True)
    shuffle: bool = _flag("Shuffle the rows", "without it, the first rows train and the last ones test", True)

    smoothing: float = _number("Smoothing", "the l in (count + l) / (class size + l × values)", 1, 0, 1e6)
    smooth_prior: bool = _flag("Smooth the prior too", "smooth the class counts too, as Weka does")
    numbers: str = _choice("Numbers", "how Naive Bayes models a number", "gaussian", "binned")

    max_depth: int = _number("Maximum depth", "the most questions that the tree asks", 8, 1, 100, whole=True)
    min_leaf: int = _number("Minimum leaf size", "the fewest training rows in a leaf", 1, 1, 10**9, whole=True)
    criterion: str = _choice("Impurity", "what the tree's splits reduce", "gini", "entropy")
    splits: str = _choice(
        "Category splits", "best subset, by alphabetical order, or a branch per value", "subset", "ordinal", "multiway"
    )
    prune: float = _number("Pruning", "the impurity that each leaf must remove to stay (α)", 0, 0, 10)

    tune: bool = _flag("Tune both models", "choose each model's settings by validation within the training rows")
    boost: bool = _flag(
        "Boosted trees as a third model", "a third model, to show what the simple two leave on the table"
    )

    @classmethod
    def parse(cls, given: Mapping[str, str]) -> "Settings":
        """Settings from text. The preset's values apply first, and an empty text means the default."""
        preset = parse_setting("preset", given.get("preset", ""))
        return cls(**{name: parse_setting(name, text) for name, text in {**PRESETS.get(preset, {}), **given}.items()})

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

    def text(self, name: str) -> str:
        return SPECS[name].text(getattr(self, name))

    def changes(self) -> dict[str, str]:
        """The least that must be said to get these settings back from `parse`."""
        base = replace(Settings.parse({"preset": self.preset}), preset="")
        return {name: self.text(name) for name in SPECS if getattr(self, name) != getattr(base, name)}

    def only(self, names: Sequence[str]) -> "Settings":
        return Settings(**{name: getattr(self, name) for name in names})


SPECS: dict[str, Spec] = {setting.name: setting.metadata["spec"] for setting in fields(Settings)}
LAYOUT = ("sheet", "encoding", "separator", "header", "ragged", "quotes")  # these decide the cells
READING = (*LAYOUT, "decimal", "na", "kind")  # these decide the table


def spec_of(name: str) -> Spec:
    if name not in SPECS:
        raise CensusError(f"There is no setting {quoted(name)}. The settings are {', '.join(SPECS)}.")
    return SPECS[name]


def parse_setting(name: str, text: str) -> Any:
    spec = spec_of(name)
    try:
        return spec.parse(text.strip()) if text.strip() else getattr(Settings, name)
    except (ValueError, KeyError, csv.Error):
        raise CensusError(f"{spec.label} must be {spec.expects}, not {quoted(text)}.") from None
