"""A person's past games."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

from pydantic import Field

from mexican_train.coach.luck import Luck
from mexican_train.coach.rating import Sums
from mexican_train.coach.reviews import METHOD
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


class Slip(NamedTuple):
    """A move that a review calls a mistake or a blunder."""

    number: int
    theme: str | None
    cost: float


class Judged(NamedTuple):
    """What is kept of one round's review."""

    slips: list[Slip]
    sums: Sums


class StudyOfLuck(Frozen):
    """The start of a `Study`, which is six times quicker to read than the whole."""

    #: The `reviews.METHOD` that `judged` is from. It comes first, so that the store can tell which are out of date.
    method: int = 0
    #: Of the rounds up to the number `luck_to`, together.
    luck: Luck = Luck()
    luck_to: int = 0


class Study(StudyOfLuck):
    """What has been worked out of a person's rounds in one game."""

    #: The points that their choices cost, by the round's number. None if it cannot be reviewed.
    costs: dict[int, float | None] = Field(default_factory=dict)
    #: By the round's number. None if it cannot be reviewed.
    judged: dict[int, Judged | None] = Field(default_factory=dict)

    def up_to_date(self) -> Study:
        """Without what another method has judged."""
        return self if self.method == METHOD else self.model_copy(update={"method": METHOD, "judged": {}})


#: How a stored study that is up to date begins.
UP_TO_DATE = f'{{"method":{METHOD},'


@dataclass(frozen=True)
class PastGame:
    row: Result
    result: GameResult

    @staticmethod
    def read(row: Result) -> PastGame:
        return PastGame(row, GameResult.model_validate_json(row.data))

    @cached_property
    def study(self) -> Study:
        """Read on demand, since most pages need only those of the latest games."""
        return Study.model_validate_json(self.row.study or "{}").up_to_date()

    @cached_property
    def study_of_luck(self) -> StudyOfLuck:
        return StudyOfLuck.model_validate_json(self.row.study or "{}")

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
    # Both may have brought one device's game. The copy that has come furthest stays.
    ordered = sorted(games, key=lambda game: len(game.result.rounds) if game.result.device_log else 0)
    once = {game.result.day or game.result.device_log or game.row.table_id: game for game in ordered}
    return sorted(once.values(), key=lambda game: -game.row.at)
