"""A log in memory: a cache of what the store has, with the watchers to tell. Tables, pads and books are such logs."""

from __future__ import annotations

import asyncio
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Coroutine, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import ClassVar, Generic, NamedTuple, TypeVar

from pydantic import BaseModel

from mexican_train.hosting.beat import Beat
from mexican_train.logs.person import Person
from mexican_train.refusals import Code, Refusal
from mexican_train.rows import commit_decided, rows_of
from mexican_train.store import Append, Conflict, Row, Store, StoreError
from mexican_train.store.schema import ERASED_LOG

State = TypeVar("State")
E = TypeVar("E", bound=BaseModel)
Job = Callable[[], Coroutine[None, None, None]]

MAX_SPECTATORS = 50
MAX_SOCKETS_A_PERSON = 10
#: In place of a command, on the entry with which earlier ones were changed. Whoever has a copy reads it all again.
_REWRITTEN = "rewritten"

logger = logging.getLogger(__name__)


@dataclass(slots=True, eq=False)
class Watcher:
    """One socket."""

    person: Person
    notify: Callable[[], None]
    #: Whether its page is on a screen.
    is_looking: bool = True
    since: float = field(default_factory=lambda: time.time())


class Host(NamedTuple):
    """What a log needs of the server that holds it."""

    store: Store
    #: Refuses when there is no room for one more log.
    admit: Callable[[], None]
    in_background: Callable[[Job], None]
    beat: Beat


class LiveLog(ABC, Generic[State, E]):
    kind: ClassVar[str]
    #: The refusal for an address that leads to no log of this kind.
    missing: ClassVar[Code] = "no-such-table"

    def __init__(self, log_id: str, host: Host) -> None:
        self.id, self.state, self._host = log_id, self.empty(log_id), host
        self.seq = 0
        #: False until a first entry is found, and once the log has been deleted.
        self.exists = False
        self.watchers: list[Watcher] = []
        self._lock = asyncio.Lock()
        # Hashes, since a long game has thousands of commands and a server a thousand games.
        self._applied: set[int] = set()

    @staticmethod
    @abstractmethod
    def empty(log_id: str) -> State: ...

    @staticmethod
    @abstractmethod
    def replayed(state: State, rows: Sequence[Row]) -> State:
        """The state after these stored rows."""

    @staticmethod
    @abstractmethod
    def append_of(log_id: str, before: State, after: State, rows: Sequence[Row]) -> Append:
        """These rows, with what the store derives from the log. What `before` had too may be left out."""

    def _pending(self, state: State, entries: Sequence[E], command: str | None) -> tuple[State, list[Append]]:
        """The state after these new entries, and what to commit. This log's own rows come first."""
        rows = rows_of(entries, self.seq, time.time(), command)
        after = self.replayed(state, rows)
        return after, [self.append_of(self.id, state, after, rows)]

    def planned(self, entries: Sequence[E]) -> list[Append]:
        """For a commit to several logs at once. It fails if this one has moved on meanwhile."""
        return self._pending(self.state, entries, None)[1]

    def _has_a_part(self, person: Person) -> bool:
        """They are let in however many are watching."""
        return False

    def _rows_without(self, rows: Sequence[Row], gone: Collection[str]) -> Sequence[Row]:
        return rows

    def _after_erasing(self, state: State, gone: Collection[str]) -> Sequence[E]:
        """The entries that follow those rows. There are none if nobody else has a part in the log."""
        raise NotImplementedError

    async def refresh(self) -> None:
        """Take in whatever another process has appended."""
        async with self._lock:
            await self._read()

    async def publish_presence(self) -> None:
        """Tell the other servers who is connected through this one, if that matters to this kind of log."""

    async def change(self, decide: Callable[[State], Sequence[E]], command: Sequence[str] = ()) -> None:
        """Commit what `decide` makes of the state, and only then show it. A `command`, by any key, applies once."""

        def decided() -> Sequence[E]:
            if self.seq and not self.exists:
                raise Refusal(self.missing)
            return decide(self.state)

        await self._host.beat.wait(self.id)
        async with self._lock:
            await commit_decided(
                decided,
                partial(self._commit, command=command[0] if command else None),
                self._read,
                lambda: not self._applied.isdisjoint(map(hash, command)),
            )

    def _committed(self, before: State, appends: Sequence[Append]) -> None:
        """This server has made a change. Others that only hear of it do not come here."""

    async def _commit(self, entries: Sequence[E], command: str | None) -> bool:
        """False if somebody else was first."""
        if self.seq:
            state, appends = self._pending(self.state, entries, command)
        else:  # A log may open with a whole game in it.
            state, appends = await asyncio.to_thread(self._pending, self.state, entries, command)
        if not await commit(self._host, appends):
            return False
        if command:
            self._applied.add(hash(command))
        before, self.state, self.seq, self.exists = self.state, state, appends[0].rows[-1].seq, True
        self._announce()
        self._committed(before, appends)
        return True

    async def erase(self, gone: Collection[str]) -> None:
        """Take deleted persons out of the log, or delete it if it was only theirs. A race leaves it for another try."""
        async with self._lock:
            await self._read()
            if rows := (await self._host.store.rows(self.id, 0, self.kind))[: self.seq]:
                appends, deleting = await asyncio.to_thread(self._erasure, rows, gone)
                if deleting:
                    await self._host.store.keep_document(ERASED_LOG, self.id, "")
                await commit(self._host, appends, deleting)
                await self._read()

    def _erasure(self, rows: Sequence[Row], gone: Collection[str]) -> tuple[list[Append], dict[str, int | None]]:
        kept = self._rows_without(rows, gone)
        state = self.replayed(self.empty(self.id), kept)
        if not (entries := self._after_erasing(state, gone)):
            return [], {self.id: self.seq}
        after, (append, *_) = self._pending(state, entries, _REWRITTEN)
        whole = self.append_of(self.id, self.empty(self.id), after, append.rows)
        rewritten = [new for old, new in zip(rows, kept, strict=True) if new != old]
        return [whole._replace(erased=gone, rewritten=rewritten)], {}

    @contextmanager
    def watched(self, watcher: Watcher) -> Iterator[None]:
        """Notify it now, and after each change."""
        if (own := watcher.person.id) and sum(
            other.person.id == own for other in self.watchers
        ) >= MAX_SOCKETS_A_PERSON:
            raise Refusal("too-many-tabs", most=MAX_SOCKETS_A_PERSON)
        spectators = (other for other in self.watchers if not self._has_a_part(other.person))
        if not self._has_a_part(watcher.person) and len(list(spectators)) >= MAX_SPECTATORS:
            raise Refusal("too-many-spectators", most=MAX_SPECTATORS)
        with self.followed(watcher):
            yield

    @contextmanager
    def followed(self, watcher: Watcher) -> Iterator[None]:
        """The same with no limit, for those whom another log has let in."""
        self.watchers.append(watcher)
        try:
            self.watchers_changed()
            watcher.notify()
            yield
        finally:
            self.watchers.remove(watcher)
            self.watchers_changed()

    def watchers_changed(self) -> None:
        """One has come or gone, has other rights, or has looked away or back."""

    async def _read(self) -> bool:
        """Whether anything had changed. The last known row is read again, to learn if the log is still there."""
        store, state = self._host.store, self.state
        rows = await store.rows(self.id, max(self.seq - 1, 0), self.kind)
        existed, self.exists = self.exists, bool(rows)
        if rows := [row for row in rows if row.seq > self.seq]:
            if self.seq and any(row.command == _REWRITTEN for row in rows):
                state, rows = self.empty(self.id), await store.rows(self.id, 0, self.kind) or rows
            self.state, self.seq = self.replayed(state, rows), rows[-1].seq
            self._applied.update(hash(row.command) for row in rows if row.command)
            self._announce()
        return bool(rows) or existed != self.exists

    def _announce(self) -> None:
        for watcher in self.watchers:
            watcher.notify()


async def commit(host: Host, appends: Sequence[Append], deleting: dict[str, int | None] | None = None) -> bool:
    """All or nothing. False if one of the logs has moved on."""
    # Every log is opened here, a rematch too, so none gets past the server's limit.
    if any(append.opens_a_log for append in appends):
        host.admit()
    try:
        await host.store.append(*appends, deleting=deleting)
    except Conflict:
        return False
    except StoreError as error:
        logger.error("A change could not be stored: %s", error)
        raise Refusal("not-stored") from error
    return True
