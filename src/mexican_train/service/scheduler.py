"""Carries out what is due at the tables in memory: bots' turns and timers."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable
from functools import partial

from mexican_train import view
from mexican_train.bots.pool import BotPool
from mexican_train.bots.roster import COMPILED_BOTS
from mexican_train.logs.live import Job
from mexican_train.refusals import Refusal
from mexican_train.service.thinking import bot_move
from mexican_train.store import StoreError
from mexican_train.tables.commands.seating import USUAL_BOT
from mexican_train.tables.entries import Entry, Moved
from mexican_train.tables.live import LiveTable
from mexican_train.tables.state import Table

_RETRY_SECONDS = 2.0

logger = logging.getLogger(__name__)


class Scheduler:
    def __init__(self, in_background: Callable[[Job], None], pool: BotPool) -> None:
        self._in_background, self._pool = in_background, pool
        #: For each table whose time is being kept, what tells its task of a change.
        self._changed: dict[LiveTable, asyncio.Event] = {}

    def table_changed(self, live: LiveTable) -> None:
        if live.watchers and not self._pool.started and _needs_the_kernel(live.table):
            self._pool.warm()
        if live in self._changed:
            self._changed[live].set()
        elif live.due:
            self._changed[live] = asyncio.Event()
            self._in_background(partial(self._keep_time, live))

    async def _keep_time(self, live: LiveTable) -> None:
        changed = self._changed[live]
        while due := live.due:
            changed.clear()
            try:
                if due.at > time.time():
                    await asyncio.wait_for(changed.wait(), due.at - time.time())
                elif due.entry is None:
                    await self._play_for_bot(live)
                else:
                    await live.change(lambda _: _entry_due(live))
            except TimeoutError:
                pass
            except Exception as error:
                if not _is_the_stores(error):
                    logger.exception("A bot's turn or a timer failed, and will be tried again")
                await asyncio.sleep(_RETRY_SECONDS)
        del self._changed[live]

    async def _play_for_bot(self, live: LiveTable) -> None:
        before, turn = live.table, live.table.turn
        assert before.game is not None
        assert turn is not None
        move = await bot_move(self._pool, before.seats[turn].bot or USUAL_BOT, view(before.game, turn))

        def unless_overtaken(table: Table) -> list[Entry]:
            still_due = table.position == before.position and table.seats[turn] == before.seats[turn]
            return [Moved(move=str(move))] if still_due else []

        await live.change(unless_overtaken)


def _needs_the_kernel(table: Table) -> bool:
    return table.phase != "over" and (table.options.hints or any(seat.bot in COMPILED_BOTS for seat in table.seats))


def _entry_due(live: LiveTable) -> list[Entry]:
    due = live.due
    return [due.entry()] if due and due.entry and due.at <= time.time() else []


def _is_the_stores(error: Exception) -> bool:
    """The database is away, which is logged elsewhere, or the table has been deleted."""
    return isinstance(error, StoreError) or (
        isinstance(error, Refusal) and error.code in ("not-stored", "no-such-table")
    )
