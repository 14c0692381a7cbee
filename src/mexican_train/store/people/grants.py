"""Secret codes and links, and who has come through them."""

import time
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

import sqlalchemy as sa

from mexican_train.refusals import Refusal
from mexican_train.store.access import Access
from mexican_train.store.people.persons import Found, Session, acting_as, changed, companions, find
from mexican_train.store.schema import borrowers, grants

#: The owners of each place.
Places = Mapping[str, Collection[str]]
_MOST_BORROWERS = 8


class Grant(NamedTuple):
    digest: str
    place: str
    kind: str
    sessions: str
    made: float
    expires: float | None


def _open() -> sa.Select[*tuple[Any, ...]]:
    return grants.select().where(grants.c.expires.is_(None) | (grants.c.expires > time.time()))


def open_grant(connection: sa.Connection, digest: str) -> list[Grant]:
    return [Grant(*row) for row in connection.execute(_open().filter_by(digest=digest))]


def _came_by(connection: sa.Connection, own: Found, place: str, owners: Collection[str]) -> Grant | None:
    """The grant by which a person has a place; None if it is their own. They may have lost it since they asked."""
    if place not in own.barred and not own.ids.isdisjoint(owners):
        return None
    used = sa.select(borrowers.c.digest).filter_by(place=place, barred_by=None).where(borrowers.c.person.in_(own.ids))
    row = connection.execute(grants.select().filter_by(place=place).where(grants.c.digest.in_(used))).first()
    if row is None:
        raise Refusal("dead-link")
    return Grant(*row)


class Grants:
    def __init__(self, access: Access) -> None:
        self._access = access

    async def open(self, digest: str) -> list[Grant]:
        return await self._access.look(lambda connection: open_grant(connection, digest))

    async def latest(self, kind: str, places: Collection[str]) -> Grant | None:
        query = _open().filter_by(kind=kind).where(grants.c.place.in_(places)).order_by(grants.c.made.desc())
        return next((Grant(*row) for row in await self._access.read(query)), None)

    async def borrowers_of(self, place: str) -> list[str]:
        query = sa.select(borrowers.c.person).filter_by(place=place, barred_by=None).order_by(borrowers.c.person)
        return [row.person for row in await self._access.read(query)]

    async def offer_person(
        self, session: Session, digest: str, kind: str, seconds: float | None, companion: str = ""
    ) -> None:
        """To be the session's person, or a companion of theirs who has no device. It replaces the last of its kind."""

        def write(connection: sa.Connection) -> None:
            own, now = acting_as(connection, session), time.time()
            if companion and not any(
                known.id == companion and not known.has_a_session for known in companions(connection, own.ids)
            ):
                raise Refusal("no-such-person")
            person = find(connection, companion) if companion else own
            connection.execute(
                grants.delete().filter_by(kind=kind).where(grants.c.place.in_(person.ids) | (grants.c.expires < now))
            )
            connection.execute(
                grants.insert(), Grant(digest, person.id, kind, session.id, now, seconds and now + seconds)._asdict()
            )

        await self._access.commit(write)

    async def offer_as_operator(self, digest: str, kind: str, place: str) -> None:
        new = Grant(digest, place, kind, "", time.time(), None)
        await self._access.execute(
            grants.delete().filter_by(kind=kind, place=place), grants.insert().values(new._asdict())
        )

    async def cancel(self, digest: str) -> None:
        await self._access.execute(grants.delete().filter_by(digest=digest))

    async def lend(self, session: Session, places: Places, kind: str, digest: str | None, *, alone: bool) -> set[str]:
        """Cancel the links to these places, and with a `digest` make a new one.

        With `alone`, everybody else loses the places. An owner loses them only while the asker's own grant lasts.
        """

        def write(connection: sa.Connection) -> set[str]:
            own, others = acting_as(connection, session), set()
            for place, owners in places.items():
                came_by, here = _came_by(connection, own, place, owners), grants.c.place == place
                if alone:
                    others |= _shut_out_others(connection, session, own, place, owners, came_by)
                used = grants.c.digest.in_(sa.select(borrowers.c.digest).filter_by(place=place))
                connection.execute(grants.delete().where(here, ~used))
                connection.execute(grants.update().where(here).values(expires=0))
                if digest:
                    lineage = " ".join(dict.fromkeys([session.id, *(came_by.sessions.split() if came_by else ())]))
                    connection.execute(
                        grants.insert(), Grant(digest, place, kind, lineage, time.time(), None)._asdict()
                    )
            return changed(connection, others)

        return await self._access.commit(write)

    async def borrow(self, session: Session, digest: str, places: Collection[str]) -> set[str]:
        """Empty if the grant has gone meanwhile."""

        def write(connection: sa.Connection) -> set[str]:
            own = acting_as(connection, session)
            offered = {grant.place for grant in open_grant(connection, digest)} & set(places)
            for place in offered - own.borrowed:
                connection.execute(borrowers.delete().filter_by(place=place).where(borrowers.c.person.in_(own.ids)))
                if len(connection.execute(borrowers.select().filter_by(place=place)).all()) >= _MOST_BORROWERS:
                    raise Refusal("too-many-borrowers", most=_MOST_BORROWERS)
                connection.execute(borrowers.insert().values(place=place, person=own.id, digest=digest))
            return changed(connection, own.ids if offered else ())

        return await self._access.commit(write)


def _shut_out_others(
    connection: sa.Connection, session: Session, own: Found, place: str, owners: Collection[str], came_by: Grant | None
) -> set[str]:
    kept = borrowers.c.person.in_(own.ids) & borrowers.c.barred_by.is_(None) if came_by else sa.false()
    others = set(
        connection.scalars(borrowers.delete().filter_by(place=place).where(~kept).returning(borrowers.c.person))
    )
    for owner in set(owners) - own.ids if came_by else ():
        assert came_by is not None
        connection.execute(
            borrowers.insert().values(place=place, person=owner, digest=came_by.digest, barred_by=session.id)
        )
        others.add(owner)
    return others
