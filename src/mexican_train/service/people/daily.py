"""The daily deal: a player's one try, who may look at the day's tables, and how the day stands."""

from __future__ import annotations

import hmac
from collections.abc import Collection
from datetime import date, timedelta
from functools import partial
from itertools import count
from typing import NamedTuple

from mexican_train import Seeded
from mexican_train.bots import make_bot
from mexican_train.lab.games import play_round
from mexican_train.logs.results import GameResult
from mexican_train.logs.secrets import new_id, new_secret
from mexican_train.logs.text import clean_name
from mexican_train.players.identity import Player
from mexican_train.refusals import Refusal
from mexican_train.service.registry import Registry
from mexican_train.service.reviewer import Reviewer
from mexican_train.service.tables import Tables
from mexican_train.store.results import Try
from mexican_train.tables import daily
from mexican_train.tables.entries import Colour

_EXPERT = "daily-expert"


class Progress(NamedTuple):
    day: date
    #: The player's table of the day, and their result once it is finished.
    table_id: str | None
    result: GameResult | None
    #: Days in a row up to today, or up to yesterday while today's is still to be played.
    streak: int


class Entrant(NamedTuple):
    place: int
    name: str
    points: int
    is_you: bool


class Standing(NamedTuple):
    #: Everybody who has finished, best first.
    entrants: list[Entrant]
    #: Expert's points in the same seat; None while it is playing.
    expert: int | None


class Daily:
    def __init__(self, registry: Registry, tables: Tables, reviewer: Reviewer) -> None:
        self._store, self._results, self._in_background = registry.store, registry.store.results, registry.in_background
        self._tables, self._reviewer = tables, reviewer
        self._expert_plays: set[date] = set()

    async def table_for(self, player: Player, name: str, colour: Colour | None) -> str:
        """The try is claimed first, so that two requests at once end at one table."""
        day, name = date.today(), clean_name(name)
        if (own := _on(day, await self._results.tries_by(player.devices))) is None:
            await self._results.claim_try(day.isoformat(), player.id, new_id())
            own = _on(day, await self._results.tries_by(player.devices))
        assert own is not None
        seed = await self._seed(day)
        await self._tables.open_once(own.table_id, lambda: daily.daily_opening(own.device, name, colour, seed))
        return own.table_id

    async def progress(self, player: Player, table_id: str = "") -> Progress:
        """Today's, or that of the day on which the player had this table."""
        tries = await self._results.tries_by(player.devices)
        day = next((date.fromisoformat(each.day) for each in tries if each.table_id == table_id), date.today())
        own, played = _on(day, tries), {each.day for each in tries if each.data}
        last = day if day.isoformat() in played else day - timedelta(1)
        streak = next(back for back in count() if (last - timedelta(back)).isoformat() not in played)
        result = GameResult.model_validate_json(own.data) if own and own.data else None
        return Progress(day, own.table_id if own else None, result, streak)

    async def standing(self, progress: Progress) -> Standing:
        """For a player who has finished."""
        tries = await self._results.tries_on(progress.day.isoformat())
        results = {each.table_id: GameResult.model_validate_json(each.data) for each in tries if each.data}
        entrants: list[Entrant] = []
        for place, (table_id, result) in enumerate(sorted(results.items(), key=lambda each: each[1].total), 1):
            shared = entrants[-1].place if entrants and entrants[-1].points == result.total else place
            entrants.append(Entrant(shared, result.name, result.total, table_id == progress.table_id))
        expert = await self._store.document(_EXPERT, progress.day.isoformat())
        if expert is None and progress.day not in self._expert_plays:
            self._expert_plays.add(progress.day)
            self._in_background(partial(self._let_expert_play, progress.day))
        return Standing(entrants, None if expert is None else int(expert))

    async def require_open(self, table_id: str, player: Player | None) -> None:
        """Somebody else's try is closed to whoever could still play those tiles."""
        theirs = await self._results.try_at(table_id)
        if theirs is None or (player and theirs.device in player.devices):
            return
        day = date.fromisoformat(theirs.day)
        own = _on(day, await self._results.tries_by(player.devices)) if player else None
        if own.data is None if own else day >= date.today():
            raise Refusal("daily-closed")

    async def _let_expert_play(self, day: date) -> None:
        points = await self._reviewer.think(_experts_points, await self._seed(day), day.toordinal())
        await self._store.keep_document(_EXPERT, day.isoformat(), str(points))
        self._expert_plays.discard(day)

    async def _seed(self, day: date) -> int:
        secret = await self._store.secret("daily", new_secret)
        return int.from_bytes(hmac.digest(secret.encode(), day.isoformat().encode(), "sha256")[:8])


def _on(day: date, tries: Collection[Try]) -> Try | None:
    """Two players who become one may each have had a try."""
    return next((each for each in tries if each.day == day.isoformat()), None)


def _experts_points(_share: float, seed: int, expert_seed: int) -> int:
    bots = [make_bot("expert", Seeded(expert_seed)), *[make_bot(daily.BOT)] * (daily.PLAYERS - 1)]
    return play_round(*daily.dealt(seed), bots).totals[0]
