"""What the page sends to Python, and what it gets back."""

from dataclasses import dataclass, field
from typing import Any

import htpy as h

from census.base.limits import check_size
from census.reading import Source

Fields = list[tuple[str, str]]  # a form's [name, value] pairs


@dataclass(frozen=True)
class Request:
    attachment: bytes = b""
    name: str = ""  # of the file, or of the control that was used
    value: str = ""
    size: int = 0
    set: dict[str, str] = field(default_factory=dict)  # settings to change first
    settings: Fields = field(default_factory=list)
    record: Fields = field(default_factory=list)
    extra: Fields = field(default_factory=list)
    address: str = ""  # the page's
    lesson: dict[str, Any] = field(default_factory=dict)
    sizes: dict[str, int] = field(default_factory=dict)  # of the files that an attachment joins

    @classmethod
    def of(cls, message: dict[str, Any], attachment: bytes) -> "Request":
        return cls(attachment, **{key: value for key, value in message.items() if key != "action"})

    @property
    def file(self) -> Source:
        check_size(self.size, self.name)
        return Source(self.name, self.attachment)

    @property
    def typed(self) -> dict[str, str]:
        return dict(self.record)

    def all(self, wanted: str) -> list[str]:
        return [value for name, value in self.extra if name == wanted]

    def one(self, wanted: str) -> str:
        return "".join(self.all(wanted)).strip()


@dataclass
class Reply:
    html: dict[str, h.Node] = field(default_factory=dict)  # new contents, by element id
    then: list[str] = field(default_factory=list)  # actions that the page should ask for next
    models: str = ""  # "trained" once they match the form, or "opened" from a file
    show: list[str] | None = None  # the parts to keep in sight
    download: tuple[str, str, bytes] | None = None  # name, type and contents

    def as_json(self) -> dict[str, Any]:
        html = {id: str(h.fragment[node]) for id, node in self.html.items()}
        reply: dict[str, Any] = {"html": html, "then": self.then, "models": self.models, "show": self.show}
        if self.download:
            name, kind, contents = self.download
            reply |= {"download": {"name": name, "type": kind}, "file": contents}
        return reply
