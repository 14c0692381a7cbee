"""A change to a table that is worked out but not yet committed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic import Field

from mexican_train.scores.sheets import Sheet, sheet_of
from mexican_train.store import Append, Row
from mexican_train.tables.entries import Entry, Frozen, Rematched
from mexican_train.tables.log import evolve
from mexican_train.tables.opening import rematch_opening
from mexican_train.tables.play import consequence
from mexican_train.tables.table import Phase, Table
from mexican_train.tables.timers import Presence, Timing, next_due

_NOBODY, _USUAL_TIMING = Presence(), Timing()


class Scores(Frozen):
    """All that a record book needs of a game."""

    started: float
    rules: dict[str, Any]
    sheet: Sheet
    bots: list[int] = Field(default_factory=list)


class Summary(Frozen):
    """Enough to list a table or a pad without reading its log."""

    phase: Phase
    names: list[str]
    round: int
    rounds: int
    #: The seat of each device.
    seats: dict[str, int]
    awaited: list[int]
    #: For a game in a record book.
    scores: Scores | None = None


class Draft(NamedTuple):
    table: Table
    appends: list[Append]


def draft(before: Table, entries: Sequence[Entry], now: float, command: str | None = None) -> Draft:
    """These entries and all that follows from them, to be committed as one."""
    table, pending = before, list(entries)
    rows: list[Row] = []
    opened: list[Append] = []
    while entry := (pending.pop(0) if pending else consequence(table)):
        table = evolve(table, entry, now)
        rows.append(Row(table.seq, now, None if rows else command, entry.model_dump_json()))
        if isinstance(entry, Rematched):
            opened += draft(Table(entry.table), rematch_opening(table), now).appends
    due = next_due(table, _NOBODY, _USUAL_TIMING)
    append = Append(
        table_id=table.id,
        code=table.code,
        rows=rows,
        phase=table.phase,
        wake_at=due.at if due else None,
        summary=_summary(table).model_dump_json(),
        book=table.book,
        devices=None if table.seats is before.seats or table.devices == before.devices else table.devices,
    )
    return Draft(table, [append, *opened])


def _summary(table: Table) -> Summary:
    return Summary(
        phase=table.phase,
        names=[seat.name for seat in table.seats],
        round=table.rounds_dealt,
        rounds=table.rules.rounds,
        seats={device: number for number, seat in enumerate(table.seats) for device in seat.devices},
        awaited=table.awaited,
        scores=_scores(table) if table.book else None,
    )


def _scores(table: Table) -> Scores | None:
    if table.game is None:
        return None
    bots = [number for number, seat in enumerate(table.seats) if seat.bot]
    return Scores(started=table.opened_at, rules=table.game.rules.to_json(), sheet=sheet_of(table.game), bots=bots)
