"""Playing moves out on deals that agree with a view."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from mexican_train.bots.kernel import layout
from mexican_train.bots.kernel.bridge import shipped_network
from mexican_train.bots.kernel.guessing import explore, start_guessing
from mexican_train.bots.kernel.layout import Array
from mexican_train.bots.kernel.places import NEVER
from mexican_train.bots.kernel.sight import ImpossibleView, Sight
from mexican_train.engine.moves import Move
from mexican_train.engine.rules import Rules
from mexican_train.engine.tiles import Tile
from mexican_train.engine.views import View

#: Swaps tried for each of the rivals' tiles: before the first deal, and between one deal and the next.
_SWAPS_AT_FIRST, _SWAPS_BETWEEN = 60, 1


class Playouts(Sight):
    """In a playout this seat plays as `strong`, and each rival in a style that fits its plays so far."""

    def __init__(self, view: View, seed: int) -> None:
        super().__init__(view, seed)
        self._guess = layout.blank(layout.GUESS)
        self._guess["used_hubs"], self._guess["laps"] = (
            sum(1 << hub for hub in view.used_hubs),
            self.start.laps,
        )
        self.start_afresh()

    def start_afresh(self) -> None:
        """Deals that follow each other are alike. The deals after this owe nothing to those before it."""
        if not start_guessing(self._guess, self.rounds[0], self.boards, self.steps, self.desk):
            raise ImpossibleView("no deal agrees with this view")
        self._explore((), 1, _SWAPS_AT_FIRST)

    @property
    def effort(self) -> int:
        """The work done so far, in units of about equal time. It is the same on every machine."""
        return int(self.desk["effort"])

    def points(self, moves: Sequence[Move], deals: int) -> Array:
        """The points left in each hand, by deal, move and seat. Every move is played on the same new deals."""
        return self._explore(moves, deals, _SWAPS_BETWEEN)

    def cannot_hold(self, seat: int, number: int) -> bool:
        """Whether what was seen rules out every tile with this number in a rival's hand."""
        guess = self._guess
        tiles = guess["tiles"][: guess["count"]]
        bearing = tiles[(guess["played_at"][tiles] == NEVER) & ((tiles >> 5 == number) | (tiles & 31 == number))]
        return not guess["allowed"][guess["first"][seat] : guess["first"][seat + 1], bearing].any()

    def _explore(self, moves: Sequence[Move], deals: int, swaps: int) -> Array:
        points = np.zeros((deals, len(moves), len(self.view.hand_sizes)))
        codes, network = self.codes(moves), shipped_network()
        explore(self._guess, self.rounds, self.boards, self.steps, codes, swaps, network, self.desk, points)
        return points


def compile_now() -> None:
    """Compile, or load from the cache, all that a view needs."""
    rules, hand, legal = Rules("classic", hand=2), (Tile(1, 0), Tile(2, 0)), (Move(0, "draw"),)
    Playouts(View(rules, 0, 12, (), (0, 0), hand, (2, 2), 86, ((), (), ()), frozenset(), (), (), legal), 0).advised()
