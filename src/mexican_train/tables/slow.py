"""A slow table, where a turn lasts days and nobody is expected to be there."""

from __future__ import annotations

from collections.abc import Iterator

from mexican_train import Move, apply, deal, legal_moves
from mexican_train.coach.reviews import before_round
from mexican_train.tables.entries import DAY, Entry, Extended, Reminded, TimedOut
from mexican_train.tables.state import Table

GRACE_SECONDS = DAY
#: A deadline that is noticed this late passed while the server slept, or had no database.
_LATE_SECONDS = 300
_TURNS_MISSED_BY_EACH = 3
_MOST_MOVES_REPLAYED = 40


def forced_move(table: Table) -> Move | None:
    """What a slow table does for the person to move, who has no choice. It never lays a tile."""
    if not table.options.is_slow or table.turn is None or table.game is None:
        return None
    moves = [move for move in legal_moves(table.game) if move.action != "miss"]
    return moves[0] if len(moves) == 1 and moves[0].action != "play" else None


def is_deserted(table: Table) -> bool:
    """Bots would otherwise play on alone, a turn a day for years."""
    return table.clock.turns_missed >= _TURNS_MISSED_BY_EACH * len(table.people)


def deadline(table: Table) -> float:
    """Somebody who has been on holiday has a whole turn afterwards."""
    back = 0.0 if table.turn is None else table.seats[table.turn].paused_until
    return max(max(table.clock.since, back) + table.options.turn_seconds, table.clock.extended_to)


def next_step_at(table: Table) -> float:
    """Half a one-day turn is left at the reminder, so that it outlasts a night's quiet hours."""
    return deadline(table) - (0 if table.clock.reminded else min(table.options.turn_seconds / 2, DAY))


def next_step(table: Table, seat: int, running_since: float, now: float) -> list[Entry]:
    if now < deadline(table):
        return [Reminded(seat=seat)]
    if deadline(table) < max(running_since, now - _LATE_SECONDS):
        return [Extended(until=now + GRACE_SECONDS)]
    return [TimedOut(seat=seat)]


def since_last_turn(table: Table, seat: int) -> Iterator[Table]:
    """The table after this seat's last move of its own choosing, and after each move since but the latest."""
    if table.phase == "between-rounds" or table.game is None or table.game.round is None:
        return
    unchosen = {*table.latest.stood_in, *table.latest.forced}
    own = [place for place, move in enumerate(table.moves) if move.seat == seat and place not in unchosen]
    first = max(own[-1] + 1 if own else 0, len(table.moves) - _MOST_MOVES_REPLAYED)
    game = deal(before_round(table.game, table.rounds_dealt), table.latest.deal)
    for made, move in enumerate(table.moves):
        if made >= first:
            hints = tuple(hint for hint in table.latest.hints if hint[0] <= made)
            latest = table.latest._replace(move_texts=table.latest.move_texts[:made], hints=hints, took_back=None)
            yield table._replace(game=game, latest=latest, ended_early=False)
        game = apply(game, move)
