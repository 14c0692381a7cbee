"""Those who play on somebody else's devices. Each is a person, and can later get a device of their own."""

from collections.abc import Sequence
from typing import NamedTuple

from mexican_train.logs.ids import new_id
from mexican_train.logs.text import clean_name
from mexican_train.people.profile import Profile
from mexican_train.people.sessions import MERGING, People, Session
from mexican_train.refusals import Refusal
from mexican_train.store import Store

MAX_COMPANIONS = 100


class Companion(NamedTuple):
    id: str
    name: str
    #: Their page is then theirs alone.
    has_a_device: bool


class Companions:
    def __init__(self, store: Store, people: People) -> None:
        self._store, self._people = store, people

    async def of(self, session: Session) -> list[Companion]:
        stored = await self._store.persons.companions(session.person.ids)
        found = (Companion(known.id, Profile.read(known.profile).name, known.has_a_session) for known in stored)
        return sorted(found, key=lambda companion: companion.name.casefold())

    async def picked(
        self, session: Session, own_name: str, names: Sequence[str], *, is_lent: bool = False
    ) -> tuple[list[str], list[Companion]]:
        """The person whom each name of a form stands for, and those of them who are new. Nothing is stored.

        A name that is on no list is the owner's if it is the only one, or the first and the owner has none yet,
        unless the device `is_lent`.
        """
        known = await self.of(session)
        listed = {other.name.casefold(): other.id for other in known} | {own_name.casefold(): session.person.id}
        persons, new = [], []
        for place, name in enumerate(map(clean_name, names)):
            if (person := listed.get(name.casefold())) is None:
                is_own = place == 0 and not is_lent and not (own_name and names[1:])
                person = session.person.id if is_own else new_id()
                new += [] if person == session.person.id else [Companion(person, name, has_a_device=False)]
            persons.append(person)
        if new and len(known) + len(new) > MAX_COMPANIONS:
            raise Refusal("too-many-companions", most=MAX_COMPANIONS)
        return persons, new

    async def add(self, session: Session, new: Sequence[Companion]) -> None:
        if new:
            profiles = {companion.id: Profile(name=companion.name).model_dump_json() for companion in new}
            await self._store.persons.add_companions(session, profiles)

    async def rename(self, session: Session, which: str, text: str) -> None:
        name, known = clean_name(text), await self.of(session)
        if not any(other.id == which and not other.has_a_device for other in known):
            raise Refusal("no-such-person")
        taken = (session.profile.name, *(other.name for other in known if other.id != which))
        if name.casefold() in map(str.casefold, taken):
            raise Refusal("name-taken", name=name)
        await self._store.persons.change_profile(session, lambda _: Profile(name=name).model_dump_json(), which)

    async def merge(self, session: Session, which: str, into: str) -> None:
        """With no `into`, the companion is the owner under another name."""
        await self._people.changed(
            await self._store.sessions.merge_companion(session, which, into or session.person.id, MERGING)
        )
