"""The baseline that every other bot is measured against. A test pins its moves: write a new bot instead."""

from __future__ import annotations

from mexican_train.bots.best_train import best_train
from mexican_train.bots.plays import Play, RuleBot
from mexican_train.engine.tiles import Tile
from mexican_train.engine.views import View


class Planner(RuleBot):
    """Keeps its best train for its own end, and sheds the spares on other trains first."""

    def pick(self, view: View, plays: list[Play]) -> Play:
        seat = plays[0].move.seat
        train = best_train(view.hand, view.end(seat), view.rules)
        onward = [play for play in plays if play.train == seat and play.tile in train[:1]]
        if onward and seat in view.markers:
            return onward[0]
        spares = set(view.hand).difference(train)
        sheds = [play for play in plays if play.train != seat and play.tile in spares]
        doubles = [play for play in sheds if _can_cover(play.tile, spares)]
        return (doubles or sheds or onward or plays)[0]


def _can_cover(tile: Tile, spares: set[Tile]) -> bool:
    return tile.is_double and any(tile.high in spare for spare in spares - {tile})
