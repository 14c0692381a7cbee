"""Deals in proportion to how well they explain the rivals' plays.

A Metropolis chain swaps the tiles of two places. How a rival plays is not known, so each is a mixture of styles.
"""

from __future__ import annotations

import math

import numpy as np

from mexican_train.bots.kernel import hands
from mexican_train.bots.kernel.chance import below, fraction, shuffle
from mexican_train.bots.kernel.compiling import compiled, entry
from mexican_train.bots.kernel.history import HELD
from mexican_train.bots.kernel.layout import (
    GREEDY,
    NOTHING,
    PLANNER,
    RANDOM,
    SHUFFLE,
    STOP,
    STRONG,
    STYLES,
    Array,
    Desk,
    Guess,
    Network,
    Round,
)
from mexican_train.bots.kernel.machine import copy_record
from mexican_train.bots.kernel.places import NEVER, fill, lay_out, swap
from mexican_train.bots.kernel.plays import is_play, parts_of
from mexican_train.bots.kernel.policies import planner_play, play_out
from mexican_train.bots.kernel.rounds import advance, list_plays

# A style follows one of the bots, but for a share of plays that it makes at random.
_FOLLOWS = np.array([PLANNER, PLANNER, GREEDY, RANDOM])
_STRAYS = np.array([0.02, 0.4, 0.05, 1.0])
_PRIOR = np.array([0.4, 0.45, 0.1, 0.05])
#: The log of a weight so small that the chain never returns to such a deal once it has left them.
_IMPOSSIBLE = -40.0
#: Several times what hands of 15 need. It keeps very big hands from stalling the chain.
_MOST_EFFORT_A_SWEEP = 25_000


@entry
def start_guessing(guess: Guess, round_: Round, boards: Array, steps: Array, desk: Desk) -> bool:
    """Find a first deal. False means that none agrees with these moves."""
    lay_out(guess, round_, boards, steps)
    return fill(guess, desk)


@entry
def explore(
    guess: Guess,
    rounds: Array,
    boards: Array,
    steps: Array,
    moves: Array,
    swaps: int,
    network: Network,
    desk: Desk,
    points: Array,
) -> None:
    """For each row of `points`, try `swaps` swaps for each rival's place, deal, and play out each of `moves`.

    `rounds[0]` is the position and is left holding the last deal. `rounds[1]` is working space.
    """
    players = rounds[0].board.rules.players
    for seat in range(players):
        if seat != rounds[0].board.turn:
            guess.log_weights[seat] = _log_weight(guess, seat, boards, steps, desk)
    for deal in range(len(points)):
        most_effort = desk.effort + swaps * _MOST_EFFORT_A_SWEEP
        for _ in range(swaps * guess.held):
            if desk.effort < most_effort:
                _try_a_swap(guess, boards, steps, desk)
        _deal(guess, rounds[0], boards, steps, desk)
        for index in range(len(moves)):
            copy_record(rounds, 1, 0)
            advance(rounds[1], moves[index])
            play_out(rounds[1], network, desk)
            for seat in range(players):
                points[deal, index, seat] = rounds[1].hands[seat].points


@compiled
def _try_a_swap(guess: Guess, boards: Array, steps: Array, desk: Desk) -> None:
    one, other = below(desk, SHUFFLE, guess.held), below(desk, SHUFFLE, guess.count)
    tiles, seat, rival = guess.tiles, guess.owner[one], guess.owner[other]
    if not guess.allowed[one, tiles[other]] & guess.allowed[other, tiles[one]]:
        return
    swap(guess, one, other)
    if seat == rival and guess.taken_at[one] == guess.taken_at[other]:
        return
    weight = _log_weight(guess, seat, boards, steps, desk)
    two_hands = rival != NOTHING and rival != seat
    rivals_weight = _log_weight(guess, rival, boards, steps, desk) if two_hands else 0.0
    gain = weight - guess.log_weights[seat] + (rivals_weight - guess.log_weights[rival] if two_hands else 0.0)
    if gain >= 0 or fraction(desk) < math.exp(gain):
        guess.log_weights[seat] = weight
        if two_hands:
            guess.log_weights[rival] = rivals_weight
    else:
        swap(guess, one, other)


@compiled
def _log_weight(guess: Guess, seat: int, boards: Array, steps: Array, desk: Desk) -> float:
    """How likely the seat's plays were with these tiles. Each style's share of that is left in `guess.styles`."""
    hand, double_blank = desk.trial[0], boards[0].rules.double_blank
    place, penalty = guess.first[seat], 0.0
    hands.empty(hand)
    for style in range(STYLES):
        guess.styles[style] = _PRIOR[style]
    for index in range(len(steps)):
        step, board = steps[index], boards[index]
        if step.seat != seat:
            continue
        while place < guess.first[seat + 1] and guess.taken_at[place] < index:
            hands.add(hand, guess.tiles[place], double_blank)
            place += 1
        if (step.own_end == HELD or step.move == STOP) and not hand.partners[board.ends[seat]]:
            penalty += _IMPOSSIBLE
        if not is_play(step.move):
            continue
        count = list_plays(board, hand, desk)
        if count > 1:
            planned = planner_play(board, hand, count, desk)
            for style in range(STYLES):
                usual = planned if _FOLLOWS[style] == PLANNER else desk.heaviest
                guess.styles[style] *= _STRAYS[style] / count + (1 - _STRAYS[style]) * (step.move == usual)
        high, low, _ = parts_of(step.move)
        hands.remove(hand, high, low, double_blank)
        desk.effort += 4
    total = 0.0
    for style in range(STYLES):
        total += guess.styles[style]
    for style in range(STYLES):
        guess.styles[style] /= total
    return math.log(total) + penalty


@compiled
def _deal(guess: Guess, round_: Round, boards: Array, steps: Array, desk: Desk) -> None:
    """Give the rivals their tiles and a style each, and shuffle the rest."""
    board, rules = round_.board, round_.board.rules
    for seat in range(rules.players):
        hand = round_.hands[seat]
        desk.bots[seat] = STRONG
        if seat != board.turn:
            _log_weight(guess, seat, boards, steps, desk)
            luck, style = fraction(desk), 0
            while style < STYLES - 1 and luck > guess.styles[style]:
                luck, style = luck - guess.styles[style], style + 1
            desk.bots[seat] = _FOLLOWS[style]
            hands.empty(hand)
            for tile in guess.tiles[guess.first[seat] : guess.first[seat + 1]]:
                if guess.played_at[tile] == NEVER:
                    hands.add(hand, tile, rules.double_blank)
        hands.plan(hand, board.ends[seat], rules.double_blank, desk)
    for index in range(board.boneyard):
        round_.boneyard[index] = guess.tiles[guess.held + index]
    shuffle(desk, round_.boneyard, board.boneyard)
    round_.next_draw = 0
