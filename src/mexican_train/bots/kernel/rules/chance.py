"""The referee's `Seeded`, so that a seed gives the same deals in both."""

from __future__ import annotations

from typing import Annotated

import numpy as np

from mexican_train.bots.kernel.compiling import compiled, inlined
from mexican_train.bots.kernel.intrinsics import assume_not_negative
from mexican_train.bots.kernel.records import Record, Row
from mexican_train.bots.kernel.rules.state import SEATS

_GAMMA, _FIRST, _SECOND = map(np.uint64, (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB))
#: The stream after every seat's own.
SHUFFLE = SEATS


class Streams(Record):
    states: Annotated[Row[np.uint64], np.uint64, SEATS + 1]


@inlined
def _next(chance: Streams, stream: int) -> np.uint64:
    value: np.uint64 = chance.states[stream] + _GAMMA
    chance.states[stream] = value
    value = (value ^ (value >> np.uint64(30))) * _FIRST
    value = (value ^ (value >> np.uint64(27))) * _SECOND
    return value ^ (value >> np.uint64(31))


@inlined
def branch(chance: Streams, stream: int, part: int) -> None:
    """Turn `Seeded(*parts)` into `Seeded(*parts, part)`."""
    chance.states[stream] = _next(chance, stream) + np.uint64(part)


@inlined
def below(chance: Streams, stream: int, stop: int) -> int:
    return np.int64(_next(chance, stream) % np.uint64(stop))  # type: ignore[return-value]


@inlined
def fraction(chance: Streams) -> float:
    """A number strictly between 0 and 1."""
    return (float(_next(chance, SHUFFLE) >> np.uint64(12)) + 0.5) / 2.0**52


@compiled
def shuffle(chance: Streams, items: Row[int], count: int) -> None:
    for last in range(count - 1, 0, -1):
        other = below(chance, SHUFFLE, last + 1)
        assume_not_negative(other)
        items[last], items[other] = items[other], items[last]
