"""What My page shows of a history."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from mexican_train.bots.ladder import CHARACTERS
from mexican_train.coach.rating import PLACES
from mexican_train.coach.themes import THEMES
from mexican_train.history import figures
from mexican_train.history.past import Past
from mexican_train.history.skill import LEAST_ROUNDS
from mexican_train.people.naming import Companion
from mexican_train.web.history.words import FEATS, cheer
from mexican_train.web.shell.language import Language

_GAMES_ON_A_PAGE = 20
_LEFT, _RIGHT, _TOP, _FLOOR, _LINE_OF_TEXT = 70, 340, 10, 110, 14


class History(NamedTuple):
    #: Whose it is, and their name. That is empty for somebody who has never given one.
    person: str
    name: str
    past: Past
    is_own: bool
    #: Of whoever is looking: their id and name, and the others whose pages they may see.
    own_id: str
    own_name: str
    companions: list[Companion]


class Trend(NamedTuple):
    """In the units of a drawing 350 wide."""

    #: The height of each bot's line.
    grid: list[tuple[float, str]]
    points: list[tuple[float, float]]


def trend(ratings: Sequence[int]) -> Trend:
    """It reaches from the bot below the lowest rating to the one above the highest."""
    lowest = max((place for place in PLACES.values() if place < min(ratings)), default=min(ratings))
    highest = min((place for place in PLACES.values() if place > max(ratings)), default=max(ratings))

    def y(rating: int) -> float:
        return round(_FLOOR - (_FLOOR - _TOP) * (rating - lowest) / (highest - lowest), 1)

    grid: list[tuple[float, str]] = []
    for bot, place in PLACES.items():
        if lowest <= place <= highest and (not grid or grid[-1][0] - y(place) >= _LINE_OF_TEXT):
            grid.append((y(place), bot))
    step = (_RIGHT - _LEFT) / (len(ratings) - 1)
    return Trend(grid, [(round(_LEFT + step * place, 1), y(rating)) for place, rating in enumerate(ratings)])


def my_page_values(past: Past, main_ids: Mapping[str, str], own: str, page: int, language: Language) -> dict[str, Any]:
    lists = past.finished, past.cut_short
    pages = max(math.ceil(max(map(len, lists)) / _GAMES_ON_A_PAGE), 1)
    page, own_skill = min(page, pages), past.skill
    finished, cut_short = (listed[(page - 1) * _GAMES_ON_A_PAGE :][:_GAMES_ON_A_PAGE] for listed in lists)
    tally, ladder, best_rounds = past.tally, past.ladder, past.best_rounds
    return {
        "tally": tally,
        "cheer": cheer(tally, ladder, best_rounds, language),
        "ladder": ladder,
        "characters": CHARACTERS,
        "feats": [FEATS[feat] for feat in past.feats],
        "usual_set": past.comparable[0].brief.set if past.comparable else None,
        "levels": past.levels,
        "best_rounds": best_rounds,
        "opponents": figures.opponents(past.meetings, main_ids, own),
        "skill": own_skill,
        "bot_ratings": PLACES,
        "least_rated": LEAST_ROUNDS,
        "trend": trend(own_skill.past) if own_skill.past else None,
        "weakest": THEMES.get(own_skill.weakest or ""),
        "least": figures.LEAST_FOR_A_MEAN,
        "finished": finished,
        "cut_short": cut_short,
        "page": page,
        "pages": pages,
    }
