"""Settings written out as a command line, or as Python."""

import json
import shlex
from collections.abc import Mapping

from census.analysis.study import Focus
from census.base.words import number
from census.experiment.result import Result
from census.experiment.settings import SPECS


def flags(changes: Mapping[str, str]) -> list[str]:
    """Each changed setting as a flag, quoted for a POSIX shell."""
    words = []
    for name, text in changes.items():
        flag = name.replace("_", "-")
        if SPECS[name].form == "flag":
            words.append(f"--{flag}" if text == "on" else f"--no-{flag}")
        else:  # after "=", a value that starts with a dash is not taken for a flag
            words += [f"--{flag}{'=' if line.startswith('-') else ' '}{shlex.quote(line)}" for line in text.split("\n")]
    return words


def command_line(result: Result, focus: Focus) -> str:
    """The command that gives this result. It always states the seed."""
    words = ["census train", _path(result.task.table.name)]
    if result.test_file:
        words += ["--test", _path(result.test_file.name)]
    words += flags(result.settings.changes() | {"seed": str(result.settings.seed)})
    looked_at = {
        "threshold": number(focus.threshold) if focus.threshold != 0.5 else "",
        "by": focus.by,
        "label": focus.label,
    }
    looked_at["node"] = "" if focus.node == "0" else focus.node
    return " ".join(words + [f"--{name}={shlex.quote(text)}" for name, text in looked_at.items() if text])


def _path(name: str) -> str:
    return shlex.quote(f"./{name}" if name.startswith("-") else name)


def python_code(result: Result) -> str:
    settings = result.settings
    values = {name: getattr(settings, name) for name in [*settings.changes(), "seed"]}
    arguments = [
        _literal(result.task.table.name),
        *([f"test={_literal(result.test_file.name)}"] if result.test_file else []),
    ]
    arguments += [f"{name}={_literal(value)}" for name, value in values.items()]
    return (
        f"import census\n\nresult = census.train({', '.join(arguments)})\n"
        'for name, scores in result["models"].items():\n    print(name, scores["accuracy"])'
    )


def _literal(value: object) -> str:
    """JSON's strings and lists of strings are Python's too, and escape all that must be."""
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str | tuple) else repr(value)
