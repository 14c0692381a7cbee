"""One player's list of games. It is read from summaries, so its cost does not grow with the games."""

from __future__ import annotations

import asyncio
import time
from typing import NamedTuple

from mexican_train.logs.summaries import GameSummary
from mexican_train.players.identity import Player
from mexican_train.refusals import Refusal
from mexican_train.service.registry import Listed
from mexican_train.store import Listing, Store
from mexican_train.tables.live import LiveTable
from mexican_train.tables.pending import summary_of
from mexican_train.tables.replay import catch_up
from mexican_train.tables.state import Table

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
        return GameList(
            await self._read(await store.listings(devices, ("lobby", "playing", "between-rounds"), _MOST_UNFINISHED)),
            await self._read(await store.listings(devices, ("over",), _MOST_FINISHED)),
            await self._read(await store.removed_listings(devices, _MOST_REMOVED)),
        )

    async def remove(self, player: Player, game_id: str) -> None:
        """From this player's list alone. The game, the seat and any record book are as they were."""
        await self._store.set_removed(player.devices, game_id, time.time())

    async def put_back(self, player: Player, game_id: str) -> None:
        await self._store.set_removed(player.devices, game_id, None)

    async def _read(self, listings: list[Listing]) -> list[Listed[GameSummary]]:
        games, renewals = [], _RENEWED_AT_ONCE
        for each in listings:
            summary = GameSummary.model_validate_json(each.summary)
            if each.kind == LiveTable.kind and summary.table is None and renewals:
                summary, renewals = await self._renewed(each) or summary, renewals - 1
            games.append(Listed(each.id, each.kind, each.code, each.updated, summary))
        return games

    async def _renewed(self, listing: Listing) -> GameSummary | None:
        """A summary in an older form is made again from its log, once. A damaged log must not cost the list."""
        rows = await self._store.rows(listing.id)
        try:
            summary = summary_of(await asyncio.to_thread(catch_up, Table(listing.id), rows))
        except (ValueError, Refusal):
            return None
        await self._store.replace_summary(listing, summary.model_dump_json())
        return summary
