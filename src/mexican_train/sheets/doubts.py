"""The rows and columns of a sheet that a person may rule in or out, and what they have ruled."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from mexican_train.phrases import Phrase


@dataclass(frozen=True, slots=True)
class Choices:
    #: If given, these and no others.
    players: tuple[str, ...] = ()
    #: Of the record book that the sheet is for.
    members: tuple[str, ...] = ()
    #: By a line's key.
    ticks: Mapping[str, bool] = field(default_factory=dict)

    @property
    def known(self) -> frozenset[str]:
        return frozenset(name.casefold() for name in self.players or self.members)


class Line(NamedTuple):
    key: str
    name: str
    is_player: bool
    taken: bool


class Notes:
    """What the reading of one worksheet has to tell."""

    def __init__(self, choices: Choices, page: int) -> None:
        self.choices, self._page = choices, page
        self.warnings: list[Phrase] = []
        self.lines: list[Line] = []

    def key(self, own: str) -> str:
        return f"{self._page}{own}"

    def decide(self, key: str, name: str, *, is_player: bool, taken: bool, doubt: Phrase | None) -> bool:
        """Whether a line is taken. The doubt is told unless the person has overruled it."""
        key = self.key(key)
        ruled = self.choices.ticks.get(key, taken)
        self.lines.append(Line(key, name, is_player, ruled))
        if doubt and ruled == taken:
            self.warnings.append(doubt)
        return ruled
