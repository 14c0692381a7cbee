"""Reading and appending."""

from __future__ import annotations

import contextlib
import json
import secrets
import time
from collections.abc import Callable, Collection, Container, Sequence
from functools import partial
from typing import NamedTuple

import sqlalchemy as sa

from mexican_train.store.access import Access, storable
from mexican_train.store.appends import Append, Row
from mexican_train.store.database import open_database
from mexican_train.store.devices import Devices
from mexican_train.store.errors import Conflict, StoreError
from mexican_train.store.peers import LOOK_AGAIN, Listener, is_shared, ring
from mexican_train.store.pushes import Pushes
from mexican_train.store.results import Results
from mexican_train.store.schema import documents, entries, house_rules, presence, seats, server_secrets, servers, tables
from mexican_train.store.writer import Writer

_EXPIRED_AT_ONCE = 20
# Given the bare column, SQLite walks everybody's games in the phase's index to save itself a sort.
_UNINDEXED_PHASE = tables.c.phase.concat("")
_LISTING = sa.select(tables.c.id, tables.c.kind, tables.c.code, tables.c.updated, tables.c.summary)


class Listing(NamedTuple):
    id: str
    kind: str
    code: str
    updated: float
    summary: str


class Visit(NamedTuple):
    #: When a device last left a table.
    seen: float | None
    chat_read: int | None


class Store:
    def __init__(self, url: str) -> None:
        self._engine = open_database(url)
        self._writer = Writer(self._engine)
        self._access = Access(self._engine, self._writer)
        self.devices, self.results, self.pushes = Devices(self._access), Results(self._access), Pushes(self._access)
        #: Whether other servers may be using the database too.
        self.is_shared = is_shared(self._engine)
        self._server = secrets.token_hex(8)

    def close(self) -> None:
        self._writer.close()
        self._engine.dispose()

    async def answers(self) -> bool:
        try:
            await self._access.read(sa.select(tables.c.id).limit(1))
        except StoreError:
            return False
        return True

    async def append(self, *appends: Append) -> None:
        """Commit all or none. Raises `Conflict` if a row's place in its log is taken."""
        await self._writer.commit(appends)

    async def rows(self, table_id: str, after: int = 0, kind: str = "table") -> list[Row]:
        query = sa.select(entries.c.seq, entries.c.at, entries.c.command, entries.c.data)
        query = query.join(tables).where(tables.c.kind == kind)
        query = query.where(entries.c.table_id == storable(table_id), entries.c.seq > after).order_by(entries.c.seq)
        return [Row(*row) for row in await self._access.read(query)]

    async def with_code(self, code: str) -> Listing | None:
        found = await self._access.read(_LISTING.where(tables.c.code == storable(code)))
        return Listing(*found[0]) if found else None

    async def tables_to_wake(self, before: float, most: int) -> list[str]:
        """The tables where something will happen without anybody asking."""
        query = sa.select(tables.c.id).where(tables.c.wake_at < before).order_by(tables.c.wake_at).limit(most)
        return [row[0] for row in await self._access.read(query)]

    async def listings(self, devices: Collection[str], phases: Sequence[str], most: int) -> list[Listing]:
        """A player's tables in these phases, latest first, but for those that they have removed."""
        listed = sa.select(seats.c.table_id).where(seats.c.device.in_(devices), seats.c.removed.is_(None))
        query = _LISTING.where(tables.c.id.in_(listed), _UNINDEXED_PHASE.in_(phases))
        return [Listing(*row) for row in await self._access.read(query.order_by(tables.c.updated.desc()).limit(most))]

    async def removed_listings(self, devices: Collection[str], most: int) -> list[Listing]:
        """The games that a player has removed from their list on every device, the last removed first."""
        own = sa.select(seats.c.table_id, sa.func.max(seats.c.removed).label("at")).where(seats.c.device.in_(devices))
        removed = own.group_by(seats.c.table_id).having(sa.func.count(seats.c.removed) == sa.func.count()).subquery()
        query = _LISTING.join(removed, removed.c.table_id == tables.c.id).order_by(removed.c.at.desc())
        return [Listing(*row) for row in await self._access.read(query.limit(most))]

    async def set_removed(self, devices: Collection[str], log_id: str, at: float | None) -> None:
        """Take a game off one player's list, or with None put it back. A book is no game, and stays."""
        game = sa.select(tables.c.id).where(tables.c.id == storable(log_id), tables.c.kind != "book")
        update = seats.update().where(seats.c.device.in_(devices), seats.c.table_id.in_(game)).values(removed=at)
        await self._writer.commit(lambda connection: connection.execute(update))

    async def shared_listings(
        self, one: Collection[str], other: Collection[str], phases: Sequence[str]
    ) -> list[Listing]:
        """The logs in these phases that know a device of each."""
        both = (tables.c.id.in_(sa.select(seats.c.table_id).where(seats.c.device.in_(each))) for each in (one, other))
        return [Listing(*row) for row in await self._access.read(_LISTING.where(*both, _UNINDEXED_PHASE.in_(phases)))]

    async def every_listing(self, devices: Collection[str]) -> list[tuple[Listing, str | None]]:
        """Every log that knows one of these devices, and the book that it is in."""
        own = sa.select(seats.c.table_id).where(seats.c.device.in_(devices))
        query = _LISTING.add_columns(tables.c.book).where(tables.c.id.in_(own)).order_by(tables.c.updated)
        return [(Listing(*row[:-1]), row.book) for row in await self._access.read(query)]

    async def visits(self, table_id: str) -> dict[str, Visit]:
        query = sa.select(seats.c.device, seats.c.seen, seats.c.chat_read).filter_by(table_id=storable(table_id))
        return {row.device: Visit(row.seen, row.chat_read) for row in await self._access.read(query)}

    async def note_seen(self, table_id: str, device: str, at: float) -> None:
        await self._access.execute(seats.update().filter_by(table_id=table_id, device=device).values(seen=at))

    async def note_chat_read(self, table_id: str, device: str, seq: int) -> None:
        behind = sa.func.coalesce(seats.c.chat_read, 0) < seq
        row = seats.update().filter_by(table_id=table_id, device=device)
        await self._access.execute(row.where(behind).values(chat_read=seq))

    async def in_book(self, book: str) -> list[Listing]:
        return [Listing(*row) for row in await self._access.read(_LISTING.where(tables.c.book == book))]

    async def in_book_now(self, book: str, phases: Sequence[str]) -> list[Listing]:
        """Latest first."""
        query = _LISTING.where(tables.c.book == book, _UNINDEXED_PHASE.in_(phases)).order_by(tables.c.updated.desc())
        return [Listing(*row) for row in await self._access.read(query)]

    async def with_ids(self, ids: Collection[str]) -> list[Listing]:
        return [Listing(*row) for row in await self._access.read(_LISTING.where(tables.c.id.in_(ids)))]

    async def replace_summary(self, old: Listing, summary: str) -> None:
        """For a summary that was written in an older form. A newer change to the log keeps its own."""
        update = tables.update().filter_by(id=old.id, summary=old.summary).values(summary=summary)
        await self._writer.commit(lambda connection: connection.execute(update))

    async def delete(self, log_id: str, rules_owner: str = "") -> None:
        """A log, and for a book all its games and its saved rules."""
        doomed = sa.or_(tables.c.id == log_id, tables.c.book == log_id)

        def write(connection: sa.Connection) -> None:
            _delete(connection, doomed)
            connection.execute(house_rules.delete().where(house_rules.c.device == rules_owner))

        await self._writer.commit(write)

    async def expire(self, before: float, *, lobbies: bool, spared: Container[str]) -> None:
        """Delete the lobbies that have not changed since then; or else the games outside books, and the documents."""
        games = tables.c.phase.in_(("playing", "between-rounds", "over")) & tables.c.book.is_(None)
        old = (tables.c.phase == "lobby" if lobbies else games) & (tables.c.updated < before)
        unwatched = tables.c.id.not_in(sa.select(presence.c.table_id))
        found = [
            row[0]
            for row in await self._access.read(sa.select(tables.c.id).where(old, unwatched))
            if row[0] not in spared
        ]
        for first in range(0, len(found), _EXPIRED_AT_ONCE):
            await self._writer.commit(partial(_delete, doomed=old & tables.c.id.in_(found[first:][:_EXPIRED_AT_ONCE])))
        if not lobbies:
            await self._writer.commit(
                lambda connection: connection.execute(documents.delete().where(documents.c.at < before))
            )

    def listen(self, heard: Callable[[str, int], object], resumed: Callable[[], object]) -> Listener | None:
        return Listener(self._engine, heard, resumed) if self.is_shared else None

    async def say_present(self, table_id: str, devices: dict[str, float]) -> None:
        """Tell the other servers who is connected to a table through this one, and since when."""

        def write(connection: sa.Connection) -> None:
            key = {"table_id": table_id, "server": self._server}
            connection.execute(presence.delete().filter_by(**key))
            if devices:
                connection.execute(presence.insert(), key | {"devices": json.dumps(devices)})
            ring(connection, [(table_id, LOOK_AGAIN)])

        await self._writer.commit(write)

    async def present_elsewhere(self, table_id: str) -> dict[str, float]:
        others = (presence.c.table_id == storable(table_id)) & (presence.c.server != self._server)
        rows = await self._access.read(sa.select(presence.c.devices).where(others))
        return {device: since for (devices,) in rows for device, since in json.loads(devices).items()}

    async def heartbeat(self, silence: float) -> bool:
        """Forget the servers that have been silent for so long. False if this one was unknown, or forgotten."""
        known = False

        def write(connection: sa.Connection) -> None:
            nonlocal known
            now = sa.extract("epoch", sa.func.now())
            known = connection.execute(servers.update().filter_by(id=self._server).values(seen=now)).rowcount > 0
            if not known:
                connection.execute(servers.insert().values(id=self._server, seen=now))
            _forget_servers(connection, servers.c.seen < now - silence)

        await self._writer.commit(write)
        return known

    async def leave(self) -> None:
        await self._writer.commit(partial(_forget_servers, which=servers.c.id == self._server))

    async def house_rules(self, devices: Collection[str]) -> dict[str, str]:
        query = sa.select(house_rules.c.name, house_rules.c.data).where(house_rules.c.device.in_(devices))
        return {row[0]: row[1] for row in await self._access.read(query.order_by(house_rules.c.name))}

    async def put_house_rules(self, device: str, name: str, data: str | None, others: Collection[str] = ()) -> None:
        """Save under a name, or with None forget it. What the `others` of that player saved under it goes too."""
        same = house_rules.c.device.in_({device, *others}) & (house_rules.c.name == storable(name))

        def write(connection: sa.Connection) -> None:
            connection.execute(house_rules.delete().where(same))
            if data is not None:
                connection.execute(house_rules.insert(), {"device": device, "name": name, "data": data})

        await self._writer.commit(write)

    async def secret(self, name: str, make: Callable[[], str]) -> str:
        """It is made once, by whichever server asks first."""
        while not (found := await self._access.read(sa.select(server_secrets.c.value).filter_by(name=name))):
            with contextlib.suppress(Conflict):
                await self._access.execute(server_secrets.insert().values(name=name, value=make()))
        return str(found[0].value)

    async def document(self, kind: str, key: str) -> str | None:
        found = await self._access.read(
            sa.select(documents.c.data).where(documents.c.kind == kind, documents.c.key == storable(key))
        )
        return found[0][0] if found else None

    async def keep_document(self, kind: str, key: str, data: str) -> None:
        """A document is written once. A second under the same key is dropped."""

        def write(connection: sa.Connection) -> None:
            connection.execute(documents.insert(), {"kind": kind, "key": key, "at": time.time(), "data": data})

        with contextlib.suppress(Conflict):
            await self._writer.commit(write)


def _delete(connection: sa.Connection, doomed: sa.ColumnElement[bool]) -> None:
    found = connection.scalars(sa.select(tables.c.id).where(doomed).order_by(tables.c.id).with_for_update()).all()
    for log_id in found:
        for table in (entries, seats):
            connection.execute(table.delete().where(table.c.table_id == log_id))
        connection.execute(tables.delete().where(tables.c.id == log_id))
    ring(connection, [(log_id, LOOK_AGAIN) for log_id in found])


def _forget_servers(connection: sa.Connection, which: sa.ColumnElement[bool]) -> None:
    if gone := connection.scalars(servers.delete().where(which).returning(servers.c.id)).all():
        emptied = connection.scalars(
            presence.delete().where(presence.c.server.in_(gone)).returning(presence.c.table_id)
        )
        ring(connection, [(table_id, LOOK_AGAIN) for table_id in emptied])
