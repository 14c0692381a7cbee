"""New rows for logs, and how many of them are written at once."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from mexican_train.store.notices import Notice, queue_notice
from mexican_train.store.schema import entries, results, seats, tables

_UPDATE_TABLE = tables.update().where(tables.c.id == sa.bindparam("table_id"))
_INSERT_ENTRY = entries.insert()


class Row(NamedTuple):
    """One entry of a log. `seq` counts from 1, and `command` identifies what asked for it."""

    seq: int
    at: float
    command: str | None
    data: str


class Credit(NamedTuple):
    """What the person in one seat has done so far, for one of their devices."""

    seat: str
    device: str
    at: float
    data: str


class Append(NamedTuple):
    """New rows for one log, and what the indexes should say of it afterwards."""

    table_id: str
    code: str
    rows: Sequence[Row]
    phase: str
    wake_at: float | None
    summary: str
    #: The devices that the log knows, if they have changed.
    devices: frozenset[str] | None
    kind: str = "table"
    #: The record book that the game belongs to.
    book: str | None = None
    #: All of the game's, if they may have changed.
    credits: Sequence[Credit] | None = None
    #: Its code and phase are as they were, so their indexes need not be written.
    keeps_phase: bool = False
    notices: Sequence[Notice] = ()

    @property
    def opens_a_log(self) -> bool:
        return self.rows[0].seq == 1


def write_appends(connection: sa.Connection, unsorted: Iterable[Append]) -> None:
    # In one order on every server, so that two of them cannot each hold a row that the other waits for.
    appends = sorted(unsorted, key=lambda append: append.table_id)
    new, changed, moved = [], [], []
    for append in appends:
        index: dict[str, object] = {"updated": append.rows[-1].at, "wake_at": append.wake_at, "summary": append.summary}
        if append.keeps_phase:
            moved.append({"table_id": append.table_id, **index})
            continue
        index |= {"code": append.code, "phase": append.phase}
        if append.opens_a_log:
            new.append({"id": append.table_id, "kind": append.kind, "book": append.book, "credited": True, **index})
        else:
            changed.append({"table_id": append.table_id, **index})
    rows = [{"table_id": append.table_id, **row._asdict()} for append in appends for row in append.rows]
    for statement, values in (
        (tables.insert(), new),
        (_UPDATE_TABLE, changed),
        (_UPDATE_TABLE, moved),
        (_INSERT_ENTRY, rows),
    ):
        if values:
            connection.execute(statement, values)
    for append in appends:
        if append.devices is not None:
            _seat(connection, append.table_id, append.devices)
        if append.credits is not None:
            write_credits(connection, append.table_id, append.credits)
        for notice in append.notices:
            queue_notice(connection, notice)


def write_credits(connection: sa.Connection, table_id: str, credits: Sequence[Credit]) -> None:
    """A row that stays keeps its study."""
    stored = sa.select(results.c.seat, results.c.device, results.c.data).filter_by(table_id=table_id)
    before = {(row.seat, row.device): row.data for row in connection.execute(stored)}
    for seat, device, at, data in credits:
        key = {"table_id": table_id, "seat": seat, "device": device}
        if (old := before.pop((seat, device), None)) is None:
            connection.execute(results.insert().values(**key, at=at, data=data, unstudied=True))
        elif old != data:
            connection.execute(results.update().filter_by(**key).values(at=at, data=data, unstudied=True))
    for seat, device in before:
        connection.execute(results.delete().filter_by(table_id=table_id, seat=seat, device=device))


def _seat(connection: sa.Connection, table_id: str, devices: frozenset[str]) -> None:
    """A device that stays keeps its row, which says whether it has removed the game from its list."""
    before = set(connection.scalars(sa.select(seats.c.device).filter_by(table_id=table_id)))
    for device in before.difference(devices):
        connection.execute(seats.delete().filter_by(table_id=table_id, device=device))
    for device in set(devices) - before:
        connection.execute(seats.insert(), {"table_id": table_id, "device": device})
