"""The parts of one server, wired together. Each is handed only what it uses."""

import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from mexican_train.books.evenings.running import Evenings
from mexican_train.books.keeping import BookKeeping
from mexican_train.books.shelf import Books
from mexican_train.bots.pool import BotPool, load_kernel
from mexican_train.daily.tries import Daily
from mexican_train.history.bringing import Bringing
from mexican_train.history.download import Download
from mexican_train.history.histories import Histories
from mexican_train.hosting.game_lists import GameLists
from mexican_train.hosting.pads import Pads
from mexican_train.hosting.registry import Registry
from mexican_train.hosting.reviewer import Reviewer
from mexican_train.hosting.scheduler import Scheduler
from mexican_train.hosting.seat_links import SeatLinks
from mexican_train.hosting.tables import Tables
from mexican_train.hosting.upkeep import Chore, Expiry, upkeep, while_idle
from mexican_train.people.companions import Companions
from mexican_train.people.links import Links
from mexican_train.people.saved_rules import SavedRules
from mexican_train.people.sessions import People
from mexican_train.photos.counter import Counter
from mexican_train.practice.puzzles.tries import PuzzleTries
from mexican_train.practice.reviews import Reviews
from mexican_train.push.notifier import Notifier, Pushing
from mexican_train.sheets.uploads import Uploads
from mexican_train.store import Store
from mexican_train.tables.timers import Timing


class Features:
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
        self.people, self.saved_rules = People(store), SavedRules(store)
        self.companions, links = Companions(store, self.people), Links(store, self.people)

        self.pool, self._reviewer = BotPool(load_kernel), Reviewer(store)
        self.registry = Registry(store, max_tables, runs_jobs=keeps_time)
        self.tables = Tables(self.registry, timing or Timing(), Scheduler(self.registry.in_background, self.pool))
        self.pads, self.game_lists, self.seat_links = (
            Pads(self.registry),
            GameLists(store),
            SeatLinks(self.tables, links),
        )

        self.books = Books(self.registry, self.saved_rules)
        self.book_keeping = BookKeeping(self.registry, self.books, links, self.saved_rules)
        self.evenings, self.uploads = Evenings(self.registry, self.books), Uploads()
        self.reviews, self.histories = Reviews(store, self.tables, self._reviewer), Histories(store, self._reviewer)
        self.puzzle_tries, self.kept_review = PuzzleTries(store), self._reviewer.kept
        self.download = Download(store, self.people, self.companions, self.saved_rules)
        self.bringing = Bringing(self.registry, self.companions)
        self.daily = Daily(self.registry, self.tables, self._reviewer)
        self.notifier = Notifier(self.registry, self.tables, self.people, pushing)
        self.counter = Counter()

    @asynccontextmanager
    async def running(self, expiry: Expiry, *, idle_coach: bool) -> AsyncIterator[None]:
        await self.registry.renew_stale_logs()
        self.registry.in_background(self.books.read_ahead)
        self.registry.in_background(partial(self.histories.read_ahead, self.people))
        study = partial(while_idle, partial(self.histories.study, coach=idle_coach))
        chores: list[Chore] = [(self.notifier.run, 0.05), (self.daily.let_expert_play, 0), (study, 10)]
        try:
            async with upkeep(self.registry, self.tables, self.people, expiry, chores):
                yield
        finally:
            await self.close()

    async def close(self) -> None:
        await self.registry.close()
        await self.notifier.close()
        self.pool.close()
        self.counter.close()
        await self._reviewer.close()
