"""What chance gave one seat in a finished round, beside what it gives on average."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from statistics import fmean, pvariance
from typing import NamedTuple

from mexican_train.coach.reviews import positions
from mexican_train.engine.game import Game
from mexican_train.engine.legality import legal_in
from mexican_train.engine.moves import Move
from mexican_train.engine.state import Round
from mexican_train.engine.tiles import Tile
from mexican_train.engine.transition import advance
from mexican_train.intervals import NORMAL


class RandomCount(NamedTuple):
    """A count, with its mean and variance under a fair shuffle. Those of several rounds add up."""

    got: float = 0
    expected: float = 0
    variance: float = 0

    @property
    def usual_range(self) -> tuple[int, int]:
        """Where a fair shuffle lands about 19 times in 20."""
        reach = NORMAL * math.sqrt(self.variance)
        return max(round(self.expected - reach), 0), round(self.expected + reach)


class Luck(NamedTuple):
    doubles: RandomCount = RandomCount()
    pips: RandomCount = RandomCount()
    #: Of the tiles drawn on the seat's turns, those that could be played at once.
    fitted: RandomCount = RandomCount()
    draws: int = 0
    rounds: int = 0


def _summed(counts: Iterable[RandomCount]) -> RandomCount:
    return RandomCount(*map(math.fsum, zip(*counts, strict=True)))


def together(lucks: Sequence[Luck]) -> Luck:
    return Luck(
        doubles=_summed(luck.doubles for luck in lucks),
        pips=_summed(luck.pips for luck in lucks),
        fitted=_summed(luck.fitted for luck in lucks),
        draws=sum(luck.draws for luck in lucks),
        rounds=sum(luck.rounds for luck in lucks),
    )


def luck_of(game: Game, number: int, seat: int) -> Luck:
    """`number` counts from 1."""
    past = game.history[number - 1]
    hand = past.deal.hands[seat]
    tiles = [*(tile for dealt in past.deal.hands for tile in dealt), *past.deal.boneyard]
    draws = [
        _draw(now.round, move)
        for now, move in zip(positions(game, number), past.moves, strict=False)
        if now.round and move.seat == seat and move.action == "draw"
    ]
    return Luck(
        doubles=_dealt([tile.is_double for tile in hand], [tile.is_double for tile in tiles]),
        pips=_dealt(list(map(sum, hand)), list(map(sum, tiles))),
        fitted=_summed(draws),
        draws=len(draws),
        rounds=1,
    )


def _dealt(hand: Sequence[int], whole: Sequence[int]) -> RandomCount:
    """A hand is a sample without replacement."""
    size = len(hand)
    return RandomCount(sum(hand), size * fmean(whole), size * pvariance(whole) * (len(whole) - size) / (len(whole) - 1))


def _draw(round_: Round, move: Move) -> RandomCount:
    """Any tile of the boneyard was as likely to be on top."""

    def fits(top: Tile) -> bool:
        after = advance(round_.but(boneyard=(top, *(tile for tile in round_.boneyard if tile != top))), move)
        return any(legal.seat == move.seat and legal.tile == top for legal in legal_in(after))

    fitting = list(map(fits, round_.boneyard))
    share = fmean(fitting)
    return RandomCount(int(fitting[0]), share, share * (1 - share))
