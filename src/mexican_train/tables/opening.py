"""The first entries of a new table."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

from mexican_train import Rules
from mexican_train.engine.rules import MIN_PLAYERS
from mexican_train.logs.ids import new_code
from mexican_train.tables import entries as log
from mexican_train.tables.commands.play import started
from mexican_train.tables.commands.requests import seat_latecomers
from mexican_train.tables.commands.seating import free_name, person_seat, with_bot
from mexican_train.tables.ladder import level_earned
from mexican_train.tables.rights import Rights
from mexican_train.tables.state import Table


def opening(rules: Rules, options: log.Options, seating: log.Seated, *, lobby: bool, **opened: Any) -> list[log.Entry]:
    """`opened` has fields of the first entry."""
    return [
        log.Opened(code=new_code(), **opened),
        log.Configured(rules=rules.to_json(), options=options),
        seating,
        *([] if lobby else [started(rules, len(seating.seats))]),
    ]


def hosted_opening(
    people: Sequence[log.Seat], rules: Rules, options: log.Options, bots: Sequence[str], *, lobby: bool, **opened: Any
) -> list[log.Entry]:
    """A table for the people at one screen, of whom the first hosts."""
    rules.hand_size(max(len(people) + len(bots), MIN_PLAYERS))
    seating = log.Seated(seats=reduce(with_bot, bots, tuple(people)), host=people[0].key)
    for number, seat in enumerate(people):
        free_name(Table("", seating=seating.changed(seats=people[:number])), seat.name)
    return opening(rules, options, seating, lobby=lobby, **opened)


def similar_opening(
    table: Table, rights: Rights, name: str, colour: log.Colour | None, own_name: str, *, harder: bool = False
) -> list[log.Entry]:
    """Another game with the rules, the bots and the people at this screen. Friends elsewhere are invited anew.

    `name` and `colour` are what the device asks for, and `own_name` is what its person is called otherwise.
    With `harder`, a win against bots alone leads to the next level.
    """
    rights.own_seat()
    own, people = rights.person, []
    for seat in (table.seats[number] for number in rights.seats):
        if own.ids.isdisjoint(seat.owners):  # A private link lent that one seat, and not its person or name.
            people.append(person_seat(name or own_name, own.id, colour))
        elif seat.person not in own.ids:
            people.append(person_seat(seat.name, seat.owners[0], seat.colour, own.id))
        elif len(table.people) == 1 and not table.opened.book:
            # Somebody who plays alone may have chosen these since. A record book knows its members by name.
            people.append(person_seat(name or seat.name, own.id, colour or seat.colour))
        else:
            people.append(person_seat(seat.name, own.id, seat.colour))
    level = level_earned(table) if harder else None
    bots = [level or seat.bot for seat in table.seats if seat.bot]
    lobby = len(people) < len(table.people) or table.game is None
    outside = bool(table.opened.book) and not rights.book
    return hosted_opening(people, table.rules, table.options, bots, lobby=lobby, book=rights.book, outside_book=outside)


def rematch_opening(table: Table, entry: log.Rematched) -> list[log.Entry]:
    """The same seats and rules, and any latecomers let in. Those on other screens gather in the lobby first."""
    before = seat_latecomers(table) or table.seating
    afresh = {"stand_in": False, "days_paused": 0}
    seats = tuple(seat.model_copy(update=afresh) for seat in before.seats if seat.bot or seat.person)
    # A seat that was moved at this table can still be disputed at the next, but not for ever.
    moved_here = {handover.seat for handover in before.handovers}
    lost = (old for old in before.lost if old.cause == "removed" or (old.cause == "moved" and old.seat in moved_here))
    seating = log.Seated(seats=seats, host=entry.host or before.host, lost=tuple(lost))
    lobby = table.game is None or len(seats) < len(before.seats) or table._replace(seating=seating).has_friends
    outside = bool(table.opened.book) and not entry.book
    series = table.opened.series or table.id
    return opening(
        table.rules, table.options, seating, lobby=lobby, book=entry.book, outside_book=outside, series=series
    )
