"""How a setting is declared: once, as a field of a dataclass. Its flag, link key and widget all follow from that."""

import csv
import io
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from census.base.errors import CensusError
from census.base.numerals import parse_number
from census.base.words import listing, number, quoted, rounded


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
    default: Any = None
    unset: str = ""  # the word for a number that is not set, such as "auto"
    names: Mapping[str, str] = field(default_factory=dict, compare=False)  # what the page calls each choice

    @property
    def explanation(self) -> str:
        """The help, as a sentence for the page."""
        return f"{self.help[0].upper()}{self.help[1:]}."

    def name_of(self, choice: str) -> str:
        return self.names.get(choice, choice)

    def value(self, text: str) -> Any:
        """An empty text means the default."""
        try:
            return self.parse(text.strip()) if text.strip() else self.default
        except (ValueError, KeyError, csv.Error):
            raise CensusError(f"{self.label} must be {self.expects}, not {quoted(text)}.") from None

    def text(self, value: Any) -> str:
        if value is None:
            return self.unset
        if self.form == "flag":
            return "on" if value else "off"
        if self.form == "number":
            return number(value)
        return join_list(value) if self.form == "list" else "\n".join(value) if self.form == "lines" else str(value)


def flag_of(name: str) -> str:
    """A setting's name on the command line."""
    return "--" + name.replace("_", "-")


def specs_of(options: Any) -> dict[str, Spec]:
    """The settings that a dataclass declares, by name."""
    return {each.name: each.metadata["spec"] for each in fields(options) if "spec" in each.metadata}


def spec_in(declared: Any) -> Spec:
    """The Spec of a setting that is declared outside a dataclass."""
    spec: Spec = declared.metadata["spec"]
    return spec


def _setting(default: Any, spec: Spec) -> Any:
    return field(default=default, metadata={"spec": replace(spec, default=default)})


def text_setting(label: str, help: str) -> Any:
    return _setting("", Spec(label, help, "text", str))


def choice_setting(label: str, help: str, *choices: str, names: Sequence[str] = ()) -> Any:
    """`names` are what the page calls the choices, in the same order."""
    spelled = {choice or "none": choice for choice in choices}
    expects = listing(list(spelled), "or")
    spec = Spec(label, help, "choice", lambda text: spelled[text.lower()], expects, choices)
    return _setting(choices[0], replace(spec, names=dict(zip(choices, names))))


def flag_setting(label: str, help: str, default: bool = False) -> Any:
    words = {"on": True, "true": True, "1": True, "off": False, "false": False, "0": False}
    return _setting(default, Spec(label, help, "flag", lambda text: words[text.lower()], "on or off"))


def list_setting(label: str, help: str, default: tuple[()] | None = ()) -> Any:
    return _setting(default, Spec(label, help, "list", split_list, "a comma-separated list"))


def lines_setting(label: str, help: str) -> Any:
    return _setting((), Spec(label, help, "lines", lambda text: tuple(filter(None, map(str.strip, text.split("\n"))))))


def number_setting(
    label: str, help: str, default: float | None, low: float, high: float, whole: bool = False, unset: str = ""
) -> Any:
    def parse(text: str) -> float | None:
        if text.lower() == unset:
            return None
        value = parse_number(text, largest=math.inf)  # a setting has its own bounds
        if value is None or ("%" in text and "%" not in label and "percent" not in help):
            raise ValueError(text)  # the top 10% are not the top 10
        if not low <= value <= high or (whole and not value.is_integer()):
            raise ValueError(text)
        return int(value) if value.is_integer() and abs(value) < 1e15 else value

    expects = f"a {'whole number' if whole else 'number'} from {rounded(low)} to {rounded(high)}"
    expects += unset and f", or {unset}"
    return _setting(default, Spec(label, help, "number", parse, expects, (), (low, high), whole, unset=unset))
