"""`strong` and `expert` for somebody who is waiting: in other processes, and never held up by compilation."""

from __future__ import annotations

import contextlib
import logging
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, wait
from typing import Any, Final, TypeVar

from mexican_train.bots.planner import Planner
from mexican_train.bots.roster import make_bot
from mexican_train.engine.moves import Move
from mexican_train.engine.views import View
from mexican_train.processes import Pool, cores

T = TypeVar("T")

#: Long enough to load a kernel that has been compiled before. Compiling it takes much longer.
_SECONDS_TO_LOAD: Final = 4.0
_MOST_WORKERS, _MOST_WAITING, _LEAST_SHARE = 4, 64, 0.02
_SECONDS_BEFORE_RETRY, _NOTICED_WAITING = 30.0, 16

logger = logging.getLogger(__name__)


class PoolUnavailable(Exception):
    """The kernel is still being compiled, too many are waiting, or a worker has died."""


class BotPool:
    """A bounded pool. It is used from one thread."""

    def __init__(self, prepare: Callable[[], None], *, workers: int | None = None, niceness: int = 10) -> None:
        """`prepare` runs in each worker before its first job."""
        self._workers = workers or min(max(cores() - 1, 1), _MOST_WORKERS)
        self._prepare, self._niceness = prepare, niceness
        self._pool: Pool | None = None
        self._ready: Future[float] = Future()
        self._started = -_SECONDS_BEFORE_RETRY
        self._jobs: list[Future[Any]] = []

    @property
    def started(self) -> bool:
        return self._pool is not None

    @property
    def is_ready(self) -> bool:
        return self._pool is not None and self._ready.done()

    @property
    def is_busy(self) -> bool:
        """Whether one more job would wait long enough to be noticed."""
        return sum(not job.done() for job in self._jobs) >= _NOTICED_WAITING * self._workers

    def warm(self) -> tuple[Future[float], float]:
        """Start, if need be. Gives what is done once jobs can run, and the seconds that it is worth waiting."""
        if self._pool is None and time.monotonic() - self._started >= _SECONDS_BEFORE_RETRY:
            self._pool = Pool(self._workers, niceness=self._niceness, prepare=self._prepare)
            self._ready, self._started = self._pool.submit(time.time), time.monotonic()
        return self._ready, max(self._started + _SECONDS_TO_LOAD - time.monotonic(), 0)

    def submit(self, job: Callable[..., T], *arguments: object) -> Future[T]:
        """Run `job(share, *arguments)`. The share of its usual budget falls as more jobs wait."""
        self._jobs = [job for job in self._jobs if not job.done()]
        if self._pool is None or not self._ready.done() or len(self._jobs) >= _MOST_WAITING * self._workers:
            raise PoolUnavailable
        share = max(1 / (1 + len(self._jobs) // self._workers), _LEAST_SHARE)
        try:
            self._jobs.append(future := self._pool.submit(job, share, *arguments))
        except BrokenExecutor:
            logger.error("A process that thinks for the bots has died, and will be started again")
            self.close()
            raise PoolUnavailable from None
        return future

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown()
        self._pool = None


def load_kernel() -> None:
    from mexican_train.bots.kernel.playouts import compile_now

    compile_now()


def think(_share: float, name: str, view: View) -> Move:
    """A level is what it says, so its budget never shrinks."""
    return make_bot(name).choose(view)


class Pooled:
    """For a game that does not count: it thinks in a pool, and plays as `planner` while it cannot."""

    def __init__(self, name: str, pool: BotPool, say: Callable[[str], None]) -> None:
        self._name, self._pool, self._say = name, pool, say
        pool.warm()

    def choose(self, view: View) -> Move:
        ready, seconds = self._pool.warm()
        wait([ready], seconds)
        with contextlib.suppress(PoolUnavailable, BrokenExecutor):
            return self._pool.submit(think, self._name, view).result()
        self._say(f"({self._name} is still being compiled, so planner makes this move)")
        return Planner().choose(view)
