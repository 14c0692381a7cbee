"""A table in memory: a cache of its log, with the watchers to tell and the timer to keep."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager

from mexican_train import view
from mexican_train.bots.roster import COMPILED_BOTS
from mexican_train.bots.thinkers import Thinkers
from mexican_train.store import Conflict, Store, StoreError
from mexican_train.tables.commands import Command
from mexican_train.tables.decide import decide
from mexican_train.tables.draft import draft
from mexican_train.tables.entries import Entry, Moved
from mexican_train.tables.errors import Denied
from mexican_train.tables.log import catch_up
from mexican_train.tables.seating import USUAL_BOT
from mexican_train.tables.table import Table
from mexican_train.tables.thinking import bot_move
from mexican_train.tables.timers import Presence, Timing, next_due

MAX_SPECTATORS = 50
MAX_SOCKETS_A_DEVICE = 10
_RETRY_SECONDS = 2.0

logger = logging.getLogger(__name__)

Decision = Callable[[Table], Sequence[Entry]]
Notify = Callable[[], None]
RunTimer = Callable[[Callable[[], Coroutine[None, None, None]]], None]


class LiveTable:
    def __init__(
        self,
        table_id: str,
        store: Store,
        timing: Timing,
        started: float,
        run_timer: RunTimer,
        thinkers: Thinkers,
    ) -> None:
        self._thinkers = thinkers
        self.table = Table(table_id)
        self.timing = timing
        self.presence = Presence(server_started=started)
        self._store = store
        self._lock = asyncio.Lock()
        self._applied: set[str] = set()
        self._watchers: dict[Notify, str | None] = {}
        self._run_timer = run_timer
        self._keeping_time = False
        self._changed = asyncio.Event()

    async def refresh(self) -> None:
        """Take in whatever another process has appended."""
        async with self._lock:
            await self._read()

    async def submit(self, device: str, command: Command) -> None:
        """Carry out a command. When this returns it is committed, now or by an earlier attempt."""
        await self.change(
            lambda table: decide(table, device, command, time.time(), self.presence.here),
            command=f"{device[:16]}:{command.id}",
        )

    async def change(self, decision: Decision, command: str | None = None) -> None:
        """Commit what `decision` makes of the table, and only then show it."""
        async with self._lock:
            while command not in self._applied and (entries := decision(self.table)):
                table, appends = draft(self.table, entries, time.time(), command)
                try:
                    await self._store.append(*appends)
                except Conflict:
                    await self._read()
                    continue
                except StoreError as error:
                    logger.error("A change to a table could not be stored: %s", error)
                    raise Denied("not-stored") from error
                if command:
                    self._applied.add(command)
                self.table = table
                self._announce()
                return

    @contextmanager
    def watched(self, device: str | None, notify: Notify) -> Iterator[None]:
        """Call `notify` after each change. A watcher with no device is a screen that everyone can see."""
        self._require_room(device)
        self._watchers[notify] = device
        if device:
            self.presence.here.setdefault(device, time.time())
        self._announce()
        try:
            yield
        finally:
            del self._watchers[notify]
            if device and device not in self._watchers.values():
                del self.presence.here[device]
                if device in self.table.devices:
                    self.presence.left[device] = time.time()
            self._announce()

    def _require_room(self, device: str | None) -> None:
        seated, watchers = self.table.devices, list(self._watchers.values())
        if device and watchers.count(device) >= MAX_SOCKETS_A_DEVICE:
            raise Denied("too-many-tabs", most=MAX_SOCKETS_A_DEVICE)
        if device not in seated and sum(each not in seated for each in watchers) >= MAX_SPECTATORS:
            raise Denied("too-many-spectators", most=MAX_SPECTATORS)

    async def _read(self) -> None:
        if rows := await self._store.rows(self.table.id, after=self.table.seq):
            self.table = catch_up(self.table, rows)
            self._applied.update(row.command for row in rows if row.command)
            self._announce()

    def _announce(self) -> None:
        for notify in self._watchers:
            notify()
        self._changed.set()
        if self._watchers and self._needs_the_kernel():
            self._thinkers.warm()
        if not self._keeping_time and next_due(self.table, self.presence, self.timing):
            self._keeping_time = True
            self._run_timer(self._keep_time)

    def _needs_the_kernel(self) -> bool:
        table = self.table
        return table.phase != "over" and (table.options.hints or any(seat.bot in COMPILED_BOTS for seat in table.seats))

    async def _keep_time(self) -> None:
        while due := next_due(self.table, self.presence, self.timing):
            self._changed.clear()
            try:
                if due.at > time.time():
                    await asyncio.wait_for(self._changed.wait(), due.at - time.time())
                elif due.entry is None:
                    await self._play_for_bot()
                else:
                    await self.change(self._entry_due)
            except TimeoutError:
                pass
            except Exception as error:
                if not isinstance(error, Denied):
                    logger.exception("A bot's turn or a timer failed, and will be tried again")
                await asyncio.sleep(_RETRY_SECONDS)
        self._keeping_time = False

    def _entry_due(self, table: Table) -> list[Entry]:
        due = next_due(table, self.presence, self.timing)
        return [due.entry()] if due and due.entry and due.at <= time.time() else []

    async def _play_for_bot(self) -> None:
        before, turn = self.table, self.table.turn
        assert before.game is not None
        assert turn is not None
        move = await bot_move(self._thinkers, before.seats[turn].bot or USUAL_BOT, view(before.game, turn))

        def unless_overtaken(table: Table) -> list[Entry]:
            still_due = table.position == before.position and table.seats[turn] == before.seats[turn]
            return [Moved(move=str(move))] if still_due else []

        await self.change(unless_overtaken)
