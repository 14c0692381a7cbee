"""Means with 95% intervals. One observation is a deal, since the games played on one deal are not independent."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mexican_train.lab.series import Played, Series

if TYPE_CHECKING:
    from mexican_train.bots.kernel.layout import Array

MEASURES = ("margin", "points_per_round", "out", "won")
_NORMAL = 1.959964


class Estimate(NamedTuple):
    mean: float
    #: Half the width of the 95% interval.
    error: float

    def __format__(self, spec: str) -> str:
        return f"{self.mean:{spec}} ± {self.error:{spec.lstrip('+')}}"


def students_t(observations: int) -> float:
    """The factor of a 95% interval. From 5 observations on, this series is within 0.1% of the true value."""
    degrees = observations - 1
    if degrees < 4:
        return (math.inf, 12.706, 4.303, 3.182)[max(degrees, 0)]
    return _NORMAL + 2.37227 / degrees + 2.8225 / degrees**2 + 2.5558 / degrees**3 + 1.5895 / degrees**4


def estimate(count: int, total: float, squares: float) -> Estimate:
    if count < 2:
        return Estimate(total, math.inf)
    variance = max(squares - total * total / count, 0) / (count - 1)
    return Estimate(total / count, students_t(count) * math.sqrt(variance / count))


def estimate_of(values: Array) -> Estimate:
    return estimate(len(values), float(np.sum(values)), float(np.sum(np.square(values))))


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
