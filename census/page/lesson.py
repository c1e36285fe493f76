"""What a page opens with: a link and, in an instructor's copy, their own table."""

import base64
import gzip
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from census.base.errors import CensusError
from census.base.progress import Job
from census.base.words import quoted
from census.experiment.held_out_file import read_test_file
from census.experiment.settings import Settings
from census.experiment.trials import trials
from census.page.data import Data
from census.page.links import SAMPLE_SETTINGS, Link
from census.reading import Source
from census.reading.files import sample


@dataclass(frozen=True)
class Lesson:
    link: str = ""
    data: Source | None = None
    test: Source | None = None

    def as_json(self) -> dict[str, Any]:
        files = {role: source for role, source in (("data", self.data), ("test", self.test)) if source}
        return {"link": self.link} | {
            role: {
                "name": source.name,
                "encoding": source.encoding,
                "contents": base64.b64encode(gzip.compress(source.data, mtime=0)).decode(),
            }
            for role, source in files.items()
        }

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> "Lesson":
        def source(file: Mapping[str, Any]) -> Source:
            return Source(file["name"], gzip.decompress(base64.b64decode(file["contents"])), file["encoding"])

        return cls(saved.get("link", ""), **{role: source(saved[role]) for role in ("data", "test") if role in saved})

    def open(self, fragment: str) -> Job[tuple[Data, Link]]:
        """As the address's fragment asks. One that names a sample sets the lesson aside."""
        link = Link.parse(fragment)
        if not link.sample:
            link = Link.parse(self.link, fragment)
        if self.data and not link.sample:
            source, test, opening = self.data, self.test, Link.parse(self.link).settings
        else:
            name = link.sample or "adult"
            source, test, opening = sample(name), None, SAMPLE_SETTINGS[name]
        try:
            data = yield from Data.open(source, Settings.parse(opening | link.settings), test)
            _check(data)
        except CensusError:
            data = yield from Data.open(source, Settings.parse(opening), test)
            data = yield from _with_what_fits(data, opening, link)
        if link.test:
            try:
                _check(tested := replace(data, test=sample(link.test)))
                yield from read_test_file(data.task, sample(link.test))
                data = tested
            except CensusError as error:
                link.problems.append(f"“test”: {error}")
        link.problems += link.misfits(data.task)
        return data, link


def _with_what_fits(data: Data, opening: dict[str, str], link: Link) -> Job[Data]:
    """Try the link's settings one at a time, and note those that fail."""
    for name, text in link.settings.items():
        try:
            _check(changed := (yield from data.configured(Settings.parse(opening | {name: text}))))
            data, opening = changed, opening | {name: text}
        except CensusError as error:
            link.problems.append(f"{quoted(name.replace('_', '-'))}: {error}")
    return data


def _check(data: Data) -> None:
    """Raise what the settings would make training raise."""
    _ = data.task.positive  # which needs the classes, and so the usable rows
    if data.settings.testing.folds:
        if data.test:
            raise CensusError("Cross-validation cannot be used with a test file.")
        next(trials(data.task.data, data.settings.testing, None))
