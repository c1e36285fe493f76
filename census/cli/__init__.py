"""The `census` command."""

import io
import os
import sys
from collections.abc import Sequence

from census.base.errors import CensusError
from census.cli import commands
from census.cli.arguments import parse
from census.cli.terminal import explain


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            arguments = parse(sys.argv[1:] if argv is None else argv)
            getattr(commands, arguments.command)(arguments)
        finally:
            sys.stdout.flush()
    except CensusError as error:
        print(explain(error), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as after `| head`
        _drop_output()
    except OSError as error:  # as when standard output is on a full disk
        _drop_output()
        print(f"census: Cannot write the output: {error.strerror}. Send it to another place.", file=sys.stderr)
        return 1
    return 0


def _drop_output() -> None:
    """Python would complain again when it flushes at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
