"""The one writer. It commits whatever has queued together, so that many tables share each sync to disk."""

from __future__ import annotations

import asyncio
import contextlib
import queue
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from mexican_train.refusals import Refusal
from mexican_train.store.appends import Append, write_appends
from mexican_train.store.database import cause, empty_the_log, for_writing
from mexican_train.store.errors import Conflict, StoreError

Write = Callable[[sa.Connection], object]


class _Job(NamedTuple):
    work: Write | Sequence[Append]
    done: asyncio.Future[None]


class Writer:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = for_writing(engine)
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="store-writer", daemon=True)
        self._thread.start()

    async def commit(self, work: Write | Sequence[Append]) -> None:
        """Return once `work` is on disk, whole or not at all. It goes ahead even if the caller gives up."""
        loop = asyncio.get_running_loop()
        done = loop.create_future()
        # Not yet, or the writer would set off with the first of a group that the loop is still working through.
        loop.call_soon(self._jobs.put, _Job(work, done))
        await done

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join()

    def _run(self) -> None:
        while True:
            queued = [self._jobs.get()]
            while not self._jobs.empty():
                queued.append(self._jobs.get())
            if jobs := [job for job in queued if job]:
                self._commit_together(jobs)
            if None in queued:
                return

    def _commit_together(self, jobs: list[_Job], *, may_make_room: bool = True) -> None:
        appends = [append for job in jobs if not callable(job.work) for append in job.work]
        connected = False
        try:
            with self._engine.begin() as connection:
                connected = True
                write_appends(connection, appends)
                for job in jobs:
                    if callable(job.work):
                        job.work(connection)
        except Exception as error:
            if may_make_room and _lacks_room(error) and empty_the_log(self._engine):
                self._commit_together(jobs, may_make_room=False)
            elif len(jobs) == 1 or not connected:
                _report(jobs, _as_reported(error))
            else:  # One failure must not take the others with it.
                self._commit_together(jobs[: len(jobs) // 2], may_make_room=may_make_room)
                self._commit_together(jobs[len(jobs) // 2 :], may_make_room=may_make_room)
        else:
            _report(jobs, None)


def _as_reported(error: Exception) -> Exception:
    if isinstance(error, Conflict | Refusal):
        return error
    return Conflict() if isinstance(error, sa.exc.IntegrityError) else StoreError(cause(error))


def _lacks_room(error: Exception) -> bool:
    name = getattr(getattr(error, "orig", None), "sqlite_errorname", None)
    return name in ("SQLITE_FULL", "SQLITE_IOERR_WRITE")


def _report(jobs: list[_Job], error: Exception | None) -> None:
    """Each event loop is woken once for the whole batch."""
    waiting = defaultdict(list)
    for job in jobs:
        waiting[job.done.get_loop()].append(job.done)
    for loop, futures in waiting.items():
        with contextlib.suppress(RuntimeError):  # Its caller has gone, and closed the loop.
            loop.call_soon_threadsafe(_settle, futures, error)


def _settle(futures: list[asyncio.Future[None]], error: Exception | None) -> None:
    for future in futures:
        if future.cancelled():
            continue
        if error:
            future.set_exception(error)
        else:
            future.set_result(None)
