"""Examples to train the network on: several plays from one position, each played out on the same hidden tiles."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from mexican_train.bots.kernel.compiling import compiled, entry
from mexican_train.bots.kernel.intrinsics import copy_record
from mexican_train.bots.kernel.policies.choosing import play_on, play_out, score_plays
from mexican_train.bots.kernel.policies.features import describe_play
from mexican_train.bots.kernel.policies.inputs import Inputs
from mexican_train.bots.kernel.policies.network import Network
from mexican_train.bots.kernel.policies.workspace import STRONG, Workspace
from mexican_train.bots.kernel.records import Row
from mexican_train.bots.kernel.rules.chance import SHUFFLE, below, fraction
from mexican_train.bots.kernel.rules.rounds import advance, deal, list_plays
from mexican_train.bots.kernel.rules.state import Round

#: In points. The plays to compare are the best by their score plus this much noise.
_CURIOSITY = 1.5
_STRAY_ONE_IN = 25


@entry
def practise(
    rounds: Row[Round],
    network: Network,
    work: Workspace,
    inputs: Row[Inputs],
    margins: NDArray[np.float32],
    counts: NDArray[np.float32],
) -> None:
    """Fill each example with `counts` plays: their `inputs`, and the `margins` that they led to.

    `inputs` has an item for each of `margins`, row after row.
    `rounds` is working space: one round, and one more for each play of an example.
    """
    round_, board = rounds[0], rounds[0].board
    example, board.over = 0, 1
    while example < len(counts):
        if board.over:
            earlier = below(work.chance, SHUFFLE, board.rules.first_hub + 1) * below(work.chance, SHUFFLE, 2)
            deal(round_, (1 << earlier) - 1 << board.rules.first_hub + 1 - earlier, work.chance)
        count = 0 if board.knock_due else list_plays(board, round_.hands[board.turn], work.legal)
        if count < 2 or work.lineup.bots[board.turn] != STRONG:
            play_on(round_, network, work, 1)
            continue
        counts[example] = _compare(rounds, count, network, work, inputs[example * margins.shape[1] :], margins[example])
        example += 1
        if below(work.chance, SHUFFLE, _STRAY_ONE_IN) == 0:
            advance(
                round_,
                work.legal.plays[below(work.chance, SHUFFLE, list_plays(board, round_.hands[board.turn], work.legal))],
            )
        else:
            play_on(round_, network, work, 1)


@compiled
def _compare(
    rounds: Row[Round], count: int, network: Network, work: Workspace, inputs: Row[Inputs], margins: Row[float]
) -> int:
    board, seat = rounds[0].board, rounds[0].board.turn
    hand, players = rounds[0].hands[seat], board.rules.players
    score_plays(board, hand, count, network, work)
    for index in range(count):
        work.scoring.scores[index] -= _CURIOSITY * math.log(-math.log(fraction(work.chance)))
    chosen = min(count, len(margins))
    for place in range(chosen):
        best = 0
        for index in range(count):
            best = index if work.scoring.scores[index] > work.scoring.scores[best] else best
        work.scoring.scores[best] = -math.inf
        describe_play(board, hand, work.legal.plays[best], work.search, work.scoring)
        copy_record(inputs[place], work.scoring.inputs)
        copy_record(rounds[1 + place], rounds[0])
        advance(rounds[1 + place], work.legal.plays[best])
    for place in range(chosen):
        trial = rounds[1 + place]
        play_out(trial, network, work)
        own, everyone = trial.hands[seat].points, 0
        for each in range(players):
            everyone += trial.hands[each].points
        margins[place] = ((everyone - own) / (players - 1) - own) * 12 / board.rules.set
    return chosen
