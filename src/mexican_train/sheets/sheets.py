"""The score sheet of one game, wherever it was played."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final, Literal

from mexican_train.engine.ranking import Tally, places

MAX_PLAYERS, MAX_ROUNDS, MAX_SCORE = 24, 60, 9999
ABSENT: Final = "absent"

#: None is a score that has not been entered, which is not zero.
Score = int | Literal["absent"] | None


@dataclass(frozen=True, slots=True)
class Row:
    hub: int | None
    scores: tuple[Score, ...]
    #: Who went out, if that is known.
    outcome: int | Literal["blocked"] | None = None

    @property
    def complete(self) -> bool:
        return None not in self.scores


@dataclass(frozen=True, slots=True)
class Sheet:
    players: tuple[str, ...]
    #: In the order played. Each has at least one score.
    rounds: tuple[Row, ...]
    #: Points from outside the rounds, such as a latecomer's starting score.
    starts: tuple[int, ...]
    tie_break: str = "shared"
    #: Its one row has the totals of a whole game, whose rounds are not known.
    totals_only: bool = False

    def scores_of(self, player: int) -> list[int]:
        return [score for row in self.rounds if isinstance(score := row.scores[player], int)]

    def rounds_missed(self, player: int) -> int:
        return sum(row.scores[player] == ABSENT for row in self.rounds)

    @property
    def highest_hub(self) -> int:
        return max((row.hub or 0 for row in self.rounds), default=0)

    @property
    def totals(self) -> list[int]:
        return [start + sum(self.scores_of(player)) for player, start in enumerate(self.starts)]

    @property
    def complete(self) -> bool:
        return all(row.complete for row in self.rounds)

    def is_known(self, player: int) -> bool:
        """Whether their total lacks no score."""
        return all(row.scores[player] is not None for row in self.rounds)

    def places(self) -> list[int | None]:
        """From 1. Whoever did not play the latest round has none."""
        tallies = [
            Tally(total, self.scores_of(player), sum(row.outcome == player for row in self.rounds))
            if self.rounds and self.rounds[-1].scores[player] != ABSENT
            else None
            for player, total in enumerate(self.totals)
        ]
        return places(tallies, self.tie_break)

    def leaders(self) -> list[int]:
        return [player for player, place in enumerate(self.places()) if place == 1]

    def winners(self) -> list[int]:
        """If the game ended now. Nobody has won while a score is missing."""
        return self.leaders() if self.complete else []


@dataclass(frozen=True, slots=True)
class Credits:
    """What the numbers do not tell of a game at a table. Each is a list of the sheet's players."""

    #: By the table's own count, in which whoever takes over a seat takes over its points.
    winners: tuple[int, ...] = ()
    #: Those who gave up their seat before the end.
    left: tuple[int, ...] = ()
    #: Those for whom a bot made a move.
    stood_in_for: tuple[int, ...] = ()
