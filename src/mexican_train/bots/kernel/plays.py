"""Tiles and plays as single numbers.

A play's bits, from the top: its weight, its high number, the rank of its train, its low number and its train. So
sorting plays from the largest gives the order of `bots.plays.ranked_plays`.
"""

from __future__ import annotations

from mexican_train.bots.kernel.compiling import inlined
from mexican_train.bots.kernel.layout import MEXICAN, STOP


@inlined
def tile_code(one: int, other: int) -> int:
    return max(one, other) << 5 | min(one, other)


@inlined
def numbers_of(tile: int) -> tuple[int, int]:
    return tile >> 5, tile & 31


@inlined
def weight(one: int, other: int, double_blank: int) -> int:
    return one + other if one + other else double_blank


@inlined
def play_code(one: int, other: int, train: int, seat: int, double_blank: int) -> int:
    rank = 15 if train == seat else 14 if train == MEXICAN else 13 - train
    return weight(one, other, double_blank) << 18 | max(one, other) << 13 | rank << 9 | min(one, other) << 4 | train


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
