"""Who is ahead of whom: at a table, on a score pad, in a record book and on a sheet from a file."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple


class Tally(NamedTuple):
    """One player's game so far."""

    total: int
    #: In each round that they played, in order.
    scores: Sequence[int]
    outs: int


def places(tallies: Sequence[Tally | None], tie_break: str) -> list[int | None]:
    """From 1. Equals share a place, and None is somebody who is out of the running."""
    keys = [_key(tally, tie_break) if tally else None for tally in tallies]
    return [1 + sum(other < key for other in keys if other) if key else None for key in keys]


def _key(tally: Tally, tie_break: str) -> tuple[int, ...]:
    total, scores, outs = tally
    match tie_break:
        case "most-outs":
            return total, -outs
        case "most-zeros":
            above = [score for score in scores if score > 0]
            return total, len(above) - len(scores), min(above, default=0)
        case "last-round":
            return total, *reversed(scores)
    return (total,)
