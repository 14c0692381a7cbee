"""Tiles, loose and laid."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple, Self

from mexican_train.engine.errors import Unreadable, quote

_TILE = re.compile(r"([0-9]{1,2})-([0-9]{1,2})")


class _Numbers(NamedTuple):
    high: int
    low: int


class Tile(_Numbers):
    """A domino. `Tile(5, 12)` and `Tile(12, 5)` are the same tile, written `12-5`."""

    __slots__ = ()

    def __new__(cls, one: int, other: int) -> Self:
        return tuple.__new__(cls, (one, other) if one >= other else (other, one))

    @staticmethod
    def parse(text: str) -> Tile:
        """Read `12-5` or `5-12`."""
        return Laid.parse(text).tile

    @property
    def pips(self) -> int:
        return self.high + self.low

    @property
    def is_double(self) -> bool:
        return self.high == self.low

    def other(self, number: int) -> int:
        """The number that is left free when this tile is laid against `number`."""
        return self.low if number == self.high else self.high

    def __str__(self) -> str:
        return f"{self.high}-{self.low}"


class Laid(NamedTuple):
    """A tile in a train: `near` touches the tile before it, and `far` is free."""

    near: int
    far: int

    @staticmethod
    def parse(text: str) -> Laid:
        if laid := _USUAL_TEXTS.get(text):
            return laid
        match = _TILE.fullmatch(text.strip())
        if not match:
            raise Unreadable("bad-tile", text=quote(text))
        return Laid(int(match[1]), int(match[2]))

    @property
    def tile(self) -> Tile:
        return Tile(self.near, self.far)

    def __str__(self) -> str:
        return f"{self.near}-{self.far}"


#: Records and views are mostly these.
_USUAL_TEXTS = {f"{near}-{far}": Laid(near, far) for near in range(19) for far in range(19)}


@cache
def full_set(highest: int) -> tuple[Tile, ...]:
    """Every tile of the double-`highest` set. Seeded deals depend on this order."""
    return tuple(Tile(high, low) for high in range(highest + 1) for low in range(high + 1))
