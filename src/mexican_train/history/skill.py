"""A person's rating and how it has moved, from their latest rounds without a hint or a take-back."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from mexican_train.coach.rating import Rating, rating_of, together
from mexican_train.history.games import Judged, PastGame
from mexican_train.intervals import Estimate

#: The rating is from at least and at most so many rounds.
LEAST_ROUNDS, MOST_ROUNDS = 5, 50
#: A rating from fewer is still drawn to the middle, and its letting go would look like a trend.
_LEAST_FOR_A_TREND = 15
_ROUNDS_LOOKED_AT, _MOST_POINTS, _LEAST_SLIPS = 300, 12, 2


class Skill(NamedTuple):
    #: None while there are too few rounds.
    rating: Rating | None
    #: Those that the rating is from, and those that the coach has yet to review.
    rounds: int
    waiting: int
    #: The rating as it stood at even steps, oldest first, up to now. Empty while there are too few rounds.
    past: list[int]
    #: The rating of the latest rounds less that of as many before them.
    change: Estimate | None
    #: The key of the theme whose mistakes have cost most.
    weakest: str | None


def skill(games: Sequence[PastGame]) -> Skill:
    """`games` are latest first. Those that were left or ended early count too, or leaving would hide a bad round."""
    unhelped = ((game, number) for game in games for number in game.brief.unhelped)
    latest = list(islice(unhelped, _ROUNDS_LOOKED_AT))
    waiting = sum(game.row.is_kept and number not in game.study.judged for game, number in latest)
    rounds = [judged for game, number in latest if (judged := game.study.judged.get(number)) and judged.sums.choices]
    counted = rounds[:MOST_ROUNDS]
    if len(rounds) < LEAST_ROUNDS:
        return Skill(None, len(rounds), waiting, [], None, None)
    return Skill(_rating(counted), len(counted), waiting, _past(rounds), _change(rounds), _weakest(counted))


def _rating(rounds: Sequence[Judged]) -> Rating:
    rating = rating_of(together(judged.sums for judged in rounds))
    assert rating is not None
    return rating


def _past(rounds: Sequence[Judged]) -> list[int]:
    span = len(rounds) - _LEAST_FOR_A_TREND
    agos = range(0, span + 1, max(span // _MOST_POINTS + 1, LEAST_ROUNDS))
    return [_rating(rounds[ago : ago + MOST_ROUNDS]).rating for ago in reversed(agos)] if len(agos) > 1 else []


def _change(rounds: Sequence[Judged]) -> Estimate | None:
    if len(rounds) < _LEAST_FOR_A_TREND + LEAST_ROUNDS:
        return None
    count = min(len(rounds) // 2, MOST_ROUNDS)
    return Estimate(*_rating(rounds[:count])).less(Estimate(*_rating(rounds[count : 2 * count])))


def _weakest(rounds: Sequence[Judged]) -> str | None:
    """One slip is no weakness."""
    costs = defaultdict[str, list[float]](list)
    for slip in (slip for judged in rounds for slip in judged.slips):
        if slip.theme:
            costs[slip.theme].append(slip.cost)
    repeated = {theme: sum(lost) for theme, lost in costs.items() if len(lost) >= _LEAST_SLIPS}
    return max(repeated, key=repeated.__getitem__, default=None)
