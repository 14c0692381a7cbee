"""What can be reviewed: the finished rounds of a table, or of an uploaded record. Either is a review's subject."""

from __future__ import annotations

import asyncio
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from mexican_train import Game, read_record, write_record
from mexican_train.coach.reviews import positions
from mexican_train.logs.secrets import new_id
from mexican_train.logs.text import MAX_NAME
from mexican_train.plain_text import one_line
from mexican_train.refusals import Refusal
from mexican_train.service.reviewer import Review, Reviewer
from mexican_train.service.tables import Tables
from mexican_train.store import Store
from mexican_train.tables.state import Table

_read = lru_cache(maxsize=16)(read_record)


class Subject(NamedTuple):
    game: Game
    #: None for an uploaded record.
    table: Table | None

    def for_round(self, number: int, seat: int = 0) -> Game:
        """The game under the names of those who played that round, from 1."""
        if not (1 <= number <= len(self.game.history) and 0 <= seat < len(self.game.players)):
            raise Refusal("no-such-round")
        if self.table is None:
            return self.game
        return replace(self.game, players=tuple(each.name for each in self.table.lineups[number - 1].seats))


class Reviews:
    def __init__(self, store: Store, tables: Tables, reviewer: Reviewer) -> None:
        self._store, self._tables, self._reviewer = store, tables, reviewer

    async def upload(self, game: Game) -> str:
        """Keep a record's finished rounds, and return the id of their subject."""
        if not game.history:
            raise Refusal("nothing-to-review")
        names = tuple(one_line(name)[:MAX_NAME] or str(seat + 1) for seat, name in enumerate(game.players))
        subject_id, record = new_id(), write_record(replace(game, players=names), finished_only=True)
        await self._store.keep_document("record", subject_id, record)
        return subject_id

    async def subject(self, subject_id: str) -> Subject:
        if record := await self._store.document("record", subject_id):
            try:
                return Subject(await asyncio.to_thread(_read, record), None)
            except Refusal:
                raise Refusal("cannot-replay") from None
        table = await self._tables.get(subject_id)
        if table.game is None or not table.game.history:
            raise Refusal("nothing-to-review")
        return Subject(table.game, table)

    async def positions(self, subject_id: str, number: int) -> list[Game]:
        """A round as dealt, and after each move."""
        return await asyncio.to_thread(replayed, (await self.subject(subject_id)).for_round(number), number)

    async def review(self, subject_id: str, number: int, seat: int) -> tuple[Game, Review]:
        """The review of a seat in a round, as far as it has come. Asking starts it."""
        game = (await self.subject(subject_id)).for_round(number, seat)
        await asyncio.to_thread(replayed, game, number)
        return game, await self._reviewer.review(game, number, seat)

    async def try_again(self, subject_id: str, device: str, number: int, move: int) -> str:
        """Open a table just before that move, and return its id. Its log holds the earlier rounds too."""
        game = (await self.subject(subject_id)).for_round(number)
        for each in range(1, number + 1):
            await asyncio.to_thread(replayed, game, each)
        return await self._tables.open_retry(device, game, number, move)


def replayed(game: Game, number: int) -> list[Game]:
    """A round that was played before a correction of the rules may no longer lead to its stored result."""
    try:
        found = list(positions(game, number))
    except Refusal:
        raise Refusal("cannot-replay") from None
    if found[-1].results != game.results[:number]:
        raise Refusal("cannot-replay")
    return found
