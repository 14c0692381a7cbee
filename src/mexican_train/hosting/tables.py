"""Opening tables, finding them, and waking those at which something is due."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from functools import partial

from mexican_train.hosting.live_table import LiveTable, Observers
from mexican_train.hosting.registry import Registry
from mexican_train.hosting.scheduler import Scheduler
from mexican_train.refusals import Refusal
from mexican_train.store import Store, StoreError
from mexican_train.tables.entries import Entry
from mexican_train.tables.state import Table
from mexican_train.tables.timers import Timing

#: So that a backlog, after the server was down, leaves room for people.
_WOKEN_AT_ONCE = 200

logger = logging.getLogger(__name__)


class Tables:
    def __init__(self, registry: Registry, timing: Timing, scheduler: Scheduler) -> None:
        self._registry, self._scheduler = registry, scheduler
        #: Features add themselves to these.
        self.observers = Observers(scheduler.table_changed, [], [])
        self._make = partial(LiveTable, timing=timing, started=time.time(), observers=self.observers)
        registry.kinds[LiveTable.kind] = self._make
        self._unreadable: set[str] = set()

    async def live(self, table_id: str) -> LiveTable:
        return await self._registry.get(self._make, table_id)

    async def get(self, table_id: str) -> Table:
        return (await self.live(table_id)).table

    async def wake(self, before: float) -> None:
        """Take up the bot turns and timers that are due before then, and that this server is not keeping."""
        passed_over = self._scheduler.kept | self._unreadable
        for table_id in await self._registry.store.listings.to_wake(before, _WOKEN_AT_ONCE + len(passed_over)):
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

    async def open(self, first_entries: Callable[[], Sequence[Entry]]) -> str:
        return (await self._registry.open(self._make, first_entries)).id

    async def open_once(self, table_id: str, first_entries: Callable[[], Sequence[Entry]]) -> None:
        await self._registry.open_once(self._make, table_id, first_entries)

    async def with_rematches(self, table_id: str) -> list[LiveTable]:
        """A table, its rematch, and so on, as far as they are still kept."""
        line = [await self.live(table_id)]
        while (rematch := line[-1].table.rematch) and await self._registry.store.listings.with_ids([rematch]):
            line.append(await self.live(rematch))
        return line


async def stored_table(store: Store, table_id: str) -> Table:
    """A table as the store has it, without waking it."""
    return await asyncio.to_thread(LiveTable.replayed, Table(table_id), await store.rows(table_id))
