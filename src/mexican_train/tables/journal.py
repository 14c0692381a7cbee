"""A log in memory: a cache of what the store has, with the watchers to tell. Tables, pads and books are such logs."""

from __future__ import annotations

import asyncio
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar, Generic, TypeVar

from pydantic import BaseModel

from mexican_train.store import Append, Conflict, Row, Store, StoreError
from mexican_train.tables.errors import Denied

State = TypeVar("State")
E = TypeVar("E", bound=BaseModel)
Notify = Callable[[], None]

MAX_SPECTATORS = 50
MAX_SOCKETS_A_DEVICE = 10

logger = logging.getLogger(__name__)


class Journal(ABC, Generic[State, E]):
    kind: ClassVar[str]

    def __init__(self, log_id: str, store: Store, empty: State) -> None:
        self.id, self.state, self._store = log_id, empty, store
        self.seq = 0
        #: False until a first entry is found, and once the log has been deleted.
        self.exists = False
        self._lock = asyncio.Lock()
        # Hashes, since a long game has thousands of commands and a server a thousand games.
        self._applied: set[int] = set()
        self._watchers: dict[Notify, str | None] = {}

    @abstractmethod
    def _caught_up(self, rows: Sequence[Row]) -> State:
        """The state after these stored rows."""

    @abstractmethod
    def _drafted(self, entries: Sequence[E], now: float, command: str | None) -> tuple[State, list[Append]]:
        """The state after these new entries, and what to commit. This log's own rows come first."""

    @abstractmethod
    def _insiders(self) -> frozenset[str]:
        """The devices that are let in however many are watching."""

    async def refresh(self) -> None:
        """Take in whatever another process has appended."""
        async with self._lock:
            await self._read()

    async def speak_up(self) -> None:
        """Tell the other servers again whatever they need to know from this one."""

    async def change(self, decision: Callable[[State], Sequence[E]], command: str | None = None) -> None:
        """Commit what `decision` makes of the state, and only then show it. A `command` is applied once."""
        async with self._lock:
            while not self._is_applied(command) and (entries := await self._decided(decision, command)):
                state, appends = self._drafted(entries, time.time(), command)
                try:
                    await self._store.append(*appends)
                except Conflict:
                    await self._read()
                    continue
                except StoreError as error:
                    logger.error("A change could not be stored: %s", error)
                    raise Denied("not-stored") from error
                if command:
                    self._applied.add(hash(command))
                self.state, self.seq, self.exists = state, appends[0].rows[-1].seq, True
                self._announce()
                return

    def _is_applied(self, command: str | None) -> bool:
        return command is not None and hash(command) in self._applied

    async def _decided(self, decision: Callable[[State], Sequence[E]], command: str | None) -> Sequence[E]:
        if self.seq and not self.exists:
            raise Denied("no-such-table")
        try:
            return decision(self.state)
        except (Denied, ValueError):
            # The sender may have seen a newer state through another server. Only a refusal can be wrong for that.
            if not (self._store.is_shared and await self._read()):
                raise
            return () if self._is_applied(command) else decision(self.state)

    @contextmanager
    def watched(self, device: str | None, notify: Notify) -> Iterator[None]:
        """Call `notify` after each change. A watcher with no device is a screen that everyone can see."""
        insiders, watchers = self._insiders(), list(self._watchers.values())
        if device and watchers.count(device) >= MAX_SOCKETS_A_DEVICE:
            raise Denied("too-many-tabs", most=MAX_SOCKETS_A_DEVICE)
        if device not in insiders and sum(each not in insiders for each in watchers) >= MAX_SPECTATORS:
            raise Denied("too-many-spectators", most=MAX_SPECTATORS)
        self._watchers[notify] = device
        self._came_or_went(device, notify)
        try:
            yield
        finally:
            del self._watchers[notify]
            self._came_or_went(device, None)

    def _came_or_went(self, device: str | None, newcomer: Notify | None) -> None:
        if newcomer:
            newcomer()

    async def _read(self) -> bool:
        """Whether there was anything new. The last known row is read again, to learn if the log is still there."""
        rows = await self._store.rows(self.id, max(self.seq - 1, 0), self.kind)
        self.exists = bool(rows)
        if rows := [row for row in rows if row.seq > self.seq]:
            self.state, self.seq = self._caught_up(rows), rows[-1].seq
            self._applied.update(hash(row.command) for row in rows if row.command)
            self._announce()
        return bool(rows)

    def _announce(self) -> None:
        for notify in self._watchers:
            notify()


def command_key(device: str, command_id: str) -> str:
    return f"{device[:16]}:{command_id}"


def rows_of(entries: Sequence[BaseModel], after: int, now: float, command: str | None) -> list[Row]:
    return [
        Row(after + place, now, command if place == 1 else None, entry.model_dump_json())
        for place, entry in enumerate(entries, 1)
    ]
