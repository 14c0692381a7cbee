"""What My page shows of a history."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from mexican_train.bots.ladder import CHARACTERS
from mexican_train.history import feats, figures
from mexican_train.history.games import PastGame
from mexican_train.people.naming import Companion
from mexican_train.web.history.words import FEATS, cheer
from mexican_train.web.shell.language import Language

_GAMES_ON_A_PAGE = 20
_LEFT, _RIGHT, _TOP, _FLOOR = 34, 344, 12, 152


class History(NamedTuple):
    #: Whose it is, and their name. That is empty for somebody who has never given one.
    person: str
    name: str
    games: list[PastGame]
    is_own: bool
    #: Of whoever is looking: their id and name, and the others whose pages they may see.
    own_id: str
    own_name: str
    companions: list[Companion]


class Whisker(NamedTuple):
    x: float
    y: float
    low: float
    high: float
    stretch: figures.Stretch


class Trend(NamedTuple):
    """In the units of a drawing 350 wide."""

    #: The height and the value of each line of the grid.
    grid: list[tuple[float, int]]
    whiskers: list[Whisker]


def trend(stretches: list[figures.Stretch]) -> Trend:
    highest = max(max(stretch.cost.mean + stretch.cost.error for stretch in stretches), 1)
    step = next((step for step in (1, 2, 5, 10, 25) if highest / step <= 5), 100)
    top = math.ceil(highest / step) * step

    def y(value: float) -> float:
        return round(_FLOOR - (_FLOOR - _TOP) * max(value, 0) / top, 1)

    return Trend(
        [(y(value), value) for value in range(0, top + 1, step)],
        [
            Whisker(
                round(_LEFT + (_RIGHT - _LEFT) * (place + 0.5) / len(stretches), 1),
                y(mean),
                y(mean - error),
                y(mean + error),
                stretch,
            )
            for place, stretch in enumerate(stretches)
            for mean, error in [stretch.cost]
        ],
    )


def my_page_values(
    games: Sequence[PastGame], main_ids: Mapping[str, str], own: str, page: int, language: Language
) -> dict[str, Any]:
    comparable = figures.comparable(games)
    lists = (
        [game for game in games if game.result.state == "finished"],
        [game for game in games if game.result.state in ("ended-early", "left")],
    )
    pages = max(math.ceil(max(map(len, lists)) / _GAMES_ON_A_PAGE), 1)
    page, choices = min(page, pages), figures.choices(comparable)
    finished, cut_short = (listed[(page - 1) * _GAMES_ON_A_PAGE :][:_GAMES_ON_A_PAGE] for listed in lists)
    tally, ladder, best_rounds = figures.tally(games), feats.ladder(games), figures.best_rounds(comparable)
    return {
        "tally": tally,
        "cheer": cheer(tally, ladder, best_rounds, language),
        "ladder": ladder,
        "characters": CHARACTERS,
        "feats": [FEATS[feat] for feat in feats.feats(games)],
        "usual_set": comparable[0].result.set if comparable else None,
        "levels": figures.levels(comparable),
        "best_rounds": best_rounds,
        "opponents": figures.opponents(games, main_ids, own),
        "choices": choices,
        "trend": trend(choices.stretches) if len(choices.stretches) > 1 else None,
        "least": figures.LEAST_FOR_A_MEAN,
        "finished": finished,
        "cut_short": cut_short,
        "page": page,
        "pages": pages,
    }
