"""The records of a round. A set of numbers, seats or trains is a mask with one bit for each."""

from __future__ import annotations

from typing import Annotated

import numpy as np

from mexican_train.bots.kernel.records import Grid, Record, Row
from mexican_train.bots.kernel.rules.supported import Options, options_of
from mexican_train.engine.rules import Rules

SEATS, NUMBERS, TILES = 12, 19, 190
#: The Mexican train comes after every seat's.
MEXICAN = SEATS
#: More than a hand of 190 tiles can have on 13 ends.
MOST_PLAYS = 256
#: With the boneyard empty, two laps of passes can come between one play and the next.
MOST_MOVES = TILES * (2 * SEATS + 4)
NOTHING = -1


class Hand(Record):
    """What only its holder sees."""

    #: For each number, the numbers that share a tile with it.
    partners: Annotated[Row[int], np.int32, NUMBERS]
    numbers: int
    points: int
    fingerprint: int
    #: The latest tile drawn.
    drawn_high: int
    drawn_low: int
    #: The best train runs through `route[first : last + 1]`. It is known while `plan_from` is the train's end.
    plan_from: int
    first: int
    last: int
    #: The search was not cut short, so the plan outlives the loss of a spare.
    plan_is_exact: int
    planned: Annotated[Row[int], np.int32, NUMBERS]
    route: Annotated[Row[int], np.int8, TILES + 4]


class Board(Record):
    """What everyone sees, and can remember."""

    rules: Options
    hub: int
    starter: int
    boneyard: int
    over: int
    out: int
    turn: int
    played: int
    drew: int
    knock_due: int
    markers: int
    #: The trains that have a tile.
    started: int
    #: The seats that have yet to finish an opening run.
    running: int
    #: The trains whose last tile is a double.
    crosswise: int
    open_count: int
    open_doubles: Annotated[Row[int], np.int8, SEATS + 4]
    ends: Annotated[Row[int], SEATS + 1]
    sizes: Annotated[Row[int], SEATS]
    #: For each number, the numbers that share a tile with it on the table.
    laid: Annotated[Row[int], np.int32, NUMBERS]
    #: No bot here reads the fields below, so they are not kept up.
    forgetful: int
    #: How many drawn tiles each seat has kept.
    kept: Annotated[Row[int], np.int16, SEATS]
    #: What `kept` was when the seat last showed that it lacked a number.
    lacked_at: Annotated[Grid[int], np.int16, SEATS, NUMBERS]
    #: Ends that were open elsewhere when the seat chose its own train.
    passed_over: Annotated[Row[int], np.int32, SEATS]
    #: Plays in a row on the seat's own train.
    streak: Annotated[Row[int], np.int16, SEATS]


class Round(Record):
    board: Board
    hands: Annotated[Row[Hand], SEATS]
    next_draw: int
    #: In a trial each seat draws from a place of its own among so many tiles. See `part_the_draws`.
    parted: int
    places: Annotated[Row[int], np.int16, SEATS]
    boneyard: Annotated[Row[int], np.int16, TILES]


class PlayList(Record):
    """The legal plays of the position that was last asked about."""

    plays: Annotated[Row[int], MOST_PLAYS]
    heaviest: int


def new_rounds(rules: Rules, players: int, count: int = 1) -> Row[Round]:
    rounds, options = Round.zeros(count), options_of(rules, players)
    for index in range(count):
        rounds[index].board.rules = options
    return rounds
