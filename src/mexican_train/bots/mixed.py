"""A level between two others."""

from __future__ import annotations

from mexican_train.bots.plays import Play, RuleBot
from mexican_train.engine.chance import Chance
from mexican_train.engine.views import View


class Mixed(RuleBot):
    """Tosses a coin at each choice, for which of two bots makes it."""

    def __init__(self, weaker: RuleBot, stronger: RuleBot, chance: Chance) -> None:
        self._bots, self._chance = (weaker, stronger), chance

    def pick(self, view: View, plays: list[Play]) -> Play:
        return self._bots[self._chance.randrange(2)].pick(view, plays)
