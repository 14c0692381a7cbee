"""A table in memory, with its timer and its bots."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine, Sequence

from mexican_train import view
from mexican_train.bots.roster import COMPILED_BOTS
from mexican_train.bots.thinkers import Thinkers
from mexican_train.store import Row, Store
from mexican_train.tables.commands import Command
from mexican_train.tables.decide import decide
from mexican_train.tables.draft import Draft, draft
from mexican_train.tables.entries import Entry, Moved
from mexican_train.tables.errors import Denied
from mexican_train.tables.journal import Journal, Notify, command_key
from mexican_train.tables.log import catch_up
from mexican_train.tables.seating import USUAL_BOT
from mexican_train.tables.table import Table
from mexican_train.tables.thinking import bot_move
from mexican_train.tables.timers import Presence, Timing, next_due
from mexican_train.tables.views import Shared, Wording, shared_parts, view_text

_RETRY_SECONDS = 2.0

logger = logging.getLogger(__name__)

InBackground = Callable[[Callable[[], Coroutine[None, None, None]]], None]


class LiveTable(Journal[Table, Entry]):
    kind = "table"

    def __init__(
        self,
        table_id: str,
        store: Store,
        timing: Timing,
        started: float,
        in_background: InBackground,
        thinkers: Thinkers,
    ) -> None:
        super().__init__(table_id, store, Table(table_id))
        self.timing = timing
        self.presence = Presence(server_started=started)
        self._own: dict[str, float] = {}
        self._elsewhere: dict[str, float] = {}
        self._presence_lock = asyncio.Lock()
        self._shared: Shared | None = None
        self._thinkers = thinkers
        self._in_background = in_background
        self._keeping_time = False
        self._changed = asyncio.Event()

    @property
    def table(self) -> Table:
        return self.state

    def view_for(self, device: str | None, wording: Wording) -> str:
        self._shared = self._shared or shared_parts(self.table, self.presence, self.timing)
        return view_text(self._shared, self.table, device, self.presence, self.timing, wording)

    async def submit(self, device: str, command: Command) -> None:
        """Carry out a command. When this returns it is committed, now or by an earlier attempt."""
        await self.change(
            lambda table: decide(table, device, command, time.time(), self.presence.here),
            command_key(device, command.id),
        )

    def _caught_up(self, rows: Sequence[Row]) -> Table:
        return catch_up(self.table, rows)

    def _drafted(self, entries: Sequence[Entry], now: float, command: str | None) -> Draft:
        return draft(self.table, entries, now, command)

    def _insiders(self) -> frozenset[str]:
        return self.table.devices

    async def refresh(self) -> None:
        if self._store.is_shared:
            # First, or a timer would take those who are on other servers for absent.
            async with self._presence_lock:
                self._elsewhere = await self._store.present_elsewhere(self.id)
            self._note_presence()
        await super().refresh()

    async def speak_up(self) -> None:
        async with self._presence_lock:
            await self._store.say_present(self.id, self._own.copy())

    def _came_or_went(self, device: str | None, newcomer: Notify | None) -> None:
        if device and (device in self._own) != (device in self._watchers.values()):
            if self._own.pop(device, None) is None:
                self._own[device] = time.time()
            self._note_presence()
            if self._store.is_shared:
                self._in_background(self.speak_up)
        super()._came_or_went(device, newcomer)

    def _note_presence(self) -> None:
        presence, here = self.presence, self._elsewhere | self._own
        if here != presence.here:
            presence.left |= dict.fromkeys((presence.here.keys() - here.keys()) & self.table.devices, time.time())
            presence.here = here
            if self.exists:
                self._announce()

    def _announce(self) -> None:
        self._shared = None
        super()._announce()
        self._changed.set()
        if self._watchers and not self._thinkers.started and self._needs_the_kernel():
            self._thinkers.warm()
        if not self._keeping_time and next_due(self.table, self.presence, self.timing):
            self._keeping_time = True
            self._in_background(self._keep_time)

    def _needs_the_kernel(self) -> bool:
        table = self.table
        return table.phase != "over" and (table.options.hints or any(seat.bot in COMPILED_BOTS for seat in table.seats))

    async def _keep_time(self) -> None:
        while self.exists and (due := next_due(self.table, self.presence, self.timing)):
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
