"""`strong` and `expert` for somebody who is waiting: in other processes, and `strong` never held up by compilation."""

from __future__ import annotations

import logging
import math
import os
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, wait
from functools import partial
from random import SystemRandom
from typing import Any, Final, Self, TypeVar

from mexican_train.bots.kernel.mode import UNCOMPILED, is_compiled
from mexican_train.bots.roster import SEARCHING_BOTS, make_bot, require_playable
from mexican_train.engine.chance import Chance
from mexican_train.engine.moves import Move
from mexican_train.engine.views import View
from mexican_train.processes import Pool, cores, giving_way

T = TypeVar("T")

#: Long enough to load a kernel that has been compiled before. Compiling it takes much longer.
_SECONDS_TO_LOAD: Final = 4.0
#: An uncompiled worker has nothing to compile, so it is waited for even on a slow machine.
_SECONDS_TO_IMPORT: Final = 30.0
_MOST_WORKERS, _MOST_WAITING, _LEAST_SHARE = 4, 64, 0.02
_NOTICED_WAITING = 16
#: Of a core. Jobs give way only to a process that uses this much, or any other program could starve them.
_BUSY_SHARE = 0.2
#: From one start to the next. It doubles while workers die young, and is nothing once one has done a job.
_LEAST_SECONDS_APART, _MOST_SECONDS_APART = 0.5, 30.0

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
        self._started, self._seconds_apart = -math.inf, 0.0
        self._jobs: list[Future[Any]] = []
        self._seconds_to_load = _SECONDS_TO_LOAD
        self._uncompiled: BotPool | None = None
        self._looked_at, self._cpu_used, self._gives_way = time.monotonic(), time.process_time(), False

    @property
    def started(self) -> bool:
        return self._pool is not None and not self._pool.is_broken

    @property
    def is_ready(self) -> bool:
        return self.started and self._ready.done()

    @property
    def is_busy(self) -> bool:
        """Whether one more job would wait long enough to be noticed."""
        return sum(not job.done() for job in self._jobs) >= _NOTICED_WAITING * self._workers

    def warm(self) -> tuple[Future[float], float]:
        """Start, if need be. Gives what is done once jobs can run, and the seconds that it is worth waiting."""
        if not self.started and (age := time.monotonic() - self._started) >= self._seconds_apart:
            if self._pool:
                logger.error("A process that thinks for the bots has died, and is started again")
                self._stop(wait=False)
            doubled = 2 * self._seconds_apart if age < 2 * _MOST_SECONDS_APART else 0
            self._seconds_apart = min(max(doubled, _LEAST_SECONDS_APART), _MOST_SECONDS_APART)
            self._pool = Pool(self._workers, niceness=self._niceness, prepare=self._prepare)
            self._ready, self._started = self._pool.submit(time.time), time.monotonic()
        return self._ready, max(self._started + self._seconds_to_load - time.monotonic(), 0)

    def uncompiled(self) -> BotPool:
        """One more worker, which runs the kernel as plain Python. It is stopped once this pool can do without it."""
        if self._uncompiled is None:
            self._uncompiled = BotPool(_load_uncompiled, workers=1, niceness=self._niceness)
            self._uncompiled._seconds_to_load = _SECONDS_TO_IMPORT
        return self._uncompiled

    def submit(self, job: Callable[..., T], *arguments: object) -> Future[T]:
        """Run `job(share, *arguments)`. The share of its usual budget falls as more jobs wait."""
        self._jobs = [job for job in self._jobs if not job.done()]
        if self._pool is None or not self._ready.done() or len(self._jobs) >= _MOST_WAITING * self._workers:
            raise PoolUnavailable
        share = max(1 / (1 + len(self._jobs) // self._workers), _LEAST_SHARE)
        work = partial(giving_way, job) if self._must_give_way() else job
        try:
            self._jobs.append(future := self._pool.submit(work, share, *arguments))
        except BrokenExecutor:
            raise PoolUnavailable from None
        future.add_done_callback(self._note_done)
        if (spare := self._uncompiled) and spare._is_idle() and not self.is_busy:
            spare._stop(wait=False)
            self._uncompiled = None
        return future

    def close(self) -> None:
        self._stop()
        if self._uncompiled:
            self._uncompiled.close()

    def _must_give_way(self) -> bool:
        if (seconds := time.monotonic() - self._looked_at) >= 1:
            self._gives_way = time.process_time() - self._cpu_used > _BUSY_SHARE * seconds
            self._looked_at, self._cpu_used = time.monotonic(), time.process_time()
        return self._gives_way

    def _note_done(self, job: Future[Any]) -> None:
        if not job.cancelled() and not isinstance(job.exception(), BrokenExecutor):
            self._seconds_apart = 0.0

    def _is_idle(self) -> bool:
        return self._ready.done() and all(job.done() for job in self._jobs)

    def _stop(self, *, wait: bool = True) -> None:
        if self._pool:
            self._pool.shutdown(wait)
        self._pool = None


def load_kernel() -> None:
    from mexican_train.bots.kernel.playouts import compile_now

    if is_compiled():
        compile_now()


def _load_uncompiled() -> None:
    os.environ[UNCOMPILED] = "1"
    make_bot("strong")


def think(_share: float, name: str, view: View, chance: Chance | None = None) -> Move:
    """A level is what it says, so its budget never shrinks."""
    return make_bot(name, chance).choose(view)


class Pooled:
    """For the terminal. Only `expert` waits for the kernel to be compiled."""

    def __init__(self, name: str, pool: BotPool, say: Callable[[str], None]) -> None:
        require_playable(name)
        self._name, self._say = name, say
        self._pool = pool if name in SEARCHING_BOTS else pool.uncompiled()
        self._chance: Chance | None = None
        self._pool.warm()

    def with_chance(self, chance: Chance | None) -> Self:
        """For its next move. The system's own randomness cannot be sent to a worker, which has it anyway."""
        self._chance = None if isinstance(chance, SystemRandom) else chance
        return self

    def choose(self, view: View) -> Move:
        ready, seconds = self._pool.warm()
        if not wait([ready], seconds).done:
            self._say(f"({self._name} is getting ready, which takes up to half a minute the first time)")
            wait([ready])
        try:
            return self._pool.submit(think, self._name, view, self._chance).result()
        except (PoolUnavailable, BrokenExecutor):
            return think(1, self._name, view, self._chance)
