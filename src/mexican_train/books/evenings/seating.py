"""An evening of several games at several tables: who sits where, and the one total of them all."""

from __future__ import annotations

import math
import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from pydantic import Field

from mexican_train.books.figures.statistics import Played
from mexican_train.engine.rules import MIN_PLAYERS
from mexican_train.logs.models import Frozen
from mexican_train.refusals import Refusal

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
    #: In each game; None for one in which they have no score.
    points: list[int | None]
    total: int
    wins: int
    #: None for somebody who has missed more rounds than others, or has no score yet.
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
        # Somebody who left during the game did not come last in it.
        ranked = [player for player, name in enumerate(names) if places[player] or name in present]
        drawn = chance.sample(ranked, len(ranked))
        tables.append([names[player] for player in sorted(drawn, key=lambda player: places[player] or math.inf)])
    # In one line from the top. If tables must be evened out, those who stayed put are moved before those who were sent.
    line = tables[0][:1] if tables else []
    for at, table in enumerate(tables):
        is_bottom, rising = at + 1 == len(tables), tables[at + 1][:1] if at + 1 < len(tables) else []
        line += [*rising, *(table[1:] if is_bottom else table[1:-1]), *(tables[at - 1][-1:] if at else [])]
    seated = [name for name in dict.fromkeys(line) if name in present]
    return [*seated, *at_random([name for name in present if name not in seated], chance)]


def totals(evening: Evening, pads: Mapping[str, Played]) -> list[Total]:
    """Lowest first. A round that is not played saves points, so whoever missed one comes after the others."""
    games = [[pads[table.pad] for table in tables if table.pad in pads] for tables in evening.games]
    lengths = [max((len(pad.sheet.rounds) for pad in game), default=0) for game in games]
    points: dict[str, list[int | None]] = {}
    wins: Counter[str] = Counter()
    missed: dict[str, int] = {}
    for number, game in enumerate(games):
        seats: defaultdict[str, list[tuple[Played, int]]] = defaultdict(list)
        for pad in game:
            for player, name in enumerate(pad.sheet.players):
                seats[name].append((pad, player))
        for name, own in seats.items():
            played = sum(len(pad.sheet.rounds) - pad.sheet.rounds_missed(player) for pad, player in own)
            # A table that is still playing has not missed the rounds that others are ahead by.
            to_come = max(0 if pad.over else lengths[number] - len(pad.sheet.rounds) for pad, _ in own)
            points.setdefault(name, [None] * len(games))[number] = _points(own)
            missed[name] = missed.get(name, sum(lengths)) - min(played + to_come, lengths[number])
            wins[name] += any(pad.over and player in pad.winners for pad, player in own)
    unscored = {name for name, own in points.items() if set(own) == {None}}
    keys = {name: (name in unscored, missed[name], sum(filter(None, own))) for name, own in points.items()}
    order = sorted(keys.values())
    places = {name: 1 + order.index(key) for name, key in keys.items() if key[:2] == (False, order[0][1])}
    return [
        Total(name, points[name], keys[name][2], wins[name], places.get(name))
        for name in sorted(keys, key=lambda player: (keys[player], player))
    ]


def _points(seats: Sequence[tuple[Played, int]]) -> int | None:
    """Of somebody who changed tables, the rounds at each. A starting score would count the earlier ones twice."""
    if not any(pad.sheet.scores_of(player) for pad, player in seats):
        return None
    carried = sum(pad.sheet.starts[player] for pad, player in seats) if len(seats) > 1 else 0
    return sum(pad.sheet.totals[player] for pad, player in seats) - carried
