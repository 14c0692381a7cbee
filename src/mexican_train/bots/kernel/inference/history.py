"""The board before each move of a round, from the moves and events that one seat has seen."""

from __future__ import annotations

from mexican_train.bots.kernel.compiling import compiled, entry, inlined
from mexican_train.bots.kernel.intrinsics import copy_record
from mexican_train.bots.kernel.policies.choosing import score_plays
from mexican_train.bots.kernel.policies.network import Network
from mexican_train.bots.kernel.policies.workspace import Workspace
from mexican_train.bots.kernel.records import Record, Row
from mexican_train.bots.kernel.rules import hands
from mexican_train.bots.kernel.rules.board import (
    set_out,
    show_draw,
    show_next_turn,
    show_pass,
    show_play,
    show_taking,
    tests_own_end,
)
from mexican_train.bots.kernel.rules.move_codes import DRAW, PASS, STOP, is_play, parts_of
from mexican_train.bots.kernel.rules.rounds import list_plays
from mexican_train.bots.kernel.rules.state import Board, Round

#: What a step's `own_end` says of the hand before that move: a tile fitted the player's own train, or none did.
UNKNOWN, HELD, LACKED = range(3)


class Step(Record):
    """One move that has been seen, and what its events say."""

    seat: int
    move: int
    #: How many tiles the seat took from the boneyard.
    taken: int
    #: Whether its marker went on.
    marked: int
    own_end: int


@inlined
def shows_own_end(step: Step) -> bool:
    """Whether the hand must have had a tile for its own train before this move."""
    return step.own_end == HELD or step.move == STOP


@entry
def recall(
    rounds: Row[Round],
    tiles: Row[int],
    boards: Row[Board],
    steps: Row[Step],
    network: Network,
    workspaces: Row[Workspace],
) -> int:
    """Fill in `boards`, the steps' `own_end`, and `rounds[0]` as far as the seat to move can know it.

    `boards[0]` comes with the rules, hub, starter and sizes of the deal, and `rounds[0].board` with today's turn.
    `tiles` is that seat's hand, any drawn tile last. The legal plays are then scored in the workspace, and counted.

    The round and the workspace come in rows, since NumPy spells out every field of a lone record on each call.
    """
    round_, work = rounds[0], workspaces[0]
    seat = round_.board.turn
    if not boards[0].laid[boards[0].hub]:  # A sketch's board comes set out.
        set_out(boards[0], boards[0].hub, boards[0].starter)
    for index in range(len(steps)):
        copy_record(boards[index + 1], boards[index])
        _show(boards[index + 1], steps[index])
        if (steps[index + 1].seat if index + 1 < len(steps) else seat) != steps[index].seat:
            show_next_turn(boards[index + 1])
    copy_record(round_.board, boards[len(steps)])
    hand = round_.hands[seat]
    hands.empty(hand)
    for tile in tiles:
        hands.add(hand, tile, round_.board.rules)
    count = list_plays(round_.board, hand, work.legal)
    if count:
        score_plays(round_.board, hand, count, network, work)
    return count


@compiled
def _show(board: Board, step: Step) -> None:
    if is_play(step.move):
        if step.marked:
            step.own_end = LACKED
        elif tests_own_end(board, parts_of(step.move)[2]) and not board.markers >> step.seat & 1:
            step.own_end = HELD
        show_play(board, step.move, step.marked != 0)
    elif step.move == DRAW:
        show_draw(board)
    elif step.move == PASS:
        show_pass(board)
    else:
        for _ in range(step.taken):
            show_taking(board)
