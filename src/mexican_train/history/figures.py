"""What a person's past games add up to. Every list of games here is latest first."""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, groupby, islice, takewhile
from typing import NamedTuple

from mexican_train.bots import BOT_NAMES
from mexican_train.history.briefs import Meeting, Points, lead_in
from mexican_train.history.games import PastGame
from mexican_train.intervals import Estimate, estimate, estimate_of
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
    briefs = [game.brief for game in games]
    won = [brief.won for brief in briefs if brief.counts]
    rounds, outs = sum(brief.rounds for brief in briefs), sum(brief.outs for brief in briefs)
    best = max((len(list(run)) for is_win, run in groupby(won) if is_win), default=0)
    return Tally(len(won), sum(won), rounds, outs, len(list(takewhile(bool, won))), best)


def comparable(games: Sequence[PastGame]) -> list[PastGame]:
    """Those with the set that was played most, since points grow with the set, and that were not cut short."""
    whole = [game for game in games if game.brief.state in ("finished", "unfinished") and game.brief.rounds]
    rounds = defaultdict[int, int](int)
    for game in whole:
        rounds[game.brief.set] += game.brief.rounds
    usual = max(rounds, key=rounds.__getitem__, default=None)
    return [game for game in whole if game.brief.set == usual]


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
    against = defaultdict[str | None, list[Points]](list)
    for game in games:
        for points in game.brief.points:
            against[points[0]].append(points)
    return [_level(bot, against[bot]) for bot in (*BOT_NAMES, None) if bot in against]


def _level(bot: str | None, games: Sequence[Points]) -> Level:
    _, points, totals, squared, others = zip(*games, strict=True)
    rounds, total, squares = sum(map(len, points)), sum(totals), sum(squared)
    lately, change = min(rounds // 2, _MOST_LATELY), None
    if lately >= LEAST_FOR_A_MEAN:
        latest = list(islice(chain.from_iterable(points), lately))
        before = estimate(rounds - lately, total - sum(latest), squares - sum(point * point for point in latest))
        change = estimate_of(latest).less(before)
    return Level(bot, rounds, estimate(rounds, total, squares), sum(others) / rounds, lately, change)


class BestRound(NamedTuple):
    #: Points fewer than the others' mean.
    lead: float
    round: OwnRound
    game: PastGame


def best_rounds(games: Sequence[PastGame]) -> list[BestRound]:
    best = heapq.nlargest(_BEST_SHOWN, games, key=lambda game: game.brief.best_lead)
    chosen = sorted(best, key=lambda game: -game.row.at)
    rounds = (BestRound(lead_in(own, game.result), own, game) for game in chosen for own in game.result.rounds)
    return [found for found in heapq.nlargest(_BEST_SHOWN, rounds, key=lambda found: found.lead) if found.lead > 0]


class Opponent(NamedTuple):
    name: str
    games: int
    #: How often the person finished ahead of this one, and behind.
    ahead: int
    behind: int


def opponents(meetings: Mapping[Meeting, int], main_ids: Mapping[str, str], own: str) -> list[Opponent]:
    """People, each under their latest name, the most often met first. One whose id is not known goes by name."""
    met: dict[str, Opponent] = {}
    for (person, called, is_ahead, is_behind), times in meetings.items():
        who = main_ids.get(person, person) if person else called.casefold()
        name, count, ahead, behind = met.get(who, (called, 0, 0, 0))
        met[who] = Opponent(name, count + times, ahead + times * is_ahead, behind + times * is_behind)
    met.pop(own, None)
    return heapq.nlargest(_PEOPLE_SHOWN, met.values(), key=lambda opponent: opponent.games)
