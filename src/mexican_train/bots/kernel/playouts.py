"""Playing moves out on deals that agree with a view."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mexican_train.bots.kernel.deductions import Deductions
from mexican_train.bots.kernel.inference.habits import shipped_habits
from mexican_train.bots.kernel.inference.likelihood import PRIOR
from mexican_train.bots.kernel.inference.sampling import explore, start_sampling
from mexican_train.bots.kernel.mode import require_compiled
from mexican_train.bots.kernel.policies.fates import Fate
from mexican_train.bots.kernel.policies.network import shipped_networks
from mexican_train.bots.kernel.position import ImpossibleView
from mexican_train.bots.kernel.records import Row
from mexican_train.bots.kernel.rules.state import MOST_MOVES
from mexican_train.engine.events import Event
from mexican_train.engine.moves import Move
from mexican_train.engine.rules import Rules
from mexican_train.engine.tiles import Tile
from mexican_train.engine.views import View

#: Swaps tried for each of the rivals' tiles: before the first deal, and between one deal and the next.
_SWAPS_AT_FIRST, _SWAPS_BETWEEN = 60, 1
#: A playout goes on for this many laps, and the value network judges the rest.
LAPS, TO_THE_END = 4, MOST_MOVES
_NO_FATES = Fate.zeros(0)


class Playouts(Deductions):
    """In a playout this seat plays as `strong`, and each rival in a style that fits its plays so far.

    With `ending`, a playout goes on after it is judged, and the round's end counts for that share of its points.
    """

    def __init__(self, view: View, seed: int, laps: int = LAPS, ending: float = 0.0) -> None:
        require_compiled()
        super().__init__(view, seed)
        self.laps, self.ending, self.networks = laps, ending, shipped_networks()
        self.hidden.prior[:], self.hidden.likings[:] = PRIOR, shipped_habits().tolist()
        self.start_afresh()

    def start_afresh(self) -> None:
        """Deals that follow each other are alike. The deals after this owe nothing to those before it."""
        self.guess_the_table()
        if not start_sampling(self.hidden, self.rounds[0], self.boards, self.steps, self.work):
            raise ImpossibleView("no deal agrees with this view")
        self._explore((), 1, _SWAPS_AT_FIRST)

    @property
    def effort(self) -> int:
        """The work done so far, in units of about equal time. It is the same on every machine."""
        return int(self.work.effort + self.work.search.nodes)

    def points(self, moves: Sequence[Move], deals: int) -> NDArray[np.float64]:
        """The points to be left in each hand, by deal, move and seat. Every move is played on the same new deals."""
        return self._explore(moves, deals, _SWAPS_BETWEEN)

    def fates(self, moves: Sequence[Move], deals: int) -> NDArray[np.float32]:
        """The same for the fields of a `Fate`, in place of the seats."""
        fates = np.zeros((deals, len(moves), len(Fate.fields())), np.float32)
        self._explore(moves, deals, _SWAPS_BETWEEN, Fate.viewing(fates))
        return fates

    def _explore(
        self, moves: Sequence[Move], deals: int, swaps: int, fates: Row[Fate] = _NO_FATES
    ) -> NDArray[np.float64]:
        points = np.zeros((deals, len(moves), len(self.view.hand_sizes)))
        history, codes, length = (self.boards, self.steps), self.codes(moves), (self.laps, self.ending)
        explore(
            self.hidden, self.rounds, *history, codes, swaps, *length, self.networks, self.workspaces, points, fates
        )
        return points


def compile_now() -> None:
    """Compile, or load from the cache, all that a view needs."""
    rules, hand, legal = Rules("classic", hand=2), (Tile(1, 0), Tile(2, 0)), (Move(0, "draw"),)
    events = (Event(0, "hub-laid", 0, Tile(12, 12)),)
    view = View(rules, 0, 12, (), (0, 0), hand, (2, 2), 86, ((), (), ()), frozenset(), (), (), legal, events)
    Playouts(view, 0)
