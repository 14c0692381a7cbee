"""Which devices are one player's."""

from __future__ import annotations

from collections.abc import Collection

import sqlalchemy as sa

from mexican_train.store.access import Access, storable
from mexican_train.store.schema import devices, seats, tables


class Devices:
    def __init__(self, access: Access) -> None:
        self._access = access

    async def beside(self, device: str) -> list[tuple[str, str]]:
        """The player and the device, for each device of this one's player. Empty if it was never joined to any."""
        player = sa.select(devices.c.player).filter_by(device=device).scalar_subquery()
        query = sa.select(devices.c.player, devices.c.device).where(devices.c.player == player)
        return [(row.player, row.device) for row in await self._access.read(query)]

    async def known_in(self, log: str, among: Collection[str]) -> set[str]:
        """Those that sit at, or keep, the log with this id or link."""
        named = sa.select(tables.c.id).where((tables.c.id == storable(log)) | (tables.c.code == storable(log)))
        query = sa.select(seats.c.device).where(seats.c.table_id.in_(named), seats.c.device.in_(among))
        return {row.device for row in await self._access.read(query)}
