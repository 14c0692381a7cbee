"""Whole seeded games between the kernel's bots."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from mexican_train.bots.kernel.compiling import entry
from mexican_train.bots.kernel.mode import require_compiled
from mexican_train.bots.kernel.policies.choosing import play_out
from mexican_train.bots.kernel.policies.network import Network, shipped_networks
from mexican_train.bots.kernel.policies.workspace import STRONG, Workspace
from mexican_train.bots.kernel.records import Row
from mexican_train.bots.kernel.rules.chance import SHUFFLE, branch
from mexican_train.bots.kernel.rules.rounds import deal
from mexican_train.bots.kernel.rules.state import MOST_MOVES, Round, new_rounds
from mexican_train.engine.rules import Rules


def play_seeded(
    rules: Rules,
    work: Workspace,
    seed: int,
    numbers: range | NDArray[np.int64],
    rounds: int,
    turn: int,
    sums: NDArray[np.int64],
    logged: bool = False,
    networks: Row[Network] | None = None,
) -> list[int]:
    """Play these games between the workspace's bots.

    Each seat's points, rounds gone out and rounds started are added to the three rows of `sums[game]`.
    Game `number` is shuffled by `Seeded(seed, number)`, and a bot draws on `Seeded(seed, number, seat - turn)`.
    If `logged`, this gives every move.
    """
    require_compiled()
    log = np.zeros(len(numbers) * rounds * MOST_MOVES * logged, np.int32)
    plan = ((seed + 2**63) % 2**64 - 2**63, rounds, turn)
    networks = shipped_networks() if networks is None else networks
    count = _play(new_rounds(rules, sums.shape[-1])[0], networks, work, plan, np.asarray(numbers, np.int64), sums, log)
    return list(log[:count].tolist())


@entry
def _play(
    round_: Round,
    networks: Row[Network],
    work: Workspace,
    plan: tuple[int, int, int],
    numbers: NDArray[np.int64],
    sums: NDArray[np.int64],
    log: NDArray[np.int32],
) -> int:
    board, logged, (seed, rounds, turn) = round_.board, 0, plan
    board.forgetful = 1
    for seat in range(board.rules.players):
        board.forgetful &= work.lineup.bots[seat] < STRONG and not work.lineup.follows[seat] | work.lineup.ignores[seat]
    for game in range(len(sums)):
        work.chance.states[SHUFFLE] = np.uint64(seed)
        branch(work.chance, SHUFFLE, numbers[game])
        for seat in range(board.rules.players):
            work.chance.states[seat] = work.chance.states[SHUFFLE]
            branch(work.chance, seat, (seat - turn) % board.rules.players)
        used_hubs = 0
        for _ in range(rounds):
            deal(round_, used_hubs, work.chance)
            used_hubs |= 1 << board.hub
            count = play_out(round_, networks, work)
            if len(log):
                for index in range(count):
                    log[logged + index] = work.moves[index]
                logged += count
            for seat in range(board.rules.players):
                sums[game, 0, seat] += round_.hands[seat].points
                sums[game, 1, seat] += board.out == seat
                sums[game, 2, seat] += board.starter == seat
    return logged
