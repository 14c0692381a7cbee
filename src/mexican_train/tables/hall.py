"""All the tables of one server."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine, Sequence
from typing import NamedTuple
from weakref import WeakValueDictionary

from mexican_train import Rules
from mexican_train.bots.thinkers import Thinkers, load_kernel
from mexican_train.store import Conflict, Store
from mexican_train.tables.draft import Summary, draft
from mexican_train.tables.entries import Entry, Options, Seat
from mexican_train.tables.errors import Denied
from mexican_train.tables.keys import new_table_id
from mexican_train.tables.live import LiveTable
from mexican_train.tables.opening import opening
from mexican_train.tables.reviewing import Reviewer
from mexican_train.tables.seating import person_seat, with_bot
from mexican_train.tables.table import Phase, Table
from mexican_train.tables.timers import Timing

logger = logging.getLogger(__name__)


class Listed(NamedTuple):
    id: str
    code: str
    updated: float
    summary: Summary


class Hall:
    def __init__(self, store: Store, timing: Timing | None = None, *, keeps_time: bool = True) -> None:
        """Without `keeps_time` no bot moves and no timer runs: the hall only carries out what it is asked."""
        self.store = store
        self.thinkers = Thinkers(load_kernel)
        self.reviewer = Reviewer(store)
        self._timing = timing or Timing()
        self._started = time.time()
        self._keeps_time = keeps_time
        # A table stays in memory only while a socket, a request or its own timer holds it.
        self._live: WeakValueDictionary[str, LiveTable] = WeakValueDictionary()
        self._timers: set[asyncio.Task[None]] = set()

    async def wake(self) -> None:
        """Resume the bot turns and timers that were running when the server stopped."""
        for table_id in await self.store.tables_to_wake():
            try:
                await self.table(table_id)
            except Exception:
                logger.exception("A table could not be resumed")

    async def close(self) -> None:
        self._keeps_time = False
        for timer in self._timers:
            timer.cancel()
        await asyncio.gather(*self._timers, return_exceptions=True)
        self.thinkers.close()
        await self.reviewer.close()

    async def open(
        self, device: str, name: str, rules: Rules, options: Options, bots: Sequence[str], *, lobby: bool
    ) -> str:
        """Open a table with this person as its host, and return its id."""
        host = person_seat(name, device)
        seats: Sequence[Seat] = (host,)
        for bot in bots:
            seats = with_bot(seats, bot)
        return await self.open_with(lambda: opening(rules, options, seats, host.key, lobby=lobby))

    async def open_with(self, first_entries: Callable[[], Sequence[Entry]]) -> str:
        """They are made again if their code is taken. A retry replays a game, so this is done in a thread."""
        while True:
            table, appends = await asyncio.to_thread(lambda: draft(Table(new_table_id()), first_entries(), time.time()))
            try:
                await self.store.append(*appends)
            except Conflict:
                continue
            return table.id

    async def table(self, table_id: str) -> LiveTable:
        """The table as the store has it now."""
        live = self._live.get(table_id)
        if live is None:
            live = LiveTable(table_id, self.store, self._timing, self._started, self._run_timer, self.thinkers)
            self._live[table_id] = live
        await live.refresh()
        if live.table.seq == 0:
            raise Denied("no-such-table")
        return live

    def _run_timer(self, keep_time: Callable[[], Coroutine[None, None, None]]) -> None:
        if self._keeps_time:
            timer = asyncio.create_task(keep_time())
            self._timers.add(timer)
            timer.add_done_callback(self._timers.discard)

    async def id_for_code(self, typed: str) -> str:
        code = "".join(char for char in typed if char in "0123456789")
        table_id = await self.store.table_with_code(code)
        if table_id is None:
            raise Denied("no-such-code")
        return table_id

    async def tables_of(self, device: str, phases: Sequence[Phase], most: int) -> list[Listed]:
        return [
            Listed(row.id, row.code, row.updated, Summary.model_validate_json(row.summary))
            for row in await self.store.listings(device, phases, most)
        ]
