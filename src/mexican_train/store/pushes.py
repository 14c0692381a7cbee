"""Browsers' push subscriptions, and the pushes that wait to be delivered to them."""

from __future__ import annotations

import time
from collections.abc import Collection, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from mexican_train.store.access import Access, storable
from mexican_train.store.notices import endpoints_of
from mexican_train.store.schema import pushes, subscriptions

_MOST_FOR_A_DEVICE = 5
_SOON_SECONDS = 120


class Queued(NamedTuple):
    endpoint: str
    topic: str
    tries: int
    data: str
    #: Of its subscription.
    device: str
    subscription: str
    not_before: float


class Pushes:
    def __init__(self, access: Access) -> None:
        self._access = access

    async def subscribe(self, device: str, endpoint: str, data: str) -> None:
        own = sa.select(subscriptions.c.endpoint).filter_by(device=device).order_by(subscriptions.c.added.desc())

        def write(connection: sa.Connection) -> None:
            connection.execute(subscriptions.delete().filter_by(endpoint=endpoint))
            row = {"endpoint": endpoint, "device": device, "added": time.time(), "data": data, "not_before": 0}
            connection.execute(subscriptions.insert(), row)
            _drop(connection, connection.scalars(own.offset(_MOST_FOR_A_DEVICE)).all())

        await self._access.commit(write)

    async def unsubscribe(self, device: str, endpoint: str | None = None) -> None:
        """One of a device's subscriptions, or all."""
        own = sa.select(subscriptions.c.endpoint).filter_by(device=device)
        which = own if endpoint is None else own.filter_by(endpoint=storable(endpoint))
        await self._access.commit(lambda connection: _drop(connection, connection.scalars(which).all()))

    async def subscribed_among(self, among: Collection[str]) -> set[str]:
        query = sa.select(subscriptions.c.device).where(subscriptions.c.device.in_(among))
        return {row.device for row in await self._access.read(query)}

    async def next_due(self) -> float | None:
        due: float | None = (await self._access.read(sa.select(sa.func.min(pushes.c.due))))[0][0]
        return due

    async def take(self, most: int, seconds: float) -> list[Queued]:
        """Those that are due. No other server takes them for so many seconds."""
        now = time.time()
        held = (subscriptions.c.device, subscriptions.c.data, subscriptions.c.not_before)
        due = sa.select(pushes.c.endpoint, pushes.c.topic, pushes.c.tries, pushes.c.data, *held)
        due = due.outerjoin(subscriptions, subscriptions.c.endpoint == pushes.c.endpoint).where(pushes.c.due <= now)

        def write(connection: sa.Connection) -> list[Queued]:
            locking = due.order_by(pushes.c.due).limit(most).with_for_update(of=pushes, skip_locked=True)
            taken = [Queued(*row) for row in connection.execute(locking)]
            for push in taken:
                statement = pushes.update().values(due=now + seconds) if push.device else pushes.delete()
                connection.execute(statement.where(_same(push)))
            return [push for push in taken if push.device]

        return await self._access.commit(write)

    async def postpone(self, push: Queued, until: float, tries: int) -> None:
        await self._access.execute(pushes.update().where(_same(push)).values(due=until, tries=tries))

    async def bring_forward(self, device: str) -> None:
        """A player's pushes that wait for a morning. One that is on its way is left alone."""
        now = time.time()
        later = pushes.c.endpoint.in_(endpoints_of([device])) & (pushes.c.due > now + _SOON_SECONDS)
        await self._access.execute(pushes.update().where(later).values(due=now))

    async def hold(self, endpoint: str, until: float) -> None:
        await self._access.execute(subscriptions.update().filter_by(endpoint=endpoint).values(not_before=until))

    async def settle(self, push: Queued) -> None:
        await self._access.execute(pushes.delete().where(_same(push)))


def _same(push: Queued) -> sa.ColumnElement[bool]:
    """False of a newer push that has replaced it."""
    return (pushes.c.endpoint == push.endpoint) & (pushes.c.topic == push.topic) & (pushes.c.data == push.data)


def _drop(connection: sa.Connection, endpoints: Sequence[str]) -> None:
    for table in (pushes, subscriptions):
        connection.execute(table.delete().where(table.c.endpoint.in_(endpoints)))
