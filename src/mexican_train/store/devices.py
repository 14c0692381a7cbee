"""Which devices are one player's, the keys that add another, and what the player has chosen."""

from __future__ import annotations

import time
from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from mexican_train.store.access import Access, storable
from mexican_train.store.peers import DEVICE_CHANGED, ring
from mexican_train.store.schema import PERSONAL, devices, join_keys, profiles, pushes, seats, subscriptions, tables


class Device(NamedTuple):
    device: str
    player: str
    label: str
    added: float
    shut_out: bool


class JoinKey(NamedTuple):
    digest: str
    #: The one that made it.
    device: str
    made: float
    #: None for a recovery link.
    expires: float | None


class Devices:
    def __init__(self, access: Access) -> None:
        self._access = access

    async def beside(self, device: str) -> list[Device]:
        """Every device of this one's player, oldest first. Empty if it has never made or used a key."""
        player = sa.select(devices.c.player).filter_by(device=device).scalar_subquery()
        query = devices.select().where(devices.c.player == player).order_by(devices.c.added)
        return [Device(*row) for row in await self._access.read(query)]

    async def known_in(self, log: str, among: Collection[str]) -> set[str]:
        """Those that sit at, or keep, the log with this id or link."""
        named = sa.select(tables.c.id).where((tables.c.id == storable(log)) | (tables.c.code == storable(log)))
        query = sa.select(seats.c.device).where(seats.c.table_id.in_(named), seats.c.device.in_(among))
        return {row.device for row in await self._access.read(query)}

    async def profile(self, player: str) -> str | None:
        found = await self._access.read(sa.select(profiles.c.data).filter_by(device=player))
        return found[0].data if found else None

    async def replace_profile(self, player: str, old: str | None, new: str) -> None:
        """Raises `Conflict` if what is stored is no longer `old`."""
        await self._access.execute(
            profiles.delete().filter_by(device=player, data=old), profiles.insert().values(device=player, data=new)
        )

    async def shut_out_among(self, among: Collection[str]) -> list[str]:
        query = sa.select(devices.c.device).where(devices.c.shut_out, devices.c.device.in_(among))
        return [row.device for row in await self._access.read(query)]

    async def keys(self, among: Collection[str]) -> list[JoinKey]:
        return [
            JoinKey(*row) for row in await self._access.read(join_keys.select().where(join_keys.c.device.in_(among)))
        ]

    async def key(self, digest: str) -> JoinKey | None:
        found = await self._access.read(join_keys.select().filter_by(digest=digest))
        return JoinKey(*found[0]) if found else None

    async def put_key(self, key: JoinKey, label: str, among: Collection[str]) -> None:
        """It replaces any of its kind that one of `among` made. Codes that have expired go too."""
        kind = join_keys.c.expires.is_(None) if key.expires is None else join_keys.c.expires.is_not(None)

        def write(connection: sa.Connection) -> None:
            _enrol(connection, key.device, label)
            connection.execute(
                join_keys.delete().where((kind & join_keys.c.device.in_(among)) | (join_keys.c.expires < key.made))
            )
            connection.execute(join_keys.insert(), key._asdict())

        await self._access.commit(write)

    async def join(self, key: JoinKey, device: str, label: str) -> bool:
        """Make this device's player one with the key's, and use a code up. False if the key has gone meanwhile."""

        def write(connection: sa.Connection) -> bool:
            same = join_keys.c.digest == key.digest
            held = join_keys.delete() if key.expires else join_keys.update().values(made=key.made)
            if not connection.execute(held.where(same)).rowcount:
                return False
            _enrol(connection, device, label)
            both = devices.select().where(devices.c.device.in_((device, key.device))).with_for_update()
            player_of = {row.device: row.player for row in connection.execute(both)}
            old, new = player_of[device], player_of[key.device]
            if old != new:
                moving = devices.update().filter_by(player=old).values(player=new).returning(devices.c.device)
                _tell(connection, connection.scalars(moving).all())
                if connection.execute(profiles.select().filter_by(device=new)).first():
                    connection.execute(profiles.delete().filter_by(device=old))
                connection.execute(profiles.update().filter_by(device=old).values(device=new))
            return True

        return await self._access.commit(write)

    async def shut_out(self, device: str) -> None:
        """Its pushes stop, and the keys that it made open nothing."""

        def write(connection: sa.Connection) -> None:
            connection.execute(devices.update().filter_by(device=device).values(shut_out=True))
            _forget(connection, [device], (join_keys, subscriptions))

        await self._access.commit(write)

    async def erase(self, among: Collection[str]) -> None:
        """Only a bare row stays for each device, so that its cookie cannot open what other people's logs still name."""

        def write(connection: sa.Connection) -> None:
            _forget(connection, among, (*PERSONAL, devices, seats))
            for device in among:
                connection.execute(devices.insert(), Device(device, device, "", 0, shut_out=True)._asdict())

        await self._access.commit(write)


def _enrol(connection: sa.Connection, device: str, label: str) -> None:
    if connection.execute(devices.select().filter_by(device=device)).first() is None:
        connection.execute(devices.insert(), Device(device, device, label, time.time(), shut_out=False)._asdict())


def _forget(connection: sa.Connection, among: Collection[str], where: Collection[sa.Table]) -> None:
    endpoints = sa.select(subscriptions.c.endpoint).where(subscriptions.c.device.in_(among))
    connection.execute(pushes.delete().where(pushes.c.endpoint.in_(endpoints)))
    for table in where:
        connection.execute(table.delete().where(table.c.device.in_(among)))
    _tell(connection, among)


def _tell(connection: sa.Connection, changed: Collection[str]) -> None:
    for device in changed:
        ring(connection, [(device, DEVICE_CHANGED)])
