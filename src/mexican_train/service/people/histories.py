"""A player's past games, and the study of their rounds: luck when asked for, and choices when the server is idle."""

from __future__ import annotations

import asyncio
import logging
import time

from mexican_train.coach import reviews
from mexican_train.coach.luck import Luck, luck_of, together
from mexican_train.players.history import History, PastGame, Study, history_of
from mexican_train.players.identity import Player
from mexican_train.refusals import Refusal
from mexican_train.service.reviewer import Reviewer
from mexican_train.service.reviews import Subject, replayed
from mexican_train.service.tables import stored_table
from mexican_train.store import Store
from mexican_train.tables.results import credits_of
from mexican_train.tables.state import Table

#: How long a page waits for what has not been worked out yet. A later visit goes on.
_PATIENCE_SECONDS = 1.5
_CREDITED_AT_ONCE = 20

logger = logging.getLogger(__name__)


class Histories:
    def __init__(self, store: Store, reviewer: Reviewer) -> None:
        self._store, self._results, self._reviewer = store, store.results, reviewer

    async def of(self, player: Player, own_name: str, who: str = "") -> History:
        """`who` names somebody else who plays on the player's devices."""
        until = time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < until and await self.credit_old_games(player):
            pass
        return await asyncio.to_thread(history_of, await self._results.of(player.devices), own_name, who)

    async def has_uncounted_games(self, player: Player) -> bool:
        return bool(await self._results.uncredited(1, player.devices))

    async def credit_old_games(self, player: Player | None = None) -> bool:
        """A few of those from before results were kept. False once there are none."""
        found = await self._results.uncredited(_CREDITED_AT_ONCE, player.devices if player else None)
        for table_id in found:
            table = await self._readable(table_id)
            await self._results.credit(table_id, table.seq if table else None, credits_of(table) if table else [])
        return bool(found)

    async def luck(self, history: History) -> Luck:
        until, lucks = time.monotonic() + _PATIENCE_SECONDS, []
        for game in history.games:
            study = game.study
            if _lacks_luck(game) and time.monotonic() < until and (table := await self._readable(game.row.table_id)):
                study = await self._with_luck(game, table)
            lucks.append(study.luck)
        return together(lucks)

    async def study_a_round(self) -> bool:
        """Of the latest game that has one to be reviewed. False if there is none."""
        if (row := await self._results.latest_unstudied()) is None:
            return False
        game, table = PastGame.read(row), await self._readable(row.table_id)
        study = await self._with_luck(game, table) if table and _lacks_luck(game) else game.study
        waiting = [each for each in game.result.rounds if not each.helped and each.number not in study.costs]
        if table and waiting:
            number, seat = waiting[-1].number, waiting[-1].seat
            study = study.model_copy(update={"costs": study.costs | {number: await self._cost(table, number, seat)}})
        await self._results.keep_study(row, study.model_dump_json(), done=table is None or len(waiting) < 2)
        return True

    async def _cost(self, table: Table, number: int, seat: int) -> float | None:
        assert table.game is not None
        try:
            game = Subject(table.game, table).for_round(number, seat)
            await asyncio.to_thread(replayed, game, number)
            answers = await self._reviewer.review_at_leisure(game, number, seat)
        except Refusal:
            return None
        return reviews.split(game.results[number - 1].scores, seat, answers).choices

    async def _with_luck(self, game: PastGame, table: Table) -> Study:
        study = await asyncio.to_thread(_luck_added, game, table)
        await self._results.keep_study(game.row, study.model_dump_json(), done=False)
        return study

    async def _readable(self, table_id: str) -> Table | None:
        """One damaged log must not hold up the rest."""
        try:
            table = await stored_table(self._store, table_id)
        except ValueError:
            logger.exception("A game could not be read for its players' figures")
            return None
        return table if table.seq else None


def _lacks_luck(game: PastGame) -> bool:
    return game.row.is_kept and any(each.number > game.study.luck_to for each in game.result.rounds[-1:])


def _luck_added(game: PastGame, table: Table) -> Study:
    assert table.game is not None
    lucks = [game.study.luck]
    for each in (each for each in game.result.rounds if each.number > game.study.luck_to):
        try:
            lucks.append(luck_of(table.game, each.number, each.seat))
        except Refusal:
            continue  # It was played before a correction of the rules.
    return game.study.model_copy(update={"luck": together(lucks), "luck_to": game.result.rounds[-1].number})
