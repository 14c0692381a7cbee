"""One player's list of games. It is read from summaries, so its cost does not grow with the games."""

from __future__ import annotations

import math
import time
from typing import NamedTuple

from mexican_train.logs.summaries import GameSummary
from mexican_train.players.identity import Player
from mexican_train.service.registry import Listed
from mexican_train.service.summaries import is_outdated, renewed
from mexican_train.store import Listing, Store
from mexican_train.tables.live import LiveTable

_UNFINISHED = ("lobby", "playing", "between-rounds")
_MOST_UNFINISHED, _MOST_FINISHED, _MOST_REMOVED = 100, 10, 20
#: Of each list. The rest are shown with what their summaries have, until a later visit.
_RENEWED_AT_ONCE = 10


class GameList(NamedTuple):
    unfinished: list[Listed[GameSummary]]
    finished: list[Listed[GameSummary]]
    removed: list[Listed[GameSummary]]


class GameLists:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def of(self, player: Player) -> GameList:
        store, devices = self._store, player.devices
        listings = (
            await store.listings(devices, _UNFINISHED, _MOST_UNFINISHED),
            await store.listings(devices, ("over",), _MOST_FINISHED),
            await store.removed_listings(devices, _MOST_REMOVED),
        )
        return GameList(*[[game for game in await self._read(each) if _is_for(player, game)] for each in listings])

    async def unfinished(self, player: Player) -> list[Listed[GameSummary]]:
        """At tables where the player has a seat. Those whose turn runs out first come first, and then the latest."""
        games = await self._read(await self._store.listings(player.devices, _UNFINISHED, _MOST_UNFINISHED))
        seated = (game for game in games if game.kind == LiveTable.kind and game.summary.seats_of(player.devices))
        return sorted(seated, key=lambda game: (game.summary.table and game.summary.table.deadline) or math.inf)

    async def sit_apart(self, one: Player, other: Player) -> bool:
        """Whether they have different seats at an unfinished table, listed or not."""
        summaries = (
            GameSummary.model_validate_json(each.summary)
            for each in await self._store.shared_listings(one.devices, other.devices, _UNFINISHED)
            if each.kind == LiveTable.kind
        )
        seats = ((each.seats_of(one.devices), each.seats_of(other.devices)) for each in summaries)
        return any(own and others and own != others for own, others in seats)

    async def remove(self, player: Player, game_id: str) -> None:
        """From this player's list alone. The game, the seat and any record book are as they were."""
        await self._store.set_removed(player.devices, game_id, time.time())

    async def put_back(self, player: Player, game_id: str) -> None:
        await self._store.set_removed(player.devices, game_id, None)

    async def _read(self, listings: list[Listing]) -> list[Listed[GameSummary]]:
        games, renewals = [], _RENEWED_AT_ONCE
        for each in listings:
            summary = GameSummary.model_validate_json(each.summary)
            if renewals and is_outdated(each, summary):
                summary, renewals = await renewed(self._store, each, summary), renewals - 1
            games.append(Listed(each.id, each.kind, each.code, each.updated, summary))
        return games


def _is_for(player: Player, game: Listed[GameSummary]) -> bool:
    """A table also knows those who have lost their seats. It is listed for one who can take theirs back."""
    facts = game.summary.table
    return facts is None or not player.devices.isdisjoint((*game.summary.seats, *facts.moved_from))
