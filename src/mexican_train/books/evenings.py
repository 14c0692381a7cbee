"""An evening of several games at several tables: who sits where, and the one total of them all."""

from __future__ import annotations

import math
import random
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from pydantic import Field

from mexican_train.engine.rules import MIN_PLAYERS
from mexican_train.logs.models import Frozen
from mexican_train.refusals import Refusal
from mexican_train.scores.book import Played

MOST_GAMES = 20
TABLE_SIZES = range(2, 9)


class SeatedTable(Frozen):
    pad: str
    names: tuple[str, ...]


class Evening(Frozen):
    """Each entry is the whole evening after a change. It is stored, so a field may be added but never changed."""

    kind: Literal["evening"] = "evening"
    book: str = ""
    started: float = 0.0
    rules: dict[str, Any] = Field(default_factory=dict)
    table_size: int = 4
    #: Each game's tables, the top one first.
    games: tuple[tuple[SeatedTable, ...], ...] = ()
    #: How often seats have been drawn. A form names it, so that one sent twice draws once.
    draws: int = 0
    ended: bool = False


class Total(NamedTuple):
    name: str
    #: In each game; None for one that they did not play to its end.
    points: list[int | None]
    total: int
    wins: int
    #: None for somebody who has played fewer games than others, and before any score.
    place: int | None


def tables_of(names: Sequence[str], size: int) -> list[tuple[str, ...]]:
    """As few tables as hold everyone, as even as can be, and nobody alone."""
    if len(names) < MIN_PLAYERS:
        raise Refusal("too-few-present")
    count = min(math.ceil(len(names) / size), len(names) // MIN_PLAYERS)
    ends = [math.ceil(len(names) * table / count) for table in range(count + 1)]
    return [tuple(names[ends[table] : ends[table + 1]]) for table in range(count)]


def at_random(present: Sequence[str], chance: random.Random) -> list[str]:
    return chance.sample(sorted(present), len(present))


def winners_up(present: Sequence[str], last: Sequence[Played], chance: random.Random) -> list[str]:
    """Each table's winner changes places with the last at the table above. Those who are new join at the bottom."""
    tables = []
    for game in last:
        places, names = game.sheet.places(), game.sheet.players
        drawn = chance.sample(range(len(names)), len(names))
        ranked = (names[player] for player in sorted(drawn, key=lambda player: places[player] or math.inf))
        tables.append([name for name in ranked if name in present])
    seated = list(dict.fromkeys(name for table in tables for name in table))
    tables = [table for table in tables if table]
    for above, below in pairwise(tables):
        down, up = seated.index(above[-1]), seated.index(below[0])
        seated[down], seated[up] = seated[up], seated[down]
    return [*seated, *at_random([name for name in present if name not in seated], chance)]


def totals(evening: Evening, pads: Mapping[str, Played]) -> list[Total]:
    """Lowest first. Missing a game saves points, so whoever did comes after those who played more."""
    points: dict[str, list[int | None]] = {}
    wins: dict[str, int] = {}
    games = [[pads[table.pad] for table in tables if table.pad in pads] for tables in evening.games]
    scored = [any(pad.sheet.rounds for pad in game) for game in games]
    for number, game in enumerate(games):
        for pad in game:
            sheet, winners = pad.sheet, pad.winners if pad.over else []
            for player, (name, total, place) in enumerate(
                zip(sheet.players, sheet.totals, sheet.places(), strict=True)
            ):
                own = points.setdefault(name, [None] * len(games))
                own[number] = total if scored[number] and (place or not sheet.rounds) else None
                wins[name] = wins.get(name, 0) + (player in winners)
    keys = {name: (own.count(None), sum(filter(None, own))) for name, own in points.items()}
    order = sorted(keys.values())
    return [
        Total(
            name,
            points[name],
            key[1],
            wins[name],
            1 + order.index(key) if any(scored) and key[0] == order[0][0] else None,
        )
        for name, key in sorted(keys.items(), key=lambda each: (each[1], each[0]))
    ]
