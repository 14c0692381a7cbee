"""Opening tables, finding them, and what is asked of one outside its socket."""

from __future__ import annotations

import logging
import time
from collections.abc import Sequence
from functools import partial

from mexican_train import Game, Rules, view
from mexican_train.bots.pool import BotPool, PoolUnavailable
from mexican_train.coach import hints
from mexican_train.logs.secrets import digest, new_secret
from mexican_train.refusals import Refusal
from mexican_train.service.registry import Registry
from mexican_train.service.scheduler import Scheduler
from mexican_train.service.thinking import run_in
from mexican_train.store import StoreError
from mexican_train.tables import practice
from mexican_train.tables.commands import claims, play
from mexican_train.tables.entries import Colour, Options
from mexican_train.tables.live import LiveTable
from mexican_train.tables.opening import Person, hosted_opening, similar_opening
from mexican_train.tables.state import Table
from mexican_train.tables.timers import Timing

logger = logging.getLogger(__name__)


class Tables:
    def __init__(self, registry: Registry, timing: Timing, scheduler: Scheduler, pool: BotPool) -> None:
        self._registry, self._pool = registry, pool
        self._make = partial(LiveTable, timing=timing, started=time.time(), on_change=scheduler.table_changed)
        self._unreadable: set[str] = set()

    async def live(self, table_id: str) -> LiveTable:
        return await self._registry.get(self._make, table_id)

    async def get(self, table_id: str) -> Table:
        return (await self.live(table_id)).table

    async def wake(self, before: float) -> None:
        """Take up the bot turns and timers that are due before then, and that this server is not keeping."""
        for table_id in await self._registry.store.tables_to_wake(before):
            if table_id not in self._registry.in_memory and table_id not in self._unreadable:
                try:
                    if (await self.live(table_id)).table.round_is_void:
                        self._unreadable.add(table_id)  # Its stored deadline will never come.
                except (StoreError, Refusal):
                    return
                except Exception:
                    self._unreadable.add(table_id)
                    logger.exception("A table could not be resumed")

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

    async def open_lesson(self, device: str, name: str, colour: Colour | None = None) -> str:
        return (await self._registry.open(self._make, lambda: practice.lesson_opening(device, name, colour))).id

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
