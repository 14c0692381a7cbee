"""Pushes are queued in the transaction of the change that they tell of, so that a crash cannot part the two."""

from __future__ import annotations

import time
from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from mexican_train.store.schema import devices, pushes, subscriptions


class Notice(NamedTuple):
    """For each subscription of these devices' players. It replaces what waits under the same topic."""

    devices: Collection[str]
    topic: str
    data: str


def endpoints_of(among: Collection[str]) -> sa.Select[str]:
    players = sa.select(devices.c.player).where(devices.c.device.in_(among))
    joined = sa.select(devices.c.device).where(devices.c.player.in_(players))
    return sa.select(subscriptions.c.endpoint).where(
        subscriptions.c.device.in_(among) | subscriptions.c.device.in_(joined)
    )


def queue_notice(connection: sa.Connection, notice: Notice) -> None:
    if endpoints := connection.scalars(endpoints_of(notice.devices)).all():
        connection.execute(pushes.delete().where(pushes.c.topic == notice.topic, pushes.c.endpoint.in_(endpoints)))
        row = {"topic": notice.topic, "due": time.time(), "tries": 0, "data": notice.data}
        connection.execute(pushes.insert(), [row | {"endpoint": endpoint} for endpoint in endpoints])
