"""A log in memory: a cache of what the store has, with the watchers to tell. Tables, pads and books are such logs."""

from __future__ import annotations

import asyncio
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar, Generic, NamedTuple, TypeVar

from pydantic import BaseModel

from mexican_train.logs.watchers import Notify, Watchers
from mexican_train.refusals import Code, Refusal
from mexican_train.store import Append, Conflict, Row, Store, StoreError

State = TypeVar("State")
E = TypeVar("E", bound=BaseModel)
Job = Callable[[], Coroutine[None, None, None]]

logger = logging.getLogger(__name__)


class Server(NamedTuple):
    """What a log needs of the server that holds it."""

    store: Store
    #: Refuses when there is no room for one more log.
    admit: Callable[[], None]
    in_background: Callable[[Job], None]


class LiveLog(ABC, Generic[State, E]):
    kind: ClassVar[str]
    #: The refusal for an address that leads to no log of this kind.
    missing: ClassVar[Code] = "no-such-table"

    def __init__(self, log_id: str, server: Server, empty: State) -> None:
        self.id, self.state, self._server = log_id, empty, server
        self.seq = 0
        #: False until a first entry is found, and once the log has been deleted.
        self.exists = False
        self.watchers = Watchers()
        self._lock = asyncio.Lock()
        # Hashes, since a long game has thousands of commands and a server a thousand games.
        self._applied: set[int] = set()

    @abstractmethod
    def _caught_up(self, rows: Sequence[Row]) -> State:
        """The state after these stored rows."""

    @abstractmethod
    def _pending(self, entries: Sequence[E], now: float, command: str | None) -> tuple[State, list[Append]]:
        """The state after these new entries, and what to commit. This log's own rows come first."""

    @abstractmethod
    def _insiders(self) -> frozenset[str]:
        """The devices that are let in however many are watching."""

    async def refresh(self) -> None:
        """Take in whatever another process has appended."""
        async with self._lock:
            await self._read()

    async def publish_presence(self) -> None:
        """Tell the other servers who is connected through this one, if that matters to this kind of log."""

    async def change(self, decide: Callable[[State], Sequence[E]], command: str | None = None) -> None:
        """Commit what `decide` makes of the state, and only then show it. A `command` is applied once.

        This copy may be behind another process. A commit finds that out by losing its place in the log. A refusal or
        a "nothing to do" commits nothing, so it stands only once the store has been seen to have nothing newer.
        """
        if change := await self._change(decide, command):
            await self._committed(*change)

    async def _committed(self, before: State, after: State, appends: Sequence[Append]) -> None:
        """This server has made a change. Others that only hear of it do not come here."""

    async def _change(
        self, decide: Callable[[State], Sequence[E]], command: str | None
    ) -> tuple[State, State, Sequence[Append]] | None:
        async with self._lock:
            while command is None or hash(command) not in self._applied:
                if self.seq and not self.exists:
                    raise Refusal(self.missing)
                try:
                    entries = decide(self.state)
                except Refusal:
                    if await self._read():
                        continue
                    raise
                before = self.state
                if entries and (appends := await self._commit(entries, command)):
                    return before, self.state, appends
                if not await self._read() and not entries:
                    break
            return None

    async def _commit(self, entries: Sequence[E], command: str | None) -> Sequence[Append]:
        """What was stored: nothing, if somebody else was first."""
        if self.seq:
            state, appends = self._pending(entries, time.time(), command)
        else:  # A log may open with a whole game in it.
            state, appends = await asyncio.to_thread(self._pending, entries, time.time(), command)
        # Every log is opened here, a rematch too, so none gets past the server's limit.
        if any(append.opens_a_log for append in appends):
            self._server.admit()
        try:
            await self._server.store.append(*appends)
        except Conflict:
            return ()
        except StoreError as error:
            logger.error("A change could not be stored: %s", error)
            raise Refusal("not-stored") from error
        if command:
            self._applied.add(hash(command))
        self.state, self.seq, self.exists = state, appends[0].rows[-1].seq, True
        self._announce()
        return appends

    @contextmanager
    def watched(self, device: str | None, notify: Notify) -> Iterator[None]:
        """Call `notify` now, and after each change."""
        self.watchers.add(notify, device, self._insiders())
        try:
            self._came_or_went(device)
            notify()
            yield
        finally:
            self.watchers.remove(notify)
            self._came_or_went(device)

    def _came_or_went(self, device: str | None) -> None:
        """A watcher has been added or removed."""

    async def _read(self) -> bool:
        """Whether anything had changed. The last known row is read again, to learn if the log is still there."""
        rows = await self._server.store.rows(self.id, max(self.seq - 1, 0), self.kind)
        existed, self.exists = self.exists, bool(rows)
        if rows := [row for row in rows if row.seq > self.seq]:
            self.state, self.seq = self._caught_up(rows), rows[-1].seq
            self._applied.update(hash(row.command) for row in rows if row.command)
            self._announce()
        return bool(rows) or existed != self.exists

    def _announce(self) -> None:
        self.watchers.notify_all()


def rows_of(entries: Sequence[BaseModel], after: int, now: float, command: str | None) -> list[Row]:
    return [
        Row(after + place, now, command if place == 1 else None, entry.model_dump_json())
        for place, entry in enumerate(entries, 1)
    ]
