"""The worker's side of the page: a JSON request and optional bytes in, a JSON reply and optional bytes out.

Long work runs a slice at a time, and the page asks for each next slice. An action changes the session only
in its last slice, so one that fails or is cancelled leaves everything as it was.
"""

import json
import time
import traceback
from itertools import count
from typing import Any

from census.base.errors import CensusError
from census.base.progress import Job
from census.page.actions import action
from census.page.actions.state import State
from census.page.messages import Reply, Request

SLICE_SECONDS = 0.05


class Session:
    def __init__(self) -> None:
        self._state = State()
        self._paused: dict[int, Job[Reply]] = {}
        self._job_numbers = count(1)

    def handle(self, request: str, attachment: bytes = b"") -> tuple[str, bytes]:
        try:
            reply = self._advance(json.loads(request), attachment)
        except CensusError as error:
            reply = {"error": str(error), "fixes": error.fixes}
        except MemoryError:
            reply = {"error": "The browser ran out of memory. Use less data, or the census command.", "fixes": {}}
        except Exception as error:
            traceback.print_exc()  # to the browser's console, for a bug report
            reply = {"error": f"Census met a fault of its own ({error!r}). Your data is unchanged.", "fixes": {}}
        file = reply.pop("file", b"")
        return json.dumps(reply), file

    def _advance(self, message: dict[str, Any], attachment: bytes) -> dict[str, Any]:
        if message["action"] == "cancel":
            self._paused.pop(message["job"]).close()
            return {}
        if message["action"] == "resume":
            job: Reply | Job[Reply] = self._paused.pop(message["job"])
        else:
            job = action(message["action"])(self._state, Request.of(message, attachment))
        if isinstance(job, Reply):
            return job.as_json()
        deadline = time.monotonic() + SLICE_SECONDS
        try:
            progress = next(job)
            while time.monotonic() < deadline:
                progress = next(job)
        except StopIteration as stop:
            return Reply.as_json(stop.value)
        self._paused[number := next(self._job_numbers)] = job
        return {"job": number, "label": progress.label, "done": progress.done}
