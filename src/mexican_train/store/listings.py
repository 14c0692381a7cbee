"""Finding logs without reading them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from mexican_train.store.access import Access, storable
from mexican_train.store.schema import entries, persons, seats, tables

# Given the bare column, SQLite walks everybody's games in the phase's index to save itself a sort.
_UNINDEXED_PHASE = tables.c.phase.concat("")
_LISTING = sa.select(*tables.c["id", "kind", "code", "phase", "updated", "summary", "book"])
_LATEST = _LISTING.order_by(tables.c.updated.desc())


class Listing(NamedTuple):
    id: str
    kind: str
    code: str
    phase: str
    updated: float
    summary: str
    book: str | None


class Visit(NamedTuple):
    #: When a person last left a table, or once the game is over, had it on a screen.
    seen: float | None
    chat_read: int | None


def _own(
    ids: Collection[str], borrowed: Collection[str], *conditions: sa.ColumnElement[bool]
) -> sa.ColumnElement[bool]:
    """The logs that name a person, or in which they have borrowed a place."""
    lent = {place.partition("/")[0] for place in borrowed}
    named = tables.c.id.in_(sa.select(seats.c.table_id).where(seats.c.person.in_(ids), *conditions))
    return named | tables.c.id.in_(lent) | tables.c.series.in_(lent) if lent else named


def _removed(ids: Collection[str]) -> sa.Select[str]:
    return sa.select(seats.c.table_id).where(seats.c.person.in_(ids), seats.c.removed.is_not(None))


class Listings:
    def __init__(self, access: Access) -> None:
        self._access = access

    async def _read(self, query: sa.Executable) -> list[Listing]:
        return [Listing(*row) for row in await self._access.read(query)]

    async def with_code(self, code: str) -> Listing | None:
        return next(iter(await self._read(_LISTING.where(tables.c.code == storable(code)))), None)

    async def with_ids(self, ids: Collection[str]) -> list[Listing]:
        return await self._read(_LISTING.where(tables.c.id.in_(list(map(storable, ids)))))

    async def of_kind(self, kind: str) -> list[Listing]:
        return await self._read(_LISTING.where(tables.c.phase == kind))

    async def in_book(self, book: str, phases: Sequence[str] = ()) -> list[Listing]:
        """Latest first."""
        return await self._read(
            _LATEST.where(tables.c.book == book, _UNINDEXED_PHASE.in_(phases) if phases else sa.true())
        )

    async def seqs_in_book(self, book: str) -> dict[str, int]:
        """How far each of its logs has come."""
        seq = sa.select(sa.func.max(entries.c.seq)).where(entries.c.table_id == tables.c.id).scalar_subquery()
        return dict(await self._access.read(sa.select(tables.c.id, seq).filter_by(book=book)))

    async def books_by_size(self, at_least: int) -> list[tuple[str, int]]:
        size = sa.func.count()
        query = sa.select(tables.c.book, size).where(tables.c.book.is_not(None)).group_by(tables.c.book)
        return [
            (row[0], row[1]) for row in await self._access.read(query.having(size >= at_least).order_by(size.desc()))
        ]

    async def of(
        self,
        ids: Collection[str],
        borrowed: Collection[str],
        phases: Sequence[str],
        most: int | None = None,
        *,
        removed_too: bool = False,
    ) -> list[Listing]:
        """Those in these phases that belong on a person's list, latest first."""
        query = _LATEST.where(_own(ids, borrowed, seats.c.listed), _UNINDEXED_PHASE.in_(phases))
        return await self._read((query if removed_too else query.where(tables.c.id.not_in(_removed(ids)))).limit(most))

    async def removed_by(self, ids: Collection[str], most: int) -> list[Listing]:
        """The last removed first."""
        removed = (
            _removed(ids).add_columns(sa.func.max(seats.c.removed).label("at")).group_by(seats.c.table_id).subquery()
        )
        return await self._read(
            _LISTING.join(removed, removed.c.table_id == tables.c.id).order_by(removed.c.at.desc()).limit(most)
        )

    async def naming(self, ids: Collection[str]) -> list[Listing]:
        """Every log that has ever named a person."""
        return await self._read(_LATEST.where(_own(ids, ())))

    async def set_removed(self, ids: Collection[str], borrowed: Collection[str], log_id: str, at: float | None) -> None:
        """Take a game off one person's list, or with None put it back. A book is no game, and stays."""
        game = sa.select(tables.c.id).where(
            tables.c.id == storable(log_id), tables.c.kind != "book", _own(ids, borrowed)
        )
        update = seats.update().where(seats.c.person.in_(ids), seats.c.table_id == storable(log_id)).values(removed=at)

        def write(connection: sa.Connection) -> None:
            if connection.scalar(game) and not connection.execute(update).rowcount:
                connection.execute(seats.insert().values(table_id=log_id, person=min(ids), listed=False, removed=at))

        await self._access.commit(write)

    async def to_wake(self, before: float, most: int) -> list[str]:
        """The tables where something will happen without anybody asking."""
        query = sa.select(tables.c.id).where(tables.c.wake_at < before).order_by(tables.c.wake_at).limit(most)
        return [row.id for row in await self._access.read(query)]

    async def stale(self, most: int) -> list[Listing]:
        return await self._read(_LISTING.where(tables.c.stale == sa.true()).limit(most))

    async def to_erase(self) -> dict[tuple[str, str], set[str]]:
        """By kind and id, the logs that still name persons who have been deleted."""
        gone = sa.select(persons.c.id).where(persons.c.deleted == sa.true())
        query = (
            sa.select(tables.c.kind, tables.c.id, seats.c.person)
            .join_from(seats, tables)
            .where(seats.c.person.in_(gone))
        )
        found: dict[tuple[str, str], set[str]] = {}
        for kind, log_id, person in await self._access.read(query):
            found.setdefault((kind, log_id), set()).add(person)
        return found

    async def visits(self, table_id: str) -> dict[str, Visit]:
        query = sa.select(seats.c.person, seats.c.seen, seats.c.chat_read).filter_by(table_id=storable(table_id))
        return {row.person: Visit(row.seen, row.chat_read) for row in await self._access.read(query)}

    async def seen(self, table_ids: Collection[str]) -> dict[tuple[str, str], float]:
        """By table and person."""
        query = sa.select(*seats.c["table_id", "person", "seen"]).where(seats.c.table_id.in_(table_ids))
        return {(row.table_id, row.person): row.seen or 0.0 for row in await self._access.read(query)}

    async def note_seen(self, table_id: str, person: str, at: float) -> None:
        await self._access.execute(seats.update().filter_by(table_id=table_id, person=person).values(seen=at))

    async def note_chat_read(self, table_id: str, ids: Collection[str], seq: int) -> None:
        behind = seats.c.person.in_(ids) & (sa.func.coalesce(seats.c.chat_read, 0) < seq)
        await self._access.execute(seats.update().filter_by(table_id=table_id).where(behind).values(chat_read=seq))
