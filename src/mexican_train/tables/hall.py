"""All the tables, score pads and record books of one server."""

from __future__ import annotations

import asyncio
import logging
import math
import time
from collections.abc import Callable, Collection, Coroutine, Sequence
from typing import Any, Literal, NamedTuple, TypeVar, cast
from weakref import WeakValueDictionary

from mexican_train import Rules
from mexican_train.bots.thinkers import Thinkers, load_kernel
from mexican_train.store import Conflict, Listing, Store, StoreError
from mexican_train.tables.books.live import LiveBook
from mexican_train.tables.draft import Summary, draft
from mexican_train.tables.entries import Entry, Options, Seat
from mexican_train.tables.errors import Denied
from mexican_train.tables.journal import Journal
from mexican_train.tables.keys import new_table_id
from mexican_train.tables.live import LiveTable
from mexican_train.tables.opening import opening
from mexican_train.tables.pads.live import LivePad
from mexican_train.tables.reviewing import Reviewer
from mexican_train.tables.seating import person_seat, with_bot
from mexican_train.tables.table import Phase, Table
from mexican_train.tables.timers import Timing

J = TypeVar("J", bound=Journal[Any, Any])

logger = logging.getLogger(__name__)


class Listed(NamedTuple):
    id: str
    kind: str
    code: str
    updated: float
    summary: Summary


class Hall:
    def __init__(
        self, store: Store, timing: Timing | None = None, *, keeps_time: bool = True, max_tables: float = math.inf
    ) -> None:
        """Without `keeps_time` no bot moves and no timer runs: the hall only carries out what it is asked."""
        self.store = store
        self.thinkers = Thinkers(load_kernel)
        self.reviewer = Reviewer(store)
        self._timing = timing or Timing()
        self._started = time.time()
        self._keeps_time, self._max_tables = keeps_time, max_tables
        self._unreadable: set[str] = set()
        # A table stays in memory only while a socket, a request or its own timer holds it.
        self._live: WeakValueDictionary[str, Journal[Any, Any]] = WeakValueDictionary()
        self._timers: set[asyncio.Task[None]] = set()

    @property
    def in_memory(self) -> Collection[str]:
        return self._live

    def require_room(self) -> None:
        if len(self._live) >= self._max_tables:
            raise Denied("server-full")

    async def wake(self, before: float) -> None:
        """Take up the bot turns and timers that are due before then, and that this server is not keeping."""
        for table_id in await self.store.tables_to_wake(before):
            if table_id not in self._live and table_id not in self._unreadable:
                try:
                    await self.table(table_id)
                except (StoreError, Denied):
                    return
                except Exception:
                    self._unreadable.add(table_id)
                    logger.exception("A table could not be resumed")

    def heard(self, log_id: str, seq: int) -> None:
        """Some server has changed a log."""
        if (live := self._live.get(log_id)) and not 0 < seq <= live.seq:
            self._in_background(live.refresh)

    def catch_up(self) -> None:
        """After a time in which the other servers could not be heard, or could not hear this one."""
        for live in list(self._live.values()):
            self._in_background(live.speak_up)
            self._in_background(live.refresh)

    async def close(self) -> None:
        self._keeps_time = False
        for timer in self._timers:
            timer.cancel()
        await asyncio.gather(*self._timers, return_exceptions=True)
        self.thinkers.close()
        await self.reviewer.close()

    async def open(
        self,
        device: str,
        name: str,
        rules: Rules,
        options: Options,
        bots: Sequence[str],
        *,
        lobby: bool,
        book: str | None = None,
    ) -> str:
        """Open a table with this person as its host, and return its id."""
        host = person_seat(name, device)
        seats: Sequence[Seat] = (host,)
        for bot in bots:
            seats = with_bot(seats, bot)
        return await self.open_with(lambda: opening(rules, options, seats, host.key, lobby=lobby, book=book))

    async def open_with(self, first_entries: Callable[[], Sequence[Entry]]) -> str:
        """They are made again if their code is taken. A retry replays a game, so this is done in a thread."""
        self.require_room()
        while True:
            table, appends = await asyncio.to_thread(lambda: draft(Table(new_table_id()), first_entries(), time.time()))
            try:
                await self.store.append(*appends)
            except Conflict:
                continue
            return table.id

    async def table(self, table_id: str) -> LiveTable:
        """The table as the store has it now."""
        timing, started = self._timing, self._started
        return await self._fresh(LiveTable(table_id, self.store, timing, started, self._in_background, self.thinkers))

    async def pad(self, pad_id: str) -> LivePad:
        return await self._fresh(LivePad(pad_id, self.store))

    async def book(self, book_id: str) -> LiveBook:
        return await self._fresh(LiveBook(book_id, self.store))

    async def book_at(self, link: str) -> LiveBook:
        found = await self.store.with_code(link)
        if found is None or found.kind != LiveBook.kind:
            raise Denied("no-such-book")
        return await self.book(found.id)

    async def _fresh(self, unread: J) -> J:
        """`unread` is used unless its log is in memory already."""
        live = self._live.setdefault(unread.id, unread)
        if live.kind == unread.kind:
            await live.refresh()
            if live.exists:
                return cast(J, live)
            self._live.pop(live.id, None)
        raise Denied("no-such-book" if unread.kind == LiveBook.kind else "no-such-table")

    def _in_background(self, job: Callable[[], Coroutine[None, None, None]]) -> None:
        if self._keeps_time:
            timer = asyncio.create_task(_until_stored(job))
            self._timers.add(timer)
            timer.add_done_callback(self._timers.discard)

    async def with_code(self, typed: str) -> Listing:
        """The table or pad that has this short code."""
        found = await self.store.with_code("".join(char for char in typed if char in "0123456789"))
        if found is None:
            raise Denied("no-such-code")
        return found

    async def tables_of(self, device: str, phases: Sequence[Phase | Literal["book"]], most: int) -> list[Listed]:
        return [
            Listed(row.id, row.kind, row.code, row.updated, Summary.model_validate_json(row.summary))
            for row in await self.store.listings(device, phases, most)
        ]


async def _until_stored(job: Callable[[], Coroutine[None, None, None]]) -> None:
    while True:
        try:
            return await job()
        except StoreError:
            await asyncio.sleep(1)
