"""Moves and their notation."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Final, Literal, cast

from mexican_train.engine.errors import Unreadable, quote
from mexican_train.engine.tiles import Laid, Tile

Action = Literal["play", "draw", "pass", "knock", "miss", "stop"]

#: A train is named by its owner's seat. The Mexican train comes last, so `trains[MEXICAN]` finds it.
MEXICAN: Final = -1

_MOVE = re.compile(r"([0-9]{1,2}) (?:(draw|pass|knock|miss|stop)|play (\S+) (m|[0-9]{1,2}))")


def train_name(train: int) -> str:
    """A train as moves and views write it: its owner's seat, or `M`."""
    return "M" if train == MEXICAN else str(train)


@dataclass(frozen=True, slots=True)
class Move:
    """One step by one seat. Only a play has a `tile` and a `train`."""

    seat: int
    action: Action
    tile: Tile | None = None
    train: int | None = None
    #: The number that the tile is laid against. It decides only how the move is written.
    end: int | None = field(default=None, compare=False)

    @staticmethod
    def parse(text: str) -> Move:
        """Read `2 play 5-12 M`, `2 draw` and so on. The tile's numbers may be in either order."""
        # A text that is padded out must not stay in memory.
        return _parse(text) if len(text) < 30 else _parse.__wrapped__(text)

    def __str__(self) -> str:
        if self.tile is None or self.train is None:
            return f"{self.seat} {self.action}"
        near = self.tile.high if self.end is None else self.end
        return f"{self.seat} {self.action} {near}-{self.tile.other(near)} {train_name(self.train)}"


# Stored games repeat the same few thousand moves, so they share the objects.
@lru_cache(maxsize=1 << 15)
def _parse(text: str) -> Move:
    match = _MOVE.fullmatch(" ".join(text.lower().split()))
    if not match:
        raise Unreadable("bad-move", text=quote(text))
    seat, action, tile, train = match.groups()
    if action:
        return Move(int(seat), cast(Action, action))
    laid = Laid.parse(tile)
    return Move(int(seat), "play", laid.tile, MEXICAN if train == "m" else int(train), laid.near)
