"""Whom a change at a table should call to it, and for how long that is true."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from mexican_train.logs.models import Frozen
from mexican_train.tables.state import Table
from mexican_train.tables.timers import waits_for

Cause = Literal["turn", "reminder", "rematch", "seat-asked"]


class Call(Frozen):
    """It waits in the store until it is delivered, and holds no tile."""

    cause: Cause
    table: str
    #: The key of the seat that is called.
    seat: str
    #: The table's `seq` after the change.
    seq: int


def calls_for(before: Table, after: Table) -> Iterator[Call]:
    def call(cause: Cause, key: str) -> Call:
        return Call(cause=cause, table=after.id, seat=key, seq=after.seq)

    if before.seq and after.purpose == "game" and (seat := waits_for(after)) is not None:
        if (waits_for(before), before.rounds_dealt) != (seat, after.rounds_dealt) and after.took_back != seat:
            yield call("turn", after.seats[seat].key)
        elif after.reminded and not before.reminded:
            yield call("reminder", after.seats[seat].key)
    if after.rematch and not before.rematch:
        # Once for each device, however many share it.
        yield from (call("rematch", key) for key in {seat.devices: seat.key for seat in after.seats}.values())
    known = {request.key for request in before.requests}
    yield from (call("seat-asked", each.seat) for each in after.requests if not each.name and each.key not in known)


def devices_called(table: Table, call: Call) -> tuple[str, ...]:
    """None once the call is no longer true."""
    number = next((number for number, seat in enumerate(table.seats) if seat.key == call.seat), None)
    if number is None:
        return ()
    match call.cause:
        case "turn" | "reminder":
            still = waits_for(table) == number and table.position <= call.seq
        case "rematch":
            still = True
        case "seat-asked":
            still = any(request.seat == call.seat for request in table.requests)
    return table.seats[number].devices if still else ()
