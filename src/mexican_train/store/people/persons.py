"""Who is who, what each has chosen, and deleting them."""

import time
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple, Protocol

import sqlalchemy as sa

from mexican_train.refusals import Refusal
from mexican_train.store import schema
from mexican_train.store.access import Access, storable
from mexican_train.store.peers import PERSON_CHANGED, is_shared, tell_servers
from mexican_train.store.schema import borrowers, documents, grants, house_rules, persons, results, sessions, tables

#: Any number will do, as long as every server takes the same lock.
_TURN = 0x4D55


class Session(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def label(self) -> str: ...


class Found(NamedTuple):
    id: str
    ids: frozenset[str]
    borrowed: frozenset[str]
    barred: frozenset[str]
    profile: str | None


class Companion(NamedTuple):
    id: str
    profile: str
    has_a_session: bool


def find(connection: sa.Connection, person: str) -> Found:
    main = sa.select(persons.c.same_as).filter_by(id=person).scalar_subquery()
    rows = connection.execute(persons.select().where(persons.c.same_as == main)).all()
    own = next((row for row in rows if row.id == row.same_as), None)
    if own is None:
        return Found(person, frozenset({person}), frozenset(), frozenset(), None)
    ids = frozenset(row.id for row in rows)
    lent = connection.execute(borrowers.select().where(borrowers.c.person.in_(ids))).all()
    borrowed, barred = (frozenset(row.place for row in lent if bool(row.barred_by) == bars) for bars in (False, True))
    return Found(own.id, ids, borrowed, barred, own.profile)


def take_turn(connection: sa.Connection) -> None:
    if is_shared(connection):  # SQLite has one writer anyway.
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_TURN)))


def acting_as(connection: sa.Connection, session: Session) -> Found:
    """Every change begins here, so none is made by a session that has just been ended."""
    take_turn(connection)
    row = connection.execute(sessions.select().filter_by(id=session.id)).first()
    if row is None:
        new = {"id": session.id, "person": session.id, "label": session.label, "added": time.time(), "ended": False}
        connection.execute(sessions.insert(), new)
        connection.execute(persons.insert().values(id=session.id, same_as=session.id))
    elif row.ended:
        raise Refusal("shut-out")
    return find(connection, row.person if row else session.id)


def changed(connection: sa.Connection, ids: Collection[str]) -> set[str]:
    tell_servers(connection, [(person, PERSON_CHANGED) for person in ids])
    return set(ids)


def end_sessions(connection: sa.Connection, ended: Collection[str]) -> set[str]:
    """With their pushes, their grants and all that came through those. Returns the others whose rights change."""
    connection.execute(sessions.update().where(sessions.c.id.in_(ended)).values(ended=True, label=""))
    endpoints = sa.select(schema.subscriptions.c.endpoint).where(schema.subscriptions.c.session.in_(ended))
    for table in (schema.pushes, schema.subscriptions):
        connection.execute(table.delete().where(table.c.endpoint.in_(endpoints)))
    made = sa.or_(sa.false(), *(grants.c.sessions.contains(session) for session in ended))
    through = sa.tuple_(borrowers.c.digest, borrowers.c.place).in_(
        sa.select(grants.c.digest, grants.c.place).where(made)
    )
    lost = borrowers.delete().where(through | borrowers.c.barred_by.in_(ended)).returning(borrowers.c.person)
    others = set(connection.scalars(lost))
    connection.execute(grants.delete().where(made))
    return others


def companions(connection: sa.Connection, ids: Collection[str]) -> list[Companion]:
    has_a_session = sa.exists().where(sessions.c.person == persons.c.id, ~sessions.c.ended)
    query = sa.select(persons.c.id, persons.c.profile, has_a_session).where(persons.c.plays_with.in_(ids))
    return [Companion(*row) for row in connection.execute(query.order_by(persons.c.id))]


def saved_rules(connection: sa.Connection, owners: Collection[str]) -> dict[str, str]:
    query = sa.select(house_rules.c.name, house_rules.c.data).where(house_rules.c.owner.in_(owners))
    return {row.name: row.data for row in connection.execute(query.order_by(house_rules.c.name))}


def put_saved_rules(connection: sa.Connection, owner: str, rules: Mapping[str, str]) -> None:
    connection.execute(house_rules.delete().filter_by(owner=owner))
    for name, data in rules.items():
        connection.execute(house_rules.insert().values(owner=owner, name=name, data=data))


class Persons:
    def __init__(self, access: Access) -> None:
        self._access = access

    async def find(self, person: str) -> Found:
        return await self._access.look(lambda connection: find(connection, storable(person)))

    async def main_ids(self, ids: Collection[str]) -> dict[str, str]:
        """For every id of these persons, their main one. Somebody who has never been stored is left out."""
        mains = sa.select(persons.c.same_as).where(persons.c.id.in_(ids))
        query = sa.select(persons.c.id, persons.c.same_as).where(persons.c.same_as.in_(mains))
        return {row.id: row.same_as for row in await self._access.read(query)}

    async def companions(self, ids: Collection[str]) -> list[Companion]:
        return await self._access.look(lambda connection: companions(connection, ids))

    async def add_companions(self, session: Session, profiles: Mapping[str, str]) -> None:
        def write(connection: sa.Connection) -> None:
            own = acting_as(connection, session)
            for person, profile in profiles.items():
                if not connection.scalar(sa.select(persons.c.id).filter_by(id=person)):
                    connection.execute(
                        persons.insert().values(id=person, same_as=person, profile=profile, plays_with=own.id)
                    )

        await self._access.commit(write)

    async def change_profile(self, session: Session, change: Callable[[str | None], str], companion: str = "") -> None:
        def write(connection: sa.Connection) -> None:
            own = acting_as(connection, session)
            person = find(connection, companion) if companion else own
            connection.execute(
                persons.update().filter_by(id=person.id, deleted=None).values(profile=change(person.profile))
            )

        await self._access.commit(write)

    async def saved_rules(self, owners: Collection[str]) -> dict[str, str]:
        return await self._access.look(lambda connection: saved_rules(connection, owners))

    async def change_saved_rules(
        self, session: Session, book: str | None, change: Callable[[dict[str, str]], dict[str, str]]
    ) -> None:
        """The book's, or else the session's own."""

        def write(connection: sa.Connection) -> None:
            owner = book or acting_as(connection, session).id
            if book and not connection.scalar(sa.select(tables.c.id).filter_by(id=book).with_for_update()):
                raise Refusal("no-such-book")
            put_saved_rules(connection, owner, change(saved_rules(connection, [owner])))

        await self._access.commit(write)

    async def delete(self, session: Session, without: Callable[[str, str], str]) -> set[str]:
        """With those who have only ever played on their devices. Marking them is the intent to erase them from logs.

        `without` gives somebody else's result of a game with no log, without the person whose result is second.
        """

        def write(connection: sa.Connection) -> set[str]:
            own = acting_as(connection, session)
            theirs = (
                find(connection, other.id).ids for other in companions(connection, own.ids) if not other.has_a_session
            )
            ids = own.ids.union(*theirs)
            others = end_sessions(
                connection, connection.scalars(sa.select(sessions.c.id).filter_by(person=own.id)).all()
            )
            expired = results.select().where(results.c.table_id.not_in(sa.select(tables.c.id)))
            for mine in connection.execute(expired.where(results.c.person.in_(ids))).all():
                for row in connection.execute(results.select().filter_by(table_id=mine.table_id)).all():
                    same = results.update().filter_by(table_id=row.table_id, seat=row.seat, person=row.person)
                    connection.execute(same.values(data=without(row.data, mine.data)))
            uploads = sa.select(documents.c.key).where(documents.c.owner.in_(ids))
            connection.execute(documents.delete().where(documents.c.owner.in_(uploads)))
            for column in (
                documents.c.owner,
                house_rules.c.owner,
                results.c.person,
                schema.dailies.c.person,
                borrowers.c.person,
            ):
                connection.execute(column.table.delete().where(column.in_(ids)))
            connection.execute(persons.update().where(persons.c.plays_with.in_(ids)).values(plays_with=None))
            connection.execute(
                persons.update().where(persons.c.id.in_(ids)).values(deleted=True, profile=None, plays_with=None)
            )
            return changed(connection, ids | others)

        return await self._access.commit(write)
