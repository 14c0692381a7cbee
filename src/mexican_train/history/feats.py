"""Whom a person has beaten, and what else is worth telling. Every list of games here is latest first."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, get_args

from mexican_train.bots.ladder import CHARACTERS, level_above, strongest
from mexican_train.history.briefs import IN_A_ROW, Feat
from mexican_train.history.figures import Tally
from mexican_train.history.games import PastGame
from mexican_train.tables.commands.seating import USUAL_BOT

_MANY_ROUNDS = 100


class Ladder(NamedTuple):
    #: By level, for every level, weakest first.
    wins: dict[str, int]
    #: The strongest that has been beaten, and the one to play now. There is none after the last.
    best: str | None
    next: str | None


def ladder(games: Sequence[PastGame]) -> Ladder:
    won = Counter(level for game in games if game.brief.won and game.brief.counts and (level := game.brief.level))
    best = strongest(won)
    # The daily deal's level is not one that the person chose.
    latest = next((level for game in games if not game.brief.day and (level := game.brief.level)), USUAL_BOT)
    return Ladder({level: won[level] for level in CHARACTERS}, best, level_above(best) if best else latest)


def feats(games: Sequence[PastGame], tally: Tally) -> list[Feat]:
    """Only those that have been done, so that the page sets no tasks."""
    done = {feat for game in games for feat in game.brief.feats}
    of_many = {"three-wins": tally.best_streak >= IN_A_ROW, "hundred-rounds": tally.rounds >= _MANY_ROUNDS}
    return [feat for feat in get_args(Feat) if feat in done or of_many.get(feat)]
