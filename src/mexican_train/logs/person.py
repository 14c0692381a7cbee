"""Who is asking. It is settled once, at the door, and no log knows how."""

from collections.abc import Collection, Iterable
from typing import NamedTuple


class Person(NamedTuple):
    """A *place* is a seat or the keeping of a record book. It has owners, and a private link can lend it."""

    #: Whatever is new is stored under this.
    id: str
    #: With the ids of those who have been joined to them. A log may name any.
    ids: frozenset[str]
    #: The places that a private link has given them.
    borrowed: frozenset[str] = frozenset()
    #: The places of their own from which somebody with a link has shut them out.
    barred: frozenset[str] = frozenset()

    @staticmethod
    def alone(person_id: str) -> "Person":
        return Person(person_id, frozenset({person_id}))

    def owns(self, place: str, owners: Iterable[str]) -> bool:
        return place not in self.barred and not self.ids.isdisjoint(owners)

    def holds(self, place: str, owners: Collection[str]) -> bool:
        """A deleted person's seat has no owners, and is lent to nobody."""
        return bool(owners) and (place in self.borrowed or self.owns(place, owners))


#: A big screen, or a socket with no cookie.
NOBODY = Person("", frozenset())
