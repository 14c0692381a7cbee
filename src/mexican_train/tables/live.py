"""A table in memory, and who is connected to it."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NamedTuple

from mexican_train.logs.live import LiveLog, Server
from mexican_train.refusals import Refusal
from mexican_train.store import Append, Row
from mexican_train.store.notices import Notice
from mexican_train.tables.commands.decide import decide
from mexican_train.tables.commands.models import Command
from mexican_train.tables.entries import Entry
from mexican_train.tables.pending import PendingChange, Summaries, pending_change
from mexican_train.tables.replay import catch_up
from mexican_train.tables.state import BotWait, Table
from mexican_train.tables.timers import Due, Presence, Timing, next_due
from mexican_train.tables.view_texts import ViewTexts
from mexican_train.tables.views import Wording

#: Before a device, in what other servers are told: it is connected, but has the table on no screen.
_NOT_LOOKING = "~"


class Observers(NamedTuple):
    #: For whoever keeps the table's time: anything may have changed.
    changed: Callable[[LiveTable], None]
    #: With the table before and after a pending change: the pushes to commit with it.
    notices: Callable[[LiveTable, Table, Table], list[Notice]]
    #: The same after a commit by this server, and whether it had any. The command is answered when it returns.
    committed: Callable[[LiveTable, Table, Table, bool], Awaitable[None]]


class LiveTable(LiveLog[Table, Entry]):
    kind = "table"

    def __init__(self, table_id: str, server: Server, timing: Timing, started: float, observers: Observers) -> None:
        """`started` is when the server started."""
        super().__init__(table_id, server, Table(table_id))
        self._timing, self._observers = timing, observers
        self._presence = Presence(server_started=started)
        self._own: dict[str, float] = {}
        self._elsewhere: dict[str, float] = {}
        #: The device of each socket whose page is on no screen.
        self._hidden: dict[object, str] = {}
        self._presence_lock = asyncio.Lock()
        self._texts: ViewTexts | None = None
        self._texts_are_current = False
        self._summaries: Summaries = {}
        self._uncovered_for = self._turn()

    @property
    def table(self) -> Table:
        return self.state

    @property
    def due(self) -> Due | None:
        """What will happen next if nobody does anything."""
        return next_due(self.table, self._presence, self._timing) if self.exists else None

    @property
    def here(self) -> frozenset[str]:
        return frozenset(self._presence.here)

    def is_looked_at_by(self, device: str) -> bool:
        return device in self._presence.here and device not in self._presence.not_looking

    def note_looking(self, socket: object, device: str, on: bool) -> None:
        if on == (socket in self._hidden):
            if self._hidden.pop(socket, None) is None:
                self._hidden[socket] = device
            self._presence_changed()

    def note_bot_waits(self, why: BotWait | None) -> None:
        if why != self._presence.bot_waits:
            self._presence.bot_waits = why
            self._announce()

    async def chat_read_by(self, device: str) -> int:
        visit = (await self._server.store.visits(self.id)).get(device) if self.table.chat else None
        return (visit and visit.chat_read) or 0

    async def note_chat_read(self, device: str, seq: int) -> None:
        await self._server.store.note_chat_read(self.id, device, min(max(seq, 0), self.seq))

    def view_for(self, device: str | None, wording: Wording, socket: object = None) -> str:
        if not (self._texts and self._texts_are_current):
            table = self.table
            self._texts = self._texts.now(table) if self._texts else ViewTexts(table, self._presence, self._timing)
            self._texts_are_current = True
        return self._texts.text(device, socket in self._presence.uncovered, wording)

    async def uncover(self, device: str, socket: object, position: int) -> None:
        """Show one socket of a shared device the hand of the seat to move, until that turn ends."""

        def check(table: Table) -> list[Entry]:
            if position != table.position:
                raise Refusal("stale")
            if table.own_seat(device) != table.turn or table.seats[table.own_seat(device)].stand_in:
                raise Refusal("not-your-turn")
            return []

        await self.change(check)
        self._uncovered_for = self._turn()
        self._presence.uncovered.setdefault(socket, time.time())
        self._announce()

    def cover(self, socket: object) -> None:
        if self._presence.uncovered.pop(socket, None):
            self._announce()

    def _turn(self) -> tuple[int, int | None]:
        table = self.table
        return table.rounds_dealt, None if table.turn is None or table.seats[table.turn].stand_in else table.turn

    async def submit(self, device: str, command: Command) -> None:
        """Carry out a command. When this returns it is committed, now or by an earlier attempt."""
        await self.change(
            lambda table: decide(table, device, command, time.time(), self._presence.here), command.key_for(device)
        )

    def _caught_up(self, rows: Sequence[Row]) -> Table:
        return catch_up(self.table, rows)

    def _pending(self, entries: Sequence[Entry], now: float, command: str | None) -> PendingChange:
        change = pending_change(self.table, entries, now, command, self._summaries)
        # A new table is worked out in a thread, and calls nobody.
        notices = self._observers.notices(self, self.table, change.table) if self.seq else []
        if notices:
            change.appends[0] = change.appends[0]._replace(notices=notices)
        return change

    async def _committed(self, before: Table, after: Table, appends: Sequence[Append]) -> None:
        await self._observers.committed(self, before, after, bool(appends[0].notices))

    def _insiders(self) -> frozenset[str]:
        return self.table.devices

    async def refresh(self) -> None:
        if self._server.store.is_shared:
            # First, or a timer would take those who are on other servers for absent.
            async with self._presence_lock:
                self._elsewhere = await self._server.store.present_elsewhere(self.id)
            self._note_presence()
        is_first = not self.seq
        await super().refresh()
        if len(self.table.devices) > 1 and (is_first or self._server.store.is_shared):
            visits = await self._server.store.visits(self.id)
            self._presence.left = {each: seen for each, (seen, _) in visits.items() if seen} | self._presence.left
            self._texts_are_current = False

    async def publish_presence(self) -> None:
        async with self._presence_lock:
            await self._server.store.say_present(self.id, self._said_of_own())

    def _came_or_went(self, device: str | None) -> None:
        if device and (device in self._own) != (device in self.watchers):
            if self._own.pop(device, None) is None:
                self._own[device] = time.time()
            elif device in self.table.devices and len(self.table.devices) > 1:
                self._server.in_background(partial(self._server.store.note_seen, self.id, device, time.time()))
        if device:
            self._presence_changed()

    def _presence_changed(self) -> None:
        self._note_presence()
        if self._server.store.is_shared:
            self._server.in_background(self.publish_presence)

    def _said_of_own(self) -> dict[str, float]:
        hidden = list(self._hidden.values())
        return {
            device if self.watchers.count(device) > hidden.count(device) else _NOT_LOOKING + device: since
            for device, since in self._own.items()
        }

    def _note_presence(self) -> None:
        presence, said = self._presence, self._elsewhere | self._said_of_own()
        here = {device.removeprefix(_NOT_LOOKING): since for device, since in said.items()}
        presence.not_looking = frozenset(here.keys() - said.keys())
        if here != presence.here:
            gone = (presence.here.keys() - here.keys()) & self.table.devices
            presence.here, presence.left = here, presence.left | dict.fromkeys(gone, time.time())
            if self.exists:
                self._announce()

    def _announce(self) -> None:
        self._texts_are_current = False
        if self._presence.uncovered and self._turn() != self._uncovered_for:
            self._presence.uncovered.clear()
        super()._announce()
        self._observers.changed(self)
