"""A record book's standings: by wins, by points a round or by a rating."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from mexican_train.books.figures.played import Played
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
    points: int = 0
    rounds: int = 0
    rating: int = _FIRST_RATING
    #: None for somebody with too few games, or with no figure to be ranked by.
    place: int | None = None

    @property
    def points_a_round(self) -> float | None:
        return self.points / self.rounds if self.rounds else None

    @property
    def points_key(self) -> float:
        """As it is shown, so that two who look level are level."""
        return round(self.points / self.rounds, 1) if self.rounds else math.inf


SORTS: dict[str, Callable[[Standing], float | str]] = {
    "name": lambda standing: standing.name.casefold(),
    "wins": lambda standing: -standing.wins,
    "games": lambda standing: -standing.games,
    "points": lambda standing: standing.points_key,
    "rating": lambda standing: -standing.rating,
}


def standings(
    games: Sequence[Played],
    kind: Rules | None = None,
    by: Measure = "wins",
    least: int = 1,
    ratings: Mapping[str, int] | None = None,
) -> list[Standing]:
    """Give games that count. Best first; those who are level on all that is compared share a place."""
    found: dict[str, Standing] = {}
    for game in games:
        is_of_kind = kind is None or game.kind == kind
        for name, won, points, rounds, _, _ in game.shares:
            standing = found.get(name) or found.setdefault(name, Standing(name))
            standing.games += 1
            standing.wins += won
            standing.points += points * is_of_kind
            standing.rounds += rounds * is_of_kind
    for name in found.keys() & (ratings := ratings or {}):
        found[name].rating = ratings[name]
    # A missing figure is not a bad one, so points do not part those who are level with somebody who has none.
    unknown = {(standing.wins, standing.games) for standing in found.values() if not standing.rounds}

    def key(standing: Standing) -> tuple[float, ...]:
        if by == "wins":
            return (
                -standing.wins,
                standing.games,
                0 if (standing.wins, standing.games) in unknown else standing.points_key,
            )
        return standing.points_key if by == "points" else -standing.rating, -standing.wins

    ranked = [member for member in found.values() if member.games >= least and (member.rounds or by != "points")]
    keys = sorted(map(key, ranked))
    for standing in ranked:
        standing.place = 1 + keys.index(key(standing))
    return sorted(found.values(), key=lambda standing: (standing.place is None, key(standing), standing.name))


class Ratings:
    """It remembers the games that it has rated, so that one more costs little."""

    def __init__(self) -> None:
        #: Oldest first, each with its players' mean and deviation after it.
        self._rated: list[tuple[Played, dict[str, tuple[float, float]]]] = []

    def after(self, games: Sequence[Played]) -> dict[str, int]:
        """Give games that count, latest first."""
        # Plackett-Luce, the usual choice, can give a shared first place less than a third.
        from openskill.models import BradleyTerryFull

        model, rated, skills = BradleyTerryFull(), [], dict[str, tuple[float, float]]()
        for (before, changes), game in zip(self._rated, reversed(games), strict=False):
            if before is not game:
                break
            rated.append((game, changes))
            skills |= changes
        for game in games[::-1][len(rated) :]:
            places, changes = {game.sheet.players[player]: place for player, place in game.places.items()}, {}
            if len(places) > 1:
                teams = [[model.rating(*skills.get(name, (model.mu, model.sigma)))] for name in places]
                after = model.rate(teams, ranks=list(map(float, places.values())))
                changes = {name: (rating.mu, rating.sigma) for name, (rating,) in zip(places, after, strict=True)}
            rated.append((game, changes))
            skills |= changes
        self._rated = rated
        return {
            name: round(_FIRST_RATING + _RATING_SCALE * (mean - 3 * spread)) for name, (mean, spread) in skills.items()
        }
