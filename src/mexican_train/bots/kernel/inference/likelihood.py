"""How well a rival's tiles explain its plays. How it plays is not known, so it is a mixture of styles."""

from __future__ import annotations

import math

import numpy as np

from mexican_train.bots.kernel.compiling import compiled, inlined
from mexican_train.bots.kernel.inference.habits import habits_of
from mexican_train.bots.kernel.inference.hidden_tiles import STYLES, HiddenTiles
from mexican_train.bots.kernel.inference.history import Step, shows_own_end
from mexican_train.bots.kernel.policies.choosing import planner_play, score_plays, slip_from
from mexican_train.bots.kernel.policies.network import Network
from mexican_train.bots.kernel.policies.workspace import GREEDY, PLANNER, RANDOM, STRONG, Workspace
from mexican_train.bots.kernel.records import Row
from mexican_train.bots.kernel.rules import hands
from mexican_train.bots.kernel.rules.move_codes import DRAW, is_play, parts_of
from mexican_train.bots.kernel.rules.rounds import list_plays
from mexican_train.bots.kernel.rules.state import Board, Hand

# A style follows one of the bots, but for a share of plays that it makes at random.
FOLLOWS = np.array([STRONG, PLANNER, PLANNER, GREEDY, RANDOM])
_STRAYS = np.array([0.02, 0.01, 0.4, 0.05, 1.0])
PRIOR = (0.5, 0.38, 0.05, 0.04, 0.03)
#: The log of a weight so small that the chain never returns to such a deal once it has left them.
IMPOSSIBLE = -40.0


@compiled
def log_weight(
    hidden: HiddenTiles, seat: int, boards: Row[Board], steps: Row[Step], networks: Row[Network], work: Workspace
) -> float:
    """How likely the seat's plays were with these tiles. Each style's share of that is left in `hidden.styles`."""
    hand, rules = hidden.replayed, boards[0].rules
    slot, penalty = hidden.first[seat], 0.0
    hands.empty(hand)
    for style in range(STYLES):
        hidden.styles[style] = hidden.prior[style]
    for index in range(len(steps)):
        step, board = steps[index], boards[index]
        if step.seat != seat:
            continue
        while slot < hidden.first[seat + 1] and hidden.taken_at[slot] < index:
            hands.add(hand, hidden.tiles[slot], rules)
            slot += 1
        if shows_own_end(step) and not hand.partners[board.ends[seat]]:
            penalty += IMPOSSIBLE
        if hidden.rivals_known and step.move == DRAW and list_plays(board, hand, work.legal):
            return IMPOSSIBLE
        if not is_play(step.move):
            continue
        count = list_plays(board, hand, work.legal)
        if count > 1 and hidden.rivals_known:
            chance = _chance_from_the_known(board, hand, count, step.move, networks, work)
            if not chance:
                return IMPOSSIBLE
            penalty += math.log(chance)
        elif count > 1:
            _weigh_styles(hidden, board, hand, count, step.move, work)
        high, low, _ = parts_of(step.move)
        hands.remove(hand, high, low, rules)
        work.effort += 4
    total = 0.0
    for style in range(STYLES):
        total += hidden.styles[style]
    for style in range(STYLES):
        hidden.styles[style] /= total
    return math.log(total) + penalty


@inlined
def _weigh_styles(hidden: HiddenTiles, board: Board, hand: Hand, count: int, made: int, work: Workspace) -> None:
    planned, liked, all_liked = planner_play(board, hand, count, work), 0.0, 0.0
    for index in range(count):
        kind, heft = habits_of(board, hand, work.legal.plays[index])
        liking = hidden.likings[kind] * hidden.likings[heft]
        liked, all_liked = liked + liking * (work.legal.plays[index] == made), all_liked + liking
    work.effort += 2 * count
    for style in range(STYLES):
        usual = planned if FOLLOWS[style] == PLANNER else work.legal.heaviest
        share = liked / all_liked if FOLLOWS[style] == STRONG else 1.0 * (made == usual)
        hidden.styles[style] *= _STRAYS[style] / count + (1 - _STRAYS[style]) * share


@compiled
def _chance_from_the_known(
    board: Board, hand: Hand, count: int, made: int, networks: Row[Network], work: Workspace
) -> float:
    """For a measurement, which knows that the seat is `planner` or a network. No bot or hint knows that."""
    bot, slips = work.lineup.bots[board.turn], work.lineup.slips[board.turn] / 100
    if bot == PLANNER:
        return 1.0 * (planner_play(board, hand, count, work) == made)
    best = score_plays(board, hand, count, networks[bot - STRONG], work)
    second = slip_from(best, count, work)
    return (1 - slips) * (work.legal.plays[best] == made) + slips * (work.legal.plays[second] == made)
