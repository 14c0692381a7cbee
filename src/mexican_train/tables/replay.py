"""From a table's log to its state."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, reduce

from mexican_train import Deal, Game, Move, Result, Rules, Tile, apply, deal, new_game
from mexican_train.engine.game import FinishedRound
from mexican_train.refusals import Refusal
from mexican_train.store import Row
from mexican_train.tables import entries as log
from mexican_train.tables.state import Lineup, Table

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
    table = table._replace(seq=table.seq + 1)
    match entry:
        case log.Opened():
            return table._replace(code=entry.code, purpose=entry.purpose, book=entry.book, opened_at=at)
        case log.Configured():
            return table._replace(rules=Rules.from_json(entry.rules), options=entry.options)
        case log.Seated():
            return _seated(table, entry, at)
        case log.Started():
            game = new_game([seat.name for seat in table.seats], Rules.from_json(entry.rules))
            return table._replace(game=game)
        case log.Readied():
            return table._replace(ready=table.ready | {entry.seat})
        case log.Reminded():
            return table._replace(reminded_at=at)
        case log.Hinted():
            return table._replace(hints=(*table.hints, (len(table.moves), entry.seat)))
        case log.Rematched():
            return table._replace(rematch=entry.table)
        case log.Said():
            return table._replace(chat=(*table.chat[1 - CHAT_LINES_KEPT :], (table.seq, entry)))
        case log.Ended():
            return table._replace(ended_early=True, position=table.seq)
    assert table.game is not None
    moved_on = table._replace(position=table.seq, clock=at, took_back=None)
    return _in_round(moved_on, table.game, entry, replay)


def _seated(table: Table, entry: log.Seated, at: float) -> Table:
    turn = table.turn
    changed_hands = turn is not None and table.seats[turn].stand_in != entry.seats[turn].stand_in
    return table._replace(
        seats=entry.seats,
        lineups=_renamed(table.lineups, entry.seats),
        host=entry.host,
        requests=entry.requests,
        game=table.game and replace(table.game, players=tuple(seat.name for seat in entry.seats)),
        clock=at if changed_hands else table.clock,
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
    lineup, now = table.lineups[-1], table.seats[seat]
    if lineup.seats[seat].bot or not (now.bot or now.stand_in):
        return table.lineups
    return (*table.lineups[:-1], lineup._replace(stood_in_for=lineup.stood_in_for | {seat}))


def _moved(table: Table, entry: log.Moved, at: float) -> Table:
    move, game = Move.parse(entry.move), table.game
    return table._replace(
        seq=table.seq + 1,
        position=table.seq + 1,
        clock=at,
        took_back=None,
        stood_in=(*table.stood_in, len(table.moves)) if table.seats[move.seat].stand_in else table.stood_in,
        game=apply(game, move) if game and game.round else game,
        lineups=_noting_a_stand_in(table, move.seat),
        moves=(*table.moves, move),
        move_texts=(*table.move_texts, sys.intern(entry.move)),
    )


def _in_round(table: Table, game: Game, entry: log.Dealt | log.TookBack | log.Scored, replay: bool) -> Table:
    match entry:
        case log.Dealt():
            tiles = Deal(tuple(map(_tiles, entry.hands)), _tiles(entry.boneyard))
            game = deal(game, tiles) if replay else replace(game, round=None)
            lineups = (*table.lineups[: table.rounds_scored], Lineup(table.seats))
            return table._replace(
                game=game,
                rounds_dealt=len(lineups),
                lineups=lineups,
                deal=tiles,
                moves=(),
                move_texts=(),
                hints=(),
                stood_in=(),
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
                took_back=entry.seat,
            )
        case log.Scored():
            result = Result(entry.hub, entry.out, tuple(entry.scores), tuple(map(_tiles, entry.left)))
            history = (*game.history[: table.rounds_scored], FinishedRound(table.deal, table.moves, result))
            on_the_table = game.round if game.round and game.round.result == result else None
            return table._replace(game=replace(game, history=history, round=on_the_table), rounds_scored=len(history))


def _tiles(texts: Iterable[str]) -> tuple[Tile, ...]:
    return tuple(map(_tile, texts))
