"""The score sheet of one game, wherever it was played."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final, Literal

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

    def scores_of(self, player: int) -> list[int]:
        return [score for row in self.rounds if isinstance(score := row.scores[player], int)]

    @property
    def highest_hub(self) -> int:
        return max((row.hub or 0 for row in self.rounds), default=0)

    @property
    def totals(self) -> list[int]:
        return [start + sum(self.scores_of(player)) for player, start in enumerate(self.starts)]

    def leaders(self, *, most_outs: bool = False) -> list[int]:
        """Who has the lowest total, of those who were there for the latest round."""
        if not self.rounds:
            return []
        outs = [row.outcome for row in self.rounds] if most_outs else []
        ranks = {
            player: (total, -outs.count(player))
            for player, total in enumerate(self.totals)
            if self.rounds[-1].scores[player] != ABSENT
        }
        return [player for player, rank in ranks.items() if rank == min(ranks.values())]


@dataclass(frozen=True, slots=True)
class Credits:
    """What the numbers do not tell of a game at a table. Each is a list of the sheet's players."""

    #: By the table's own count, in which whoever takes over a seat takes over its points.
    winners: tuple[int, ...] = ()
    #: Those who gave up their seat before the end.
    left: tuple[int, ...] = ()
    #: Those for whom a bot made a move.
    stood_in_for: tuple[int, ...] = ()
