"""Opening tables, finding them, and what is asked of one outside its socket."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Protocol

from mexican_train import Game, Rules, view
from mexican_train.bots.pool import BotPool, PoolUnavailable
from mexican_train.coach import hints
from mexican_train.logs.secrets import digest, new_secret
from mexican_train.refusals import Refusal
from mexican_train.service.registry import Registry
from mexican_train.service.scheduler import Scheduler
from mexican_train.service.thinking import run_in
from mexican_train.store import Store, StoreError
from mexican_train.store.notices import Notice
from mexican_train.tables import practice
from mexican_train.tables.commands import claims, play, seating
from mexican_train.tables.commands.rematches import carry_over
from mexican_train.tables.entries import Colour, Entry, Options
from mexican_train.tables.live import LiveTable, Observers
from mexican_train.tables.opening import Person, hosted_opening, similar_opening
from mexican_train.tables.replay import catch_up
from mexican_train.tables.state import Table
from mexican_train.tables.timers import Timing

#: So that a backlog, after the server was down, leaves room for people.
_WOKEN_AT_ONCE = 200

logger = logging.getLogger(__name__)


class Caller(Protocol):
    """Calls people to a table."""

    def notices(self, live: LiveTable, before: Table, after: Table) -> list[Notice]: ...

    def queued(self) -> None: ...


class Tables:
    def __init__(self, registry: Registry, timing: Timing, scheduler: Scheduler, pool: BotPool) -> None:
        self._registry, self._scheduler, self._pool = registry, scheduler, pool
        observers = Observers(scheduler.table_changed, self._notices, self._committed)
        self._make = partial(LiveTable, timing=timing, started=time.time(), observers=observers)
        self.caller: Caller | None = None
        self._unreadable: set[str] = set()

    async def live(self, table_id: str) -> LiveTable:
        return await self._registry.get(self._make, table_id)

    async def get(self, table_id: str) -> Table:
        return (await self.live(table_id)).table

    async def wake(self, before: float) -> None:
        """Take up the bot turns and timers that are due before then, and that this server is not keeping."""
        passed_over = self._scheduler.kept | self._unreadable
        for table_id in await self._registry.store.tables_to_wake(before, _WOKEN_AT_ONCE + len(passed_over)):
            if table_id not in passed_over:
                try:
                    self._scheduler.table_changed(live := await self.live(table_id))
                    if live.table.round_is_void and not live.due:
                        self._unreadable.add(table_id)  # Its stored deadline will never come.
                except (StoreError, Refusal):
                    return
                except Exception:
                    self._unreadable.add(table_id)
                    logger.exception("A table could not be resumed")

    def _notices(self, live: LiveTable, before: Table, after: Table) -> list[Notice]:
        return self.caller.notices(live, before, after) if self.caller else []

    async def _committed(self, live: LiveTable, before: Table, after: Table, has_notices: bool) -> None:
        if self.caller and has_notices:
            self.caller.queued()
        if before.rematch and before.seating() != after.seating():
            carry = partial(self._carry_over, before.rematch, before, after)
            try:
                await carry()
            except StoreError:
                self._registry.in_background(carry)

    async def _carry_over(self, rematch: str, before: Table, after: Table) -> None:
        try:
            await (await self.live(rematch)).change(lambda table: carry_over(table, before, after, time.time()))
        except Refusal as refusal:  # Or else the rematch has expired.
            if refusal.code == "not-stored":
                raise StoreError(refusal.code) from refusal

    async def open_once(self, table_id: str, first_entries: Callable[[], list[Entry]]) -> None:
        await self._registry.open_once(self._make, table_id, first_entries)

    async def withdraw(self, table_id: str, devices: Collection[str]) -> None:
        live = await self.live(table_id)
        await live.change(lambda table: seating.withdraw(table, devices, live.here))

    async def open(
        self,
        device: str,
        people: Sequence[Person],
        rules: Rules,
        options: Options,
        bots: Sequence[str],
        *,
        lobby: bool,
        book: str | None,
    ) -> str:
        """Open a table for the people at this device, of whom the first hosts, and return its id."""
        first = partial(hosted_opening, device, people, rules, options, bots, lobby=lobby, book=book)
        return (await self._registry.open(self._make, first)).id

    async def open_similar(self, table_id: str, device: str, name: str, colour: Colour | None) -> str:
        first = partial(similar_opening, await self.get(table_id), device, name, colour)
        return (await self._registry.open(self._make, first)).id

    async def open_lesson(self, device: str, name: str, colour: Colour | None = None, *, paced: bool = False) -> str:
        first_entries = partial(practice.lesson_opening, device, name, colour, self_paced=paced)
        return (await self._registry.open(self._make, first_entries)).id

    async def open_retry(self, device: str, game: Game, number: int, move: int) -> str:
        return (await self._registry.open(self._make, lambda: practice.retry_opening(device, game, number, move))).id

    async def configure(self, table_id: str, device: str, rules: Rules, options: Options) -> None:
        await (await self.live(table_id)).change(lambda table: play.configure(table, device, rules, options))

    async def make_link(self, table_id: str, device: str) -> str:
        """The secret of a new private link to this device's seat."""
        live, secret = await self.live(table_id), new_secret()
        await live.change(lambda table: claims.set_link(table, table.seats_of(device), digest(secret)))
        return secret

    async def follow_link(self, table_id: str, device: str, secret: str) -> None:
        await (await self.live(table_id)).change(lambda table: claims.follow_link(table, device, digest(secret)))

    async def hint(self, table_id: str, device: str) -> tuple[Table, list[hints.Advice]]:
        """The advice, and the table that it is for."""
        live = await self.live(table_id)
        before = live.table
        seat = before.own_seat(device)
        if not before.options.hints:
            raise Refusal("hints-off")
        if before.game is None or before.turn != seat:
            raise Refusal("not-your-turn")
        try:
            advice = await run_in(self._pool, hints.hint, view(before.game, seat), before.game.players)
        except PoolUnavailable:
            raise Refusal("coach-busy") from None
        await live.change(lambda table: play.note_hint(table, device, before.position, seat))
        return before, advice


async def stored_table(store: Store, table_id: str) -> Table:
    """A table as the store has it, without waking it."""
    return await asyncio.to_thread(catch_up, Table(table_id), await store.rows(table_id))
