"""From a table's log to its state."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, reduce

from mexican_train import Deal, Game, Move, Result, Rules, Tile, apply, deal, new_game
from mexican_train.engine.game import FinishedRound
from mexican_train.engine.seals import seal
from mexican_train.refusals import Refusal
from mexican_train.tables import entries as log
from mexican_train.tables.state import Clock, LatestRound, Line, Lineup, Table, Takeover

CHAT_LINES_KEPT = 200

_tile = cache(Tile.parse)  # So that all the tables share one set.


def catch_up(table: Table, entries: Sequence[tuple[log.Entry, float]]) -> Table:
    """The table after these stored entries, each with its time.

    A scored round is taken from its stored result, so that it opens whatever the referee would say of it today. Only
    the latest round is replayed, to put its tiles on the table, and the table stays bare if the referee objects.
    """
    latest_deal = next((entry for entry, _ in reversed(entries) if isinstance(entry, log.Dealt)), None)
    for entry, at in entries:
        try:
            table = evolve(table, entry, at, replay=entry is latest_deal)
        except Refusal:
            table = evolve(_without_the_round(table), entry, at, replay=False)
    return table


def _without_the_round(table: Table) -> Table:
    game = table.game
    return table._replace(game=game and replace(game, history=game.history[: table.rounds_scored], round=None))


def evolve(table: Table, entry: log.Entry, at: float, *, replay: bool = True) -> Table:
    """The table after one more entry. Without `replay`, a round dealt now is not put to the referee."""
    if isinstance(entry, log.Moved):
        return _moved(table, entry, at)
    table = table._replace(seq=table.seq + 1, only_moves_since=table.seq + 1)
    clock, latest = table.clock, table.latest
    match entry:
        case log.Opened():
            return table._replace(opened=entry, opened_at=at)
        case log.Configured():
            clock = clock.restarted(at)._replace(
                has_been_slow=clock.has_been_slow or entry.options.is_slow, turns_missed=0
            )
            return table._replace(rules=Rules.from_json(entry.rules), options=entry.options, clock=clock)
        case log.Seated():
            return _seated(table, entry, at)
        case log.Started():
            return table._replace(game=new_game([seat.name for seat in table.seats], Rules.from_json(entry.rules)))
        case log.Readied():
            # The others' time to get ready runs from when the first one is.
            clock = clock if latest.ready or table.options.is_slow else clock.restarted(at)
            return table._replace(clock=clock, latest=latest._replace(ready=latest.ready | {entry.seat}))
        case log.Reminded():
            return table._replace(clock=clock._replace(reminded=True))
        case log.Extended():
            return table._replace(clock=clock._replace(extended_to=entry.until, reminded=False, turns_missed=0))
        case log.TimedOut():
            clock = clock.restarted(at)._replace(timed_out=entry.seat, turns_missed=clock.turns_missed + 1)
            return table._replace(clock=clock)
        case log.Hinted():
            latest = latest._replace(hints=(*latest.hints, (len(latest.moves), entry.seat)))
            return table._replace(latest=latest, lineups=_noting(table, "hinted", entry.seat))
        case log.Rematched():
            # Only the newest table of a line of rematches takes requests.
            return table._replace(rematch=entry.table, seating=table.seating.changed(requests=()))
        case log.Said():
            return table._replace(chat=(*table.chat[1 - CHAT_LINES_KEPT :], Line(table.seq, at, entry)))
        case log.Erased():
            return table
        case log.Ended():
            return table._replace(ended_early=True, position=table.seq, scored_at=at)
    assert table.game is not None
    clock = clock.restarted(at)._replace(timed_out=None)
    latest = latest._replace(took_back=None)
    moved_on = table._replace(position=table.seq, only_bots_since=table.seq, clock=clock, latest=latest)
    if isinstance(entry, log.Lengthened):
        game = replace(table.game, rules=replace(table.game.rules, rounds=entry.rounds))
        return moved_on._replace(game=game, rules=replace(table.rules, rounds=entry.rounds))
    return _in_round(moved_on, table.game, entry, replay)


def _seated(table: Table, entry: log.Seated, at: float) -> Table:
    turn = table.turn
    starts_afresh = turn is not None and (
        table.seats[turn].stand_in != entry.seats[turn].stand_in
        or table.seats[turn].paused_until != entry.seats[turn].paused_until
    )
    return table._replace(
        seating=entry.changed(requests=()) if table.rematch else entry,
        clock=table.clock.restarted(at) if starts_afresh else table.clock,
        lineups=tuple(_followed(lineup, entry.seats, table.phase == "over") for lineup in table.lineups),
        game=table.game and replace(table.game, players=tuple(seat.name for seat in entry.seats)),
        latest=table.latest._replace(takeovers=table.latest.takeovers + _takeovers(table, entry.seats)),
    )


def _takeovers(table: Table, seats: Sequence[log.Seat]) -> tuple[Takeover, ...]:
    if not table.rounds_dealt:
        return ()
    return tuple(
        Takeover(len(table.moves), number, then.name, now.name)
        for number, (then, now) in enumerate(zip(table.seats, seats, strict=True))
        if now.holder != then.holder
    )


def _followed(lineup: Lineup, seats: Sequence[log.Seat], is_over: bool) -> Lineup:
    """A corrected name holds for the earlier rounds too. So does a new owner, unless the game's result stands."""
    pairs = zip(lineup.seats, seats, strict=True)
    kept = (
        then if now.holder != then.holder or (is_over and now.person != then.person) else now for then, now in pairs
    )
    return lineup._replace(seats=tuple(kept))


def _noting(table: Table, what: str, seat: int) -> tuple[Lineup, ...]:
    """The lineups with this seat added to one set of the latest."""
    lineup = table.lineups[-1]
    noted = getattr(lineup, what)
    return table.lineups if seat in noted else (*table.lineups[:-1], lineup._replace(**{what: noted | {seat}}))


def _moved(table: Table, entry: log.Moved, at: float) -> Table:
    move, game, clock, latest = Move.parse(entry.move), table.game, table.clock, table.latest
    game = apply(game, move) if game and game.round else game
    by_a_bot, made = table.bot_plays(move.seat), len(latest.moves)
    stands_in = by_a_bot and not table.seats[move.seat].bot
    lineups = _noting(table, "stood_in_for", move.seat) if stands_in else table.lineups
    # A round that is not replayed does not say whose turn is next, but the next move does.
    is_timed_out = clock.timed_out == move.seat and game and game.turn in (move.seat, None)
    return table._replace(
        seq=table.seq + 1,
        position=table.seq + 1,
        only_bots_since=table.only_bots_since if table.seats[move.seat].bot else table.seq + 1,
        only_moves_since=table.only_moves_since if lineups is table.lineups else table.seq + 1,
        game=game,
        lineups=lineups,
        clock=Clock(
            since=at,
            timed_out=move.seat if is_timed_out else None,
            turns_missed=clock.turns_missed if by_a_bot or entry.forced else 0,
            has_been_slow=clock.has_been_slow,
        ),
        latest=latest._replace(
            moves=(*latest.moves, move),
            move_texts=(*latest.move_texts, sys.intern(entry.move)),
            stood_in=(*latest.stood_in, made) if stands_in else latest.stood_in,
            forced=(*latest.forced, made) if entry.forced else latest.forced,
            took_back=None,
        ),
    )


def _in_round(table: Table, game: Game, entry: log.Dealt | log.TookBack | log.Scored, replay: bool) -> Table:
    latest = table.latest
    match entry:
        case log.Dealt():
            tiles = Deal(tuple(map(_tiles, entry.hands)), _tiles(entry.boneyard), entry.salt)
            game = deal(game, tiles) if replay else replace(game, round=None)
            lineups = (*table.lineups[: table.rounds_scored], Lineup(table.seats))
            return table._replace(game=game, lineups=lineups, latest=LatestRound(tiles, seal(tiles)))
        case log.TookBack():
            keep = entry.keep
            if game.round:
                game = reduce(apply, latest.moves[:keep], deal(replace(game, round=None), latest.deal))
            latest = latest._replace(
                moves=latest.moves[:keep],
                move_texts=latest.move_texts[:keep],
                stood_in=tuple(place for place in latest.stood_in if place < keep),
                forced=tuple(place for place in latest.forced if place < keep),
                takeovers=tuple(takeover._replace(after=min(takeover.after, keep)) for takeover in latest.takeovers),
                took_back=entry.seat,
            )
            return table._replace(game=game, latest=latest, lineups=_noting(table, "took_back", entry.seat))
        case log.Scored():
            result = Result(entry.hub, entry.out, tuple(entry.scores), tuple(map(_tiles, entry.left)))
            history = (*game.history[: table.rounds_scored], FinishedRound(latest.deal, latest.moves, result))
            on_the_table = game.round if game.round and game.round.result == result else None
            game = replace(game, history=history, round=on_the_table)
            return table._replace(game=game, rounds_scored=len(history), scored_at=table.clock.since)


def _tiles(texts: Iterable[str]) -> tuple[Tile, ...]:
    return tuple(map(_tile, texts))
