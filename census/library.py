"""`census train`, as a function."""

from pathlib import Path
from typing import Any

from census import model_file
from census.experiment import run
from census.progress import finish
from census.reading import open_source, read_table
from census.settings import Settings
from census.task import Task


def train(
    data: str | Path, test: str | Path | None = None, save: str | Path | None = None, **settings: Any
) -> dict[str, Any]:
    """Train and score on a file or a sample. Returns what `census train --json` prints."""
    chosen = Settings.of(**settings)
    task = Task.of(finish(read_table(open_source(str(data)), chosen)), chosen)
    result = finish(run(task, open_source(str(test)) if test else None))
    if save:
        Path(save).write_text(model_file.save(result.predictor), encoding="utf-8")
    return result.summary() | {"notes": task.table.notes + result.notes}
