"""A person's past games at one moment, and what they add up to. Each figure is worked out once, when it is wanted."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import chain

from mexican_train.history import figures
from mexican_train.history.briefs import Feat, Meeting
from mexican_train.history.feats import Ladder, feats, ladder
from mexican_train.history.games import PastGame
from mexican_train.history.mistakes import Mistakes
from mexican_train.history.skill import Skill, skill


class Past:
    def __init__(self, games: Iterable[PastGame], main_id: str) -> None:
        """Two who have become one count a game that both were in once, and one try at a day's deal."""

        def precedence(game: PastGame) -> tuple[int, float, bool, bool, str]:
            # Both may have brought one device's game. The copy that has come furthest stays.
            progress, row = game.brief.rounds if game.brief.device_log else 0, game.row
            return progress, -row.at, row.person == main_id, row.study is not None, row.seat

        once: dict[str, PastGame] = {}
        for game in games:
            key = game.brief.day or game.brief.device_log or game.row.table_id
            once[key] = max(game, once[key], key=precedence) if key in once else game
        #: Latest first.
        self.games = sorted(once.values(), key=lambda game: -game.row.at)

    @property
    def latest_name(self) -> str:
        return self.games[0].result.name if self.games else ""

    @cached_property
    def finished(self) -> list[PastGame]:
        return [game for game in self.games if game.brief.state == "finished"]

    @cached_property
    def cut_short(self) -> list[PastGame]:
        return [game for game in self.games if game.brief.state in ("ended-early", "left")]

    @cached_property
    def comparable(self) -> list[PastGame]:
        return figures.comparable(self.games)

    @cached_property
    def tally(self) -> figures.Tally:
        return figures.tally(self.games)

    @cached_property
    def levels(self) -> list[figures.Level]:
        return figures.levels(self.comparable)

    @cached_property
    def best_rounds(self) -> list[figures.BestRound]:
        return figures.best_rounds(self.comparable)

    @cached_property
    def meetings(self) -> Counter[Meeting]:
        """The latest comes first."""
        return Counter(chain.from_iterable([game.brief.meetings for game in self.games]))

    @cached_property
    def ladder(self) -> Ladder:
        return ladder(self.games)

    @cached_property
    def feats(self) -> list[Feat]:
        return feats(self.games, self.tally)

    @cached_property
    def skill(self) -> Skill:
        return skill(self.games)

    @cached_property
    def mistakes(self) -> Mistakes:
        return Mistakes(self.games)
