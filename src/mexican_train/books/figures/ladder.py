"""A record book's standings: by wins, by points a round or by a rating."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from mexican_train.books.figures.statistics import Played
from mexican_train.engine.rules import Rules

Measure = Literal["wins", "points", "rating"]

#: A rating is openskill's mean less three deviations, which starts at 0, on a scale that people know from chess.
_FIRST_RATING, _RATING_SCALE = 1000, 20


@dataclass(slots=True)
class Standing:
    name: str
    games: int = 0
    wins: int = 0
    #: In games of the chosen kind.
    scores: list[int] = field(default_factory=list)
    rating: int = _FIRST_RATING
    #: None for somebody with too few games, or with no figure to be ranked by.
    place: int | None = None

    @property
    def points_a_round(self) -> float | None:
        return sum(self.scores) / len(self.scores) if self.scores else None

    @property
    def points_key(self) -> float:
        """As it is shown, so that two who look level are level."""
        return math.inf if self.points_a_round is None else round(self.points_a_round, 1)


#: Best first. Those who are level on all of it share a place.
_KEYS: dict[Measure, Callable[[Standing], tuple[float, ...]]] = {
    "wins": lambda standing: (-standing.wins, standing.games, standing.points_key),
    "points": lambda standing: (standing.points_key, -standing.wins),
    "rating": lambda standing: (-standing.rating, -standing.wins),
}
SORTS: dict[str, Callable[[Standing], float | str]] = {
    "name": lambda standing: standing.name.casefold(),
    "wins": lambda standing: -standing.wins,
    "games": lambda standing: -standing.games,
    "points": lambda standing: standing.points_key,
    "rating": lambda standing: -standing.rating,
}


def standings(games: Sequence[Played], kind: Rules | None, by: Measure = "wins", least: int = 1) -> list[Standing]:
    """Give games that count, latest first."""
    found: dict[str, Standing] = {}
    for game in games:
        winners, of_kind = game.winners, game.kind == kind and not game.sheet.totals_only
        for player in set(game.contestants) - game.guests:
            standing = found.setdefault(game.sheet.players[player], Standing(game.sheet.players[player]))
            standing.games += 1
            standing.wins += player in winners
            standing.scores += game.sheet.scores_of(player) if of_kind else []
    for name, rating in _ratings(games).items():
        found[name].rating = rating
    key = _KEYS[by]
    ranked = [
        standing for standing in found.values() if standing.games >= least and (standing.scores or by != "points")
    ]
    keys = sorted(map(key, ranked))
    for standing in ranked:
        standing.place = 1 + keys.index(key(standing))
    return sorted(found.values(), key=lambda standing: (standing.place is None, key(standing), standing.name))


def _ratings(games: Sequence[Played]) -> dict[str, int]:
    from openskill.models import PlackettLuce, PlackettLuceRating

    model = PlackettLuce()
    ratings: dict[str, PlackettLuceRating] = {}
    for game in reversed(games):
        places = {game.sheet.players[player]: place for player, place in game.places.items()}
        if len(places) > 1:
            teams = [[ratings.get(name) or model.rating()] for name in places]
            rated = model.rate(teams, ranks=[float(place) for place in places.values()])
            ratings |= {name: rating for name, (rating,) in zip(places, rated, strict=True)}
    return {name: round(_FIRST_RATING + _RATING_SCALE * rating.ordinal()) for name, rating in ratings.items()}
