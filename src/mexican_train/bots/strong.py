"""The bot that plays by a trained network."""

from __future__ import annotations

from mexican_train.bots.kernel.position import ImpossibleView, Position
from mexican_train.bots.planner import Planner
from mexican_train.bots.plays import Play
from mexican_train.engine.views import View


class Strong(Planner):
    def pick(self, view: View, plays: list[Play]) -> Play:
        try:
            scores = Position(view).scores
        except ImpossibleView:
            return super().pick(view, plays)
        return max(plays, key=lambda play: scores[play.move])
