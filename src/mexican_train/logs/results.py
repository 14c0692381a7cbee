"""What the store keeps of one person's part in one game, so that their page need not read the log."""

from __future__ import annotations

from typing import Literal, NamedTuple

from pydantic import Field

from mexican_train.logs.models import Frozen


class OwnRound(NamedTuple):
    """A finished round in which the person made every move of their seat."""

    number: int
    seat: int
    points: int
    #: Of the other seats together.
    others: int
    went_out: bool
    #: With a hint or a take-back.
    helped: bool
    #: The strongest bot that was dealt this round; None if another person was.
    level: str | None
    #: They went out with no draw and no pass.
    one_run: bool = False


class Rival(NamedTuple):
    name: str
    bot: str | None
    total: int
    person: str | None = None


class GameResult(Frozen):
    name: str
    state: Literal["unfinished", "finished", "ended-early", "left"]
    #: The day whose daily deal it was.
    day: str | None = None
    #: If it was played on a device with no server, its id there.
    device_log: str | None = Field(default=None, exclude_if=lambda device_log: not device_log)
    set: int
    total: int
    won: bool
    rivals: list[Rival]
    rounds: list[OwnRound]
    hints: bool
    take_backs: bool
    stood_in: bool
