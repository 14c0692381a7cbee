"""Tiles and moves as single numbers.

A play's bits, from the top: its weight, its high number, the rank of its train, its low number and its train. So
sorting plays from the largest gives the order of `bots.plays.ranked_plays`.
"""

from __future__ import annotations

from mexican_train.bots.kernel.compiling import inlined
from mexican_train.bots.kernel.intrinsics import assume_not_negative
from mexican_train.bots.kernel.rules.state import MEXICAN, NUMBERS
from mexican_train.bots.kernel.rules.supported import WEIGHTS_IN_A_ROW, Options
from mexican_train.engine import moves
from mexican_train.engine.moves import Action, Move
from mexican_train.engine.rules import Rules
from mexican_train.engine.tiles import Tile
from mexican_train.engine.transition import points

TILE_CODES = NUMBERS << 5
# A play is a larger number.
DRAW, PASS, KNOCK, MISS, STOP = range(1, 6)
_CODES: dict[Action, int] = {"draw": DRAW, "pass": PASS, "knock": KNOCK, "miss": MISS, "stop": STOP}
_ACTIONS = {code: action for action, code in _CODES.items()}


@inlined
def tile_code(one: int, other: int) -> int:
    return max(one, other) << 5 | min(one, other)


@inlined
def numbers_of(tile: int) -> tuple[int, int]:
    return tile >> 5 & 31, tile & 31


@inlined
def weight(one: int, other: int, rules: Options) -> int:
    """What a tile costs when it is left in a hand."""
    place = one * WEIGHTS_IN_A_ROW + other
    assume_not_negative(place)
    return rules.weights[place] + 0  # The sum has 64 bits.


@inlined
def play_code(one: int, other: int, train: int, seat: int, rules: Options) -> int:
    rank = 15 if train == seat else 14 if train == MEXICAN else 13 - train
    return weight(one, other, rules) << 18 | max(one, other) << 13 | rank << 9 | min(one, other) << 4 | train


@inlined
def is_play(move: int) -> bool:
    return move > STOP


@inlined
def parts_of(play: int) -> tuple[int, int, int]:
    """The high number, the low number and the train."""
    return play >> 13 & 31, play >> 4 & 31, play & 15


@inlined
def weight_of(play: int) -> int:
    return play >> 18


def move_code(move: Move, rules: Rules) -> int:
    """For a play, the same number as `play_code` gives."""
    if move.tile is None or move.train is None:
        return _CODES[move.action]
    (high, low), train = move.tile, MEXICAN if move.train == moves.MEXICAN else move.train
    rank = 15 if train == move.seat else 14 if train == MEXICAN else 13 - train
    return points(move.tile, rules) << 18 | high << 13 | rank << 9 | low << 4 | train


def move_from(code: int, seat: int) -> Move:
    if code in _ACTIONS:
        return Move(seat, _ACTIONS[code])
    train = code & 15
    return Move(seat, "play", Tile(code >> 13 & 31, code >> 4 & 31), moves.MEXICAN if train == MEXICAN else train)
