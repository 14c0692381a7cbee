"""What a move does to a position."""

from __future__ import annotations

from dataclasses import replace
from typing import TypeVar

from mexican_train.engine.legality import allowed, is_blocked
from mexican_train.engine.moves import Move
from mexican_train.engine.rules import Rules
from mexican_train.engine.state import Result, Round, Turn
from mexican_train.engine.tiles import Laid, Tile

T = TypeVar("T")


def points(tile: Tile, rules: Rules) -> int:
    """What a tile costs when it is left in a hand."""
    return tile.pips or rules.double_blank


def advance(round_: Round, move: Move) -> Round:
    move = allowed(round_, move)
    round_ = round_.but(moves=(*round_.moves, move))
    if move.tile is not None and move.train is not None:
        return _after_play(_lay(round_, move.tile, move.train), move.tile)
    match move.action:
        case "draw":
            return _draw(round_, 1).but(turn=replace(round_.turn, drawn=round_.boneyard[0]))
        case "pass":
            return _end_turn(round_.but(markers=round_.markers | {move.seat}))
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
    seat = round_.turn.seat
    hand = round_.hands[seat] + round_.boneyard[:count]
    return round_.but(hands=_with(round_.hands, seat, hand), boneyard=round_.boneyard[count:])


def _lay(round_: Round, tile: Tile, train: int) -> Round:
    seat, end = round_.turn.seat, round_.end(train)
    open_doubles = tuple(each for each in round_.open_doubles if each != train)
    if tile.is_double and not round_.in_run(seat):
        open_doubles += (train,)
    laid = round_.but(
        hands=_with(round_.hands, seat, tuple(each for each in round_.hands[seat] if each != tile)),
        trains=_with(round_.trains, train, (*round_.trains[train], Laid(end, tile.other(end)))),
        markers=_markers_after_play(round_, train),
        open_doubles=(),
        turn=Turn(seat, played=True),
    )
    return _opening(laid, open_doubles) if open_doubles else laid


def _markers_after_play(round_: Round, train: int) -> frozenset[int]:
    seat = round_.turn.seat
    if train == seat:
        return round_.markers - {seat}
    if round_.rules.marker == "own-train" and not round_.open_doubles and not _fits_own_train(round_):
        return round_.markers | {seat}
    return round_.markers


def _fits_own_train(round_: Round) -> bool:
    end = round_.end(round_.turn.seat)
    return any(end in tile for tile in round_.hands[round_.turn.seat])


def _opening(round_: Round, trains: tuple[int, ...]) -> Round:
    """Open the doubles at the end of these trains, but for the dead ones."""
    return round_.but(open_doubles=tuple(each for each in trains if not round_.is_dead(round_.end(each))))


def _after_play(round_: Round, tile: Tile) -> Round:
    rules, seat = round_.rules, round_.turn.seat
    in_run = round_.in_run(seat)
    live_double = tile.is_double and not round_.is_dead(tile.high)
    if not round_.hands[seat]:
        must_cover = live_double and not rules.out_on_double and not in_run and round_.boneyard
        return round_ if must_cover else _finish(round_, out=seat)
    earns_a_tile = live_double if rules.after_double == "cover" else tile.is_double
    goes_on = _fits_own_train(round_) if in_run else earns_a_tile
    return round_ if goes_on else _end_turn(round_)


def _end_turn(round_: Round) -> Round:
    turn = round_.turn
    if round_.open_doubles and not round_.rules.doubles_bind:
        round_ = round_.but(open_doubles=())
    if round_.rules.knock_penalty and turn.played and len(round_.hands[turn.seat]) == 1:
        return round_.but(turn=Turn(turn.seat, played=True, knock_due=True))
    return _next_turn(round_)


def _next_turn(round_: Round) -> Round:
    last_run = round_.runs_left == 1
    turn = Turn((round_.turn.seat + 1) % len(round_.hands))
    round_ = round_.but(turn=turn, runs_left=max(round_.runs_left - 1, 0))
    if last_run and round_.rules.doubles_bind:
        round_ = _opening(round_, _runs_ending_in_a_double(round_))
    return _finish(round_, out=None) if is_blocked(round_) else round_


def _runs_ending_in_a_double(round_: Round) -> tuple[int, ...]:
    players = len(round_.hands)
    in_order = ((round_.starter + step) % players for step in range(players))
    return tuple(seat for seat in in_order if round_.trains[seat] and round_.trains[seat][-1].tile.is_double)


def _finish(round_: Round, out: int | None) -> Round:
    scores = tuple(sum(points(tile, round_.rules) for tile in hand) for hand in round_.hands)
    return round_.but(open_doubles=(), result=Result(round_.hub, out, scores, round_.hands))
