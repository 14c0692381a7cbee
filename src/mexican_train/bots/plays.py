"""What the rule-based bots share: they always knock, play when they can, and rank plays alike."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import NamedTuple

from mexican_train.engine.moves import MEXICAN, Move
from mexican_train.engine.tiles import Tile
from mexican_train.engine.transition import points
from mexican_train.engine.views import View


class Play(NamedTuple):
    tile: Tile
    train: int
    move: Move


class RuleBot(ABC):
    """A bot whose only choice is between plays: it never misses a knock, stops a run or draws freely."""

    def choose(self, view: View) -> Move:
        if not view.legal:
            raise ValueError("the view has no legal move: it is not this seat's turn")
        plays = ranked_plays(view)
        if not plays:
            return min(view.legal, key=lambda move: move.action == "miss")
        return (plays[0] if len(plays) == 1 else self.pick(view, plays)).move

    @abstractmethod
    def pick(self, view: View, plays: list[Play]) -> Play:
        """One of two or more plays, which come in the order of `ranked_plays`."""


def ranked_plays(view: View) -> list[Play]:
    """The legal plays, heaviest first, in an order that owes nothing to the order of the hand.

    Of two equal weights the tile with the higher number comes first. One tile's plays go: own train,
    Mexican train, other trains by seat.
    """

    def rank(play: Play) -> tuple[int, int, bool, bool, int]:
        tile, train, _ = play
        return -points(tile, view.rules), -tile.high, train != view.seat, train != MEXICAN, train

    plays = [Play(move.tile, move.train, move) for move in view.legal if move.tile and move.train is not None]
    return sorted(plays, key=rank)
