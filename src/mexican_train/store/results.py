"""What each person did in each game, and their tries at the daily deal."""

from __future__ import annotations

import contextlib
from collections.abc import Collection, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from mexican_train.store.access import Access, storable
from mexican_train.store.appends import Credit, write_credits
from mexican_train.store.errors import Conflict
from mexican_train.store.schema import dailies, entries, results, seats, tables


class Result(NamedTuple):
    table_id: str
    seat: str
    device: str
    at: float
    data: str
    study: str | None
    #: False once the table has expired or been deleted.
    is_kept: bool


class Try(NamedTuple):
    day: str
    device: str
    table_id: str
    #: The result, once the round is finished.
    data: str | None


_RESULTS = sa.select(*results.c[:6], tables.c.id.is_not(None)).outerjoin_from(
    results, tables, tables.c.id == results.c.table_id
)
_TRIES = sa.select(dailies, results.c.data).outerjoin(results, results.c.table_id == dailies.c.table_id)


class Results:
    def __init__(self, access: Access) -> None:
        self._access = access

    async def of(self, devices: Collection[str]) -> list[Result]:
        """Latest first."""
        query = _RESULTS.where(results.c.device.in_(devices)).order_by(results.c.at.desc())
        return [Result(*row) for row in await self._access.read(query)]

    async def latest_unstudied(self) -> Result | None:
        query = _RESULTS.where(results.c.unstudied == sa.true()).order_by(results.c.at.desc()).limit(1)
        return next((Result(*row) for row in await self._access.read(query)), None)

    async def keep_study(self, result: Result, study: str, *, done: bool) -> None:
        """A result that has changed meanwhile is not done."""
        row = results.update().filter_by(table_id=result.table_id, seat=result.seat, device=result.device)
        finished = [row.filter_by(data=result.data).values(unstudied=False)] if done else []
        await self._access.execute(row.values(study=study), *finished)

    async def uncredited(self, most: int, devices: Collection[str] | None = None) -> list[str]:
        """Tables from before results were kept: anybody's, or these devices'."""
        query = sa.select(tables.c.id).where(tables.c.kind == "table")
        if devices is None:
            query = query.where(tables.c.credited.is_(None))
        else:  # The bare column would have SQLite walk everybody's old games.
            own = sa.select(seats.c.table_id).where(seats.c.device.in_(devices))
            query = query.where(tables.c.id.in_(own), ~sa.func.coalesce(tables.c.credited, False))
        return [row.id for row in await self._access.read(query.limit(most))]

    async def credit(self, table_id: str, seq: int | None, credits: Sequence[Credit]) -> None:
        """Unless the log has gone past `seq`, in which case it is still to be done. None is for a damaged log."""

        def write(connection: sa.Connection) -> None:
            connection.execute(sa.select(tables.c.id).filter_by(id=table_id).with_for_update())
            if (
                seq is None
                or not connection.execute(entries.select().filter_by(table_id=table_id, seq=seq + 1)).first()
            ):
                write_credits(connection, table_id, credits)
                connection.execute(tables.update().filter_by(id=table_id).values(credited=True))

        await self._access.commit(write)

    async def claim_try(self, day: str, device: str, table_id: str) -> None:
        """The first claim of a device on a day stands."""
        with contextlib.suppress(Conflict):
            await self._access.execute(dailies.insert().values(day=day, device=device, table_id=table_id))

    async def tries_by(self, devices: Collection[str]) -> list[Try]:
        return await self._tries(dailies.c.device.in_(devices))

    async def tries_on(self, day: str) -> list[Try]:
        return await self._tries(dailies.c.day == day)

    async def try_at(self, table_id: str) -> Try | None:
        return next(iter(await self._tries(dailies.c.table_id == storable(table_id))), None)

    async def _tries(self, which: sa.ColumnElement[bool]) -> list[Try]:
        """The one that was finished first comes first."""
        query = _TRIES.where(which).order_by(results.c.at.is_(None), results.c.at, dailies.c.table_id)
        return [Try(*row) for row in await self._access.read(query)]
