"""How a review shows the seats of each round."""

from __future__ import annotations

from typing import TypedDict

from mexican_train.service.reviews import Subject
from mexican_train.tables.commands.seating import seat_colours
from mexican_train.tables.entries import COLOURS


class ShownSeat(TypedDict):
    colour: str
    bot: str | None
    you: bool


def your_seat(subject: Subject, device: str | None, number: int) -> int | None:
    """The seat that this device's one person played in that round, from 1. Those who share a device go by name."""
    table = subject.table
    if table is None or len(own := table.seats_of(device)) != 1:
        return None
    holders = [seat.holder for seat in table.lineups[number - 1].seats]
    return next((seat for seat, holder in enumerate(holders) if holder == table.seats[own[0]].holder), None)


def shown_seats(subject: Subject, device: str | None) -> list[list[ShownSeat]]:
    """For the whole game, and then for each finished round."""
    game, table = subject
    if table is None:
        plain = [ShownSeat(colour=colour, bot=None, you=False) for colour in COLOURS[: len(game.players)]]
        return [plain] * (len(game.history) + 1)
    colours = seat_colours(table.seats)
    rounds = [(table.seats, None if table.is_shared(device) else table.seat_of(device))]
    rounds += [(table.lineups[at].seats, your_seat(subject, device, at + 1)) for at in range(len(game.history))]
    return [
        [ShownSeat(colour=colours[number], bot=seat.bot, you=number == you) for number, seat in enumerate(seats)]
        for seats, you in rounds
    ]
