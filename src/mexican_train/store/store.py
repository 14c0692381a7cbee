"""Reading and appending."""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import sqlalchemy as sa

from mexican_train.store.database import cause, open_database
from mexican_train.store.errors import Conflict, StoreError
from mexican_train.store.schema import documents, entries, house_rules, seats, tables
from mexican_train.store.writer import Writer

_UPDATE_TABLE = tables.update().where(tables.c.id == sa.bindparam("table_id"))
_INSERT_ENTRY = entries.insert()
_LISTING = sa.select(tables.c.id, tables.c.kind, tables.c.code, tables.c.updated, tables.c.summary)


class Row(NamedTuple):
    """One entry of a table's log. `seq` counts from 1, and `command` identifies what asked for it."""

    seq: int
    at: float
    command: str | None
    data: str


class Listing(NamedTuple):
    id: str
    kind: str
    code: str
    updated: float
    summary: str


@dataclass(frozen=True, slots=True)
class Append:
    """New rows for one table, and what the indexes should say of it afterwards."""

    table_id: str
    code: str
    rows: Sequence[Row]
    phase: str
    wake_at: float | None
    summary: str
    #: The seated devices, if they have changed.
    devices: frozenset[str] | None
    kind: str = "table"
    #: The record book that the game belongs to.
    book: str | None = None


class Store:
    def __init__(self, url: str) -> None:
        self._engine = open_database(url)
        self._writer = Writer(self._engine)

    def close(self) -> None:
        self._writer.close()
        self._engine.dispose()

    async def append(self, *appends: Append) -> None:
        """Commit all or none. Raises `Conflict` if a row's place in its log is taken."""

        def write(connection: sa.Connection) -> None:
            for append in appends:
                _write(connection, append)

        await self._writer.commit(write)

    async def rows(self, table_id: str, after: int = 0, kind: str = "table") -> list[Row]:
        query = sa.select(entries.c.seq, entries.c.at, entries.c.command, entries.c.data)
        query = query.join(tables).where(tables.c.kind == kind)
        query = query.where(entries.c.table_id == table_id, entries.c.seq > after).order_by(entries.c.seq)
        return [Row(*row) for row in await self._read(query)]

    async def with_code(self, code: str) -> Listing | None:
        found = await self._read(_LISTING.where(tables.c.code == code))
        return Listing(*found[0]) if found else None

    async def tables_to_wake(self) -> list[str]:
        """The tables where something will happen without anybody asking."""
        query = sa.select(tables.c.id).where(tables.c.wake_at.is_not(None)).order_by(tables.c.wake_at)
        return [row[0] for row in await self._read(query)]

    async def listings(self, device: str, phases: Sequence[str], most: int) -> list[Listing]:
        """A device's tables in these phases, latest first."""
        query = _LISTING.join(seats)
        query = query.where(seats.c.device == device, tables.c.phase.in_(phases))
        return [Listing(*row) for row in await self._read(query.order_by(tables.c.updated.desc()).limit(most))]

    async def in_book(self, book: str) -> list[Listing]:
        return [Listing(*row) for row in await self._read(_LISTING.where(tables.c.book == book))]

    async def delete(self, log_id: str, rules_owner: str = "") -> None:
        """A log, and for a book all its games and its saved rules."""
        doomed = sa.or_(tables.c.id == log_id, tables.c.book == log_id)

        def write(connection: sa.Connection) -> None:
            _delete(connection, doomed)
            connection.execute(house_rules.delete().where(house_rules.c.device == rules_owner))

        await self._writer.commit(write)

    async def house_rules(self, device: str) -> dict[str, str]:
        query = sa.select(house_rules.c.name, house_rules.c.data).where(house_rules.c.device == device)
        return {row[0]: row[1] for row in await self._read(query.order_by(house_rules.c.name))}

    async def put_house_rules(self, device: str, name: str, data: str | None) -> None:
        """Save under a name, or with None forget it."""

        def write(connection: sa.Connection) -> None:
            connection.execute(house_rules.delete().where(house_rules.c.device == device, house_rules.c.name == name))
            if data is not None:
                connection.execute(house_rules.insert(), {"device": device, "name": name, "data": data})

        await self._writer.commit(write)

    async def document(self, kind: str, key: str) -> str | None:
        found = await self._read(sa.select(documents.c.data).where(documents.c.kind == kind, documents.c.key == key))
        return found[0][0] if found else None

    async def keep_document(self, kind: str, key: str, data: str) -> None:
        """A document is written once. A second under the same key is dropped."""

        def write(connection: sa.Connection) -> None:
            connection.execute(documents.insert(), {"kind": kind, "key": key, "at": time.time(), "data": data})

        with contextlib.suppress(Conflict):
            await self._writer.commit(write)

    async def _read(self, query: sa.Executable) -> Sequence[Any]:
        def read() -> Sequence[Any]:
            try:
                with self._engine.connect() as connection:
                    return connection.execute(query).all()
            except sa.exc.SQLAlchemyError as error:
                raise StoreError(cause(error)) from None

        return await asyncio.to_thread(read)


def _write(connection: sa.Connection, append: Append) -> None:
    table_id = append.table_id
    index = {
        "code": append.code,
        "phase": append.phase,
        "updated": append.rows[-1].at,
        "wake_at": append.wake_at,
        "summary": append.summary,
    }
    if append.rows[0].seq == 1:
        connection.execute(tables.insert(), {"id": table_id, "kind": append.kind, "book": append.book, **index})
    else:
        connection.execute(_UPDATE_TABLE, {"table_id": table_id, **index})
    connection.execute(_INSERT_ENTRY, [{"table_id": table_id, **row._asdict()} for row in append.rows])
    if append.devices is not None:
        connection.execute(seats.delete().where(seats.c.table_id == table_id))
        for device in append.devices:
            connection.execute(seats.insert(), {"table_id": table_id, "device": device})


def _delete(connection: sa.Connection, doomed: sa.ColumnElement[bool]) -> None:
    for table in (entries, seats):
        connection.execute(table.delete().where(table.c.table_id.in_(sa.select(tables.c.id).where(doomed))))
    connection.execute(tables.delete().where(doomed))
