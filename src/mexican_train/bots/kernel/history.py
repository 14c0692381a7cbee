"""The board before each move of a round, rebuilt from what one seat has seen."""

from __future__ import annotations

from mexican_train.bots.kernel import hands
from mexican_train.bots.kernel.board import (
    bars_doubles,
    ends_of,
    may_draw_freely,
    open_trains,
    set_out,
    show_draw,
    show_next_turn,
    show_pass,
    show_play,
    show_taking,
    tests_own_end,
)
from mexican_train.bots.kernel.compiling import compiled, entry
from mexican_train.bots.kernel.layout import DRAW, MISS, PASS, Array, Desk, Network, Round
from mexican_train.bots.kernel.machine import copy_record
from mexican_train.bots.kernel.plays import is_play, parts_of
from mexican_train.bots.kernel.policies import score_plays
from mexican_train.bots.kernel.rounds import list_plays

#: What a step's `own_end` says of the hand before that move: a tile fitted the player's own train, or none did.
UNKNOWN, HELD, LACKED = range(3)


@entry
def recall(round_: Round, tiles: Array, boards: Array, steps: Array, network: Network, desk: Desk) -> int:
    """Fill in `boards`, the steps' `own_end`, and the round as far as the seat to move can know it.

    `boards[0]` comes with the rules, hub, starter and sizes of the deal, and `round_.board` with today's turn and
    markers. `tiles` is that seat's hand, any drawn tile last. The legal plays are then scored on the desk, and counted.
    """
    seat, markers = round_.board.turn, round_.board.markers
    set_out(boards[0], boards[0].hub, boards[0].starter)
    _replay(boards, steps, seat, markers, False)
    _replay(boards, steps, seat, markers, True)
    round_.board = boards[len(steps)]
    round_.board.markers = markers
    hand = round_.hands[seat]
    hands.empty(hand)
    for tile in tiles:
        hands.add(hand, tile, round_.board.rules.double_blank)
    count = list_plays(round_.board, hand, desk)
    if count:
        score_plays(round_.board, hand, count, network, desk)
    return count


@compiled
def _replay(boards: Array, steps: Array, seat: int, markers: int, find_markers: bool) -> None:
    """Finding markers looks ahead at the boards of an earlier replay without it."""
    for index in range(len(steps)):
        step, train = steps[index], parts_of(steps[index].move)[2]
        if find_markers and is_play(step.move) and not open_trains(boards[index]) >> train & 1:
            boards[index].markers |= 1 << train
        unmarked = not boards[index].markers >> step.seat & 1
        if find_markers and is_play(step.move) and unmarked and tests_own_end(boards[index], train):
            step.own_end = _own_end(boards, steps, index, markers)
        copy_record(boards, index + 1, index)
        board = boards[index + 1]
        if is_play(step.move):
            show_play(board, step.move, step.own_end == LACKED)
        elif step.move == DRAW:
            show_draw(board)
        elif step.move == PASS:
            show_pass(board)
        elif step.move == MISS:
            for _ in range(min(board.rules.knock_penalty, board.boneyard)):
                show_taking(board)
        if (steps[index + 1].seat if index + 1 < len(steps) else seat) != step.seat:
            show_next_turn(board)


@compiled
def _own_end(boards: Array, steps: Array, start: int, markers: int) -> int:
    """Whether this play put a marker on. A view has only today's markers, but what came after it nearly always tells.

    Where it does not, the marker is taken to have stayed off. That agrees with the view too, and is the likelier.
    """
    seat = steps[start].seat
    end = boards[start].ends[seat]
    passed = False
    for index in range(start, len(steps)):
        board, move = boards[index], steps[index].move
        high, low, train = parts_of(move)
        if steps[index].seat != seat:
            if is_play(move) and train == seat:
                covers = board.open_count > 0 and board.open_doubles[0] == seat
                return HELD if covers or passed else LACKED
        elif is_play(move):
            if end in (high, low) and (train == seat or index == start or not board.drew):
                return HELD
        elif move in (DRAW, PASS):
            shows_lack = not (may_draw_freely(board) or bars_doubles(board) or board.drew)
            if shows_lack and ends_of(board, open_trains(board)) >> end & 1:
                return LACKED
            passed = passed or move == PASS
    return LACKED if markers >> seat & 1 and not passed else HELD
