"""New rows for logs, and how many of them are written at once."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import sqlalchemy as sa

from mexican_train.store.notices import Notice, queue_notice
from mexican_train.store.schema import results, seats, tables

_UPDATE_TABLE = tables.update().where(tables.c.id == sa.bindparam("table_id"))
_INSERT_ENTRIES = "INSERT INTO entries (table_id, seq, at, command, data) VALUES {}"
_NOTE_MOVES = """
    WITH moved (id, updated, wake_at, summary) AS (VALUES {})
    UPDATE tables SET (updated, wake_at, summary) = (SELECT updated, wake_at, summary FROM moved WHERE id = tables.id)
    WHERE id IN (SELECT id FROM moved)
"""
_ROWS_A_STATEMENT = 100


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
    new, changed = [], []
    moved: dict[str, tuple[object, ...]] = {}
    for append in appends:
        if append.keeps_phase and connection.dialect.name == "sqlite":
            moved[append.table_id] = append.table_id, append.rows[-1].at, append.wake_at, append.summary
            continue
        index: dict[str, object] = {"code": append.code, "phase": append.phase, "updated": append.rows[-1].at}
        index |= {"wake_at": append.wake_at, "summary": append.summary}
        if append.opens_a_log:
            new.append({"id": append.table_id, "kind": append.kind, "book": append.book, "credited": True, **index})
        else:
            changed.append({"table_id": append.table_id, **index})
    for statement, values in ((tables.insert(), new), (_UPDATE_TABLE, changed)):
        if values:
            connection.execute(statement, values)
    _execute_for_all(connection, _NOTE_MOVES, list(moved.values()))
    _execute_for_all(connection, _INSERT_ENTRIES, [(each.table_id, *row) for each in appends for row in each.rows])
    for append in appends:
        if append.devices is not None:
            _seat(connection, append.table_id, append.devices)
        if append.credits is not None:
            write_credits(connection, append.table_id, append.credits)
        for notice in append.notices:
            queue_notice(connection, notice)


def _execute_for_all(connection: sa.Connection, statement: str, rows: Sequence[tuple[object, ...]]) -> None:
    """`executemany` waits for the interpreter after each row, which is slow on a busy server."""
    mark = "?" if connection.dialect.paramstyle == "qmark" else "%s"
    for first in range(0, len(rows), _ROWS_A_STATEMENT):
        some = rows[first : first + _ROWS_A_STATEMENT]
        marks = ", ".join([f"({', '.join([mark] * len(some[0]))})"] * len(some))
        connection.exec_driver_sql(statement.format(marks), tuple(chain.from_iterable(some)))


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
