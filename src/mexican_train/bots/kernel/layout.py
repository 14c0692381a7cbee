"""The kernel's records. A set of numbers, seats or trains is a mask with one bit for each."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np

SEATS, NUMBERS, TILES = 12, 19, 190
#: The Mexican train comes after every seat's.
MEXICAN = SEATS
#: More than a hand of 190 tiles can have on 13 ends.
MOST_PLAYS = 256
#: With the boneyard empty, two laps of passes can come between one play and the next.
MOST_MOVES = TILES * (2 * SEATS + 4)
NOTHING = -1
TILE_CODES, STYLES = NUMBERS << 5, 4
PLANS_KEPT, SHORT_ROUTE = 2048, 23

# A play is a larger number: see `plays.py`.
DRAW, PASS, KNOCK, MISS, STOP = 1, 2, 3, 4, 5

RANDOM, GREEDY, PLANNER, STRONG = range(4)

# An option's value is its place in the referee's list of values.
HIGHEST_HELD, COUNTDOWN, COUNTDOWN_HELD = range(3)
AFTER_TWO_TRAINS, AT_ONCE, AFTER_OWN_TRAIN = range(3)
COVER, ANYWHERE, CHAIN = range(3)
SINGLE, RUN = range(2)
ON_NO_FIT, ON_PASS = range(2)

#: The first inputs of the network describe the position, and the rest one play in it.
POSITION_INPUTS, INPUTS, WIDE, NARROW = 34, 118, 64, 32

# Numba reads the fields of a record as attributes, which a type checker cannot follow.
Options: TypeAlias = Any
Hand: TypeAlias = Any
Board: TypeAlias = Any
Round: TypeAlias = Any
Desk: TypeAlias = Any
Network: TypeAlias = Any
Guess: TypeAlias = Any
Array: TypeAlias = Any


def record(*fields: tuple[Any, ...] | str) -> np.dtype[Any]:
    """A field that is only named is a 64-bit number."""
    return np.dtype([(each, np.int64) if isinstance(each, str) else each for each in fields], align=True)


def blank(kind: np.dtype[Any]) -> Any:
    return np.zeros(1, kind)[0]


OPTIONS = record(
    *("players", "set", "hand", "hub", "opening", "open_play", "marker", "own_train_first", "free_draw"),
    *("after_double", "doubles_bind", "out_on_double", "knock_penalty", "double_blank"),
)

#: What only its holder sees.
HAND = record(
    ("partners", np.int32, NUMBERS),  # For each number, the numbers that share a tile with it.
    "numbers",
    "points",
    "fingerprint",
    *("drawn_high", "drawn_low"),  # The latest tile drawn.
    # The best train runs through route[first : last + 1]. It is known while `plan_from` is the train's end.
    *("plan_from", "first", "last"),
    "plan_is_exact",  # The search was not cut short, so the plan outlives the loss of a spare.
    ("planned", np.int32, NUMBERS),
    ("route", np.int8, TILES + 4),
)

#: What everyone sees, and can remember.
BOARD = record(
    ("rules", OPTIONS),
    *("hub", "starter", "boneyard", "over", "out"),
    *("turn", "played", "drew", "knock_due"),
    *("markers", "started", "running"),  # `running` holds the seats that have yet to finish an opening run.
    "crosswise",  # The trains whose last tile is a double.
    "open_count",
    ("open_doubles", np.int8, SEATS + 4),
    ("ends", np.int64, SEATS + 1),
    ("sizes", np.int64, SEATS),
    ("laid", np.int32, NUMBERS),
    "forgetful",  # No bot here reads the fields below, so they are not kept up.
    ("kept", np.int16, SEATS),  # How many drawn tiles each seat has kept.
    (
        "lacked_at",
        np.int16,
        (SEATS, NUMBERS),
    ),  # What `kept` was when the seat last showed that it lacked a number.
    ("passed_over", np.int32, SEATS),  # Ends that were open elsewhere when the seat chose its own train.
    ("streak", np.int16, SEATS),  # Plays in a row on the seat's own train.
)

ROUND = record(("board", BOARD), ("hands", HAND, SEATS), "next_draw", ("boneyard", np.int16, TILES))

NETWORK = record(
    ("first", np.float32, (INPUTS, WIDE)),
    ("first_bias", np.float32, WIDE),
    ("second", np.float32, (WIDE, NARROW)),
    ("second_bias", np.float32, NARROW),
    ("last", np.float32, NARROW),
)

#: Working space. Each thread needs its own.
DESK = record(
    ("plays", np.int64, MOST_PLAYS),
    "heaviest",
    ("moves", np.int32, MOST_MOVES),
    ("scores", np.float32, MOST_PLAYS),
    ("bots", np.int64, SEATS),
    # For the lab: a tip that each seat follows, or else one that it is kept from following out of habit.
    *(("follows", np.int64, SEATS), ("ignores", np.int64, SEATS)),
    *("choices", "advised"),  # How many choices such seats had, and how many of them the tip narrowed.
    ("streams", np.uint64, SEATS + 1),  # Each seat's randomness, then the shuffle's.
    "effort",  # A count of the work done, for budgets that repeat.
    # The search for a train.
    ("free", np.int32, NUMBERS),
    ("path", np.int8, TILES),
    ("best_path", np.int8, TILES),
    *(("untried", np.int32, TILES), ("doubles_left", np.int32, TILES), ("values", np.int32, TILES)),
    ("plans", record("key", ("last", np.int8), ("route", np.int8, SHORT_ROUTE)), PLANS_KEPT),
    # The network.
    ("trial", HAND, 2),  # A hand after a play, and its spares.
    ("unseen", np.float32, NUMBERS),
    ("rivals", np.int64, 3),
    ("inputs", np.float32, INPUTS),
    *(("position", np.float32, WIDE), ("wide", np.float32, WIDE), ("narrow", np.float32, NARROW)),
)
SHUFFLE = SEATS

#: One move that has been seen, with what `history.py` makes of it.
STEP = record("seat", "move", "own_end")

#: The hidden tiles, as `places.py` and `guessing.py` work on them. Most fields have an item for each place.
GUESS = record(
    *("used_hubs", "laps"),
    *("count", "held"),  # All the places, and the rivals', which come first.
    ("first", np.int64, SEATS + 1),  # Where each seat's places begin.
    *(("owner", np.int64, TILES), ("taken_at", np.int64, TILES), ("tiles", np.int16, TILES)),
    ("played_at", np.int64, TILE_CODES),
    ("allowed", np.uint8, (TILES, TILE_CODES)),
    *(("wanted_by", np.int64, TILES), ("queue", np.int64, TILES)),
    *(("log_weights", np.float64, SEATS), ("styles", np.float64, STYLES)),
)
