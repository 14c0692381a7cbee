"""What the store keeps beside a game's log, so that lists and record books need not read it."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from typing import Any, Literal

from pydantic import Field

from mexican_train.logs.models import Frozen
from mexican_train.sheets.sheets import Credits, Sheet

Phase = Literal["lobby", "playing", "between-rounds", "over"]


class Scores(Frozen):
    """All that a record book needs of a game."""

    started: float
    rules: dict[str, Any]
    sheet: Sheet
    bots: list[int] = Field(default_factory=list)
    #: None for a score pad, and in a table's summary from before these were kept.
    credits: Credits | None = None
    #: A pad's summary without this had its rounds in the order that they were last typed.
    ordered: bool = False

    @property
    def ranked_sheet(self) -> Sheet:
        """An older summary has its tie-break in the rules alone."""
        return replace(self.sheet, tie_break=self.rules.get("tie_break", "shared"))


class TableFacts(Frozen):
    """What a list shows of a table, beyond what it has in common with a score pad. Lists are by seat."""

    purpose: str
    preset: str
    set: int
    colours: list[str]
    bots: list[str | None]
    #: All the seats of each device that has several.
    shared: dict[str, list[int]]
    #: Empty until the game is over, and if no round was played.
    totals: list[int]
    winners: list[int]
    ended_early: bool
    #: In a slow game, when the turn runs out.
    deadline: float | None = None
    slow: bool = False
    #: The devices whose seat has been given to another, and that may take it back.
    moved_from: list[str] = Field(default_factory=list)
    #: The people's seats that another device asks for.
    asked_for: list[int] = Field(default_factory=list)


class GameSummary(Frozen):
    """Of a table or a score pad."""

    phase: Phase
    names: list[str]
    round: int
    rounds: int
    #: The seat of each device.
    seats: dict[str, int] = Field(default_factory=dict)
    awaited: list[int] = Field(default_factory=list)
    #: For a game in a record book.
    scores: Scores | None = None
    #: None for a score pad, and in a table's summary from before these were kept.
    table: TableFacts | None = None

    def seats_of(self, devices: Collection[str]) -> list[int]:
        shared = self.table.shared if self.table else {}
        own = (shared.get(device, [seat]) for device, seat in self.seats.items() if device in devices)
        return sorted({seat for seats in own for seat in seats})

    def waits_for(self, devices: Collection[str]) -> bool:
        """Practice waits for nobody."""
        is_practice = self.table is not None and self.table.purpose in ("lesson", "retry")
        return not is_practice and not set(self.awaited).isdisjoint(self.seats_of(devices))
