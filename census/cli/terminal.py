"""Results go to standard output. Progress, notes and errors go to standard error."""

import json
import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from census.errors import CensusError
from census.progress import Job, Progress, T, finish
from census.recipes import flags
from census.views import text
from census.views.blocks import Block
from census.words import quoted, shorten

BAR_WIDTH = 30


def with_progress(job: Job[T]) -> T:
    """Run a job, with a bar if it takes long and someone is watching."""
    if not sys.stderr.isatty():
        return finish(job)
    next_draw = time.monotonic() + 0.3

    def draw(progress: Progress) -> None:
        nonlocal next_draw
        if time.monotonic() >= next_draw:
            next_draw = time.monotonic() + 0.1
            bar = ("█" * round(progress.done * BAR_WIDTH)).ljust(BAR_WIDTH, "░")
            print(f"\r{bar} {progress.done:4.0%} {shorten(progress.label, 40):40}", end="", file=sys.stderr, flush=True)

    try:
        return finish(job, draw)
    finally:
        print("\r" + " " * (BAR_WIDTH + 46) + "\r", end="", file=sys.stderr, flush=True)


def show(as_json: bool, facts: dict[str, Any], blocks: Iterable[Block]) -> None:
    print(json.dumps(facts, indent=2, ensure_ascii=False, allow_nan=False) if as_json else text.render(blocks))


def tell(notes: Iterable[str]) -> None:
    for note in notes:
        print(f"note: {note}", file=sys.stderr)


def explain(error: CensusError) -> str:
    ways_out = [f" {words}: {' '.join(flags(settings))}." for words, settings in error.fixes.items()]
    return f"census: {error}{''.join(ways_out)}"


def refuse_to_overwrite(outputs: Iterable[str | None], inputs: Iterable[str | None]) -> None:
    taken = [Path(name) for name in inputs if name and Path(name).exists()]
    for path in (Path(name) for name in outputs if name):
        if any(
            path.resolve() == other.resolve() or (path.exists() and other.exists() and path.samefile(other))
            for other in taken
        ):
            raise CensusError(
                f"Writing to {quoted(str(path))} would replace a file that is in use. Choose another name."
            )
        if not path.resolve().parent.is_dir():
            raise CensusError(f"Cannot write {quoted(str(path))}: its folder does not exist. Create it first.")
        taken.append(path)


@contextmanager
def writing(name: str, encoding: str = "utf-8") -> Iterator[TextIO]:
    """Replace a file only once its new contents are whole. A device or pipe is written directly."""
    path = Path(name)
    is_special = path.exists() and not path.is_file()
    draft = path if is_special else path.resolve().with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("w", encoding=encoding, newline="") as file:
            yield file
        if not is_special:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            draft.replace(path.resolve())
    except OSError as error:
        raise CensusError(f"Cannot write {quoted(name)}: {error.strerror}. Choose another place.") from None
    finally:
        if not is_special:
            draft.unlink(missing_ok=True)
