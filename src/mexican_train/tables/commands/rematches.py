"""A rematch copies a table's seats when it opens. What happens to them afterwards must reach it too."""

from __future__ import annotations

from mexican_train.logs.secrets import MAX_DEVICES
from mexican_train.tables.commands.claims import seat_latecomers
from mexican_train.tables.entries import Entry, Request, Seat, Seated
from mexican_train.tables.replay import evolve
from mexican_train.tables.state import Table


def carry_over(rematch: Table, before: Table, after: Table, now: float) -> list[Entry]:
    """What the rematch needs, now that its old table has gone from `before` to `after`."""
    table = rematch
    for old, new in zip(before.seats, after.seats, strict=False):
        if old.key == new.key and old.devices != new.devices and (moved := _moved(table, before, after, old, new, now)):
            table = evolve(table, moved, now)
    for request in after.requests:
        if request.name and request.agreed_at and request not in before.requests and _has_room_for(table, request):
            table = evolve(table, table.seating(requests=(*table.requests, request)), now)
    if table.phase == "lobby" and (latecomers := seat_latecomers(table)):
        return [latecomers]
    return [] if table is rematch else [table.seating()]


def _moved(rematch: Table, before: Table, after: Table, old: Seat, new: Seat, now: float) -> Seated | None:
    """None if the seat has gone its own way in the rematch, or a new device sits there as somebody else."""
    number = next((number for number, seat in enumerate(rematch.seats) if seat.key == old.key), None)
    if number is None or set(rematch.seats[number].devices).isdisjoint(old.devices):
        return None
    held = rematch.seats[number].devices
    added = [device for device in new.devices if device not in held]
    keys_there = {rematch.seats[seat].key for device in added for seat in rematch.seats_of(device)}
    if keys_there - {after.seats[seat].key for device in added for seat in after.seats_of(device)}:
        return None
    requests = tuple(each for each in rematch.requests if each.device not in added)
    if set(old.devices) <= set(new.devices):
        return rematch.seating(
            seats=rematch.seats_with(number, devices=(*held, *added)[-MAX_DEVICES:]), requests=requests
        )
    losses = [loss for loss in after.losses if loss not in before.losses and loss.seat == old.key]
    asked = next((each for each in before.requests if each.device in added and each.agreed_at), None)
    if asked and rematch.has_been_slow and not after.has_been_slow:
        # A finished game must not be a quicker way into a slow one.
        return rematch.seating(requests=(*requests, asked.model_copy(update={"agreed_at": now})))
    undone = [loss for loss in before.losses if loss not in after.losses]
    return rematch.seating(
        seats=rematch.seats_with(number, devices=new.devices, link=None),
        requests=requests,
        losses=(*(loss for loss in rematch.losses if loss not in undone and loss.device not in added), *losses),
        handovers=(*rematch.handovers, *(each for each in after.handovers if each not in before.handovers)),
    )


def _has_room_for(rematch: Table, request: Request) -> bool:
    names = {seat.name.casefold() for seat in rematch.seats}
    is_free = any(seat.key == request.seat and seat.bot for seat in rematch.seats)
    is_asked = any(each.seat == request.seat or each.device == request.device for each in rematch.requests)
    is_there = request.device in rematch.devices or (request.name or "").casefold() in names
    return rematch.phase != "over" and is_free and not (is_asked or is_there)
