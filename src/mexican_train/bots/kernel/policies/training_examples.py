"""Examples to train the networks on."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from mexican_train.bots.kernel.compiling import compiled, entry
from mexican_train.bots.kernel.intrinsics import copy_record
from mexican_train.bots.kernel.policies.choosing import best_scored, play_on, score_plays
from mexican_train.bots.kernel.policies.details import describe_turns_end
from mexican_train.bots.kernel.policies.features import describe_play
from mexican_train.bots.kernel.policies.inputs import Described
from mexican_train.bots.kernel.policies.network import VALUE, Network
from mexican_train.bots.kernel.policies.value_inputs import ValueInputs
from mexican_train.bots.kernel.policies.values import judge, play_laps
from mexican_train.bots.kernel.policies.workspace import STRONG, Workspace
from mexican_train.bots.kernel.records import Row
from mexican_train.bots.kernel.rules.chance import SHUFFLE, below, fraction
from mexican_train.bots.kernel.rules.rounds import advance, deal, list_plays, part_the_draws
from mexican_train.bots.kernel.rules.state import NOTHING, Board, Round

#: In points. The plays to compare are the best by their score plus this much noise.
_CURIOSITY = 1.5
_STRAY_ONE_IN = 25
#: A play that trails by this many points teaches little, and is seldom tried.
_HOPELESS, _HOPELESS_ONE_IN = 4.0, 4
#: A value is learnt from the next one that was noted, and by this share from what that one is learnt from.
_CARRIED = 0.5
#: A play is judged after each of these runs of laps. An early judgement has little noise, but alone it would teach
#: the value network's mistakes.
_STRETCHES = (1, 1)


@compiled
def deal_any_round(round_: Round, work: Workspace) -> None:
    first_hub = round_.board.rules.first_hub
    earlier = below(work.chance, SHUFFLE, first_hub + 1) * below(work.chance, SHUFFLE, 2)
    deal(round_, (1 << earlier) - 1 << first_hub + 1 - earlier, work.chance)
    part_the_draws(round_)


@compiled
def _move_or_stray(round_: Round, networks: Row[Network], work: Workspace, one_in: int) -> None:
    board, count = round_.board, 0
    if not board.knock_due and below(work.chance, SHUFFLE, one_in) == 0:
        count = list_plays(board, round_.hands[board.turn], work.legal)
    if count:
        advance(round_, work.legal.plays[below(work.chance, SHUFFLE, count)])
    else:
        play_on(round_, networks, work, 1)


@entry
def make_play_examples(
    rounds: Row[Round],
    networks: Row[Network],
    work: Workspace,
    inputs: Row[Described],
    margins: NDArray[np.float32],
    counts: NDArray[np.float32],
) -> None:
    """Fill each example with `counts` plays from one position: their `inputs`, and the `margins` that they led to.

    Each is played on with the same hidden tiles. `inputs` has an item for each of `margins`, row
    after row. `rounds` is working space: one round, and one more for each play of an example.
    """
    round_, board = rounds[0], rounds[0].board
    example, board.over = 0, 1
    while example < len(counts):
        if board.over:
            deal_any_round(round_, work)
        count = 0 if board.knock_due else list_plays(board, round_.hands[board.turn], work.legal)
        if count < 2 or work.lineup.bots[board.turn] != STRONG:
            play_on(round_, networks, work, 1)
            continue
        rows = inputs[example * margins.shape[1] :]
        counts[example] = _compare(rounds, count, networks, work, rows, margins[example])
        example += counts[example] > 1
        _move_or_stray(round_, networks, work, _STRAY_ONE_IN)


@compiled
def _compare(
    rounds: Row[Round],
    count: int,
    networks: Row[Network],
    work: Workspace,
    inputs: Row[Described],
    margins: Row[float],
) -> int:
    board, seat = rounds[0].board, rounds[0].board.turn
    hand, players, scores = rounds[0].hands[seat], board.rules.players, work.scoring.scores
    top, chosen = scores[score_plays(board, hand, count, networks[0], work)], 0
    for index in range(count):
        scores[index] -= _CURIOSITY * math.log(-math.log(fraction(work.chance)))
    while chosen < min(count, len(margins)):
        place = best_scored(count, NOTHING, work)
        if chosen and scores[place] < top - _HOPELESS and below(work.chance, SHUFFLE, _HOPELESS_ONE_IN):
            break
        scores[place] = -math.inf
        describe_play(board, hand, work.legal.plays[place], work.search, work.scoring)
        describe_turns_end(board, work.legal.plays[place], work.search, work.scoring)
        _keep(inputs[chosen], board, work)
        copy_record(rounds[1 + chosen], rounds[0])
        advance(rounds[1 + chosen], work.legal.plays[place])
        chosen += 1
    for place in range(chosen if chosen > 1 else 0):
        total = 0.0
        for laps in _STRETCHES:
            play_laps(rounds[1 + place], seat, laps, networks, work)
            own, everyone = work.valuing.points[seat], 0.0
            for player in range(players):
                everyone += work.valuing.points[player]
            total += (everyone - own) / (players - 1) - own
        margins[place] = total / len(_STRETCHES) * 12 / board.rules.set
    return chosen


@entry
def make_value_examples(
    round_: Round,
    networks: Row[Network],
    work: Workspace,
    inputs: Row[ValueInputs],
    details: Row[Described],
    targets: NDArray[np.float32],
) -> int:
    """Note the inputs at the start of each turn of `strong`, and its points and its rivals' to learn. Gives how many.

    Until a round is over, the last column of `targets` has the seat.
    """
    board, players, count = round_.board, round_.board.rules.players, 0
    while True:
        deal_any_round(round_, work)
        first = count
        while not board.over:
            before = board.turn
            _move_or_stray(round_, networks, work, 4 * _STRAY_ONE_IN)
            if board.over or board.turn == before or work.lineup.bots[board.turn] != STRONG:
                continue
            if count == len(targets):
                return first
            judge(round_, networks[VALUE], work)
            copy_record(inputs[count], work.valuing.inputs)
            _keep(details[count], board, work)
            targets[count, 0], targets[count, 2] = work.valuing.points[board.turn], board.turn
            targets[count, 1] = work.valuing.points[before]
            count += 1
        everyone = 0
        for seat in range(players):
            everyone += round_.hands[seat].points
        for seat in range(players):
            own = round_.hands[seat].points
            for column in range(2):
                later = (everyone - own) / (players - 1) if column else own
                for row in range(count - 1, first - 1, -1):
                    if targets[row, 2] == seat:
                        judged, targets[row, column] = targets[row, column], later * 12 / board.rules.set
                        later = _CARRIED * later + (1 - _CARRIED) * judged


@compiled
def _keep(described: Described, board: Board, work: Workspace) -> None:
    copy_record(described.inputs, work.scoring.inputs)
    for number in range(board.rules.set + 1):
        copy_record(described.numbers[number], work.scoring.numbers[number])
