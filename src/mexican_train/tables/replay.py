"""From a table's log to its state."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, reduce
from typing import Any

from mexican_train import Deal, Game, Move, Result, Rules, Tile, apply, deal, new_game
from mexican_train.engine.game import FinishedRound
from mexican_train.engine.seals import seal
from mexican_train.refusals import Refusal
from mexican_train.store import Row
from mexican_train.tables import entries as log
from mexican_train.tables.state import Line, Lineup, Table, Takeover

CHAT_LINES_KEPT = 200

_tile = cache(Tile.parse)  # So that all the tables share one set.


def catch_up(table: Table, rows: Sequence[Row]) -> Table:
    """The table after these stored rows.

    A scored round is taken from its stored result, so that it opens whatever the referee would say of it today. Only
    the latest round is replayed, to put its tiles on the table, and the table stays bare if the referee objects.
    """
    entries = [log.read_entry(row.data) for row in rows]
    latest_deal = next((entry for entry in reversed(entries) if isinstance(entry, log.Dealt)), None)
    for row, entry in zip(rows, entries, strict=True):
        try:
            table = evolve(table, entry, row.at, replay=entry is latest_deal)
        except Refusal:
            table = evolve(_without_the_round(table), entry, row.at, replay=False)
    return table


def _without_the_round(table: Table) -> Table:
    game = table.game
    return table._replace(game=game and replace(game, history=game.history[: table.rounds_scored], round=None))


def evolve(table: Table, entry: log.Entry, at: float, *, replay: bool = True) -> Table:
    """The table after one more entry. Without `replay`, a round dealt now is not put to the referee."""
    if isinstance(entry, log.Moved):
        return _moved(table, entry, at)
    table = table._replace(seq=table.seq + 1, only_moves_since=table.seq + 1)
    match entry:
        case log.Opened():
            return table._replace(
                code=entry.code, purpose=entry.purpose, book=entry.book, opened_at=at, self_paced=entry.self_paced
            )
        case log.Configured():
            slow = table.has_been_slow or entry.options.is_slow
            return table.waiting_from(at)._replace(
                rules=Rules.from_json(entry.rules), options=entry.options, has_been_slow=slow, turns_missed=0
            )
        case log.Seated():
            return _seated(table, entry, at)
        case log.Started():
            game = new_game([seat.name for seat in table.seats], Rules.from_json(entry.rules))
            return table._replace(game=game)
        case log.Readied():
            # The others' time to get ready runs from when the first one is.
            waiting = table if table.ready or table.options.is_slow else table.waiting_from(at)
            return waiting._replace(ready=table.ready | {entry.seat})
        case log.Reminded():
            return table._replace(reminded=True)
        case log.Extended():
            return table._replace(extended_to=entry.until, reminded=False, turns_missed=0)
        case log.TimedOut():
            return table.waiting_from(at)._replace(timed_out=entry.seat, turns_missed=table.turns_missed + 1)
        case log.Hinted():
            lineups = _with_latest(table, hinted=table.lineups[-1].hinted | {entry.seat})
            return table._replace(hints=(*table.hints, (len(table.moves), entry.seat)), lineups=lineups)
        case log.Rematched():
            return table._replace(rematch=entry.table)
        case log.Said():
            return table._replace(chat=(*table.chat[1 - CHAT_LINES_KEPT :], Line(table.seq, at, entry)))
        case log.Ended():
            return table._replace(ended_early=True, position=table.seq, scored_at=at)
    assert table.game is not None
    moved_on = table.waiting_from(at)._replace(position=table.seq, took_back=None, timed_out=None)
    return _in_round(moved_on, table.game, entry, replay)


def _seated(table: Table, entry: log.Seated, at: float) -> Table:
    turn = table.turn
    changed_hands = turn is not None and table.seats[turn].stand_in != entry.seats[turn].stand_in
    return (table.waiting_from(at) if changed_hands else table)._replace(
        seats=entry.seats,
        lineups=_renamed(table.lineups, entry.seats),
        host=entry.host,
        requests=entry.requests,
        game=table.game and replace(table.game, players=tuple(seat.name for seat in entry.seats)),
        losses=entry.losses,
        handovers=entry.handovers,
        takeovers=table.takeovers + _takeovers(table, entry.seats),
    )


def _takeovers(table: Table, seats: Sequence[log.Seat]) -> tuple[Takeover, ...]:
    if not table.rounds_dealt:
        return ()
    return tuple(
        Takeover(len(table.moves), number, then.name, now.name)
        for number, (then, now) in enumerate(zip(table.seats, seats, strict=True))
        if now.holder != then.holder
    )


def _renamed(lineups: tuple[Lineup, ...], seats: Sequence[log.Seat]) -> tuple[Lineup, ...]:
    """Somebody who corrects their name has it in their earlier rounds too."""
    return tuple(
        lineup._replace(
            seats=tuple(
                now if now.holder == then.holder else then for then, now in zip(lineup.seats, seats, strict=True)
            )
        )
        for lineup in lineups
    )


def _noting_a_stand_in(table: Table, seat: int) -> tuple[Lineup, ...]:
    lineup = table.lineups[-1]
    if lineup.seats[seat].bot or seat in lineup.stood_in_for:
        return table.lineups
    return _with_latest(table, stood_in_for=lineup.stood_in_for | {seat})


def _with_latest(table: Table, **changes: Any) -> tuple[Lineup, ...]:
    return (*table.lineups[:-1], table.lineups[-1]._replace(**changes))


def _moved(table: Table, entry: log.Moved, at: float) -> Table:
    move, game = Move.parse(entry.move), table.game
    game = apply(game, move) if game and game.round else game
    by_a_bot = table.bot_plays(move.seat)
    lineups = _noting_a_stand_in(table, move.seat) if by_a_bot else table.lineups
    return table._replace(
        seq=table.seq + 1,
        position=table.seq + 1,
        clock=at,
        reminded=False,
        extended_to=0.0,
        # A round that is not replayed does not say whose turn is next, but the next move does.
        timed_out=move.seat if table.timed_out == move.seat and game and game.turn in (move.seat, None) else None,
        turns_missed=table.turns_missed if by_a_bot or entry.forced else 0,
        took_back=None,
        stood_in=(*table.stood_in, len(table.moves)) if by_a_bot and not table.seats[move.seat].bot else table.stood_in,
        forced=(*table.forced, len(table.moves)) if entry.forced else table.forced,
        game=game,
        lineups=lineups,
        only_moves_since=table.only_moves_since if lineups is table.lineups else table.seq + 1,
        moves=(*table.moves, move),
        move_texts=(*table.move_texts, sys.intern(entry.move)),
    )


def _in_round(table: Table, game: Game, entry: log.Dealt | log.TookBack | log.Scored, replay: bool) -> Table:
    match entry:
        case log.Dealt():
            tiles = Deal(tuple(map(_tiles, entry.hands)), _tiles(entry.boneyard), entry.salt)
            game = deal(game, tiles) if replay else replace(game, round=None)
            lineups = (*table.lineups[: table.rounds_scored], Lineup(table.seats))
            return table._replace(
                game=game,
                rounds_dealt=len(lineups),
                lineups=lineups,
                deal=tiles,
                seal=seal(tiles),
                moves=(),
                move_texts=(),
                hints=(),
                takeovers=(),
                stood_in=(),
                forced=(),
                ready=frozenset(),
            )
        case log.TookBack():
            moves = table.moves[: entry.keep]
            if game.round:
                game = reduce(apply, moves, deal(replace(game, round=None), table.deal))
            return table._replace(
                game=game,
                moves=moves,
                move_texts=table.move_texts[: entry.keep],
                stood_in=tuple(each for each in table.stood_in if each < entry.keep),
                forced=tuple(each for each in table.forced if each < entry.keep),
                takeovers=tuple(each._replace(after=min(each.after, entry.keep)) for each in table.takeovers),
                took_back=entry.seat,
                lineups=_with_latest(table, took_back=table.lineups[-1].took_back | {entry.seat}),
            )
        case log.Scored():
            result = Result(entry.hub, entry.out, tuple(entry.scores), tuple(map(_tiles, entry.left)))
            history = (*game.history[: table.rounds_scored], FinishedRound(table.deal, table.moves, result))
            on_the_table = game.round if game.round and game.round.result == result else None
            game = replace(game, history=history, round=on_the_table)
            return table._replace(game=game, rounds_scored=len(history), scored_at=table.clock)


def _tiles(texts: Iterable[str]) -> tuple[Tile, ...]:
    return tuple(map(_tile, texts))
