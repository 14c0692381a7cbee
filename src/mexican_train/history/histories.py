"""A person's past games, and the study of their rounds while the server is idle: first luck, and then choices."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Sequence
from weakref import WeakKeyDictionary

from mexican_train.coach import rating, reviews
from mexican_train.coach.luck import Luck, luck_of, together
from mexican_train.history.cache import Pasts
from mexican_train.history.games import UP_TO_DATE, Judged, PastGame, Slip, Study
from mexican_train.history.mistakes import Mistakes
from mexican_train.history.past import Past
from mexican_train.hosting.reviewer import Reviewer, replayed
from mexican_train.hosting.tables import stored_table
from mexican_train.logs.person import Person
from mexican_train.people.sessions import People
from mexican_train.refusals import Refusal
from mexican_train.store import Store
from mexican_train.tables.state import Table

#: How long a page waits for what has not been worked out yet.
_PATIENCE_SECONDS = 1.5
#: The steps of study that a result has left.
_LUCK, _CHOICES, _DONE = 2, 1, 0
_SERIOUS = ("mistake", "blunder")

logger = logging.getLogger(__name__)


class Histories:
    def __init__(self, store: Store, reviewer: Reviewer) -> None:
        self._store, self._results, self._reviewer = store, store.results, reviewer
        self._pasts, self._has_found_the_outdated = Pasts(store.results), False
        #: What a page has worked out before the server was idle.
        self._unstored_luck = WeakKeyDictionary[PastGame, Luck]()

    async def of(self, person: Person) -> Past:
        return await self._pasts.of(person)

    async def read_ahead(self, people: People) -> None:
        """So that nobody waits for a long history after a start."""
        for person_id in await self._pasts.longest():
            past = await self.of((await people.find(person_id))[0])
            await self.mistakes_in(past)
            await asyncio.to_thread(_lucks, past.games)

    async def mistakes(self, person: Person) -> Mistakes:
        return await self.mistakes_in(await self.of(person))

    async def mistakes_in(self, past: Past) -> Mistakes:
        return await asyncio.to_thread(lambda: past.mistakes)

    async def rivals_in(self, past: Past) -> dict[str, str]:
        """The main id of each who has one."""
        rivals = {person for person, *_ in past.meetings if person}
        return await self._store.persons.main_ids(rivals) if rivals else {}

    async def luck(self, games: Sequence[PastGame]) -> Luck:
        lucks = await asyncio.to_thread(_lucks, games)
        until = time.monotonic() + _PATIENCE_SECONDS
        for place, game in enumerate(games):
            if _lacks_luck(game):
                if game not in self._unstored_luck and time.monotonic() < until:
                    self._unstored_luck[game] = (await self._with_luck(game)).luck
                lucks[place] = self._unstored_luck.get(game, lucks[place])
        return together(lucks)

    async def study(self, *, coach: bool) -> bool:
        """One step: the luck of some games, or else one round's choices. False if there is nothing to do."""
        until = time.monotonic() + _PATIENCE_SECONDS
        while row := await self._results.latest_to_study(_LUCK):
            await self._results.keep_study(row, (await self._with_luck(PastGame(row))).model_dump_json(), _CHOICES)
            if time.monotonic() > until:
                return True
        return coach and await self._study_choices()

    async def _study_choices(self) -> bool:
        if not self._has_found_the_outdated:
            await self._results.study_again(UP_TO_DATE, _CHOICES)
            self._has_found_the_outdated = True
        if (row := await self._results.latest_to_study(_CHOICES)) is None:
            return False
        game, table = PastGame(row), await self._readable(row.table_id)
        study = game.study
        waiting = [own for own in game.result.rounds if not own.helped and own.number not in study.judged]
        if table and waiting:
            number, seat = waiting[-1].number, waiting[-1].seat
            cost, judged = await self._reviewed(table, number, seat)
            added = {"costs": study.costs | {number: cost}, "judged": study.judged | {number: judged}}
            study = study.model_copy(update=added)
        await self._results.keep_study(row, study.model_dump_json(), _CHOICES if table and waiting[1:] else _DONE)
        return True

    async def _reviewed(self, table: Table, number: int, seat: int) -> tuple[float, Judged] | tuple[None, None]:
        assert table.game is not None
        try:
            await asyncio.to_thread(replayed, table.game, number)
            answers = await self._reviewer.review_at_leisure(table.id, table.game, number, seat)
        except Refusal:
            return None, None
        slips = [Slip(answer.number, answer.theme, answer.cost) for answer in answers if answer.verdict in _SERIOUS]
        sums = await asyncio.to_thread(rating.sums_of, table.game, number, seat, answers)
        return reviews.split(table.game.results[number - 1].scores, seat, answers).choices, Judged(slips, sums)

    async def _with_luck(self, game: PastGame) -> Study:
        table = await self._readable(game.row.table_id) if _lacks_luck(game) else None
        return await asyncio.to_thread(_luck_added, game, table) if table else game.study

    async def _readable(self, table_id: str) -> Table | None:
        """One damaged log must not hold up the rest."""
        try:
            table = await stored_table(self._store, table_id)
        except ValueError:
            logger.exception("A game could not be read for its players' figures")
            return None
        return table if table.seq else None


def _lucks(games: Sequence[PastGame]) -> list[Luck]:
    return [game.study_of_luck.luck for game in games]


def _lacks_luck(game: PastGame) -> bool:
    return game.row.is_kept and game.brief.last_round > game.study_of_luck.luck_to


def _luck_added(game: PastGame, table: Table) -> Study:
    assert table.game is not None
    lucks = [game.study.luck]
    for own in (own for own in game.result.rounds if own.number > game.study.luck_to):
        try:
            lucks.append(luck_of(table.game, own.number, own.seat))
        except Refusal:
            continue  # It was played before a correction of the rules.
    return game.study.model_copy(update={"luck": together(lucks), "luck_to": game.result.rounds[-1].number})
