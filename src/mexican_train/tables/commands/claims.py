"""Ways into a seat that is already taken: a private link, asking for it back, or taking over from a bot."""

from __future__ import annotations

from collections.abc import Container, Sequence

from mexican_train.logs.secrets import MAX_DEVICES, new_key
from mexican_train.refusals import Refusal
from mexican_train.tables.commands.seating import free_name
from mexican_train.tables.entries import Entry, Request, Seat, Seated
from mexican_train.tables.state import Table

MAX_REQUESTS = 12


def set_link(table: Table, seats: Sequence[int], link: str) -> list[Entry]:
    """A seat has one private link at a time: a new one revokes the last."""
    if not seats:
        raise Refusal("not-seated")
    if any(table.seats[seat].bot for seat in seats):
        raise Refusal("seat-of-a-bot")
    return [table.seating(seats=table.each_seat_with(seats, link=link))]


def follow_link(table: Table, device: str, link: str) -> list[Entry]:
    """A link that was made on a shared device brings all who share it."""
    linked, held = {number for number, seat in enumerate(table.seats) if seat.link == link}, set(table.seats_of(device))
    if not linked:
        raise Refusal("dead-link")
    if linked <= held:
        return []
    if held - linked:
        raise Refusal("already-seated")
    seats = tuple(
        seat.model_copy(update={"devices": (*seat.devices, device)[-MAX_DEVICES:]}) if number in linked - held else seat
        for number, seat in enumerate(table.seats)
    )
    return [table.seating(seats=seats, requests=tuple(each for each in table.requests if each.device != device))]


def forget_other_devices(table: Table, device: str) -> list[Entry]:
    return [table.seating(seats=table.each_seat_with(table.seats_of(device), devices=(device,), link=None))]


def ask(table: Table, device: str, key: str, name: str) -> list[Entry]:
    if table.seat_of(device) is not None:
        raise Refusal("already-seated")
    seat = table.seats[table.numbered(key)]
    if any(request.device == device for request in table.requests):
        raise Refusal("already-asked")
    if len(table.requests) >= MAX_REQUESTS:
        raise Refusal("too-many-requests")
    if seat.bot:
        if table.phase in ("lobby", "over") or table.rounds_dealt == table.rules.rounds:
            raise Refusal("no-next-round")
        if any(request.seat == key and request.agreed_at for request in table.requests):
            raise Refusal("seat-promised")
    request = Request(key=new_key(), seat=key, device=device, name=free_name(table, name) if seat.bot else None)
    return [table.seating(requests=(*table.requests, request))]


def may_agree(table: Table, request: Request, device: str | None) -> bool:
    """The host admits a latecomer; anyone seated vouches for a seat's owner. An asker is never seated."""
    seat = table.seat_of(device)
    if seat is None or request.agreed_at is not None:
        return False
    return request.name is None or table.is_hosted_by(device)


def may_refuse(table: Table, request: Request, device: str | None) -> bool:
    seat = table.seat_of(device)
    if seat is None:
        return device == request.device
    return request.name is None or table.is_hosted_by(device)


def answer(table: Table, device: str, key: str, agree: bool, now: float, here: Container[str]) -> list[Entry]:
    request = next((request for request in table.requests if request.key == key), None)
    if request is None:
        raise Refusal("no-such-request")
    if not (may_agree if agree else may_refuse)(table, request, device):
        raise Refusal("not-yours-to-answer")
    if not agree:
        return [table.seating(requests=tuple(each for each in table.requests if each != request))]
    # A player could ask for a neighbour's seat from a second browser and vouch for themselves,
    # so an owner who is at the table gets time to refuse.
    owner = table.seats[table.numbered(request.seat)].devices
    if request.name is None and (device in owner or not any(each in here for each in owner)):
        return [give_back(table, request)]
    agreed = request.model_copy(update={"agreed_at": now})
    return [table.seating(requests=(*_for_other_seats(table, request), agreed))]


def give_back(table: Table, request: Request) -> Seated:
    """The asker becomes the seat's only device, and its old secrets stop working."""
    seats = table.seats_with(table.numbered(request.seat), devices=(request.device,), link=None)
    return table.seating(seats=seats, requests=_for_other_seats(table, request))


def seat_latecomers(table: Table) -> Seated | None:
    """Before a deal: seat those whom the host has admitted."""
    admitted = {
        request.seat: Seat(key=request.seat, name=request.name, devices=(request.device,))
        for request in table.requests
        if request.name and request.agreed_at
    }
    if not admitted:
        return None
    return table.seating(
        seats=tuple(admitted.get(seat.key, seat) for seat in table.seats),
        requests=tuple(request for request in table.requests if request.seat not in admitted),
    )


def _for_other_seats(table: Table, request: Request) -> tuple[Request, ...]:
    return tuple(each for each in table.requests if each.seat != request.seat)
