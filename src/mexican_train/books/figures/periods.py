"""A book's figures for a season, a year or all time."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from mexican_train.books.figures.ladder import Ratings, Standing, standings
from mexican_train.books.figures.played import Played
from mexican_train.books.figures.statistics import Overview, overview
from mexican_train.books.state import Book, Ladder, Season

_MOST_KEPT = 6


class Figures(NamedTuple):
    season: Season | None
    #: 0 for a season, and for all time.
    year: int
    games: list[Played]
    ladder: Ladder
    standings: list[Standing]
    overview: Overview


class Periods:
    """One book's. They are worked out again only when the games that count have changed."""

    def __init__(self) -> None:
        self._known: dict[object, tuple[list[Played], Ratings, list[Standing], Overview]] = {}

    def figures(
        self,
        book: Book,
        games: Sequence[Played],
        season: Season | None,
        year: int = 0,
        kind: int | None = None,
        *,
        rated: bool = False,
    ) -> Figures:
        """Give games latest first. With `rated` there are ratings even if the ladder does not go by them."""
        if season:
            within, year = [game for game in games if season.first <= game.day <= season.last], 0
        else:
            within = [game for game in games if year in (0, game.day.year)]
        ladder, counted = season.ladder if season else book.ladder, [game for game in within if game.counts]
        key = (season, year, kind, ladder, rated)
        known = self._known.pop(key, None)
        if known is None or known[0] != counted:
            ratings, found = known[1] if known else Ratings(), overview(counted, kind)
            rating_of = ratings.after(counted) if rated or ladder.by == "rating" else None
            known = (counted, ratings, standings(counted, found.kind, ladder.by, ladder.least_games, rating_of), found)
        self._known = dict([*list(self._known.items())[1 - _MOST_KEPT :], (key, known)])
        return Figures(season, year, within, ladder, *known[2:])


def period_of(book: Book, period: str, today: date) -> tuple[Season | None, int]:
    """`period` is a season's key, a year, or 0 for all time. With nothing asked, it is the season that is running."""
    if not period:
        return next((season for season in book.seasons if season.first <= today <= season.last), None), 0
    season = next((season for season in book.seasons if season.key == period), None)
    return season, int(period) if len(period) == 4 and period.isdecimal() else 0
