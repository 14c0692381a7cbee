"""Whom a person has beaten, and what else is worth telling. Every list of games here is latest first."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from mexican_train.bots.ladder import CHARACTERS, level_above, strongest
from mexican_train.history.figures import tally
from mexican_train.history.games import PastGame
from mexican_train.tables.commands.seating import USUAL_BOT

Feat = Literal["one-run", "three-rounds", "three-wins", "unaided", "hundred-rounds"]
_IN_A_ROW, _MANY_ROUNDS = 3, 100


class Ladder(NamedTuple):
    #: By level, for every level, weakest first.
    wins: dict[str, int]
    #: The strongest that has been beaten, and the one to play now. There is none after the last.
    best: str | None
    next: str | None


def ladder(games: Sequence[PastGame]) -> Ladder:
    won = Counter(level for game in games if game.counts and game.result.won and (level := _level(game)))
    best = strongest(won)
    # The daily deal's level is not one that the person chose.
    latest = next((level for game in games if not game.result.day and (level := _level(game))), USUAL_BOT)
    return Ladder({level: won[level] for level in CHARACTERS}, best, level_above(best) if best else latest)


def _level(game: PastGame) -> str | None:
    return strongest(own.level for own in game.result.rounds)


def feats(games: Sequence[PastGame]) -> list[Feat]:
    """Only those that have been done, so that the page sets no tasks."""
    counts = tally(games)
    done: dict[Feat, bool] = {
        "one-run": any(own.one_run for game in games for own in game.result.rounds),
        "three-rounds": any(map(_went_out_in_a_row, games)),
        "three-wins": counts.best_streak >= _IN_A_ROW,
        "unaided": any(map(_won_unaided, games)),
        "hundred-rounds": counts.rounds >= _MANY_ROUNDS,
    }
    return [feat for feat, is_done in done.items() if is_done]


def _went_out_in_a_row(game: PastGame) -> bool:
    outs = {own.number for own in game.result.rounds if own.went_out}
    return any(outs.issuperset(range(first, first + _IN_A_ROW)) for first in outs)


def _won_unaided(game: PastGame) -> bool:
    result = game.result
    return result.won and len(result.rounds) > result.set and not (result.hints or result.take_backs or result.stood_in)
