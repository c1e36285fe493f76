import time
from collections.abc import Callable
from statistics import median
from typing import NamedTuple


class Ratio(NamedTuple):
    work: str
    ours: float
    theirs: float
    peer: str
    target: float | None

    def row(self) -> list[str]:
        times = [f"{seconds * 1000:,.0f} ms" for seconds in (self.ours, self.theirs)]
        ratio = self.ours / self.theirs
        verdict = [f"{self.target:g}", "yes" if ratio <= self.target else "NO"] if self.target else ["", ""]
        return [self.work, self.peer, *times, f"{ratio:.2f}", *verdict]


def side_by_side(ours: Callable[[], object], theirs: Callable[[], object], rounds: int) -> tuple[float, float]:
    """The median seconds of each. They take turns, so a busy moment on the machine hits both."""
    times: tuple[list[float], list[float]] = ([], [])
    for _ in range(rounds):
        for work, durations in zip((ours, theirs), times):
            start = time.perf_counter()
            work()
            durations.append(time.perf_counter() - start)
    return median(times[0]), median(times[1])
