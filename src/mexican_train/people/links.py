"""Private links, which lend a seat or the keeping of a record book. Who has used one is looked up at every door."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from mexican_train.people.secrets import digest, new_secret
from mexican_train.people.sessions import People, Session
from mexican_train.store import Store
from mexican_train.store.people.grants import Places

#: The operator's link is used once, and gives the seat for good.
Kind = Literal["seat", "book", "operator"]


class Offer(NamedTuple):
    kind: str
    places: frozenset[str]


class Links:
    def __init__(self, store: Store, people: People) -> None:
        self._grants, self._people = store.grants, people

    async def make(self, session: Session, kind: Kind, places: Places, secret: str = "", *, alone: bool = False) -> str:
        """It cancels the last. With `alone`, those who used that lose the places too."""
        secret = secret or new_secret()
        await self._people.changed(await self._grants.lend(session, places, kind, digest(secret), alone=alone))
        return secret

    async def shut_out_others(self, session: Session, places: Places) -> None:
        await self._people.changed(await self._grants.lend(session, places, "", None, alone=True))

    async def make_as_operator(self, place: str) -> str:
        await self._grants.offer_as_operator(digest(secret := new_secret()), "operator", place)
        return secret

    async def offer(self, secret: str) -> Offer:
        """A link that does not work has no places."""
        found = await self._grants.open(digest(secret))
        return Offer(found[0].kind if found else "", frozenset(grant.place for grant in found))

    async def follow(self, session: Session, secret: str, places: Collection[str]) -> bool:
        """False if it is not, or no longer, a link to any of these."""
        await self._people.changed(changed := await self._grants.borrow(session, digest(secret), places))
        return bool(changed)

    async def use_up(self, secret: str) -> None:
        await self._grants.cancel(digest(secret))

    async def mark(self, kind: Kind, place: str) -> str:
        """Says which link to a place works, and nothing of its secret. Empty if none does."""
        grant = await self._grants.latest(kind, [place])
        return grant.digest[:8] if grant else ""
