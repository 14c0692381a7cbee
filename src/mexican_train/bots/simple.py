"""The two bots that do not look ahead."""

from __future__ import annotations

from mexican_train.bots.plays import Play, RuleBot
from mexican_train.engine.chance import Chance
from mexican_train.engine.views import View


class Random(RuleBot):
    """Any legal play, each as likely as the next."""

    def __init__(self, chance: Chance) -> None:
        self._chance = chance

    def pick(self, view: View, plays: list[Play]) -> Play:
        return plays[self._chance.randrange(len(plays))]


class Greedy(RuleBot):
    """The heaviest legal tile."""

    def pick(self, view: View, plays: list[Play]) -> Play:
        return plays[0]
