"""What a person's past games add up to. Every list of games here is latest first."""

from __future__ import annotations

import heapq
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from mexican_train.bots import BOT_NAMES
from mexican_train.history.games import PastGame
from mexican_train.intervals import Estimate, estimate_of
from mexican_train.logs.results import OwnRound

#: Fewer rounds than this give an interval too wide to show.
LEAST_FOR_A_MEAN = 5
_MOST_LATELY, _BEST_SHOWN, _PEOPLE_SHOWN = 50, 5, 20


class Tally(NamedTuple):
    games: int
    wins: int
    rounds: int
    outs: int
    #: Wins in a row: now, and at best.
    streak: int
    best_streak: int


def tally(games: Sequence[PastGame]) -> Tally:
    won = [game.result.won for game in games if game.counts]
    outs = [own.went_out for game in games for own in game.result.rounds]
    best = max((len(list(run)) for is_win, run in groupby(won) if is_win), default=0)
    return Tally(len(won), sum(won), len(outs), sum(outs), len(list(takewhile(bool, won))), best)


def comparable(games: Sequence[PastGame]) -> list[PastGame]:
    """Those with the set that was played most, since points grow with the set, and that were not cut short."""
    whole = [game for game in games if game.result.state in ("finished", "unfinished") and game.result.rounds]
    rounds: Counter[int] = Counter()
    for game in whole:
        rounds[game.result.set] += len(game.result.rounds)
    usual = max(rounds, key=rounds.__getitem__, default=None)
    return [game for game in whole if game.result.set == usual]


class Level(NamedTuple):
    #: The strongest bot at the table; None if there were other people.
    bot: str | None
    rounds: int
    own: Estimate
    others: float
    #: The mean of the latest so many rounds less that of those before; None while there are too few.
    lately: int
    change: Estimate | None


def levels(games: Sequence[PastGame]) -> list[Level]:
    own, others = defaultdict[str | None, list[int]](list), defaultdict[str | None, float](float)
    for game in games:
        for round_ in reversed(game.result.rounds):
            own[round_.level].append(round_.points)
            others[round_.level] += round_.others / len(game.result.rivals)
    return [_level(bot, own[bot], others[bot]) for bot in (*BOT_NAMES, None) if bot in own]


def _level(bot: str | None, points: Sequence[int], others: float) -> Level:
    lately, change = min(len(points) // 2, _MOST_LATELY), None
    if lately >= LEAST_FOR_A_MEAN:
        change = estimate_of(points[:lately]).less(estimate_of(points[lately:]))
    return Level(bot, len(points), estimate_of(points), others / len(points), lately, change)


class BestRound(NamedTuple):
    #: Points fewer than the others' mean.
    lead: float
    round: OwnRound
    game: PastGame


def best_rounds(games: Sequence[PastGame]) -> list[BestRound]:
    leads = (
        (own.others / len(game.result.rivals) - own.points, own, game) for game in games for own in game.result.rounds
    )
    return [BestRound(*best) for best in heapq.nlargest(_BEST_SHOWN, leads, key=lambda best: best[0]) if best[0] > 0]


class Opponent(NamedTuple):
    name: str
    games: int
    #: How often the person finished ahead of this one, and behind.
    ahead: int
    behind: int


def opponents(games: Sequence[PastGame], main_ids: Mapping[str, str], own: str) -> list[Opponent]:
    """People, each under their latest name, the most often met first. One whose id is not known goes by name."""
    met: dict[str, Opponent] = {}
    for result in (game.result for game in games if game.counts):
        for rival in (other for other in result.rivals if other.bot is None):
            who = main_ids.get(rival.person, rival.person) if rival.person else rival.name.casefold()
            name, count, ahead, behind = met.get(who, (rival.name, 0, 0, 0))
            met[who] = Opponent(
                name, count + 1, ahead + (result.total < rival.total), behind + (result.total > rival.total)
            )
    met.pop(own, None)
    return heapq.nlargest(_PEOPLE_SHOWN, met.values(), key=lambda opponent: opponent.games)
