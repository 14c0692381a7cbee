"""Ways into a seat that is already taken: a private link, asking for it back, or taking over from a bot."""

from __future__ import annotations

import secrets
from collections.abc import Sequence

from mexican_train.logs.secrets import MAX_DEVICES, new_key
from mexican_train.refusals import Refusal
from mexican_train.tables.commands.losses import require_welcome, with_losses, without_losses_of
from mexican_train.tables.commands.seating import free_name
from mexican_train.tables.entries import Entry, Handover, Loss, Request, Seat, Seated
from mexican_train.tables.state import Table

MAX_REQUESTS = 12
_HANDOVERS_KEPT = 20
# Cities, since the asker and whoever listens may read in different languages.
_WORDS = (
    *("Oslo", "Paris", "Lima", "Tokyo", "Berlin", "Madrid", "Dublin", "London", "Sydney", "Boston", "Riga", "Havana"),
    *("Toronto", "Nairobi", "Dallas", "Bergen", "Chicago", "Manila", "Istanbul", "Budapest", "Panama", "Miami"),
)


def set_link(table: Table, seats: Sequence[int], link: str) -> list[Entry]:
    """A seat has one private link at a time: a new one revokes the last."""
    if not seats:
        raise Refusal("not-seated")
    table.require_not_daily()
    if any(table.seats[seat].bot for seat in seats):
        raise Refusal("seat-of-a-bot")
    return [table.seating(seats=table.each_seat_with(seats, link=link))]


def settle_owner(table: Table, seat: int, link: str) -> list[Entry]:
    """The operator's link ends any dispute: no earlier device can take the seat back."""
    (linked,) = set_link(table, [seat], link)
    disputed = (table.seats[seat].key, "moved")
    losses = tuple(loss for loss in table.losses if (loss.seat, loss.cause) != disputed)
    return [linked.model_copy(update={"losses": losses})]


def follow_link(table: Table, device: str, link: str) -> list[Entry]:
    """A link that was made on a shared device brings all who share it."""
    linked, held = {number for number, seat in enumerate(table.seats) if seat.link == link}, set(table.seats_of(device))
    if not linked:
        raise Refusal("dead-link")
    if linked <= held:
        return []
    if held - linked:
        raise Refusal("already-seated")
    require_welcome(table, device)
    seats = tuple(
        seat.model_copy(update={"devices": (*seat.devices, device)[-MAX_DEVICES:]}) if number in linked - held else seat
        for number, seat in enumerate(table.seats)
    )
    requests = tuple(each for each in table.requests if each.device != device)
    return [table.seating(seats=seats, requests=requests, losses=without_losses_of(table, {device}))]


def forget_other_devices(table: Table, device: str, now: float) -> list[Entry]:
    own, losses = table.seats_of(device), table.losses
    for seat in (table.seats[number] for number in own):
        losses = with_losses(losses, (each for each in seat.devices if each != device), seat, "own-choice", now)
    return [table.seating(seats=table.each_seat_with(own, devices=(device,), link=None), losses=losses)]


def ask(table: Table, device: str, key: str, name: str) -> list[Entry]:
    if table.seat_of(device) is not None:
        raise Refusal("already-seated")
    require_welcome(table, device)
    seat = table.seats[table.numbered(key)]
    if any(request.device == device for request in table.requests):
        raise Refusal("already-asked")
    if len(table.requests) >= MAX_REQUESTS:
        raise Refusal("too-many-requests")
    if seat.bot:
        if table.phase in ("lobby", "over") or (table.rounds_dealt == table.rules.rounds and table.purpose != "game"):
            raise Refusal("no-next-round")
        if any(request.seat == key and request.agreed_at for request in table.requests):
            raise Refusal("seat-promised")
    word = secrets.choice([word for word in _WORDS if all(word != each.word for each in table.requests)])
    request = Request(
        key=new_key(), seat=key, device=device, name=free_name(table, name) if seat.bot else None, word=word
    )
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


def answer(table: Table, device: str, key: str, agree: bool, now: float) -> list[Entry]:
    request = next((request for request in table.requests if request.key == key), None)
    if request is None:
        raise Refusal("no-such-request")
    if not (may_agree if agree else may_refuse)(table, request, device):
        raise Refusal("not-yours-to-answer")
    if not agree:
        return [table.seating(requests=tuple(each for each in table.requests if each != request))]
    # A player could ask for a neighbour's seat from a second browser and vouch for themselves,
    # so only the owner's own word moves a seat at once.
    if request.name is None and device in table.seats[table.numbered(request.seat)].devices:
        return [give_back(table, request, now, by_its_owner=True)]
    agreed = request.model_copy(update={"agreed_at": now})
    return [table.seating(requests=(*_for_other_seats(table, request), agreed))]


def give_back(table: Table, request: Request, now: float, *, by_its_owner: bool = False) -> Seated:
    """The asker becomes the seat's only device, and its old secrets stop working."""
    number = table.numbered(request.seat)
    seat, kept = table.seats[number], without_losses_of(table, {request.device})
    return table.seating(
        seats=table.seats_with(number, devices=(request.device,), link=None),
        requests=_for_other_seats(table, request),
        losses=with_losses(kept, seat.devices, seat, "own-choice" if by_its_owner else "moved", now),
        handovers=_with_handover(table, Handover(seat=seat.key, at=now)),
    )


def loss_to_undo(table: Table, device: str | None) -> Loss | None:
    loss = table.loss_of(device)
    return loss if loss and loss.cause == "moved" and any(seat.key == loss.seat for seat in table.seats) else None


def reclaim(table: Table, device: str, now: float) -> list[Entry]:
    """The seat goes back at once to the devices that it was moved from. Nobody who has had it since can undo that."""
    loss = loss_to_undo(table, device)
    if loss is None:
        raise Refusal("nothing-to-reclaim")
    number = table.numbered(loss.seat)
    since = [each for each in table.losses if (each.seat, each.cause) == (loss.seat, "moved") and each.at >= loss.at]
    owners = tuple(each.device for each in since if each.at == loss.at)
    seat, kept = table.seats[number], (each for each in table.losses if each not in since)
    others = [each for each in (*(each.device for each in since), *seat.devices) if each not in owners]
    return [
        table.seating(
            seats=table.seats_with(number, devices=owners, link=None),
            requests=tuple(each for each in table.requests if each.device not in owners and each.seat != seat.key),
            losses=with_losses(kept, others, seat, "taken-back", now),
            handovers=_with_handover(table, Handover(seat=seat.key, at=now, back=True)),
        )
    ]


def _with_handover(table: Table, handover: Handover) -> tuple[Handover, ...]:
    return (*table.handovers, handover)[-_HANDOVERS_KEPT:]


def seat_latecomers(table: Table) -> Seated | None:
    """Before a deal or a rematch: seat those whom the host has admitted."""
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
        losses=without_losses_of(table, {seat.devices[0] for seat in admitted.values()}),
    )


def _for_other_seats(table: Table, request: Request) -> tuple[Request, ...]:
    return tuple(each for each in table.requests if each.seat != request.seat)
