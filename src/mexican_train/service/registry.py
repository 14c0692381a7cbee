"""The logs that one server has in memory: finding them, opening new ones, and the limit on how many."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Collection, Sequence
from typing import Any, Generic, NamedTuple, TypeVar, cast
from weakref import WeakValueDictionary

from pydantic import BaseModel

from mexican_train.logs.live import Job, LiveLog, Server
from mexican_train.logs.secrets import new_id
from mexican_train.refusals import Refusal
from mexican_train.store import Listing, Store, StoreError

L = TypeVar("L", bound=LiveLog[Any, Any])
Summary = TypeVar("Summary", bound=BaseModel)


class Listed(NamedTuple, Generic[Summary]):
    id: str
    kind: str
    code: str
    updated: float
    summary: Summary


class Registry:
    def __init__(self, store: Store, most: float, *, runs_jobs: bool) -> None:
        self.store, self._most, self._runs_jobs = store, most, runs_jobs
        # A log stays in memory only while a socket, a request or its own timer holds it.
        self._live: WeakValueDictionary[str, LiveLog[Any, Any]] = WeakValueDictionary()
        self._jobs: set[asyncio.Task[None]] = set()
        self._server = Server(store, self._admit, self.in_background)

    @property
    def in_memory(self) -> Collection[str]:
        return self._live

    async def get(self, make: Callable[[str, Server], L], log_id: str) -> L:
        """The log as the store has it now."""
        unread = make(log_id, self._server)
        live = self._live.setdefault(log_id, unread)
        if live.kind == unread.kind:
            await live.refresh()
            if live.exists:
                return cast(L, live)
            self._live.pop(log_id, None)
        raise Refusal(unread.missing)

    async def open(self, make: Callable[[str, Server], L], first_entries: Callable[[], Sequence[BaseModel]]) -> L:
        """The first entries are made again if their code is taken."""
        live = make(new_id(), self._server)
        await live.change(lambda _: first_entries())
        return cast(L, self._live.setdefault(live.id, live))

    async def open_once(
        self, make: Callable[[str, Server], L], log_id: str, first_entries: Callable[[], Sequence[BaseModel]]
    ) -> None:
        """Unless a log has this id already, or gets it meanwhile."""
        live = make(log_id, self._server)
        await live.change(lambda _: [] if live.seq else first_entries())
        self._live.setdefault(live.id, live)

    def _admit(self) -> None:
        if len(self._live) >= self._most:
            raise Refusal("server-full")

    async def with_code(self, typed: str) -> Listing:
        """The table or pad that has this short code."""
        found = await self.store.with_code("".join(char for char in typed if char in "0123456789"))
        if found is None:
            raise Refusal("no-such-code")
        return found

    async def listed(
        self, devices: Collection[str], phases: Sequence[str], most: int, model: type[Summary]
    ) -> list[Listed[Summary]]:
        """A player's logs in these phases, latest first."""
        return [
            Listed(row.id, row.kind, row.code, row.updated, model.model_validate_json(row.summary))
            for row in await self.store.listings(devices, phases, most)
        ]

    def heard(self, log_id: str, seq: int) -> None:
        """Some server has changed a log."""
        if (live := self._live.get(log_id)) and not 0 < seq <= live.seq:
            self.in_background(live.refresh)

    def catch_up(self) -> None:
        """After a time in which the other servers could not be heard, or could not hear this one."""
        for live in list(self._live.values()):
            self.in_background(live.publish_presence)
            self.in_background(live.refresh)

    def in_background(self, job: Job) -> None:
        """It is tried again for as long as the database is away."""
        if self._runs_jobs:
            task = asyncio.create_task(_until_stored(job))
            self._jobs.add(task)
            task.add_done_callback(self._jobs.discard)

    async def close(self) -> None:
        self._runs_jobs = False
        for task in self._jobs:
            task.cancel()
        await asyncio.gather(*self._jobs, return_exceptions=True)


async def _until_stored(job: Job) -> None:
    while True:
        try:
            return await job()
        except StoreError:
            await asyncio.sleep(1)
