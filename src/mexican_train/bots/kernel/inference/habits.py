"""How likely `strong` is to make a play, from its kind. The network itself is too slow to weigh deals."""

from __future__ import annotations

from functools import cache
from importlib.resources import as_file, files

import numpy as np
from numpy.typing import NDArray

from mexican_train.bots.kernel.compiling import entry, inlined
from mexican_train.bots.kernel.policies.choosing import play_on, score_plays
from mexican_train.bots.kernel.policies.network import Network
from mexican_train.bots.kernel.policies.training_examples import deal_any_round
from mexican_train.bots.kernel.policies.workspace import STRONG, Workspace
from mexican_train.bots.kernel.records import Row
from mexican_train.bots.kernel.rules import hands
from mexican_train.bots.kernel.rules.move_codes import parts_of, weight_of
from mexican_train.bots.kernel.rules.rounds import list_plays
from mexican_train.bots.kernel.rules.state import Board, Hand, Round

_KINDS, _WEIGHTS = 2 * 4 * 4 * 2 * 3 * 2, 13
#: A play's liking is the product of two of these: one for its kind, and one for its weight.
HABITS = _KINDS + 4 * _WEIGHTS


@cache
def shipped_habits() -> NDArray[np.float32]:
    with as_file(files("mexican_train.bots") / "habits.npz") as path, np.load(path, allow_pickle=False) as stored:
        likings: NDArray[np.float32] = stored["likings"]
        return likings


@inlined
def habits_of(board: Board, hand: Hand, play: int) -> tuple[int, int]:
    """The hand must have its plan."""
    (high, low, train), seat = parts_of(play), board.turn
    own, spare, far = train == seat, hands.is_spare(hand, high, low), high + low - board.ends[train]
    one, other = hand.route[hand.last], hand.route[max(hand.last - 1, 0)]
    is_last = (max(one, other) == high) & (min(one, other) == low)
    role = 0 if spare else 1 if hands.is_next(hand, high, low) else 2 + is_last
    but_this = ~(1 << board.ends[train])
    spare_follows, any_follows = hands.spare_partners(hand, far) & but_this != 0, hand.partners[far] & but_this != 0
    spares = board.sizes[seat] - hand.last + hand.first
    kind = (own * 4 + role) * 4 + (high == low) * 2 + spare_follows
    kind = ((kind * 2 + (board.markers >> seat & 1)) * 3 + (spares > 1) + (spares > 3)) * 2 + any_follows
    heft = min(weight_of(play) * 6 // board.rules.set, _WEIGHTS - 1)
    return kind, _KINDS + (own * 2 + spare) * _WEIGHTS + heft


@entry
def watch(round_: Round, networks: Row[Network], work: Workspace, habits: NDArray[np.int16]) -> None:
    """Fill each row with the habits of the plays that `strong` chose between, its own choice first."""
    board, row = round_.board, 0
    board.over = 1
    while row < len(habits):
        if board.over:
            deal_any_round(round_, work)
        hand = round_.hands[board.turn]
        count = 0 if board.knock_due else list_plays(board, hand, work.legal)
        if 1 < count <= habits.shape[1] and work.lineup.bots[board.turn] == STRONG:
            best = score_plays(board, hand, count, networks[0], work)
            for index in range(count):
                play = work.legal.plays[(best + index) % count]
                habits[row, index, 0], habits[row, index, 1] = habits_of(board, hand, play)
            row += 1
        play_on(round_, networks, work, 1)
