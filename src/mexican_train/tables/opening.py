"""The first entries of a new table."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from mexican_train import Rules
from mexican_train.engine.rules import MIN_PLAYERS
from mexican_train.logs.secrets import new_code
from mexican_train.tables import entries as log
from mexican_train.tables.commands.claims import seat_latecomers
from mexican_train.tables.commands.play import started
from mexican_train.tables.commands.seating import free_name, person_seat, with_bot
from mexican_train.tables.state import Table


class Person(NamedTuple):
    name: str
    colour: log.Colour | None = None


def opening(
    rules: Rules,
    options: log.Options,
    seats: Sequence[log.Seat],
    host: str,
    *,
    lobby: bool,
    purpose: log.Purpose = "game",
    book: str | None = None,
    losses: Sequence[log.Loss] = (),
) -> list[log.Entry]:
    return [
        log.Opened(code=new_code(), purpose=purpose, book=book),
        log.Configured(rules=rules.to_json(), options=options),
        log.Seated(seats=tuple(seats), host=host, losses=tuple(losses)),
        *([] if lobby else [started(rules, len(seats))]),
    ]


def hosted_opening(
    device: str,
    people: Sequence[Person],
    rules: Rules,
    options: log.Options,
    bots: Sequence[str],
    *,
    lobby: bool,
    book: str | None,
) -> list[log.Entry]:
    """A table for the people at one device, of whom the first hosts."""
    rules.hand_size(max(len(people) + len(bots), MIN_PLAYERS))
    seats: tuple[log.Seat, ...] = ()
    for name, colour in people:
        seats += (person_seat(free_name(Table("", seats=seats), name), device, colour),)
    return opening(rules, options, reduce(with_bot, bots, seats), seats[0].key, lobby=lobby, book=book)


def similar_opening(table: Table, device: str, name: str, colour: log.Colour | None) -> list[log.Entry]:
    """Another game with the rules, the bots and this device's people. Friends on other devices are invited anew."""
    table.own_seat(device)
    people = [Person(table.seats[seat].name, table.seats[seat].colour) for seat in table.seats_of(device)]
    if len(table.people) == 1 and not table.book:
        # Somebody who plays alone may have chosen these since. A record book knows its members by name.
        people = [Person(name or people[0].name, colour or people[0].colour)]
    bots = [seat.bot for seat in table.seats if seat.bot]
    lobby = len(people) < len(table.people) or table.game is None
    return hosted_opening(device, people, table.rules, table.options, bots, lobby=lobby, book=table.book)


def rematch_opening(table: Table, host: str | None) -> list[log.Entry]:
    """The same seats and rules, and any latecomers let in. Those on other devices gather in the lobby first."""
    seated = seat_latecomers(table) or table.seating()
    seats = [seat.model_copy(update={"stand_in": False, "link": None}) for seat in seated.seats]
    lobby = len({seat.devices for seat in seats if not seat.bot}) > 1 or table.game is None
    # A seat that was moved at this table can still be taken back at the next, but not for ever.
    losses = [
        loss
        for loss in seated.losses
        if loss.cause == "removed" or (loss.cause == "moved" and loss.at >= table.opened_at)
    ]
    return opening(table.rules, table.options, seats, host or table.host, lobby=lobby, book=table.book, losses=losses)
