"""A change to a table that is worked out but not yet committed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from mexican_train.logs.summaries import GameSummary, TableFacts
from mexican_train.store import Append, Row
from mexican_train.tables.commands.claims import loss_to_undo
from mexican_train.tables.commands.play import consequence
from mexican_train.tables.commands.seating import seat_colours
from mexican_train.tables.credit import scores_of
from mexican_train.tables.entries import Entry, Rematched
from mexican_train.tables.opening import rematch_opening
from mexican_train.tables.replay import evolve
from mexican_train.tables.results import credits_of
from mexican_train.tables.state import Table
from mexican_train.tables.timers import Presence, Timing, next_due, turn_deadline

_NOBODY, _USUAL_TIMING = Presence(), Timing()

#: One table's, as JSON, by `only_moves_since` and the seat to move.
Summaries = dict[tuple[int, int | None], str]


class PendingChange(NamedTuple):
    table: Table
    appends: list[Append]


def pending_change(
    before: Table, entries: Sequence[Entry], now: float, command: str | None = None, known: Summaries | None = None
) -> PendingChange:
    """These entries and all that follows from them, to be committed as one."""
    table, pending = before, list(entries)
    rows: list[Row] = []
    opened: list[Append] = []
    while entry := (pending.pop(0) if pending else consequence(table)):
        table = evolve(table, entry, now)
        rows.append(Row(table.seq, now, None if rows else command, entry.model_dump_json()))
        if isinstance(entry, Rematched):
            opened += pending_change(Table(entry.table), rematch_opening(table, entry.host), now).appends
    due = next_due(table, _NOBODY, _USUAL_TIMING)
    only_moves = table.only_moves_since == before.only_moves_since
    reseated = table.seats is not before.seats or table.losses is not before.losses
    append = Append(
        table_id=table.id,
        code=table.code,
        rows=rows,
        phase=table.phase,
        wake_at=due.at if due else None,
        summary=_summary_text(table, known if only_moves else None),
        keeps_phase=only_moves,
        book=table.book,
        devices=table.known_devices if reseated and table.known_devices != before.known_devices else None,
        credits=credits_of(table)
        if table.rounds_scored and (reseated or _progress(table) != _progress(before))
        else None,
    )
    return PendingChange(table, [append, *opened])


def _summary_text(table: Table, known: Summaries | None) -> str:
    if known is None or table.has_been_slow:  # A slow table's has its deadline, and who has missed one.
        return summary_of(table).model_dump_json()
    if (key := (table.only_moves_since, table.turn)) not in known:
        if any(since != table.only_moves_since for since, _ in known):
            known.clear()
        known[key] = summary_of(table).model_dump_json()
    return known[key]


def _progress(table: Table) -> tuple[int, bool]:
    return table.rounds_scored, table.ended_early


def summary_of(table: Table) -> GameSummary:
    return GameSummary(
        phase=table.phase,
        names=[seat.name for seat in table.seats],
        round=table.rounds_dealt,
        rounds=table.rules.rounds,
        seats={device: number for number, seat in enumerate(table.seats) for device in seat.devices},
        awaited=[seat for seat in table.awaited if table.seats[seat].bot or not table.bot_plays(seat)],
        scores=scores_of(table) if table.book and table.game else None,
        table=_facts_of(table),
    )


def _facts_of(table: Table) -> TableFacts:
    ended = table.game if table.phase == "over" and table.rounds_scored else None
    return TableFacts(
        purpose=table.purpose,
        preset=table.rules.preset,
        set=table.rules.set,
        colours=list(seat_colours(table.seats)),
        bots=[seat.bot for seat in table.seats],
        shared={device: seats for device in table.devices if len(seats := table.seats_of(device)) > 1},
        totals=list(ended.totals) if ended else [],
        winners=list(ended.leaders) if ended else [],
        ended_early=table.ended_early,
        deadline=turn_deadline(table, _NOBODY, _USUAL_TIMING) if table.options.is_slow else None,
        slow=table.options.is_slow,
        moved_from=[loss.device for loss in table.losses if loss_to_undo(table, loss.device) == loss],
        asked_for=[
            number
            for number, seat in enumerate(table.seats)
            if any(request.seat == seat.key and not request.name for request in table.requests)
        ],
    )
