"""The referee's `Seeded`, so that a seed gives the same deals in both."""

from __future__ import annotations

import numpy as np

from mexican_train.bots.kernel.compiling import compiled, inlined
from mexican_train.bots.kernel.layout import SHUFFLE, Array, Desk

_GAMMA, _FIRST, _SECOND = map(np.uint64, (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB))


@inlined
def _next(desk: Desk, stream: int) -> np.uint64:
    value: np.uint64 = desk.streams[stream] + _GAMMA
    desk.streams[stream] = value
    value = (value ^ (value >> np.uint64(30))) * _FIRST
    value = (value ^ (value >> np.uint64(27))) * _SECOND
    return value ^ (value >> np.uint64(31))


@inlined
def branch(desk: Desk, stream: int, part: int) -> None:
    """Turn `Seeded(*parts)` into `Seeded(*parts, part)`."""
    desk.streams[stream] = _next(desk, stream) + np.uint64(part)


@inlined
def below(desk: Desk, stream: int, stop: int) -> int:
    return np.int64(_next(desk, stream) % np.uint64(stop))  # type: ignore[return-value]


@inlined
def fraction(desk: Desk) -> float:
    """A number strictly between 0 and 1."""
    return (float(_next(desk, SHUFFLE) >> np.uint64(12)) + 0.5) / 2.0**52


@compiled
def shuffle(desk: Desk, items: Array, count: int) -> None:
    for last in range(count - 1, 0, -1):
        other = below(desk, SHUFFLE, last + 1)
        items[last], items[other] = items[other], items[last]
