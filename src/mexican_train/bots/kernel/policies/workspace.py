"""All that the bots write to while they play, since compiled code allocates nothing."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Final

import numpy as np

from mexican_train.bots.kernel.policies.network import Scoring, Valuing
from mexican_train.bots.kernel.records import Record, Row
from mexican_train.bots.kernel.rules.chance import Streams
from mexican_train.bots.kernel.rules.hands import TrainSearch
from mexican_train.bots.kernel.rules.state import MOST_MOVES, SEATS, PlayList

#: From `STRONG` on, each plays by the network in its place.
RANDOM, GREEDY, PLANNER, STRONG, STRONG_1, GUEST = range(6)
BOTS: Final = {
    "random": RANDOM,
    "greedy": GREEDY,
    "planner": PLANNER,
    "strong": STRONG,
    "strong-1": STRONG_1,
    "guest": GUEST,
}


class Lineup(Record):
    bots: Annotated[Row[int], SEATS]
    #: Out of 100, how often each seat takes its network's second choice.
    slips: Annotated[Row[int], SEATS]
    #: For the lab: a tip that each seat follows, or else one that it is kept from following out of habit.
    follows: Annotated[Row[int], SEATS]
    ignores: Annotated[Row[int], SEATS]
    #: How many choices such seats had, and how many of them the tip narrowed.
    choices: int
    advised: int


class Workspace(Record):
    """Each thread needs its own. A function that needs one part is given only that part."""

    lineup: Lineup
    chance: Streams
    legal: PlayList
    search: TrainSearch
    scoring: Scoring
    valuing: Valuing
    #: The moves of the latest playout.
    moves: Annotated[Row[int], np.int32, MOST_MOVES]
    #: A count of the work done, for budgets that repeat. `search.nodes` is the rest of it, in the same unit.
    effort: int


def new_workspace(bots: Sequence[str] = (), seed: int = 0) -> Workspace:
    return workspace_in_a_row(bots, seed)[0]


def workspace_in_a_row(bots: Sequence[str] = (), seed: int = 0) -> Row[Workspace]:
    row = Workspace.zeros(1)
    work = row[0]
    work.lineup.bots[: len(bots)] = [BOTS[bot] for bot in bots]
    work.chance.states[:] = np.uint64(seed % 2**64)
    return row
