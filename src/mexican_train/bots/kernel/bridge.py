"""Between the referee's values and the kernel's records."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from importlib.resources import as_file, files
from pathlib import Path
from typing import Final

import numpy as np

from mexican_train.bots.kernel import layout
from mexican_train.bots.kernel.layout import Array, Desk, Network
from mexican_train.engine.moves import MEXICAN, Action, Move
from mexican_train.engine.rules import CHOICES, Rules
from mexican_train.engine.tiles import Tile

#: The options that no round depends on. The kernel plays by every other, and a test holds that.
OUTSIDE_A_ROUND: Final = ("preset", "rounds", "direction", "tie_break")
BOTS: Final = {
    "random": layout.RANDOM,
    "greedy": layout.GREEDY,
    "planner": layout.PLANNER,
    "strong": layout.STRONG,
}

_CODES: dict[Action, int] = {
    "draw": layout.DRAW,
    "pass": layout.PASS,
    "knock": layout.KNOCK,
    "miss": layout.MISS,
    "stop": layout.STOP,
}
_ACTIONS = {code: action for action, code in _CODES.items()}
_CACHE_LINE = 64


@cache
def options_of(rules: Rules, players: int) -> tuple[int, ...]:
    values = rules.for_players(players).to_json() | {"players": players}
    return tuple(
        CHOICES[name].index(values[name]) if isinstance(values[name], str) else int(values[name])
        for name in layout.OPTIONS.names or ()
    )


def new_rounds(rules: Rules, players: int, count: int = 1) -> Array:
    rounds = np.zeros(count, layout.ROUND)
    rounds["board"]["rules"] = options_of(rules, players)
    return rounds


def new_desk(bots: Sequence[str] = (), seed: int = 0) -> Desk:
    desk = layout.blank(layout.DESK)
    desk["bots"][: len(bots)] = [BOTS[bot] for bot in bots]
    desk["streams"] = seed % 2**64
    return desk


def move_code(move: Move, rules: Rules) -> int:
    """The same number as `plays.play_code` gives."""
    if move.tile is None or move.train is None:
        return _CODES[move.action]
    (high, low), train = move.tile, layout.MEXICAN if move.train == MEXICAN else move.train
    rank = 15 if train == move.seat else 14 if train == layout.MEXICAN else 13 - train
    return (high + low or rules.double_blank) << 18 | high << 13 | rank << 9 | low << 4 | train


def move_from(code: int, seat: int) -> Move:
    if code in _ACTIONS:
        return Move(seat, _ACTIONS[code])
    train = code & 15
    return Move(seat, "play", Tile(code >> 13 & 31, code >> 4 & 31), MEXICAN if train == layout.MEXICAN else train)


def new_network() -> Network:
    """All zeros. It starts on a cache line, so that no row of weights is loaded across two."""
    space = np.zeros(layout.NETWORK.itemsize + _CACHE_LINE, np.uint8)
    start = -space.ctypes.data % _CACHE_LINE
    return space[start : start + layout.NETWORK.itemsize].view(layout.NETWORK)[0]


def read_network(path: Path) -> Network:
    network = new_network()
    with np.load(path, allow_pickle=False) as weights:
        for name in layout.NETWORK.names or ():
            network[name] = weights[name]
    return network


@cache
def shipped_network() -> Network:
    with as_file(files("mexican_train.bots") / "strong.npz") as path:
        return read_network(path)
