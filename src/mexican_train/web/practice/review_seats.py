"""How a review shows the seats of each round."""

from __future__ import annotations

from typing import TypedDict

from mexican_train.logs.person import Person
from mexican_train.practice.reviews import Subject
from mexican_train.tables.commands.seating import seat_colours
from mexican_train.tables.entries import COLOURS


class ShownSeat(TypedDict):
    colour: str
    bot: str | None
    you: bool


def your_seat(subject: Subject, person: Person, number: int) -> int | None:
    """The seat that this person played in that round, from 1. Those who share a screen go by name."""
    table = subject.table
    if table is None or len(own := table.seats_of(person)) != 1:
        return None
    holders = [seat.holder for seat in table.lineups[number - 1].seats]
    return next((seat for seat, holder in enumerate(holders) if holder == table.seats[own[0]].holder), None)


def shown_seats(subject: Subject, person: Person) -> list[list[ShownSeat]]:
    """For the whole game, and then for each finished round."""
    _, game, table = subject
    if table is None:
        plain = [ShownSeat(colour=colour, bot=None, you=False) for colour in COLOURS[: len(game.players)]]
        return [plain] * (len(game.history) + 1)
    colours = seat_colours(table.seats)
    own = table.seats_of(person)
    rounds = [(table.seats, own[0] if len(own) == 1 else None)]
    rounds += [(table.lineups[at].seats, your_seat(subject, person, at + 1)) for at in range(len(game.history))]
    return [
        [ShownSeat(colour=colours[number], bot=seat.bot, you=number == you) for number, seat in enumerate(seats)]
        for seats, you in rounds
    ]
