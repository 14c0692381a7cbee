"""The player that a device belongs to: finding them, their profile, and joining and shutting out devices."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from mexican_train.logs.secrets import digest, new_secret
from mexican_train.players import joining
from mexican_train.players.identity import Player
from mexican_train.players.profile import Profile
from mexican_train.refusals import Refusal
from mexican_train.service.game_lists import GameLists
from mexican_train.store import Conflict, Store
from mexican_train.store.devices import Device, JoinKey


class Devices(NamedTuple):
    #: Those whose cookies work. Empty for a device that has never made or used a key.
    joined: list[Device]
    #: When the recovery link was made, if there is one.
    recovery_made: float | None


class Players:
    def __init__(self, store: Store, game_lists: GameLists) -> None:
        self._devices, self._game_lists = store.devices, game_lists
        self._watchers: defaultdict[str, set[Callable[[], None]]] = defaultdict(set)

    async def of(self, device: str) -> Player:
        """`device` is one that a log or a row names."""
        return _player(device, await self._devices.beside(device))

    async def at(self, browser: str) -> Player:
        """The player that a browser's cookie opens."""
        rows = await self._devices.beside(browser)
        if any(row.device == browser and row.shut_out for row in rows):
            raise Refusal("shut-out")
        return _player(browser, rows)

    async def acting_device(self, player: Player, browser: str, log: str | None) -> str:
        """The device that this log, named by its id or link, knows the player by."""
        if log is None or len(player.devices) == 1:
            return player.id
        return player.known_as(await self._devices.known_in(log, player.devices), browser)

    async def profile(self, player: Player) -> Profile:
        stored = await self._devices.profile(player.id)
        return Profile.model_validate_json(stored) if stored else Profile()

    async def change_profile(self, player: Player, change: Callable[[Profile], Profile]) -> None:
        """`change` is asked again if another request got in between."""
        while True:
            stored = await self._devices.profile(player.id)
            before = Profile.model_validate_json(stored) if stored else Profile()
            try:
                if (after := change(before)) != before:
                    await self._devices.replace_profile(player.id, stored, after.model_dump_json())
                return
            except Conflict:
                continue

    async def devices(self, player: Player) -> Devices:
        joined = [row for row in await self._devices.beside(player.id) if not row.shut_out]
        keys = await self._devices.keys(player.devices)
        return Devices(joined, max((key.made for key in keys if key.expires is None), default=None))

    async def make_code(self, player: Player, browser: str, label: str) -> str:
        """It cancels the player's last."""
        code, now = joining.new_code(), time.time()
        await self._devices.put_key(
            JoinKey(digest(code), browser, now, now + joining.CODE_SECONDS), label, player.devices
        )
        return code

    async def make_recovery_link(self, player: Player, browser: str, label: str) -> str:
        """The secret of a link that lasts until the player makes another."""
        secret = new_secret()
        await self._devices.put_key(JoinKey(digest(secret), browser, time.time(), None), label, player.devices)
        return secret

    async def join_by_code(self, player: Player, browser: str, label: str, typed: str) -> None:
        key = await self._devices.key(digest(joining.digits_of(typed)))
        if key and key.device == browser:
            raise Refusal("own-code")
        if not (key and (key.expires or 0) > time.time() and await self._join(key, player, browser, label)):
            raise Refusal("dead-code")

    async def recover(self, player: Player, browser: str, label: str, secret: str) -> None:
        key = await self._devices.key(digest(secret.strip()))
        if not (key and key.expires is None and await self._join(key, player, browser, label)):
            raise Refusal("dead-recovery-link")

    async def _join(self, key: JoinKey, player: Player, browser: str, label: str) -> bool:
        # One player in two seats could look at both hands.
        if (other := await self.of(key.device)) != player and await self._game_lists.sit_apart(player, other):
            raise Refusal("same-table")
        own = await self.profile(player)
        joined = await self._devices.join(key, browser, label)
        if joined and own.name:  # A name is not lost to a player who has none.
            named = {"name": own.name, "colour": own.colour}
            await self.change_profile(
                await self.of(browser), lambda each: each if each.name else each.model_copy(update=named)
            )
        self.changed(player.devices if joined else ())
        return joined

    async def shut_out(self, player: Player, browser: str, device: str) -> None:
        if device == browser or device not in player.devices:
            raise Refusal("no-such-device")
        await self._devices.shut_out(device)
        self.changed([device])

    async def erase(self, player: Player) -> None:
        await self._devices.erase(player.devices)
        self.changed(player.devices)

    @contextmanager
    def watching(self, browser: str, changed: Callable[[], None]) -> Iterator[None]:
        """Call `changed` if the browser stops being the player that it was."""
        self._watchers[browser].add(changed)
        try:
            yield
        finally:
            self._watchers[browser].remove(changed)
            if not self._watchers[browser]:
                del self._watchers[browser]

    def changed(self, browsers: Iterable[str]) -> None:
        for browser in browsers:
            for watcher in self._watchers.get(browser, ()):
                watcher()

    async def catch_up(self) -> None:
        """After a time in which the other servers could not be heard."""
        self.changed(await self._devices.shut_out_among(list(self._watchers)))


def _player(device: str, rows: list[Device]) -> Player:
    return Player(rows[0].player, frozenset(row.device for row in rows)) if rows else Player.alone(device)
