"""Carries out what is due at the tables in memory: bots' turns and timers."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable
from functools import partial

from mexican_train import view
from mexican_train.bots.kernel.mode import NeedsNumba
from mexican_train.bots.pool import BotPool, PoolUnavailable
from mexican_train.bots.roster import COMPILED_BOTS
from mexican_train.hosting.live import Job
from mexican_train.hosting.live_table import LiveTable
from mexican_train.hosting.thinking import SECONDS_BEFORE_ASKING_AGAIN, bot_move
from mexican_train.refusals import Refusal
from mexican_train.store import StoreError
from mexican_train.tables.commands.seating import USUAL_BOT
from mexican_train.tables.entries import Entry, Moved
from mexican_train.tables.state import Table
from mexican_train.tables.timers import Due

_RETRY_SECONDS, _RETRY_SECONDS_WITHOUT_NUMBA = 2.0, 10.0
#: A table that nobody watches leaves memory if nothing is due this soon. The store wakes it.
HORIZON_SECONDS = 600.0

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
        elif _due_in_memory(live):
            self._changed[live] = asyncio.Event()
            self._in_background(partial(self._keep_time, live))

    @property
    def kept(self) -> set[str]:
        return {live.id for live in self._changed}

    async def _keep_time(self, live: LiveTable) -> None:
        changed = self._changed[live]
        while due := _due_in_memory(live):
            changed.clear()
            try:
                if due.at > time.time():
                    await asyncio.wait_for(changed.wait(), min(due.at - time.time(), HORIZON_SECONDS))
                elif due.entries is None:
                    await self._play_for_bot(live)
                else:
                    await live.change(lambda _: _entries_due(live))
            except TimeoutError:
                pass
            except PoolUnavailable:
                await asyncio.sleep(_RETRY_SECONDS if self._pool.is_ready else SECONDS_BEFORE_ASKING_AGAIN)
            except NeedsNumba:  # The table was opened while the server had it.
                live.note_bot_waits("unable")
                await asyncio.sleep(_RETRY_SECONDS_WITHOUT_NUMBA)
            except Exception as error:
                if not _is_the_stores(error):
                    logger.exception("A bot's turn or a timer failed, and will be tried again")
                await asyncio.sleep(_RETRY_SECONDS)
        del self._changed[live]

    async def _play_for_bot(self, live: LiveTable) -> None:
        before, turn = live.table, live.table.turn
        assert before.game is not None
        assert turn is not None
        bot = before.seats[turn].bot or USUAL_BOT
        if bot in COMPILED_BOTS and self._pool.is_busy:
            live.note_bot_waits("busy")
        try:
            move = await bot_move(self._pool, bot, view(before.game, turn))
        except PoolUnavailable:
            live.note_bot_waits("busy" if self._pool.is_ready else "starting")
            raise
        live.note_bot_waits(None)

        def unless_overtaken(table: Table) -> list[Entry]:
            still_due = table.position == before.position and table.seats[turn] == before.seats[turn]
            return [Moved(move=str(move))] if still_due else []

        await live.change(unless_overtaken)


def _needs_the_kernel(table: Table) -> bool:
    return table.phase != "over" and (table.options.hints or any(seat.bot in COMPILED_BOTS for seat in table.seats))


def _due_in_memory(live: LiveTable) -> Due | None:
    due = live.due
    return due if due and (live.watchers or due.at < time.time() + HORIZON_SECONDS) else None


def _entries_due(live: LiveTable) -> list[Entry]:
    due, now = live.due, time.time()
    return due.entries(now) if due and due.entries and due.at <= now else []


def _is_the_stores(error: Exception) -> bool:
    """The database is away, which is logged elsewhere, or the table has been deleted."""
    return isinstance(error, StoreError) or (
        isinstance(error, Refusal) and error.code in ("not-stored", "no-such-table")
    )
