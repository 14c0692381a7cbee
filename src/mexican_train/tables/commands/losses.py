"""What a table remembers of the devices that have lost a seat, so that each is told why and may have redress."""

from __future__ import annotations

from collections.abc import Container, Iterable

from mexican_train.refusals import Refusal
from mexican_train.tables.entries import Entry, Loss, LossCause, Seat
from mexican_train.tables.state import Table

#: For each cause apart, so that nobody can push a right to take a seat back off the list.
_MOST_KEPT = 40


def with_losses(
    losses: Iterable[Loss], devices: Iterable[str], seat: Seat, cause: LossCause, now: float
) -> tuple[Loss, ...]:
    new = [Loss(device=device, seat=seat.key, name=seat.name, cause=cause, at=now) for device in devices]
    every = [*losses, *new]
    dropped = [loss for loss in every if loss.cause == cause][:-_MOST_KEPT]
    return tuple(loss for loss in every if loss not in dropped)


def without_losses_of(table: Table, devices: Container[str]) -> tuple[Loss, ...]:
    """For devices that get a seat."""
    return tuple(loss for loss in table.losses if loss.device not in devices)


def require_welcome(table: Table, device: str) -> None:
    if (loss := table.loss_of(device)) and loss.cause == "removed":
        raise Refusal("removed-by-host")


def readmit(table: Table, device: str, key: str) -> list[Entry]:
    table.require_host(device)
    losses = tuple(loss for loss in table.losses if (loss.seat, loss.cause) != (key, "removed"))
    return [] if losses == table.losses else [table.seating(losses=losses)]
