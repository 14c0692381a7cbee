"""Pools of worker processes that never outlive their parent, even one that is killed."""

from __future__ import annotations

import atexit
import contextlib
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing.connection import Connection
from typing import TypeVar

T = TypeVar("T")

#: Called when a worker is stopped in the middle of a job.
on_stop: list[Callable[[], None]] = []
#: In a nice worker, a thread at idle priority. The worker itself could never come back from that.
_idle_threads: list[ThreadPoolExecutor] = []


class Pool(ProcessPoolExecutor):
    """Workers start when they are first needed. Unlike its base, it stops at once, with jobs unfinished."""

    def __init__(self, workers: int, *, niceness: int = 0, prepare: Callable[[], None] | None = None) -> None:
        context = multiprocessing.get_context("spawn")
        lifeline, self._lifeline = context.Pipe(duplex=False)
        super().__init__(workers, context, _start_worker, (lifeline, niceness, prepare))

    @property
    def is_broken(self) -> bool:
        """A worker has died, so no job can run again."""
        return bool(self._broken)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        self._lifeline.close()
        super().shutdown(wait, cancel_futures=cancel_futures)


def cores() -> int:
    """How many this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def giving_way(job: Callable[..., T], *arguments: object) -> T:
    """In a worker. Linux counts its core as free meanwhile, where a merely nice job crowds others onto the rest."""
    return _idle_threads[0].submit(job, *arguments).result() if _idle_threads else job(*arguments)


def start_and_stop_quickly() -> None:
    """A third of the time to import and to exit would go to looking for garbage among the modules."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)


def _start_worker(lifeline: Connection, niceness: int, prepare: Callable[[], None] | None) -> None:
    start_and_stop_quickly()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    threading.Thread(target=_stop_when_cut, args=(lifeline,), daemon=True).start()
    # An open standard output would keep whoever reads the parent's waiting, and a print would spoil its JSON.
    os.dup2(2, 1)
    if hasattr(os, "nice"):
        os.nice(niceness)
    if niceness:
        _idle_threads.append(ThreadPoolExecutor(1, initializer=_take_idle_priority))
    if prepare:
        prepare()


def _take_idle_priority() -> None:
    if sys.platform == "linux":
        with contextlib.suppress(OSError):  # A sandbox may forbid it.
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def _stop_when_cut(lifeline: Connection) -> None:
    with contextlib.suppress(EOFError, OSError):
        lifeline.recv()
    try:
        for callback in on_stop.copy():
            callback()
    finally:
        os._exit(0)
