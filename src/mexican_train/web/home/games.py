"""A person's games as the home page shows them, and which of them it leads with."""

from __future__ import annotations

import math
import time
from collections.abc import Collection, Sequence
from typing import NamedTuple

from mexican_train.logs.person import Person
from mexican_train.logs.summaries import GameList, GameSummary, Listed, Scores
from mexican_train.tables.entries import COLOURS

#: After this long, a game that others left waiting no longer comes before a later one.
_PATIENCE_SECONDS = 3 * 24 * 3600
_MOST_SHOWN = 100


class Player(NamedTuple):
    name: str
    colour: str
    bot: str | None
    #: They play on this screen.
    here: bool
    #: The only one who does.
    is_you: bool
    awaited: bool
    total: int | None
    won: bool


class ShownGame(NamedTuple):
    id: str
    is_pad: bool
    updated: float
    summary: GameSummary
    players: list[Player]
    #: It has just been removed, and its place offers to undo that.
    removed: bool = False
    #: The person's seat has been given to another.
    seat_moved: bool = False
    #: It has ended, and this person has not seen how.
    is_news: bool = False

    @property
    def link(self) -> str:
        return f"/{'p' if self.is_pad else 't'}/{self.id}"

    @property
    def is_over(self) -> bool:
        return self.summary.phase == "over"

    @property
    def is_practice(self) -> bool:
        return self.summary.table is not None and self.summary.table.is_practice

    @property
    def is_daily(self) -> bool:
        return self.summary.table is not None and self.summary.table.purpose == "daily"

    @property
    def deadline(self) -> float | None:
        """In a slow game that waits for this person."""
        return self.summary.table.deadline if self.summary.table and self.awaited_here else None

    @property
    def seconds_left(self) -> float:
        return max((self.deadline or 0) - time.time(), 0)

    @property
    def seat_asked_for(self) -> bool:
        asked_for = self.summary.table.asked_for if self.summary.table and not self.is_over else []
        return any(self.players[seat].here for seat in asked_for)

    @property
    def calls(self) -> bool:
        """Other people, or a slow game's clock, wait for this person."""
        is_slow = self.summary.table is not None and self.summary.table.slow
        return self.seat_asked_for or (bool(self.awaited_here) and (self.has_friends or is_slow))

    @property
    def awaited_here(self) -> list[Player]:
        return [player for player in self.players if player.here and player.awaited]

    @property
    def has_friends(self) -> bool:
        """People play on other screens."""
        return not self.is_pad and any(not (player.here or player.bot) for player in self.players)

    @property
    def winners(self) -> list[Player]:
        return [player for player in self.players if player.won]


class HomeGames(NamedTuple):
    #: To go on with, or if it is over, to play another like.
    lead: ShownGame | None
    #: But for the lead. The turn that runs out first comes first.
    waiting: list[ShownGame]
    unfinished: list[ShownGame]
    finished: list[ShownGame]
    removed: list[ShownGame]


def home_games(
    games: GameList, person: Person, just_removed: str, now: float, unseen: Collection[str] = ()
) -> HomeGames:
    unfinished, finished, removed = ([shown_game(game, person) for game in listed] for listed in games)
    finished = [game._replace(is_news=game.id in unseen) for game in finished]
    lead = _lead([*unfinished, *finished], now)
    for game in removed:
        if game.id == just_removed:
            shown = finished if game.is_over else unfinished
            shown.append(game._replace(removed=True))
            shown.sort(key=lambda other: -other.updated)
    calling = {game.id for game in (*unfinished, *finished) if game.calls or game.is_news} - {lead and lead.id}
    waiting = sorted((game for game in unfinished if game.id in calling), key=lambda game: game.deadline or math.inf)
    others = [game for game in unfinished if game.id not in calling]
    news, known = ([game for game in finished if (game.id in calling) == is_new] for is_new in (True, False))
    return HomeGames(lead, [*waiting[:_MOST_SHOWN], *news], others[:_MOST_SHOWN], known, removed)


def _lead(games: Sequence[ShownGame], now: float) -> ShownGame | None:
    """In order: a seat that may be lost, the slow turn that ends first, friends who wait or news, and the latest."""

    def urgency(game: ShownGame) -> tuple[bool, float, bool, float]:
        calls = (game.calls or game.is_news) and now - game.updated < _PATIENCE_SECONDS
        return game.seat_asked_for and calls, -(game.deadline or math.inf), calls, game.updated

    likely = (
        game
        for game in games
        if not (game.is_practice or (game.is_over and (game.is_pad or game.is_daily or game.seat_moved)))
    )
    return max(likely, key=urgency, default=None)


def shown_game(game: Listed, person: Person) -> ShownGame:
    summary, facts, is_pad = game.summary, game.summary.table, game.kind == "pad"
    here = summary.seats_of(person)
    totals, winners = (facts.totals, facts.winners) if facts else ([], [])
    if is_pad and summary.phase == "over" and summary.scores:
        totals, winners = _pad_result(summary.scores)
    players = [
        Player(
            name=name,
            colour=facts.colours[seat] if facts else COLOURS[seat % len(COLOURS)],
            bot=facts.bots[seat] if facts else None,
            here=seat in here,
            is_you=here == [seat],
            awaited=seat in summary.awaited,
            total=totals[seat] if totals else None,
            won=seat in winners,
        )
        for seat, name in enumerate(summary.names)
    ]
    return ShownGame(
        game.id, is_pad, game.updated, summary, players, seat_moved=bool(facts and facts.moved_from) and not here
    )


def _pad_result(scores: Scores) -> tuple[list[int], list[int]]:
    sheet = scores.sheet
    return (sheet.totals, sheet.winners()) if sheet.rounds else ([], [])
