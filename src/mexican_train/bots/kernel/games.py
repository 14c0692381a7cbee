"""Whole seeded games between the kernel's bots."""

from __future__ import annotations

import numpy as np

from mexican_train.bots.kernel.bridge import new_rounds, shipped_network
from mexican_train.bots.kernel.chance import branch
from mexican_train.bots.kernel.compiling import entry
from mexican_train.bots.kernel.layout import MOST_MOVES, SHUFFLE, STRONG, Array, Desk, Network, Round
from mexican_train.bots.kernel.policies import play_out
from mexican_train.bots.kernel.rounds import deal
from mexican_train.engine.rules import Rules


def play_seeded(
    rules: Rules,
    desk: Desk,
    seed: int,
    numbers: range | Array,
    rounds: int,
    turn: int,
    sums: Array,
    logged: bool = False,
    network: Network | None = None,
) -> list[int]:
    """Play these games between the desk's bots.

    Each seat's points, rounds gone out and rounds started are added to the three rows of `sums[game]`.
    Game `number` is shuffled by `Seeded(seed, number)`, and a bot draws on `Seeded(seed, number, seat - turn)`.
    If `logged`, this gives every move.
    """
    log = np.zeros(len(numbers) * rounds * MOST_MOVES * logged, np.int32)
    plan = ((seed + 2**63) % 2**64 - 2**63, rounds, turn)
    network = shipped_network() if network is None else network
    count = _play(new_rounds(rules, sums.shape[-1])[0], network, desk, plan, np.asarray(numbers, np.int64), sums, log)
    return list(log[:count].tolist())


@entry
def _play(
    round_: Round, network: Network, desk: Desk, plan: tuple[int, int, int], numbers: Array, sums: Array, log: Array
) -> int:
    board, logged, (seed, rounds, turn) = round_.board, 0, plan
    board.forgetful = 1
    for seat in range(board.rules.players):
        board.forgetful &= desk.bots[seat] != STRONG and not desk.follows[seat] | desk.ignores[seat]
    for game in range(len(sums)):
        desk.streams[SHUFFLE] = seed
        branch(desk, SHUFFLE, numbers[game])
        for seat in range(board.rules.players):
            desk.streams[seat] = desk.streams[SHUFFLE]
            branch(desk, seat, (seat - turn) % board.rules.players)
        used_hubs = 0
        for _ in range(rounds):
            deal(round_, used_hubs, desk)
            used_hubs |= 1 << board.hub
            count = play_out(round_, network, desk)
            if len(log):
                for index in range(count):
                    log[logged + index] = desk.moves[index]
                logged += count
            for seat in range(board.rules.players):
                sums[game, 0, seat] += round_.hands[seat].points
                sums[game, 1, seat] += board.out == seat
                sums[game, 2, seat] += board.starter == seat
    return logged
