"""Private links to seats. A table's log knows only of the operator's, which moves a seat for good."""

import time

from mexican_train.hosting.tables import Tables
from mexican_train.logs.person import Person
from mexican_train.people.links import Links
from mexican_train.people.sessions import Session
from mexican_train.refusals import Refusal
from mexican_train.tables.commands import requests
from mexican_train.tables.commands.seating import require_welcome
from mexican_train.tables.entries import Entry
from mexican_train.tables.rights import Rights, rights_at
from mexican_train.tables.state import Table


def _places_held(table: Table, person: Person) -> dict[str, tuple[str, ...]]:
    rights = rights_at(table, person)
    rights.own_seat()
    return {table.place(table.seats[seat]): table.seats[seat].owners for seat in rights.seats}


def _whatever_its_owner(place: str) -> str:
    return place.rpartition("/")[0]


class SeatLinks:
    def __init__(self, tables: Tables, links: Links) -> None:
        self._tables, self._links = tables, links

    async def make(self, session: Session, table: Table) -> str:
        """The secret of a link to every seat that is played on this screen. It cancels the last."""
        places = _places_held(table, session.person)
        table.require_changeable()
        return await self._links.make(session, "seat", places)

    async def shut_out_others(self, session: Session, table: Table) -> None:
        await self._links.shut_out_others(session, _places_held(table, session.person))

    async def make_as_operator(self, table: Table, seat: int) -> str:
        table.require_changeable()
        return await self._links.make_as_operator(_whatever_its_owner(table.place(table.seats[seat])))

    async def follow(self, session: Session, table_id: str, secret: str) -> None:
        offer, line = await self._links.offer(secret), await self._tables.with_rematches(table_id)

        def offered(table: Table) -> list[int]:
            places = (table.place(seat) for seat in table.seats)
            return [at for at, place in enumerate(places) if {place, _whatever_its_owner(place)} & offer.places]

        def settled(table: Table, rights: Rights) -> list[Entry]:
            seats = [table.seats[seat] for seat in offered(table) if not table.seats[seat].bot]
            return requests.settle(table, rights, seats[0].key, handovers, time.time()) if seats else []

        for live in line:
            if seats := offered(live.table):
                require_welcome(live.table, rights := rights_at(live.table, session.person))
                if set(rights.seats) - set(seats):
                    raise Refusal("already-seated")
        spells = {
            live.table.place(live.table.seats[at]): live.table.seats[at] for live in line for at in offered(live.table)
        }
        places, handovers = set(spells), max((seat.handovers for seat in spells.values()), default=0)
        if places and offer.kind == "operator":
            for live in reversed(line):
                await live.change_as(session.person, settled)
            await self._links.use_up(secret)
        elif not await self._links.follow(session, secret, places) and not line[0].table.seats_of(session.person):
            raise Refusal("dead-link")
