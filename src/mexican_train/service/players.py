"""Finding the player that a device belongs to."""

from __future__ import annotations

from mexican_train.players.identity import Player
from mexican_train.store import Store


class Players:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def of(self, device: str) -> Player:
        """`device` is a browser's, or one that a log or a row names."""
        rows = await self._store.devices.beside(device)
        return Player(rows[0][0], frozenset(each for _, each in rows)) if rows else Player.alone(device)

    async def acting_device(self, player: Player, browser: str, log: str | None) -> str:
        """The device that this log, named by its id or link, knows the player by."""
        if log is None or len(player.devices) == 1:
            return player.id
        return player.known_as(await self._store.devices.known_in(log, player.devices), browser)
