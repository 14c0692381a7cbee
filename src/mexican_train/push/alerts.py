"""Whom a change at a table should call to it, and for how long that is true."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from mexican_train.logs.models import Frozen
from mexican_train.tables.entries import Seat
from mexican_train.tables.state import Table
from mexican_train.tables.timers import waits_for

Cause = Literal["turn", "reminder", "rematch", "seat-asked", "guest", "ended"]


class Alert(Frozen):
    """It waits in the store until it is delivered, and holds no tile."""

    cause: Cause
    table: str
    #: The key of the seat that is called.
    seat: str
    #: The table's `seq` after the change.
    seq: int
    #: The key of the seat that a guest has taken.
    guest: str | None = None


def alerts_for(before: Table, after: Table) -> Iterator[Alert]:
    def alert(cause: Cause, key: str) -> Alert:
        return Alert(cause=cause, table=after.id, seat=key, seq=after.seq)

    if before.seq and after.mode.is_with_others and (seat := waits_for(after)) is not None:
        if (waits_for(before), before.rounds_dealt) != (seat, after.rounds_dealt) and after.latest.took_back != seat:
            yield alert("turn", after.seats[seat].key)
        elif after.clock.reminded and not before.clock.reminded:
            yield alert("reminder", after.seats[seat].key)
    if after.rematch and not before.rematch:
        yield from (alert("rematch", key) for key in _one_seat_a_screen(after))
    if after.clock.has_been_slow and after.game and after.phase == "over" != before.phase:
        yield from (alert("ended", key) for key in _one_seat_a_screen(after))
    if before.seq and after.phase == "lobby" and len(after.people) > len(before.people):
        yield alert("guest", after.seating.host).model_copy(update={"guest": after.seats[-1].key})
    known = {request.key for request in before.requests}
    yield from (alert("seat-asked", new.seat) for new in after.requests if not new.name and new.key not in known)


def _one_seat_a_screen(table: Table) -> list[str]:
    return list({seat.owners[-1]: seat.key for seat in table.seats if seat.owners}.values())


def seat_alerted(table: Table, alert: Alert) -> Seat | None:
    """None once the alert is no longer true."""
    number = next((number for number, seat in enumerate(table.seats) if seat.key == alert.seat), None)
    if number is None:
        return None
    match alert.cause:
        case "turn" | "reminder":
            still = waits_for(table) == number and table.position <= alert.seq
        case "rematch" | "ended":
            still = True
        case "guest":
            is_seated = any(seat.key == alert.guest for seat in table.seats)
            still = is_seated and table.phase == "lobby" and table.seating.host == alert.seat
        case "seat-asked":
            still = any(request.seat == alert.seat for request in table.requests)
    return table.seats[number] if still else None
