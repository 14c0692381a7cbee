"""A player's past games, and whose they are when several people use the same devices."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import Field

from mexican_train.coach.luck import Luck
from mexican_train.logs.models import Frozen
from mexican_train.logs.results import GameResult
from mexican_train.store.results import Result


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


class History(NamedTuple):
    #: Whose it is. Empty for somebody who has never given a name or finished a round.
    name: str
    #: Latest first.
    games: list[PastGame]
    #: Everybody who plays on these devices, the player first.
    people: list[str]


def history_of(rows: Sequence[Result], own_name: str, who: str = "") -> History:
    """People who have passed a device between them are told apart by name, in the games that they play alone too.

    Every other game is the player's, whatever they were called in it.
    """
    distinct = {(row.table_id, row.seat): row for row in sorted(rows, key=lambda row: row.study is not None)}
    games = sorted(map(PastGame.read, distinct.values()), key=lambda game: -game.row.at)
    own_name = own_name or next((game.result.name for game in games if not game.result.sharer), "")
    sharers = {game.result.name.casefold(): game.result.name for game in games if game.result.sharer is not None}
    sharers.pop(own_name.casefold(), None)
    wanted = who.casefold() if who.casefold() in sharers else None
    own = [game for game in games if (name if (name := game.result.name.casefold()) in sharers else None) == wanted]
    return History(sharers[wanted] if wanted else own_name, own, [own_name, *sorted(sharers.values())])
