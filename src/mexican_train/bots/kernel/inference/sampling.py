"""Deals in proportion to how well they explain the rivals' plays.

A Metropolis chain swaps the tiles of two slots. How a rival plays is not known, so each is a mixture of styles.
"""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from mexican_train.bots.kernel.compiling import compiled, entry
from mexican_train.bots.kernel.inference.hidden_tiles import NEVER, STYLES, HiddenTiles, fill, lay_out, swap
from mexican_train.bots.kernel.inference.history import HELD, Step
from mexican_train.bots.kernel.intrinsics import copy_record
from mexican_train.bots.kernel.policies.choosing import planner_play, play_out
from mexican_train.bots.kernel.policies.network import Network
from mexican_train.bots.kernel.policies.workspace import GREEDY, PLANNER, RANDOM, STRONG, Workspace
from mexican_train.bots.kernel.records import Row
from mexican_train.bots.kernel.rules import hands
from mexican_train.bots.kernel.rules.chance import SHUFFLE, below, fraction, shuffle
from mexican_train.bots.kernel.rules.move_codes import STOP, is_play, parts_of
from mexican_train.bots.kernel.rules.rounds import advance, list_plays
from mexican_train.bots.kernel.rules.state import NOTHING, Board, Round

# A style follows one of the bots, but for a share of plays that it makes at random.
_FOLLOWS = np.array([PLANNER, PLANNER, GREEDY, RANDOM])
_STRAYS = np.array([0.02, 0.4, 0.05, 1.0])
_PRIOR = np.array([0.4, 0.45, 0.1, 0.05])
#: The log of a weight so small that the chain never returns to such a deal once it has left them.
_IMPOSSIBLE = -40.0
#: Several times what hands of 15 need. It keeps very big hands from stalling the chain.
_MOST_EFFORT_A_SWEEP = 25_000


@entry
def start_sampling(hidden: HiddenTiles, round_: Round, boards: Row[Board], steps: Row[Step], work: Workspace) -> bool:
    """Find a first deal. False means that none agrees with these moves."""
    lay_out(hidden, round_, boards, steps)
    return fill(hidden, work.chance)


@entry
def explore(
    hidden: HiddenTiles,
    rounds: Row[Round],
    boards: Row[Board],
    steps: Row[Step],
    moves: Row[int],
    swaps: int,
    network: Network,
    workspaces: Row[Workspace],
    points: NDArray[np.float64],
) -> None:
    """For each row of `points`, try `swaps` swaps for each rival's slot, deal, and play out each of `moves`.

    `rounds[0]` is the position and is left holding the last deal. `rounds[1]` is working space.
    The workspace comes in a row, as for `recall`.
    """
    work, players = workspaces[0], rounds[0].board.rules.players
    for seat in range(players):
        if seat != rounds[0].board.turn:
            hidden.log_weights[seat] = _log_weight(hidden, seat, boards, steps, work)
    for deal in range(len(points)):
        most_effort = work.effort + work.search.nodes + swaps * _MOST_EFFORT_A_SWEEP
        for _ in range(swaps * hidden.held):
            if work.effort + work.search.nodes < most_effort:
                _try_a_swap(hidden, boards, steps, work)
        _deal(hidden, rounds[0], boards, steps, work)
        for index in range(len(moves)):
            copy_record(rounds[1], rounds[0])
            advance(rounds[1], moves[index])
            play_out(rounds[1], network, work)
            for seat in range(players):
                points[deal, index, seat] = rounds[1].hands[seat].points


@compiled
def _try_a_swap(hidden: HiddenTiles, boards: Row[Board], steps: Row[Step], work: Workspace) -> None:
    one, other = below(work.chance, SHUFFLE, hidden.held), below(work.chance, SHUFFLE, hidden.count)
    tiles, seat, rival = hidden.tiles, hidden.owner[one], hidden.owner[other]
    if not hidden.allowed[one, tiles[other]] & hidden.allowed[other, tiles[one]]:
        return
    swap(hidden, one, other)
    if seat == rival and hidden.taken_at[one] == hidden.taken_at[other]:
        return
    weight = _log_weight(hidden, seat, boards, steps, work)
    two_hands = rival != NOTHING and rival != seat
    rivals_weight = _log_weight(hidden, rival, boards, steps, work) if two_hands else 0.0
    gain = weight - hidden.log_weights[seat] + (rivals_weight - hidden.log_weights[rival] if two_hands else 0.0)
    if gain >= 0 or fraction(work.chance) < math.exp(gain):
        hidden.log_weights[seat] = weight
        if two_hands:
            hidden.log_weights[rival] = rivals_weight
    else:
        swap(hidden, one, other)


@compiled
def _log_weight(hidden: HiddenTiles, seat: int, boards: Row[Board], steps: Row[Step], work: Workspace) -> float:
    """How likely the seat's plays were with these tiles. Each style's share of that is left in `hidden.styles`."""
    hand, rules = hidden.replayed, boards[0].rules
    slot, penalty = hidden.first[seat], 0.0
    hands.empty(hand)
    for style in range(STYLES):
        hidden.styles[style] = _PRIOR[style]
    for index in range(len(steps)):
        step, board = steps[index], boards[index]
        if step.seat != seat:
            continue
        while slot < hidden.first[seat + 1] and hidden.taken_at[slot] < index:
            hands.add(hand, hidden.tiles[slot], rules)
            slot += 1
        if (step.own_end == HELD or step.move == STOP) and not hand.partners[board.ends[seat]]:
            penalty += _IMPOSSIBLE
        if not is_play(step.move):
            continue
        count = list_plays(board, hand, work.legal)
        if count > 1:
            planned = planner_play(board, hand, count, work)
            for style in range(STYLES):
                usual = planned if _FOLLOWS[style] == PLANNER else work.legal.heaviest
                hidden.styles[style] *= _STRAYS[style] / count + (1 - _STRAYS[style]) * (step.move == usual)
        high, low, _ = parts_of(step.move)
        hands.remove(hand, high, low, rules)
        work.effort += 4
    total = 0.0
    for style in range(STYLES):
        total += hidden.styles[style]
    for style in range(STYLES):
        hidden.styles[style] /= total
    return math.log(total) + penalty


@compiled
def _deal(hidden: HiddenTiles, round_: Round, boards: Row[Board], steps: Row[Step], work: Workspace) -> None:
    """Give the rivals their tiles and a style each, and shuffle the rest."""
    board, rules = round_.board, round_.board.rules
    for seat in range(rules.players):
        hand = round_.hands[seat]
        work.lineup.bots[seat] = STRONG
        if seat != board.turn:
            _log_weight(hidden, seat, boards, steps, work)
            luck, style = fraction(work.chance), 0
            while style < STYLES - 1 and luck > hidden.styles[style]:
                luck, style = luck - hidden.styles[style], style + 1
            work.lineup.bots[seat] = _FOLLOWS[style]
            hands.empty(hand)
            for tile in hidden.tiles[hidden.first[seat] : hidden.first[seat + 1]]:
                if hidden.played_at[tile] == NEVER:
                    hands.add(hand, tile, rules)
        hands.plan(hand, board.ends[seat], rules, work.search)
    for index in range(board.boneyard):
        round_.boneyard[index] = hidden.tiles[hidden.held + index]
    shuffle(work.chance, round_.boneyard, board.boneyard)
    round_.next_draw = 0
