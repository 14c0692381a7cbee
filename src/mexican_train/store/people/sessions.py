"""A person's browsers: joining two persons, and shutting a browser out."""

import time
from collections.abc import Callable, Collection
from typing import NamedTuple

import sqlalchemy as sa

from mexican_train.refusals import Refusal
from mexican_train.store.access import Access, storable
from mexican_train.store.people import persons as people
from mexican_train.store.people.grants import open_grant
from mexican_train.store.people.persons import Found, Session, acting_as, find
from mexican_train.store.schema import grants, persons, sessions, subscriptions


class Browser(NamedTuple):
    id: str
    label: str
    added: float
    used: float | None
    person: str
    #: The sessions whose codes and recovery links it has used, with spaces between.
    came_through: str | None
    ended: bool
    is_notified: bool


class Merging(NamedTuple):
    """What two persons have chosen, as one. The first argument is of the one whose id stays the main one."""

    profiles: Callable[[str | None, str | None], str]
    saved_rules: Callable[[dict[str, str], dict[str, str]], dict[str, str]]
    #: Companions whose profiles give the same key are one person too.
    companion_key: Callable[[str], str]


def brought_by(browsers: Collection[Browser], first: str, spared: str) -> set[str]:
    """One browser, and those that are joined to the spared one only through it, whichever of two showed the code."""
    joins = [{browser.id, other} for browser in browsers for other in (browser.came_through or "").split()]

    def reached(start: str, avoided: set[str]) -> set[str]:
        found = {start}
        while more := set().union(*(pair for pair in joins if pair & found)) - found - avoided:
            found |= more
        return found

    known = {browser.id for browser in browsers}
    outside = set().union(*joins) - known
    return reached(first, reached(spared, outside | {first}) | outside)


def _browsers(connection: sa.Connection, own: Found) -> list[Browser]:
    """The person's, and those of companions who were given a device from one of them."""
    is_notified = sa.exists().where(subscriptions.c.session == sessions.c.id)
    query = sa.select(*sessions.c["id", "label", "added", "used", "person", "came_through", "ended"], is_notified)
    theirs = sessions.c.person.in_([own.id, *(other.id for other in people.companions(connection, own.ids))])
    return list(map(Browser._make, connection.execute(query.where(theirs).order_by(sessions.c.added))))


def _merge(connection: sa.Connection, kept: Found, other: Found, merging: Merging) -> None:
    both = kept.ids | other.ids
    hosts = connection.scalars(
        sa.select(persons.c.plays_with).where(persons.c.id.in_(both), persons.c.plays_with.not_in(both))
    )
    own = {
        "profile": merging.profiles(kept.profile, other.profile),
        "plays_with": min(filter(None, hosts), default=None),
    }
    connection.execute(
        persons.update().filter_by(same_as=other.id).values(same_as=kept.id, profile=None, plays_with=None)
    )
    connection.execute(persons.update().filter_by(id=kept.id).values(own))
    connection.execute(sessions.update().filter_by(person=other.id).values(person=kept.id))
    rules = merging.saved_rules(*(people.saved_rules(connection, [person.id]) for person in (kept, other)))
    people.put_saved_rules(connection, other.id, {})
    people.put_saved_rules(connection, kept.id, rules)
    first: dict[str, str] = {}
    for companion in (known for known in people.companions(connection, both) if not known.has_a_session):
        if (same := first.setdefault(merging.companion_key(companion.profile), companion.id)) != companion.id:
            _merge(connection, find(connection, same), find(connection, companion.id), merging)


class Sessions:
    def __init__(self, access: Access) -> None:
        self._access = access

    async def person_at(self, session: str) -> tuple[Found, float | None]:
        """With when the session was last noted as used; None for one that has no row."""

        def read(connection: sa.Connection) -> tuple[Found, float | None] | None:
            row = connection.execute(sessions.select().filter_by(id=session)).first()
            if row is None:
                return Found(session, frozenset({session}), frozenset(), frozenset(), None), None
            return None if row.ended else (find(connection, row.person), row.used or row.added)

        if (found := await self._access.look(read)) is None:
            raise Refusal("shut-out")
        return found

    async def of(self, person: str) -> list[Browser]:
        """Oldest first."""
        return await self._access.look(lambda connection: _browsers(connection, find(connection, person)))

    async def note_used(self, session: str) -> None:
        await self._access.execute(sessions.update().filter_by(id=session).values(used=time.time()))

    async def rename(self, session: Session, which: str, label: str) -> None:
        def write(connection: sa.Connection) -> None:
            own = sessions.update().filter_by(id=storable(which), person=acting_as(connection, session).id, ended=False)
            if not connection.execute(own.values(label=label)).rowcount:
                raise Refusal("no-such-device")

        await self._access.commit(write)

    async def join(self, session: Session, digest: str, merging: Merging) -> set[str]:
        """Make the session's person one with the grant's, and use a code up. Empty if the grant has gone meanwhile."""

        def write(connection: sa.Connection) -> set[str]:
            own, found = acting_as(connection, session), open_grant(connection, digest)
            if not found:
                return set()
            grant, kept = found[0], find(connection, found[0].place)
            if grant.expires:
                connection.execute(grants.delete().filter_by(digest=digest))
            if kept.id != own.id:
                ways = sa.func.coalesce(sessions.c.came_through, "") + f" {grant.sessions}"
                connection.execute(sessions.update().filter_by(id=session.id).values(came_through=ways))
                _merge(connection, kept, own, merging)
            return people.changed(connection, own.ids | kept.ids)

        return await self._access.commit(write)

    async def merge_companion(self, session: Session, companion: str, into: str, merging: Merging) -> set[str]:
        """`into` is another companion, or the session's own person. One with a device is not theirs to merge."""

        def write(connection: sa.Connection) -> set[str]:
            own = acting_as(connection, session)
            free = {known.id for known in people.companions(connection, own.ids) if not known.has_a_session}
            if companion not in free or into not in (free | {own.id}) - {companion}:
                raise Refusal("no-such-person")
            kept, other = find(connection, into), find(connection, companion)
            connection.execute(grants.delete().where(grants.c.place.in_(other.ids)))
            _merge(connection, kept, other, merging)
            return people.changed(connection, own.ids)

        return await self._access.commit(write)

    async def shut_out(self, session: Session, other: str) -> set[str]:
        """Returns the persons whose sessions or rights change."""

        def write(connection: sa.Connection) -> set[str]:
            own = acting_as(connection, session)
            browsers = _browsers(connection, own)
            if other == session.id or all((browser.id, browser.person) != (other, own.id) for browser in browsers):
                raise Refusal("no-such-device")
            ended = brought_by(browsers, other, session.id)
            theirs = (find(connection, browser.person).ids for browser in browsers if browser.id in ended)
            return people.changed(connection, people.end_sessions(connection, ended).union(*theirs))

        return await self._access.commit(write)
