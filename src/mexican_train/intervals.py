"""Means with their 95% intervals."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

NORMAL = 1.959964


class Estimate(NamedTuple):
    mean: float
    #: Half the width of the 95% interval.
    error: float

    def less(self, other: Estimate) -> Estimate:
        """For two that were measured apart."""
        return Estimate(self.mean - other.mean, math.hypot(self.error, other.error))

    def __format__(self, spec: str) -> str:
        return f"{self.mean:{spec}} ± {self.error:{spec.lstrip('+')}}"


def students_t(observations: int) -> float:
    """The factor of a 95% interval. From 5 observations on, this series is within 0.1% of the true value."""
    degrees = observations - 1
    if degrees < 4:
        return (math.inf, 12.706, 4.303, 3.182)[max(degrees, 0)]
    return NORMAL + 2.37227 / degrees + 2.8225 / degrees**2 + 2.5558 / degrees**3 + 1.5895 / degrees**4


def estimate(count: int, total: float, squares: float) -> Estimate:
    if count < 2:
        return Estimate(total, math.inf)
    variance = max(squares - total * total / count, 0) / (count - 1)
    return Estimate(total / count, students_t(count) * math.sqrt(variance / count))


def estimate_of(values: Sequence[float]) -> Estimate:
    return estimate(len(values), math.fsum(values), math.fsum(value * value for value in values))


class Running:
    """A mean whose observations are not kept."""

    def __init__(self) -> None:
        self._count, self._total, self._squares = 0, 0.0, 0.0

    def add(self, values: Sequence[float]) -> None:
        self._count += len(values)
        self._total += math.fsum(values)
        self._squares += math.fsum(value * value for value in values)

    @property
    def estimate(self) -> Estimate:
        return estimate(self._count, self._total, self._squares)
