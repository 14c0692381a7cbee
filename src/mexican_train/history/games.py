"""A person's past games."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from pydantic import Field

from mexican_train.coach.luck import Luck
from mexican_train.logs.models import Frozen
from mexican_train.logs.results import GameResult


class Result(Protocol):
    """One person's part in one game, as its host keeps it."""

    @property
    def table_id(self) -> str: ...
    @property
    def seat(self) -> str: ...
    @property
    def person(self) -> str: ...
    @property
    def at(self) -> float: ...
    @property
    def data(self) -> str: ...
    @property
    def study(self) -> str | None: ...
    @property
    def is_kept(self) -> bool: ...


class Study(Frozen):
    """What has been worked out of a person's rounds in one game."""

    #: Of the rounds up to the number `luck_to`, together.
    luck: Luck = Luck()
    luck_to: int = 0
    #: The points that their choices cost, by the round's number. None if it cannot be reviewed.
    costs: dict[int, float | None] = Field(default_factory=dict)


_UNSTUDIED = Study()


class PastGame(NamedTuple):
    row: Result
    result: GameResult
    study: Study

    @staticmethod
    def read(row: Result) -> PastGame:
        study = Study.model_validate_json(row.study) if row.study else _UNSTUDIED
        return PastGame(row, GameResult.model_validate_json(row.data), study)

    @property
    def counts(self) -> bool:
        """It was played to its end, and not wholly by a stand-in."""
        return self.result.state == "finished" and bool(self.result.rounds)


def past_games(rows: Sequence[Result], main_id: str) -> list[PastGame]:
    """Latest first. Two who have become one count a game that both were in once, and one try at a day's deal."""
    # Rows are read from the last that counts to the first, so that the first stays.
    games = map(
        PastGame.read, sorted(rows, key=lambda row: (-row.at, row.person == main_id, row.study is not None, row.seat))
    )
    return sorted(
        {game.result.day or game.row.table_id: game for game in games}.values(), key=lambda game: -game.row.at
    )
