"""Who holds each seat, who keeps each book, and whose each result is. It shares no code with the server.

A method that can be refused returns whether it was allowed. No right is stored: each is worked out when asked for.
"""

from __future__ import annotations

from dataclasses import replace

from tests.people.things import (
    Grant,
    Place,
    Seat,
    Table,
    same,
)


class Model:
    def __init__(self):
        self.devices, self.companions, self.grants, self.books, self.all_tables = [], [], [], [], []
        self.uploads = {}
        #: For each name or chat line, whose it is. A seat's name goes with the seat, so a name can be of several.
        self.bearers = {}

    @property
    def tables(self):
        return [table for table in self.all_tables if not table.deleted]

    def devices_of(self, person):
        return [device for device in self.devices if device.person is person.now and not device.ended]

    def companions_of(self, person):
        listed = dict.fromkeys(other.now for other in self.companions)
        return [other for other in listed if same(other.plays_with, person) and not other.deleted]

    def without_a_device(self, person):
        return [other for other in self.companions_of(person) if not self.devices_of(other)]

    def bear(self, text, person):
        self.bearers.setdefault(text, []).append(person)
        return text

    @property
    def erased_texts(self):
        return [text for text, persons in self.bearers.items() if all(person.now.deleted for person in persons)]

    def grant(self, kind, to, **more):
        self.grants.append(Grant(f"{kind}{len(self.grants)}", kind, to, **more))
        return self.grants[-1]

    def offer_person(self, device, kind, person):
        for old in self.grants:
            old.cancelled |= old.kind == kind and same(old.to, person)
        return self.grant(kind, person, made_on=device)

    def join(self, device, grant):
        own, kept = device.person, grant.to.now
        if grant.cancelled or grant.made_on.ended:
            return False
        if own in (kept, grant.made_on.person):
            return True
        for table in (table for table in self.tables if table.phase != "over"):
            ours, theirs = set(table.seats_of(own)), set(table.seats_of(kept))
            if ours - theirs and theirs - ours:
                return False
        device.met.append(grant.made_on)
        grant.made_on.met.append(device)
        grant.cancelled, own.joined_to, kept.name = grant.kind == "code", kept, kept.name or own.name
        # Somebody on two tablets' lists stays on one of them, and it is not said which.
        lists = [owner for owner in (kept.plays_with, own.plays_with) if owner and not same(owner, kept)]
        kept.plays_with = lists[0] if len(lists) == 1 else None
        return True

    def shut_out(self, asker, device):
        """With those of the asker and the asker's companions that have met the asker only through it."""
        persons = [asker.person, *self.companions_of(asker.person)]

        def spread(start, found):
            if start not in found and start.person in persons:
                found.append(start)
                for other in start.met:
                    spread(other, found)
            return found

        safe = spread(asker, [device])[1:]
        for brought in spread(device, [*safe])[len(safe) :]:
            brought.ended = True

    def make_link(self, device, kind, to, held):
        """`held` has the owners of each place."""
        places = {place: place.rests_on(device, owners) for place, owners in held.items()}
        link = self.grant(kind, to, made_on=device, places=places)
        for place in held:
            place.link = link
        return link

    def make_operator_link(self, table, seat):
        for old in self.grants:
            old.cancelled |= old.key is seat.key
        return self.grant("operator", table, key=seat.key)

    def follow_keeper_link(self, person, link):
        for place in link.open_places:
            place.lend(person, link)
        return bool(link.open_places)

    def follow_seat_link(self, person, link):
        """A link that gives nothing still leads somebody who is seated to their table."""
        if link.to.deleted:
            return False
        offered = {
            table: seats
            for table in link.to.with_rematches
            if (seats := [seat for seat in table.seats if self._offers(link, seat)])
        }
        for table, seats in offered.items():
            if table.lost_by(person)[1] == "removed" or set(table.seats_of(person)) - set(seats):
                return False
        place = Place()
        for table, seats in offered.items():
            for seat in seats:
                if link.kind == "operator":
                    self.hand_over(table, seat, person, "taken-back", place)
                    link.cancelled = True
                else:
                    seat.place.lend(person, link)
        return bool(offered or link.to.seats_of(person))

    @staticmethod
    def _offers(link, seat):
        return (seat.key is link.key and not link.cancelled) or seat.place in link.open_places

    def hand_over(self, table, seat, person, why, place=None):
        self.bear(seat.name, person)
        table.hand_over(seat, person, why, place or Place())

    def answer(self, table, person, request, agree):
        if not (table.may_agree if agree else table.may_refuse)(person, request):
            return False
        if agree and request.seat.is_held_by(person):
            self.hand_over(table, request.seat, request.person, "own-choice")
        elif agree:
            request.agreed = True
            table.requests = [*(other for other in table.requests if other.seat is not request.seat), request]
        else:
            table.requests.remove(request)
        return True

    def run_out(self, table, request):
        self.hand_over(table, request.seat, request.person, "taken-back" if request.is_dispute else "moved")

    def open_table(self, seats, book, *, lobby):
        table = Table(f"table{len(self.all_tables)}", seats, book, book.link_number if book else 0)
        self.all_tables.append(table)
        if not lobby:
            table.deal()
        return table

    def rematch(self, table, person):
        kept = [seat for seat in table.seats if seat.person or seat.is_bot]
        seats = {seat: replace(seat, played_by=None, was_handed_over=False) for seat in kept}
        lobby = not table.dealt or kept != table.seats or len({seat.owners[-1] for seat in table.people}) > 1
        table.rematch = self.open_table(list(seats.values()), table.book_for_the_next(person), lobby=lobby)
        table.rematch.lost = {
            loser: (seats.get(seat, seat), why)
            for loser, (seat, why) in table.lost.items()
            if why == "removed" or (why == "moved" and seat.was_handed_over)
        }
        table.requests = []
        return table.rematch

    def play_again(self, table, person, name):
        """`name` is given by somebody whose seat was lent."""
        seats = [
            Seat(seat.name, seat.person, person)
            if same(seat.sits_with, person) and not same(seat.person, person)
            else Seat(name or self.bear(seat.name, person), person)
            for seat in table.seats_of(person)
        ]
        seats += [Seat("", None, is_bot=True) for seat in table.seats if seat.is_bot]
        lobby = not table.dealt or len(seats) < len(table.seats)
        return self.open_table(seats, table.book_for_the_next(person), lobby=lobby)

    def delete(self, person):
        for book in self.books:
            if same(book.keeper, person):
                book.keeper = next(iter(book.heirs()), None)
        for gone in (*self.without_a_device(person), person):
            gone.deleted = True
        for device in self.devices_of(person):
            device.ended = True
        for other in self.companions_of(person):
            other.plays_with = None
        for book in self.books:
            book.ties = {member: tied for member, tied in book.ties.items() if not tied.now.deleted}
        for table in self.tables:
            table.erase_the_deleted()
