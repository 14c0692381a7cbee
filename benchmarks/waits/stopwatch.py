"""Times, each with an estimate of what its job needs."""

from __future__ import annotations

import contextlib
import resource
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

import psutil

# What work needs, in seconds, in good Python on one core. The floors, such as an empty route, are measured instead.
#: To check one move; to read, work out or write one small item, such as a row; and to make and send one byte.
MOVE, ITEM, BYTE = 20e-6, 10e-6, 0.1e-6
#: The budgets for a hint, for a choice in a review, for a choice of Expert's, and for a photo.
HINT, JUDGEMENT, EXPERT, PHOTO = 0.5, 0.2, 0.1, 0.3
#: Nobody notices so long, so no job is held to less.
_UNNOTICED = 0.01
_SLOW = 0.4


class Wait(NamedTuple):
    door: str
    case: str
    size: str
    first: float
    #: Of the times after the first, if there were any.
    median: float
    need: float

    @property
    def name(self) -> str:
        return f"{self.door}, {self.case}" if self.case else self.door

    @property
    def ratio(self) -> float:
        return self.median / max(self.need, _UNNOTICED)


@dataclass
class Timing:
    need: float
    seconds: float = 0


class CpuClock:
    """The CPU time of this process and all that it has started, less the time that it takes to find them."""

    def __init__(self) -> None:
        self._spent = 0.0

    def __call__(self) -> float:
        own = time.process_time()
        seconds = own - self._spent + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        for child in psutil.Process().children(recursive=True):
            with contextlib.suppress(OSError):
                seconds += time.clock_gettime(~child.pid << 3 | 2)  # As Linux's clock_getcpuclockid has it.
        self._spent += time.process_time() - own
        return seconds


class Stopwatch:
    def __init__(self, size: str = "", clock: Callable[[], float] = time.perf_counter) -> None:
        self._size, self._clock = size, clock
        self._timings = defaultdict[tuple[str, str], list[Timing]](list)
        #: Which time round it is, from 0.
        self.lap = 0

    def repeat(self, part: Callable[[], None], times: int) -> None:
        for self.lap in range(times):
            part()

    def wants(self, door: str, case: str = "") -> bool:
        """What takes long is done once."""
        return all(timing.seconds < _SLOW for timing in self._timings.get((door, case), ()))

    @contextmanager
    def timing(self, door: str, need: float, case: str = "") -> Iterator[Timing]:
        timing, started = Timing(need), self._clock()
        yield timing
        timing.seconds = self._clock() - started
        self._timings[door, case].append(timing)

    def seconds_for(self, job: Callable[[], object], times: int = 1) -> float:
        """The median, of something that is no wait of a user's."""
        taken = []
        for _ in range(times):
            started = self._clock()
            job()
            taken.append(self._clock() - started)
        return statistics.median(taken)

    def waits(self) -> list[Wait]:
        return [
            Wait(*key, self._size, first.seconds, _median(later or [first]), first.need)
            for key, (first, *later) in self._timings.items()
        ]


def _median(timings: list[Timing]) -> float:
    return statistics.median(timing.seconds for timing in timings)
