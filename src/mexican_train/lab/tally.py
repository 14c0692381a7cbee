"""How each bot of a series did. One observation is a deal, since the games played on one deal are not independent."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from mexican_train.intervals import Estimate, estimate
from mexican_train.lab.series import Played, Series

MEASURES = ("margin", "points_per_round", "out", "won")


@dataclass
class Tally:
    """Sums over deals, by measure and by place in the lineup. They are whole numbers, so their order cannot matter."""

    deals: int = 0
    sums: dict[str, list[int]] = field(default_factory=dict)
    squares: dict[str, list[int]] = field(default_factory=dict)

    def count(self, played: Played) -> None:
        points = played.points.sum(1)
        margins = points.sum(1, keepdims=True) - points.shape[1] * points
        self.deals += len(points)
        for name, values in zip(MEASURES, (margins, points, played.outs.sum(1), played.wins.sum(1)), strict=True):
            for kept, new in ((self.sums, values.sum(0)), (self.squares, np.square(values).sum(0))):
                kept[name] = [
                    old + more for old, more in zip(kept.get(name, [0] * len(new)), new.tolist(), strict=True)
                ]

    def measures(self, series: Series, place: int) -> dict[str, Estimate]:
        """`out` is a share of the rounds, and `won` of the games."""
        rounds = series.turns * series.rounds
        units = (rounds * (len(series.bots) - 1), rounds, rounds, series.turns)
        return {
            name: estimate(self.deals, self.sums[name][place] / unit, self.squares[name][place] / unit**2)
            for name, unit in zip(MEASURES, units, strict=True)
        }
