"""A book's figures for a season, a year or all time."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from mexican_train.books.figures.ladder import Standing, standings
from mexican_train.books.figures.statistics import Overview, Played, overview
from mexican_train.books.state import Book, Ladder, Season


class Figures(NamedTuple):
    season: Season | None
    #: 0 for a season, and for all time.
    year: int
    games: list[Played]
    ladder: Ladder
    standings: list[Standing]
    overview: Overview


def figures(book: Book, games: Sequence[Played], season: Season | None, year: int = 0, kind: int = 0) -> Figures:
    if season:
        within, year = [game for game in games if season.first <= game.day <= season.last], 0
    else:
        within = [game for game in games if year in (0, game.day.year)]
    ladder, found = season.ladder if season else book.ladder, overview(within, kind)
    return Figures(
        season, year, within, ladder, standings(found.counted, found.kind, ladder.by, ladder.least_games), found
    )


def period_of(book: Book, period: str, today: date) -> tuple[Season | None, int]:
    """`period` is a season's key, a year, or 0 for all time. With nothing asked, it is the season that is running."""
    if not period:
        return next((season for season in book.seasons if season.first <= today <= season.last), None), 0
    season = next((season for season in book.seasons if season.key == period), None)
    return season, int(period) if len(period) == 4 and period.isdecimal() else 0
