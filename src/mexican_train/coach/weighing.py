"""What each move is expected to cost, from playing all of them out on the same sampled deals.

Deals come in short chains that each start afresh. A chain is one observation, so the intervals stay honest although
the deals within it are alike. Budgets are counted in the kernel's effort, so the same input gives the same output.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from mexican_train.bots.kernel.playouts import Playouts
from mexican_train.bots.stakes import margins
from mexican_train.engine.moves import Move
from mexican_train.intervals import Estimate, estimate_of

_LONGEST_CHAIN, _FEWEST_CHAINS, _USUAL_CHAINS, _MOST_CHAINS = 50, 4, 16, 80
#: A move is dropped when it trails by this many times its error, once there are enough chains to trust that.
_HOPELESS, _CHAINS_BEFORE_DROPPING = 1.6, 6


class Weighing:
    def __init__(self, playouts: Playouts, moves: Sequence[Move], effort: float, *, drops: bool = True) -> None:
        """Of moves that come out equal, the first stays first."""
        limit = playouts.effort + effort
        self._playouts, self._racing, self._drops = playouts, list(moves), drops
        self._margins: dict[Move, list[float]] = {move: [] for move in moves}
        self._own_points: dict[Move, list[float]] = {move: [] for move in moves}
        before = playouts.effort
        playouts.points(moves, 1)
        self._deals = int(np.clip(effort / _USUAL_CHAINS / (playouts.effort - before + 1), 1, _LONGEST_CHAIN))
        self._race(effort, limit)

    def go_on(self, effort: float) -> None:
        self._playouts.start_afresh()
        self._race(effort, self._playouts.effort + effort)

    def _race(self, effort: float, limit: float) -> None:
        playouts, seat = self._playouts, self._racing[0].seat
        for chain in range(1, round(_MOST_CHAINS * max(effort / 3e7, 1)) + 1):
            points = playouts.points(self._racing, self._deals).mean(0)
            for move, margin, own in zip(self._racing, margins(points, seat), points[:, seat], strict=True):
                self._margins[move].append(margin)
                self._own_points[move].append(own)
            self.best = max(self._racing, key=lambda move: sum(self._margins[move]))
            if self._drops and chain >= _CHAINS_BEFORE_DROPPING:
                costs = {move: self.cost(move, self.best) for move in self._racing}
                self._racing = [move for move, cost in costs.items() if cost.mean <= _HOPELESS * cost.error]
            if chain >= _FEWEST_CHAINS and (playouts.effort >= limit or len(self._racing) == 1):
                break
            playouts.start_afresh()

    def cost(self, move: Move, better: Move) -> Estimate:
        """The margin lost by `move`, on the deals that both were played on."""
        pairs = zip(self._margins[better], self._margins[move], strict=False)
        return estimate_of([one - other for one, other in pairs])

    def expected_points(self, move: Move) -> float:
        """What the mover is expected to be left with."""
        return float(np.mean(self._own_points[move]))


def likeliest_first(playouts: Playouts) -> list[Move]:
    scores = playouts.scores
    return sorted(playouts.view.legal, key=lambda move: (move not in scores, -scores.get(move, 0), str(move)))
