"""The levels as characters to beat."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

#: Each level's character, weakest first. None has a name that could be taken for a relative's.
CHARACTERS: Final = {
    "random": "Pip",
    "gentle": "Puffer",
    "greedy": "Tinker",
    "steady": "Dash",
    "planner": "Rocket",
    "tricky": "Duchess",
    "strong": "Baron",
    "expert": "Maestro",
}
_LEVELS = tuple(CHARACTERS)


def strongest(bots: Iterable[str | None]) -> str | None:
    """The level that a table of rivals counts under. None if one of them is a person."""
    rivals = set(bots)
    return None if None in rivals else next((level for level in reversed(_LEVELS) if level in rivals), None)


def level_above(level: str) -> str | None:
    return next(iter(_LEVELS[_LEVELS.index(level) + 1 :]), None)
