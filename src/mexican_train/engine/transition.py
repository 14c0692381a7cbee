"""What a move does to a position."""

from __future__ import annotations

from dataclasses import replace
from typing import TypeVar

from mexican_train.engine.events import EventKind
from mexican_train.engine.legality import allowed, is_blocked
from mexican_train.engine.moves import Move
from mexican_train.engine.rules import Rules
from mexican_train.engine.state import Result, Round, Turn
from mexican_train.engine.tiles import Laid, Tile

T = TypeVar("T")


def points(tile: Tile, rules: Rules) -> int:
    """What a tile costs when it is left in a hand."""
    if tile.is_double:
        return tile.pips * (1 + rules.doubles_twice) or rules.double_blank
    return tile.pips + (rules.blank_half if tile.low == 0 else 0)


def advance(round_: Round, move: Move) -> Round:
    move = allowed(round_, move)
    round_ = round_.but(moves=(*round_.moves, move))
    if move.tile is not None and move.train is not None:
        return _after_play(_lay(round_, move.tile, move.train), move.tile)
    match move.action:
        case "draw":
            return _draw(round_, 1).but(turn=replace(round_.turn, drawn=round_.boneyard[0]))
        case "pass":
            return _end_turn(_put_marker_on(round_))
        case "stop":
            return _end_turn(round_)
        case "miss":
            return _next_turn(_draw(round_, round_.rules.knock_penalty))
        case _:
            return _next_turn(round_)


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def _draw(round_: Round, count: int) -> Round:
    seat, drawn = round_.turn.seat, round_.boneyard[:count]
    round_ = round_.but(hands=_with(round_.hands, seat, round_.hands[seat] + drawn), boneyard=round_.boneyard[count:])
    for tile in drawn:
        round_ = round_.reporting("drew", seat, tile)
    return round_


def _lay(before: Round, tile: Tile, train: int) -> Round:
    seat, end = before.turn.seat, before.end(train)
    round_ = before.but(
        hands=_with(before.hands, seat, tuple(held for held in before.hands[seat] if held != tile)),
        trains=_with(before.trains, train, (*before.trains[train], Laid(end, tile.other(end)))),
        turn=Turn(seat, played=True),
    )
    if train in before.open_doubles:
        round_ = _close_double(round_, train, "double-covered", end)
    if train == seat:
        round_ = _take_marker_off(round_)
    elif before.rules.marker == "own-train" and not before.open_doubles and not _fits_own_train(before):
        round_ = _put_marker_on(round_)
    for open_train in round_.open_doubles:
        if round_.is_dead(round_.end(open_train)):
            round_ = _close_double(round_, open_train, "double-dead", round_.end(open_train))
    return _open_double(round_, train) if tile.is_double and not before.in_run(seat) else round_


def _put_marker_on(round_: Round) -> Round:
    seat = round_.turn.seat
    return (
        round_ if seat in round_.markers else round_.but(markers=round_.markers | {seat}).reporting("marker-on", seat)
    )


def _take_marker_off(round_: Round) -> Round:
    seat = round_.turn.seat
    return (
        round_.but(markers=round_.markers - {seat}).reporting("marker-off", seat) if seat in round_.markers else round_
    )


def _fits_own_train(round_: Round) -> bool:
    end = round_.end(round_.turn.seat)
    return any(end in tile for tile in round_.hands[round_.turn.seat])


def _open_double(round_: Round, train: int) -> Round:
    """Open the double at the end of this train, unless it is dead."""
    double = round_.trains[train][-1].tile
    if round_.is_dead(double.high):
        return round_.reporting("double-dead", tile=double, train=train)
    return round_.but(open_doubles=(*round_.open_doubles, train)).reporting("double-open", tile=double, train=train)


def _close_double(round_: Round, train: int, how: EventKind, number: int) -> Round:
    others = tuple(other for other in round_.open_doubles if other != train)
    return round_.but(open_doubles=others).reporting(how, tile=Tile(number, number), train=train)


def _after_play(round_: Round, tile: Tile) -> Round:
    rules, seat = round_.rules, round_.turn.seat
    in_run = round_.in_run(seat)
    live_double = tile.is_double and not round_.is_dead(tile.high)
    if not round_.hands[seat] and in_run and rules.out_in_run == "after-all":
        return _next_turn(round_)
    if not round_.hands[seat]:
        must_cover = live_double and not rules.out_on_double and not in_run and round_.boneyard
        return round_ if must_cover else _finish(round_, out=seat)
    earns_a_tile = live_double if rules.after_double == "cover" else tile.is_double
    goes_on = _fits_own_train(round_) if in_run else earns_a_tile
    return round_ if goes_on else _end_turn(round_)


def _end_turn(round_: Round) -> Round:
    turn = round_.turn
    if not round_.rules.doubles_bind:
        for train in round_.open_doubles:
            round_ = _close_double(round_, train, "double-released", round_.end(train))
    if round_.rules.knock_penalty and turn.played and len(round_.hands[turn.seat]) == 1:
        return round_.but(turn=Turn(turn.seat, played=True, knock_due=True)).reporting("knock-due", turn.seat)
    return _next_turn(round_)


def _next_turn(round_: Round) -> Round:
    last_run = round_.runs_left == 1
    turn = Turn((round_.turn.seat + 1) % len(round_.hands))
    round_ = round_.but(turn=turn, runs_left=max(round_.runs_left - 1, 0))
    if not all(round_.hands):  # Somebody has gone out in their run, and the others still get theirs.
        first = next(seat for seat in _from_the_starter(round_) if not round_.hands[seat])
        return _finish(round_, out=first) if last_run else round_
    if last_run and round_.rules.doubles_bind:
        for train in _runs_ending_in_a_double(round_):
            round_ = _open_double(round_, train)
    return _finish(round_, out=None) if is_blocked(round_) else round_


def _from_the_starter(round_: Round) -> list[int]:
    players = len(round_.hands)
    return [(round_.starter + step) % players for step in range(players)]


def _runs_ending_in_a_double(round_: Round) -> tuple[int, ...]:
    in_order = _from_the_starter(round_)
    return tuple(seat for seat in in_order if round_.trains[seat] and round_.trains[seat][-1].tile.is_double)


def _finish(round_: Round, out: int | None) -> Round:
    rules = round_.rules
    scores = tuple(sum(points(tile, rules) for tile in hand) if hand else -rules.out_bonus for hand in round_.hands)
    return round_.but(open_doubles=(), result=Result(round_.hub, out, scores, round_.hands)).reporting(
        "round-over", out
    )
