"""An evening of several games at several tables: who sits where, and the one total of them all."""

from __future__ import annotations

import math
import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from statistics import median_low, multimode
from typing import Any, Literal, NamedTuple

from pydantic import Field

from mexican_train.books.figures.played import Played
from mexican_train.engine.rules import MIN_PLAYERS
from mexican_train.logs.models import Frozen
from mexican_train.refusals import Refusal
from mexican_train.sheets.sheets import Sheet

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
    #: None if the book had no time zone.
    day: date | None = None
    rules: dict[str, Any] = Field(default_factory=dict)
    table_size: int = 4
    #: Each game's tables, the top one first.
    games: tuple[tuple[SeatedTable, ...], ...] = ()
    #: How often seats have been drawn. A form names it, so that one sent twice draws once.
    draws: int = 0
    ended: bool = False
    #: The pads that were ended with the evening, and go on with it.
    cut_short: tuple[str, ...] = ()
    #: The size of the deal at every table of the latest game.
    hand: int | None = None

    @property
    def pads(self) -> set[str]:
        return {table.pad for tables in self.games for table in tables}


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


def rounds_that_count(tables: Sequence[Played]) -> int:
    """In one game: as planned, or if every table stopped sooner, as many as most did. One more must cost nobody."""
    lengths = [len(pad.sheet.rounds) for pad in tables if pad.sheet.rounds]
    if not lengths:
        return 0
    planned = tables[0].rules.rounds
    if max(lengths) >= planned or not all(pad.over for pad in tables):
        return max(min(max(lengths), planned), min(lengths))
    return median_low(multimode(lengths))


def totals(evening: Evening, pads: Mapping[str, Played]) -> list[Total]:
    """Lowest first. A round that is not played saves points, so whoever missed one comes after the others."""
    games = [[pads[table.pad] for table in tables if table.pad in pads] for tables in evening.games]
    lengths = list(map(rounds_that_count, games))
    points: dict[str, list[int | None]] = {}
    wins: Counter[str] = Counter()
    missed: dict[str, int] = {}
    for number, game in enumerate(games):
        seats: defaultdict[str, list[tuple[Played, Sheet, int]]] = defaultdict(list)
        for pad in game:
            for player, name in enumerate(pad.sheet.players):
                seats[name].append((pad, replace(pad.sheet, rounds=pad.sheet.rounds[: lengths[number]]), player))
        for name, own in seats.items():
            played = sum(len(sheet.rounds) - sheet.rounds_missed(player) for _, sheet, player in own)
            # A table that is still playing has not missed the rounds that others are ahead by.
            to_come = max(0 if pad.over else lengths[number] - len(sheet.rounds) for pad, sheet, _ in own)
            points.setdefault(name, [None] * len(games))[number] = _points([seat[1:] for seat in own])
            missed[name] = missed.get(name, sum(lengths)) - min(played + to_come, lengths[number])
            wins[name] += any(pad.over and player in pad.winners for pad, _, player in own)
    unscored = {name for name, own in points.items() if set(own) == {None}}
    keys = {name: (name in unscored, missed[name], sum(filter(None, own))) for name, own in points.items()}
    order = sorted(keys.values())
    places = {name: 1 + order.index(key) for name, key in keys.items() if key[:2] == (False, order[0][1])}
    return [
        Total(name, points[name], keys[name][2], wins[name], places.get(name))
        for name in sorted(keys, key=lambda player: (keys[player], player))
    ]


def _points(seats: Sequence[tuple[Sheet, int]]) -> int | None:
    """Of somebody who changed tables, the rounds at each. A starting score would count the earlier ones twice."""
    if not any(sheet.scores_of(player) for sheet, player in seats):
        return None
    carried = sum(sheet.starts[player] for sheet, player in seats) if len(seats) > 1 else 0
    return sum(sheet.totals[player] for sheet, player in seats) - carried
