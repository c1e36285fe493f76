import time
from collections.abc import Callable
from statistics import median
from typing import NamedTuple


class Ratio(NamedTuple):
    work: str
    ours: float
    theirs: float
    peer: str

    def row(self) -> list[str]:
        times = [f"{seconds * 1000:,.0f} ms" for seconds in (self.ours, self.theirs)]
        return [self.work, self.peer, *times, f"{self.ours / self.theirs:.2f}"]


def side_by_side(ours: Callable[[], object], theirs: Callable[[], object], rounds: int) -> tuple[float, float]:
    """The median seconds of each. They take turns, so a busy moment on the machine hits both."""
    times: tuple[list[float], list[float]] = ([], [])
    for _ in range(rounds):
        for work, durations in zip((ours, theirs), times):
            start = time.perf_counter()
            work()
            durations.append(time.perf_counter() - start)
    return median(times[0]), median(times[1])
