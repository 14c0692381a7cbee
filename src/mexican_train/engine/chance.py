"""Seeded randomness that no upgrade of Python can change."""

from __future__ import annotations

from typing import Protocol, TypeVar

T = TypeVar("T")

_MASK = (1 << 64) - 1
_GOLDEN_GAMMA = 0x9E3779B97F4A7C15


class Chance(Protocol):
    """A source of random numbers: `Seeded`, or `random.SystemRandom` for live play."""

    def randrange(self, stop: int, /) -> int: ...


class Seeded:
    """SplitMix64. `Seeded(seed, 3, 1)` is a stream of its own for, say, game 3 and seat 1."""

    def __init__(self, seed: int, *stream: int) -> None:
        self._state = seed & _MASK
        for part in stream:
            self._state = (self._next() + part) & _MASK

    def _next(self) -> int:
        self._state = value = (self._state + _GOLDEN_GAMMA) & _MASK
        value = ((value ^ (value >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        value = ((value ^ (value >> 27)) * 0x94D049BB133111EB) & _MASK
        return value ^ (value >> 31)

    def randrange(self, stop: int, /) -> int:
        """A number from 0 to `stop` - 1. For the sizes in this game the bias is below 2**-56."""
        return self._next() % stop


def shuffled(items: list[T], chance: Chance) -> list[T]:
    """A Fisher-Yates shuffle of a copy."""
    result = list(items)
    for last in range(len(result) - 1, 0, -1):
        other = chance.randrange(last + 1)
        result[last], result[other] = result[other], result[last]
    return result
