"""Who holds each seat, who keeps each book, and whose each result is. It shares no code with the server.

A method that can be refused returns whether it was allowed. No right is stored: each is worked out when asked for.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace

ROUNDS = 2
thing = dataclass(eq=False, repr=False)


@thing
class Person:
    label: str
    name: str = ""
    joined_to: Person | None = None
    #: The owner of the tablet on whose list they are.
    plays_with: Person | None = None
    deleted: bool = False

    @property
    def now(self):
        return self.joined_to.now if self.joined_to else self


def same(one, other):
    return one is not None and other is not None and one.now is other.now


@thing
class Device:
    label: str
    began_as: Person
    came_through: Device | None = None
    ended: bool = False

    @property
    def person(self):
        return self.began_as.now


@thing
class Place:
    """What a link lends: a seat through its rematches until it is handed over, or the keeping of a book."""

    #: Only the last link takes new users.
    link: Grant | None = None
    loans: list[Loan] = field(default_factory=list)
    bars: list[Loan] = field(default_factory=list)

    def loans_to(self, person):
        return [loan for loan in self.loans if same(loan.person, person) and loan.lasts]

    def is_own(self, person, owners):
        is_barred = any(same(bar.person, person) and bar.lasts for bar in self.bars)
        return not is_barred and any(same(owner, person) for owner in owners)

    def is_held_by(self, person, owners):
        return bool(self.loans_to(person)) or self.is_own(person, owners)

    def rests_on(self, device, owners):
        """The devices whose end would end what this one gives away here."""
        person = device.person
        return [device, *(() if self.is_own(person, owners) else self.loans_to(person)[0].rests_on)]

    def shut_out_others(self, device, owners):
        person, rests_on = device.person, self.rests_on(device, owners)
        if self.is_own(person, owners):
            self.loans, self.bars = [], []
        else:
            self.loans = self.loans_to(person)
            self.bars = [Loan(owner, rests_on) for owner in owners if not same(owner, person)]
        self.link = None

    def lend(self, person, link):
        if not self.loans_to(person):
            self.loans.append(Loan(person, link.places[self]))
            self.bars = [bar for bar in self.bars if not same(bar.person, person)]


@thing
class Loan:
    person: Person
    rests_on: list[Device]

    @property
    def lasts(self):
        return not (self.person.now.deleted or any(device.ended for device in self.rests_on))


@thing
class Grant:
    label: str
    kind: str
    #: A person, a table or a book.
    to: Person | Table | Book
    made_on: Device | None = None
    #: For a link: each place, and the devices that it rests on.
    places: dict[Place, list[Device]] = field(default_factory=dict)
    #: For the operator's: the seat's key.
    key: object = None
    cancelled: bool = False

    @property
    def open_places(self):
        return [at for at, on in self.places.items() if at.link is self and not any(device.ended for device in on)]


@thing
class Seat:
    name: str
    #: None for a bot, and for somebody who has been deleted.
    person: Person | None
    sits_with: Person | None = None
    is_bot: bool = False
    place: Place = field(default_factory=Place)
    #: The same in every rematch.
    key: object = field(default_factory=object)
    #: Whose result it is, if the seat was handed over after the game.
    played_by: Person | None = None
    was_handed_over: bool = False

    @property
    def owners(self):
        return [owner for owner in (self.person, self.sits_with) if owner]

    @property
    def credited(self):
        person = self.played_by or self.person
        return person if person and not person.now.deleted else None

    def is_held_by(self, person):
        return self.person is not None and self.place.is_held_by(person, self.owners)


@thing
class Request:
    person: Person
    seat: Seat
    is_dispute: bool
    agreed: bool = False


@thing
class Line:
    text: str
    said_by: Person
    seat: Seat
    #: Whose the seat was then.
    in_the_name_of: Person


@thing
class Book:
    label: str
    keeper: Person | None
    place: Place = field(default_factory=Place)
    link_number: int = 0
    ties: dict[str, Person] = field(default_factory=dict)
    #: The tied persons who have come by the present link.
    readers: list[Person] = field(default_factory=list)

    @property
    def owners(self):
        return [self.keeper] if self.keeper else []

    def is_kept_by(self, person):
        return self.place.is_held_by(person, self.owners)

    def is_listed_for(self, person):
        return self.is_kept_by(person) or any(same(reader, person) for reader in self.readers)

    def heirs(self):
        users = (loan.person.now for loan in self.place.loans if loan.lasts)
        return [user for user in dict.fromkeys(users) if not same(user, self.keeper)]

    def tie(self, person, member):
        if member in self.ties and not same(self.ties[member], person):
            return False
        self.ties = {name: tied for name, tied in self.ties.items() if not same(tied, person)} | {member: person}
        self.readers.append(person)
        return True


@thing
class Table:
    label: str
    seats: list[Seat]
    book: Book | None = None
    link_number: int = 0
    phase: str = "lobby"
    #: The seats of each round that has been dealt.
    dealt: list[list[Seat]] = field(default_factory=list)
    scored: int = 0
    requests: list[Request] = field(default_factory=list)
    #: By person: the seat that they have lost, and why.
    lost: dict[Person, tuple[Seat, str]] = field(default_factory=dict)
    chat: list[Line] = field(default_factory=list)
    rematch: Table | None = None
    deleted: bool = False

    @property
    def people(self):
        return [seat for seat in self.seats if seat.person]

    @property
    def with_rematches(self):
        return [self, *(self.rematch.with_rematches if self.rematch and not self.rematch.deleted else ())]

    def seats_of(self, person):
        return [seat for seat in self.seats if seat.is_held_by(person)]

    def lost_by(self, person):
        return next((lost for loser, lost in reversed(self.lost.items()) if same(loser, person)), (None, None))

    def is_listed_for(self, person):
        may_dispute = any(same(loser, person) and why == "moved" for loser, (_, why) in self.lost.items())
        return may_dispute or bool(self.seats_of(person))

    def results_of(self, person):
        """The state and the rounds of each of their seats. Somebody who was once two persons can have two."""
        rounds = self.dealt[: self.scored]
        ending = "finished" if self.scored == ROUNDS else "ended-early" if self.phase == "over" else "unfinished"
        return sorted(
            (ending if seat in self.seats else "left", sum(seat in seats for seats in rounds))
            for seat in {seat for seats in rounds for seat in seats}
            if same(seat.credited, person)
        )

    def deal(self):
        self.phase = "playing"
        self.dealt.append(list(self.seats))

    def score(self):
        self.scored += 1
        self.phase = "over" if self.scored == ROUNDS else "between-rounds"

    def drop_claims_of(self, person):
        self.requests = [request for request in self.requests if not same(request.person, person)]
        self.lost = {loser: lost for loser, lost in self.lost.items() if not same(loser, person)}

    def sit_down(self, person, name):
        if self.lost_by(person)[1] == "removed":
            return False
        self.seats.append(Seat(name, person))
        self.drop_claims_of(person)
        return True

    def free(self, seat):
        at = self.seats.index(seat)
        self.seats[at : at + 1] = [] if self.phase == "lobby" else [Seat("", None, is_bot=True)]
        self.requests = [request for request in self.requests if request.seat is not seat]
        self.lost = {loser: lost for loser, lost in self.lost.items() if lost[0] is not seat}

    def remove(self, by, seat):
        is_shared = sum(other.owners[-1] is seat.owners[-1] for other in self.people) > 1
        is_thrown_out = not (seat.is_held_by(by) or is_shared)
        self.free(seat)
        if is_thrown_out:
            self.lost.pop(seat.owners[-1], None)
            self.lost[seat.owners[-1]] = seat, "removed"

    def ask(self, person, seat):
        has_asked = any(same(request.person, person) for request in self.requests)
        if self.rematch or self.seats_of(person) or has_asked or self.lost_by(person)[1] == "removed":
            return False
        self.requests.append(Request(person, seat, self.lost_by(person) == (seat, "moved")))
        return True

    def dispute(self, person):
        seat, why = self.lost_by(person)
        return why == "moved" and self.ask(person, seat)

    def may_agree(self, person, request):
        return bool(self.seats_of(person)) and not request.agreed

    def may_refuse(self, person, request):
        if not (seats := self.seats_of(person)):
            return same(request.person, person)
        return not (request.is_dispute and request.seat in seats) or seats == self.people

    def hand_over(self, seat, person, why, place):
        self.lost |= dict.fromkeys(seat.owners, (seat, why))
        if why == "taken-back":
            self.lost |= {loser: (seat, why) for loser, lost in self.lost.items() if lost[0] is seat}
        if self.phase == "over" and not seat.played_by:
            seat.played_by = seat.person or Person("nobody", deleted=True)
        seat.person, seat.sits_with, seat.place, seat.was_handed_over = person, None, place, True
        self.requests = [request for request in self.requests if request.seat is not seat]
        self.drop_claims_of(person)

    def book_for_the_next(self, person):
        book = self.book
        return book if book and (self.link_number == book.link_number or book.is_listed_for(person)) else None

    def erase_the_deleted(self):
        def is_gone(person):
            return person is not None and person.now.deleted

        self.chat = [
            line for line in self.chat if not any(map(is_gone, (line.said_by, line.in_the_name_of, line.seat.person)))
        ]
        self.requests = [request for request in self.requests if not is_gone(request.person)]
        self.lost = {who: lost for who, lost in self.lost.items() if not (is_gone(who) or is_gone(lost[0].person))}
        emptied = [seat for seat in self.seats if is_gone(seat.person)]
        for seat in self.seats:
            seat.sits_with = None if seat in emptied or is_gone(seat.sits_with) else seat.sits_with
            seat.person = None if seat in emptied else seat.person
        if not self.people:
            self.phase = "over"
            self.deleted = not (self.book or any(seat.credited for seats in self.dealt for seat in seats))
        for seat in emptied if self.phase != "over" else ():
            self.free(seat)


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
        for brought in self.devices:
            if brought.person is own and not brought.came_through and grant.made_on.person is kept:
                brought.came_through = grant.made_on
        grant.cancelled, own.joined_to, kept.name = grant.kind == "code", kept, kept.name or own.name
        # Somebody on two tablets' lists stays on one of them, and it is not said which.
        lists = [owner for owner in (kept.plays_with, own.plays_with) if owner and not same(owner, kept)]
        kept.plays_with = lists[0] if len(lists) == 1 else None
        return True

    def shut_out(self, asker, device):
        device.ended = True
        for brought in self.devices:
            if brought.came_through is device and brought is not asker:
                self.shut_out(asker, brought)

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

    def play_again(self, table, person):
        seats = [
            Seat(seat.name, seat.person, person)
            if same(seat.sits_with, person) and not same(seat.person, person)
            else Seat(self.bear(seat.name, person), person)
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
