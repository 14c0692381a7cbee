"""New rows for logs, and how many of them are written at once."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import sqlalchemy as sa

from mexican_train.refusals import Refusal
from mexican_train.rows import Row
from mexican_train.store.peers import tell_servers
from mexican_train.store.pushes import Notice, queue_notice
from mexican_train.store.schema import documents, entries, results, seats, tables

_UPDATE_TABLE = tables.update().where(tables.c.id == sa.bindparam("table_id"))
_INSERT_ENTRIES = "INSERT INTO entries (table_id, seq, at, command, data) VALUES {}"
_NOTE_MOVES = """
    WITH moved (id, updated, wake_at, summary) AS (VALUES {})
    UPDATE tables SET updated = moved.updated, wake_at = moved.wake_at, summary = moved.summary
    FROM moved WHERE moved.id = tables.id
"""
_ROWS_A_STATEMENT = 100


class Credit(NamedTuple):
    """What the person in one seat has done so far."""

    seat: str
    person: str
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
    #: If they have changed: those whom the log names now, and whether it belongs on their list.
    persons: Mapping[str, bool] | None
    kind: str = "table"
    #: The record book that the game belongs to.
    book: str | None = None
    #: All of the game's, if they may have changed.
    credits: Sequence[Credit] | None = None
    #: Its code and phase are as they were, so their indexes need not be written.
    keeps_phase: bool = False
    notices: Sequence[Notice] = ()
    series: str | None = None
    #: Persons who are erased from the log, and its earlier rows as they are without them.
    erased: Collection[str] = ()
    rewritten: Sequence[Row] = ()

    @property
    def opens_a_log(self) -> bool:
        return self.rows[0].seq == 1


def write_appends(connection: sa.Connection, unsorted: Iterable[Append]) -> None:
    # In one order on every server, so that two of them cannot each hold a row that the other waits for.
    appends = sorted(unsorted, key=lambda append: append.table_id)
    for book in sorted({append.book for append in appends if append.opens_a_log and append.book}):
        if not connection.scalar(sa.select(tables.c.id).filter_by(id=book).with_for_update(read=True)):
            raise Refusal("no-such-book")
    new, changed = [], []
    moved: dict[str, tuple[object, ...]] = {}
    for append in appends:
        if append.keeps_phase and connection.dialect.name == "sqlite":
            moved[append.table_id] = append.table_id, append.rows[-1].at, append.wake_at, append.summary
            continue
        index: dict[str, object] = {"code": append.code, "phase": append.phase, "updated": append.rows[-1].at}
        index |= {"wake_at": append.wake_at, "summary": append.summary}
        if append.opens_a_log:
            new.append(
                {"id": append.table_id, "kind": append.kind, "book": append.book, "series": append.series, **index}
            )
        else:
            changed.append({"table_id": append.table_id, **index})
    for statement, values in ((tables.insert(), new), (_UPDATE_TABLE, changed)):
        if values:
            connection.execute(statement, values)
    _execute_for_all(connection, _NOTE_MOVES, list(moved.values()))
    _execute_for_all(
        connection, _INSERT_ENTRIES, [(append.table_id, *row) for append in appends for row in append.rows]
    )
    for append in appends:
        if append.persons is not None:
            write_persons(connection, append.table_id, append.persons)
        if append.credits is not None:
            write_credits(connection, append.table_id, append.credits, is_final=append.phase == "over")
        for notice in append.notices:
            queue_notice(connection, notice)
        for row in append.rewritten:
            connection.execute(entries.update().filter_by(table_id=append.table_id, seq=row.seq).values(data=row.data))
        if append.erased:
            connection.execute(documents.delete().filter_by(owner=append.table_id))
            connection.execute(
                seats.delete().filter_by(table_id=append.table_id).where(seats.c.person.in_(append.erased))
            )
    tell_servers(connection, [(append.table_id, append.rows[-1].seq) for append in appends])


def _execute_for_all(connection: sa.Connection, statement: str, rows: Sequence[tuple[object, ...]]) -> None:
    """`executemany` waits for the interpreter after each row, which is slow on a busy server."""
    mark = "?" if connection.dialect.paramstyle == "qmark" else "%s"
    for first in range(0, len(rows), _ROWS_A_STATEMENT):
        some = rows[first : first + _ROWS_A_STATEMENT]
        marks = ", ".join([f"({', '.join([mark] * len(some[0]))})"] * len(some))
        connection.exec_driver_sql(statement.format(marks), tuple(chain.from_iterable(some)))


def write_credits(connection: sa.Connection, table_id: str, credits: Sequence[Credit], *, is_final: bool) -> None:
    """A row keeps its study. A final result stays with all who have it, since schema 6 gave it to a link's users."""
    stored = sa.select(results.c.seat, results.c.person, results.c.data).filter_by(table_id=table_id)
    before = {(row.seat, row.person): row.data for row in connection.execute(stored)}
    also = [
        credit._replace(person=person)
        for credit in credits
        for seat, person in before
        if is_final and seat == credit.seat
    ]
    for seat, person, at, data in dict.fromkeys((*credits, *also)):
        key = {"table_id": table_id, "seat": seat, "person": person}
        if (old := before.pop((seat, person), None)) is None:
            connection.execute(results.insert().values(**key, at=at, data=data))
        elif old != data:
            connection.execute(results.update().filter_by(**key).values(at=at, data=data, to_study=2))
    for seat, person in before:
        connection.execute(results.delete().filter_by(table_id=table_id, seat=seat, person=person))


def write_persons(connection: sa.Connection, table_id: str, persons: Mapping[str, bool]) -> None:
    """A row stays once it is there, so that deleting a person finds every log that has named them."""
    stored = sa.select(seats.c.person, seats.c.listed).filter_by(table_id=table_id)
    before = {row.person: row.listed for row in connection.execute(stored)}
    for person, listed in (dict.fromkeys(before, False) | dict(persons)).items():
        if person not in before:
            connection.execute(seats.insert(), {"table_id": table_id, "person": person, "listed": listed})
        elif listed != before[person]:
            connection.execute(seats.update().filter_by(table_id=table_id, person=person).values(listed=listed))
