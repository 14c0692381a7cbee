"""Examples to train the network on: several plays from one position, each played out on the same hidden tiles."""

from __future__ import annotations

import math

from mexican_train.bots.kernel.chance import below, fraction
from mexican_train.bots.kernel.compiling import compiled, entry
from mexican_train.bots.kernel.features import describe_play
from mexican_train.bots.kernel.layout import INPUTS, SHUFFLE, STRONG, Array, Desk, Network
from mexican_train.bots.kernel.machine import copy_record
from mexican_train.bots.kernel.policies import play_on, play_out, score_plays
from mexican_train.bots.kernel.rounds import advance, deal, list_plays

#: In points. The plays to compare are the best by their score plus this much noise.
_CURIOSITY = 1.5
_STRAY_ONE_IN = 25


@entry
def practise(rounds: Array, network: Network, desk: Desk, inputs: Array, margins: Array, counts: Array) -> None:
    """Fill each example with `counts` plays: their `inputs`, and the `margins` that they led to.

    `rounds` is working space: one round, and one more for each play of an example.
    """
    round_, board = rounds[0], rounds[0].board
    example, board.over = 0, 1
    while example < len(counts):
        if board.over:
            earlier = below(desk, SHUFFLE, board.rules.set + 1) * below(desk, SHUFFLE, 2)
            deal(round_, (1 << earlier) - 1 << board.rules.set + 1 - earlier, desk)
        count = 0 if board.knock_due else list_plays(board, round_.hands[board.turn], desk)
        if count < 2 or desk.bots[board.turn] != STRONG:
            play_on(round_, network, desk, 1)
            continue
        counts[example] = _compare(rounds, count, network, desk, inputs[example], margins[example])
        example += 1
        if below(desk, SHUFFLE, _STRAY_ONE_IN) == 0:
            advance(round_, desk.plays[below(desk, SHUFFLE, list_plays(board, round_.hands[board.turn], desk))])
        else:
            play_on(round_, network, desk, 1)


@compiled
def _compare(rounds: Array, count: int, network: Network, desk: Desk, inputs: Array, margins: Array) -> int:
    board, seat = rounds[0].board, rounds[0].board.turn
    hand, players = rounds[0].hands[seat], board.rules.players
    score_plays(board, hand, count, network, desk)
    for index in range(count):
        desk.scores[index] -= _CURIOSITY * math.log(-math.log(fraction(desk)))
    chosen = min(count, len(margins))
    for place in range(chosen):
        best = 0
        for index in range(count):
            best = index if desk.scores[index] > desk.scores[best] else best
        desk.scores[best] = -math.inf
        describe_play(board, hand, desk.plays[best], desk)
        for feature in range(INPUTS):
            inputs[place, feature] = desk.inputs[feature]
        copy_record(rounds, 1 + place, 0)
        advance(rounds[1 + place], desk.plays[best])
    for place in range(chosen):
        trial = rounds[1 + place]
        play_out(trial, network, desk)
        own, everyone = trial.hands[seat].points, 0
        for each in range(players):
            everyone += trial.hands[each].points
        margins[place] = ((everyone - own) / (players - 1) - own) * 12 / board.rules.set
    return chosen
