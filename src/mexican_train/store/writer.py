"""The one writer. It commits whatever has queued together, so that many tables share each sync to disk."""

from __future__ import annotations

import asyncio
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future

import sqlalchemy as sa

from mexican_train.store.database import cause, for_writing
from mexican_train.store.errors import Conflict, StoreError

Write = Callable[[sa.Connection], None]
_Job = tuple[Write, Future[None]]


class Writer:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = for_writing(engine)
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="store-writer", daemon=True)
        self._thread.start()

    async def commit(self, write: Write) -> None:
        """Return once `write` is on disk. It is applied whole or not at all."""
        done: Future[None] = Future()
        done.set_running_or_notify_cancel()  # A queued write goes ahead even if its caller gives up.
        self._jobs.put((write, done))
        await asyncio.wrap_future(done)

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

    def _commit_together(self, jobs: list[_Job]) -> None:
        try:
            with self._engine.begin() as connection:
                for write, _ in jobs:
                    write(connection)
        except Exception as error:
            if len(jobs) == 1:
                lost_race = isinstance(error, sa.exc.IntegrityError)
                jobs[0][1].set_exception(Conflict() if lost_race else StoreError(cause(error)))
            else:  # One failure must not take the others with it.
                for job in jobs:
                    self._commit_together([job])
        else:
            for _, done in jobs:
                done.set_result(None)
