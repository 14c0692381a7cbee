"""What one server does across logs. Routes call these, and they know no web framework."""

from __future__ import annotations

import math

from mexican_train.bots.pool import BotPool, load_kernel
from mexican_train.service.book_keeping import BookKeeping
from mexican_train.service.books import Books
from mexican_train.service.evenings import Evenings
from mexican_train.service.game_lists import GameLists
from mexican_train.service.house_rules import HouseRules
from mexican_train.service.pads import Pads
from mexican_train.service.people.belongings import Belongings
from mexican_train.service.people.daily import Daily
from mexican_train.service.people.histories import Histories
from mexican_train.service.people.players import Players
from mexican_train.service.push.notifier import Notifier, Pushing
from mexican_train.service.registry import Registry
from mexican_train.service.reviewer import Reviewer
from mexican_train.service.reviews import Reviews
from mexican_train.service.scheduler import Scheduler
from mexican_train.service.tables import Tables
from mexican_train.service.uploads import Uploads
from mexican_train.store import Store
from mexican_train.tables.timers import Timing


class Services:
    """Wires the parts together. Each is handed only what it uses."""

    def __init__(
        self,
        store: Store,
        timing: Timing | None = None,
        *,
        keeps_time: bool = True,
        max_tables: float = math.inf,
        pushing: Pushing | None = None,
    ) -> None:
        """Without `keeps_time` no bot moves and no timer runs: only what is asked is carried out."""
        self._pool = BotPool(load_kernel)
        self.registry = Registry(store, max_tables, runs_jobs=keeps_time)
        scheduler = Scheduler(self.registry.in_background, self._pool)
        self.tables = Tables(self.registry, timing or Timing(), scheduler, self._pool)
        self.pads = Pads(self.registry)
        self.game_lists = GameLists(store)
        self.house_rules = HouseRules(store)
        self.books = Books(self.registry, self.house_rules)
        self.book_keeping = BookKeeping(self.books, store, self.house_rules)
        self.evenings = Evenings(self.registry, self.books)
        self.uploads = Uploads()
        self._reviewer = Reviewer(store)
        self.reviews = Reviews(store, self.tables, self._reviewer)
        self.players = Players(store, self.game_lists)
        self.histories = Histories(store, self._reviewer)
        self.daily = Daily(self.registry, self.tables, self._reviewer)
        self.belongings = Belongings(store, self.players, self.tables, self.pads, self.house_rules)
        self.notifier = Notifier(self.registry, self.tables, self.players, pushing)
        self.tables.caller = self.notifier

    async def is_ready(self) -> bool:
        return await self.registry.store.answers()

    async def close(self) -> None:
        await self.registry.close()
        self._pool.close()
        await self._reviewer.close()
