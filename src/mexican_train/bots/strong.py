"""The bot that plays by a trained network."""

from __future__ import annotations

from mexican_train.bots.kernel.policies.network import shipped_networks
from mexican_train.bots.kernel.position import ImpossibleView, Position
from mexican_train.bots.planner import Planner
from mexican_train.bots.plays import Play
from mexican_train.engine.views import View


class Strong(Planner):
    def __init__(self, *, frozen: bool = False) -> None:
        """The frozen one is `strong-1`, which never changes, so that figures stay comparable."""
        self._network = shipped_networks()[1 if frozen else 0]

    def pick(self, view: View, plays: list[Play]) -> Play:
        try:
            scores = Position(view, network=self._network).scores
        except ImpossibleView:
            return super().pick(view, plays)
        return max(plays, key=lambda play: scores[play.move])
