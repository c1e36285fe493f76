"""Settings written out as a command line."""

import shlex
from collections.abc import Mapping

from census.settings import SPECS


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
