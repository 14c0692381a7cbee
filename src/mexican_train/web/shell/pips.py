"""Where the pips of each number stand on one half of a tile, in a square of 100."""

from __future__ import annotations

# Rows from top to bottom. Each character is a place on an even grid, and `o` is a pip.
_PATTERNS = (
    "...",
    "... .o. ...",
    "..o ... o..",
    "..o .o. o..",
    "o.o ... o.o",
    "o.o .o. o.o",
    "ooo ... ooo",
    "ooo .o. ooo",
    "ooo o.o ooo",
    "ooo ooo ooo",
    "oooo o..o oooo",
    "oooo ooo oooo",
    "oooo oooo oooo",
    "oooo ooo oo oooo",
    "oooo ooo ooo oooo",
    "oooo oooo ooo oooo",
    "oooo oooo oooo oooo",
    "oooo ooooo oooo oooo",
    "ooooo oooo oooo ooooo",
)


def pip_drawings() -> list[tuple[str, int]]:
    """For each number, an SVG path of dots and the stroke width to draw it with."""
    return [_drawing(pattern.split()) for pattern in _PATTERNS]


def _drawing(rows: list[str]) -> tuple[str, int]:
    across = max(map(len, rows))
    step = {3: 26, 4: 21, 5: 17}[across]
    down = 26 if len(rows) <= 3 else 21
    dots = [
        f"M{50 + (x - (len(row) - 1) / 2) * step:g} {50 + (y - (len(rows) - 1) / 2) * down:g}h0"
        for y, row in enumerate(rows)
        for x, place in enumerate(row)
        if place == "o"
    ]
    return "".join(dots), step - 5
