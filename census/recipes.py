"""Settings written out as a command line."""

import shlex
from collections.abc import Mapping

from census.analysis.study import Focus
from census.experiment import Result
from census.settings import SPECS
from census.words import number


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
    return " ".join(words + [f"--{name}={shlex.quote(text)}" for name, text in looked_at.items() if text])


def _path(name: str) -> str:
    return shlex.quote(f"./{name}" if name.startswith("-") else name)
