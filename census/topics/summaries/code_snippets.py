"""Settings written out as a command line, or as Python."""

import json
import shlex
from collections.abc import Mapping

from census.base.spec import flag_of
from census.experiment.run import Run
from census.experiment.settings import SPECS, Settings
from census.topics.topic import Focus

_SPECIAL_IN_DOUBLE_QUOTES = frozenset('"$`\\!“”„')


def _quoted(text: str) -> str:
    """Double quotes where they are safe, because cmd.exe knows no others. Otherwise, as a POSIX shell needs it."""
    posix = shlex.quote(text)
    return f'"{text}"' if posix != text and _SPECIAL_IN_DOUBLE_QUOTES.isdisjoint(text) else posix


def flags(changes: Mapping[str, str]) -> list[str]:
    """Each changed setting as a flag, quoted for a shell."""
    words = []
    for name, text in changes.items():
        flag = flag_of(name)
        if SPECS[name].form == "flag":
            words.append(flag if text == "on" else flag_of(f"no_{name}"))
        else:  # after "=", a value that starts with a dash is not taken for a flag
            words += [f"{flag}{'=' if line.startswith('-') else ' '}{_quoted(line)}" for line in text.split("\n")]
    return words


def command_line(run: Run, focus: Focus, settings: Settings | None = None) -> str:
    """The command that gives this result. It always states the seed."""
    words = ["census train", as_argument(run.task.table.name)]
    if run.test_file:
        words += ["--test", as_argument(run.test_file.name)]
    words += flags((settings or run.settings).changes() | {"seed": str(run.settings.testing.seed)})
    return " ".join(words + [f"--{name}={_quoted(text)}" for name, text in focus.texts.items()])


def as_argument(name: str) -> str:
    return _quoted(f"./{name}" if name.startswith("-") else name)


def python_code(run: Run) -> str:
    settings = run.settings
    values = {name: settings[name] for name in [*settings.changes(), "seed"]}
    arguments = [_literal(run.task.table.name)]
    if run.test_file:
        arguments.append(f"test={_literal(run.test_file.name)}")
    arguments += [f"{name}={_literal(value)}" for name, value in values.items()]
    return (
        f"import census\n\nresult = census.train({', '.join(arguments)})\n"
        f'for name, scores in result["models"].items():\n    print(name, scores["{run.metric.key}"])'
    )


def _literal(value: object) -> str:
    """JSON's strings and lists of strings are Python's too, and escape all that must be."""
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str | tuple) else repr(value)
