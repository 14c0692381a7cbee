import math
from collections.abc import Sequence
from typing import NamedTuple

_ROWS = 25


class Page(NamedTuple):
    rows: Sequence[object]
    number: int
    last: int


def page_of(rows: Sequence[object], number: int) -> Page:
    """A number out of range gives the nearest page."""
    last = max(1, math.ceil(len(rows) / _ROWS))
    number = min(max(number, 1), last)
    return Page(rows[(number - 1) * _ROWS : number * _ROWS], number, last)
