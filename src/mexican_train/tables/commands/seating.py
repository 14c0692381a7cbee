"""Who sits where, and who hosts."""

from __future__ import annotations

from collections.abc import Container, Sequence

from mexican_train.bots import BOT_NAMES
from mexican_train.bots.roster import bot_called
from mexican_train.engine.rules import MAX_PLAYERS
from mexican_train.logs.secrets import new_key
from mexican_train.logs.text import clean_name
from mexican_train.refusals import Refusal
from mexican_train.tables.commands.losses import require_welcome, with_losses, without_losses_of
from mexican_train.tables.entries import COLOURS, Colour, Entry, Pace, Seat, Seated
from mexican_train.tables.state import Table

#: The bot that "Play now" seats, and that plays for somebody who is away.
USUAL_BOT = "planner"

# Locomotives, so that nobody takes a bot for a relative.
_BOT_NAMES = (
    *("Rocket", "Comet", "Mallard", "Zephyr", "Dovre", "Atlas"),
    *("Meteor", "Puffer", "Planet", "Pioneer", "Orient", "Polar"),
)


def person_seat(name: str, device: str, colour: Colour | None = None) -> Seat:
    return Seat(key=new_key(), name=clean_name(name), devices=(device,), colour=colour)


def seat_colours(seats: Sequence[Seat]) -> list[Colour]:
    """A different one for each. Of two who chose the same, the earlier seat has it."""
    chosen = [seat.colour for seat in seats]
    free = (colour for colour in COLOURS if colour not in chosen)
    return [colour if colour and chosen.index(colour) == number else next(free) for number, colour in enumerate(chosen)]


def with_bot(seats: Sequence[Seat], bot: str) -> tuple[Seat, ...]:
    _require_room(seats)
    return (*seats, _bot_seat(seats, bot))


def _bot_seat(seats: Sequence[Seat], bot: str) -> Seat:
    if (bot := bot_called(bot)) not in BOT_NAMES:
        raise Refusal("no-such-bot")
    taken = {seat.name.casefold() for seat in seats}
    name = next((name for name in _BOT_NAMES if name.casefold() not in taken), "Express")
    return Seat(key=new_key(), name=name, bot=bot)


def _require_room(seats: Sequence[Seat]) -> None:
    if len(seats) >= MAX_PLAYERS:
        raise Refusal("table-full", most=MAX_PLAYERS)


def free_name(table: Table, text: str, own_seat: int | None = None) -> str:
    name = clean_name(text)
    others = [seat.name for number, seat in enumerate(table.seats) if number != own_seat]
    others += [request.name for request in table.requests if request.name]
    if name.casefold() in (other.casefold() for other in others):
        raise Refusal("name-taken", name=name)
    return name


def join(table: Table, device: str, name: str, colour: Colour | None) -> list[Entry]:
    if table.seat_of(device) is not None:
        return []
    require_welcome(table, device)
    table.require_lobby()
    _require_room(table.seats)
    requests = tuple(request for request in table.requests if request.device != device)
    seats = (*table.seats, person_seat(free_name(table, name), device, colour))
    return [table.seating(seats=seats, requests=requests, losses=without_losses_of(table, {device}))]


def rename(table: Table, device: str, key: str | None, name: str) -> list[Entry]:
    seat = _own(table, device, key)
    return [table.seating(seats=table.seats_with(seat, name=free_name(table, name, seat)))]


def set_colour(table: Table, device: str, key: str | None, colour: Colour) -> list[Entry]:
    """A bot gives up its colour, and a person does not. Everyone else keeps theirs."""
    seat, colours = _own(table, device, key), seat_colours(table.seats)
    if colour in colours and (other := colours.index(colour)) != seat:
        if not table.seats[other].bot:
            raise Refusal("colour-taken", name=table.seats[other].name)
        colours[other] = colours[seat]
    colours[seat] = colour
    pairs = zip(table.seats, colours, strict=True)
    return [table.seating(seats=tuple(held.model_copy(update={"colour": each}) for held, each in pairs))]


def _own(table: Table, device: str, key: str | None) -> int:
    """`key` says which of a shared device's seats is meant."""
    seat = table.own_seat(device) if key is None else table.numbered(key)
    if seat not in table.seats_of(device):
        raise Refusal("not-your-seat")
    return seat


def set_pace(table: Table, device: str, pace: Pace) -> list[Entry]:
    seats = table.each_seat_with(table.seats_of(device), pace=pace)
    return [] if seats == table.seats else [table.seating(seats=seats)]


def add_bot(table: Table, device: str, bot: str) -> list[Entry]:
    table.require_host(device)
    table.require_lobby()
    return [table.seating(seats=with_bot(table.seats, bot))]


def remove(table: Table, device: str, key: str, now: float, here: Container[str]) -> list[Entry]:
    """The host removes somebody, or a person leaves. Once the game has begun, a bot gets the seat."""
    number = _own_or_hosted(table, device, key)
    table.require_unfinished()
    gone = table.seats[number]
    barred = (each for each in gone.devices if device not in gone.devices and not table.is_shared(each))
    losses = with_losses(table.losses, barred, gone, "removed", now)
    return [_freed(table._replace(losses=losses), number, here)]


def _freed(table: Table, number: int, here: Container[str]) -> Seated:
    """If it is the host's seat, hosting goes to somebody who is here."""
    seats = list(table.seats)
    if table.phase == "lobby" or seats[number].bot:
        table.require_lobby()
        del seats[number]
    else:
        seats[number] = _bot_seat(seats, USUAL_BOT)
    people = [seat for seat in seats if seat.bot is None]
    if not people:
        raise Refusal("last-person")
    host = min(people, key=lambda seat: (seat.key != table.host, not any(each in here for each in seat.devices)))
    requests = tuple(request for request in table.requests if request.seat != table.seats[number].key)
    return table.seating(seats=tuple(seats), host=host.key, requests=requests)


def withdraw(table: Table, devices: Container[str], here: Container[str]) -> list[Entry]:
    """For a player who is deleted. No seat keeps their devices, and a bot gets any that they alone had."""
    seats = tuple(
        seat.model_copy(update={"devices": kept, "link": None}) if kept != seat.devices else seat
        for seat in table.seats
        for kept in [tuple(each for each in seat.devices if each not in devices)]
    )
    requests = tuple(request for request in table.requests if request.device not in devices)
    entries: list[Entry] = [table.seating(seats=seats, requests=requests, losses=without_losses_of(table, devices))]
    table = table._replace(seats=seats, requests=requests, losses=without_losses_of(table, devices))
    for seat in seats if table.phase != "over" and table.devices else ():
        if not (seat.bot or seat.devices):
            entries.append(freed := _freed(table, table.numbered(seat.key), here))
            table = table._replace(seats=freed.seats, host=freed.host, requests=freed.requests)
    return entries


def order(table: Table, device: str, keys: Sequence[str]) -> list[Entry]:
    table.require_host(device)
    table.require_lobby()
    if sorted(keys) != sorted(seat.key for seat in table.seats):
        raise Refusal("stale")
    return [table.seating(seats=tuple(table.seats[table.numbered(key)] for key in keys))]


def make_host(table: Table, device: str, key: str) -> list[Entry]:
    table.require_host(device)
    _require_person(table, table.numbered(key))
    return [table.seating(host=key)]


def stand_in(table: Table, device: str, key: str, on: bool) -> list[Entry]:
    number = _own_or_hosted(table, device, key)
    _require_person(table, number)
    table.require_unfinished()
    return [table.seating(seats=table.seats_with(number, stand_in=on))]


def _own_or_hosted(table: Table, device: str, key: str) -> int:
    number = table.numbered(key)
    if number not in table.seats_of(device):
        table.require_host(device)
    return number


def _require_person(table: Table, number: int) -> None:
    if table.seats[number].bot:
        raise Refusal("seat-of-a-bot")
