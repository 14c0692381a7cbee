"""What the store keeps of a change at a table."""

from collections.abc import Sequence

from mexican_train.store import Append, Credit, Row
from mexican_train.tables.results import results_of
from mexican_train.tables.state import Table
from mexican_train.tables.summary import persons_in, summary_of
from mexican_train.tables.timers import Presence, Timing, next_due

_NOBODY, _USUAL_TIMING = Presence(), Timing()
#: One table's, as JSON, by `only_moves_since` and the seat to move.
Summaries = dict[tuple[int, int | None], str]


def append_of(before: Table, after: Table, rows: Sequence[Row], known: Summaries | None = None) -> Append:
    due = next_due(after, _NOBODY, _USUAL_TIMING)
    only_moves = after.only_moves_since == before.only_moves_since
    persons = None if only_moves else persons_in(after)
    is_news = (after.rounds_scored, after.ended_early) != (before.rounds_scored, before.ended_early)
    is_news |= after.rules is not before.rules  # A finished game that is played on has no winner yet.
    credits = None
    if after.rounds_scored and (is_news or after.seats is not before.seats):
        credits = [
            Credit(seat.key, seat.owners[0], after.scored_at, result.model_dump_json())
            for seat, result in results_of(after)
        ]
    return Append(
        table_id=after.id,
        code=after.opened.code,
        rows=rows,
        phase=after.phase,
        wake_at=due.at if due else None,
        summary=_summary_text(after, known if only_moves else None),
        persons=None if persons is None or (before.seq and persons == persons_in(before)) else persons,
        book=after.opened.book.id if after.opened.book else None,
        credits=credits,
        keeps_phase=only_moves,
        series=after.opened.series,
    )


def _summary_text(table: Table, known: Summaries | None) -> str:
    if known is None or table.clock.has_been_slow:  # A slow table's has its deadline, and who has missed one.
        return summary_of(table).model_dump_json()
    if (key := (table.only_moves_since, table.turn)) not in known:
        if any(since != table.only_moves_since for since, _ in known):
            known.clear()
        known[key] = summary_of(table).model_dump_json()
    return known[key]
