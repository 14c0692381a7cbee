"""Deals in proportion to how well they explain the rivals' plays.

A Metropolis chain swaps the tiles of two slots.
"""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from mexican_train.bots.kernel.compiling import compiled, entry, inlined
from mexican_train.bots.kernel.inference.hidden_tiles import NEVER, STYLES, HiddenTiles, fill, lay_out, swap
from mexican_train.bots.kernel.inference.history import Step, shows_own_end
from mexican_train.bots.kernel.inference.likelihood import FOLLOWS, IMPOSSIBLE, log_weight
from mexican_train.bots.kernel.intrinsics import copy_record
from mexican_train.bots.kernel.policies.fates import Fate, follow
from mexican_train.bots.kernel.policies.network import Network
from mexican_train.bots.kernel.policies.values import play_laps
from mexican_train.bots.kernel.policies.workspace import STRONG, Workspace
from mexican_train.bots.kernel.records import Row
from mexican_train.bots.kernel.rules import hands
from mexican_train.bots.kernel.rules.chance import SHUFFLE, below, fraction, shuffle
from mexican_train.bots.kernel.rules.move_codes import numbers_of
from mexican_train.bots.kernel.rules.rounds import advance, part_the_draws
from mexican_train.bots.kernel.rules.state import MOST_MOVES, NOTHING, Board, Round

#: Several times what hands of 15 need. It keeps very big hands from stalling the chain.
_MOST_EFFORT_A_SWEEP = 25_000
_MOST_SWAPS_TO_AGREE = 200_000


@entry
def start_sampling(hidden: HiddenTiles, round_: Round, boards: Row[Board], steps: Row[Step], work: Workspace) -> bool:
    """Find a first deal. False means that none agrees with these moves."""
    lay_out(hidden, round_, boards, steps)
    if not fill(hidden, work.chance):
        return False
    _give_own_ends(hidden, boards, steps, work)
    return True


@compiled
def _give_own_ends(hidden: HiddenTiles, boards: Row[Board], steps: Row[Step], work: Workspace) -> None:
    """No ban can say that a hand had some tile. In a long round the chain is too slow to find those by itself."""
    missing = _missing_own_ends(hidden, boards, steps)
    for _ in range(_MOST_SWAPS_TO_AGREE):
        if not missing:
            return
        one, other = below(work.chance, SHUFFLE, hidden.held), below(work.chance, SHUFFLE, hidden.count)
        if _may_swap(hidden, one, other):
            swap(hidden, one, other)
            after = _missing_own_ends(hidden, boards, steps)
            if after <= missing:
                missing = after
            else:
                swap(hidden, one, other)


@compiled
def _missing_own_ends(hidden: HiddenTiles, boards: Row[Board], steps: Row[Step]) -> int:
    """How many of the rivals' moves show a tile for their own train that this deal does not give them."""
    missing = 0
    for index in range(len(steps)):
        seat = steps[index].seat
        if seat != boards[len(steps)].turn and shows_own_end(steps[index]):
            numbers = 0
            for slot in range(hidden.first[seat], hidden.first[seat + 1]):
                high, low = numbers_of(hidden.tiles[slot])
                if hidden.taken_at[slot] < index <= hidden.played_at[hidden.tiles[slot]]:
                    numbers |= 1 << high | 1 << low
            missing += not numbers >> boards[index].ends[seat] & 1
    return missing


@inlined
def _may_swap(hidden: HiddenTiles, one: int, other: int) -> int:
    return hidden.allowed[one, hidden.tiles[other]] & hidden.allowed[other, hidden.tiles[one]]


@entry
def explore(
    hidden: HiddenTiles,
    rounds: Row[Round],
    boards: Row[Board],
    steps: Row[Step],
    moves: Row[int],
    swaps: int,
    laps: int,
    ending: float,
    networks: Row[Network],
    workspaces: Row[Workspace],
    points: NDArray[np.float64],
    fates: Row[Fate],
) -> None:
    """For each row of `points`, try `swaps` swaps for each rival's slot, deal, and play each of `moves` on for `laps`.

    The points are those judged then, but for the share `ending`, which is what the round goes on to leave.
    If there are `fates`, one for each deal and move, those are filled in place of the points.
    `rounds[0]` is the position and is left holding the last deal. `rounds[1]` is working space.
    The workspace comes in a row, as for `recall`.
    """
    work, players = workspaces[0], rounds[0].board.rules.players
    for seat in range(players):
        if seat != rounds[0].board.turn:
            hidden.log_weights[seat] = log_weight(hidden, seat, boards, steps, networks, work)
    for deal in range(len(points)):
        most_effort = work.effort + work.search.nodes + swaps * _MOST_EFFORT_A_SWEEP
        for _ in range(swaps * hidden.held):
            if work.effort + work.search.nodes < most_effort or hidden.rivals_known:
                _try_a_swap(hidden, boards, steps, networks, work)
        _deal(hidden, rounds[0], boards, steps, networks, work)
        for index in range(len(moves)):
            copy_record(rounds[1], rounds[0])
            if len(fates):
                follow(rounds[1], moves[index], networks, work, fates[deal * len(moves) + index])
                continue
            advance(rounds[1], moves[index])
            play_laps(rounds[1], rounds[0].board.turn, laps, networks, work)
            for seat in range(players):
                points[deal, index, seat] = work.valuing.points[seat]
            if ending:
                play_laps(rounds[1], rounds[0].board.turn, MOST_MOVES, networks, work)
                for seat in range(players):
                    points[deal, index, seat] += ending * (work.valuing.points[seat] - points[deal, index, seat])


@compiled
def _try_a_swap(
    hidden: HiddenTiles, boards: Row[Board], steps: Row[Step], networks: Row[Network], work: Workspace
) -> None:
    one, other = below(work.chance, SHUFFLE, hidden.held), below(work.chance, SHUFFLE, hidden.count)
    seat, rival = hidden.owner[one], hidden.owner[other]
    if not _may_swap(hidden, one, other):
        return
    swap(hidden, one, other)
    if seat == rival and hidden.taken_at[one] == hidden.taken_at[other]:
        return
    weight = log_weight(hidden, seat, boards, steps, networks, work)
    # A deal that is already possible is not left for one that is not, whatever the other hand would gain.
    two_hands = rival != NOTHING and rival != seat and not (hidden.rivals_known and weight == IMPOSSIBLE)
    rivals_weight = log_weight(hidden, rival, boards, steps, networks, work) if two_hands else 0.0
    gain = weight - hidden.log_weights[seat] + (rivals_weight - hidden.log_weights[rival] if two_hands else 0.0)
    if gain >= 0 or fraction(work.chance) < math.exp(gain):
        hidden.log_weights[seat] = weight
        if two_hands:
            hidden.log_weights[rival] = rivals_weight
    else:
        swap(hidden, one, other)


@compiled
def _deal(
    hidden: HiddenTiles, round_: Round, boards: Row[Board], steps: Row[Step], networks: Row[Network], work: Workspace
) -> None:
    """Give the rivals their tiles and a style each, and shuffle the rest."""
    board, rules = round_.board, round_.board.rules
    for seat in range(rules.players):
        hand = round_.hands[seat]
        if seat == board.turn:
            work.lineup.bots[seat] = STRONG
        else:
            if not hidden.rivals_known:
                log_weight(hidden, seat, boards, steps, networks, work)
                luck, style = fraction(work.chance), 0
                while style < STYLES - 1 and luck > hidden.styles[style]:
                    luck, style = luck - hidden.styles[style], style + 1
                work.lineup.bots[seat] = FOLLOWS[style]
            hands.empty(hand)
            for tile in hidden.tiles[hidden.first[seat] : hidden.first[seat + 1]]:
                if hidden.played_at[tile] == NEVER:
                    hands.add(hand, tile, rules)
        hands.plan(hand, board.ends[seat], rules, work.search)
    for index in range(board.boneyard):
        round_.boneyard[index] = hidden.tiles[hidden.held + index]
    shuffle(work.chance, round_.boneyard, board.boneyard)
    round_.next_draw = 0
    part_the_draws(round_)
