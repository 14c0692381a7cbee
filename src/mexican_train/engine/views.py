"""What one seat may know. A view is built from a list of allowed fields, never by deleting from a game."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from mexican_train.engine.errors import IllegalMove, Unreadable, quote
from mexican_train.engine.events import FIELDS, Event, seen_by
from mexican_train.engine.game import Game, legal_moves, total_points
from mexican_train.engine.moves import MEXICAN, Move, train_name
from mexican_train.engine.reading import expect, field, list_field, load_json, place
from mexican_train.engine.rules import Rules
from mexican_train.engine.tiles import Laid, Tile


@dataclass(frozen=True, slots=True)
class View:
    """The latest round as `seat` sees it. A spectator's view has no seat and no hand."""

    rules: Rules
    seat: int | None
    hub: int
    used_hubs: tuple[int, ...]
    totals: tuple[int, ...]
    hand: tuple[Tile, ...]
    hand_sizes: tuple[int, ...]
    boneyard: int
    trains: tuple[tuple[Laid, ...], ...]
    markers: frozenset[int]
    open_doubles: tuple[int, ...]
    moves: tuple[Move, ...]
    #: Empty unless it is this seat's turn.
    legal: tuple[Move, ...]
    #: What the deal and the moves have caused, oldest first.
    events: tuple[Event, ...] = ()

    def end(self, train: int) -> int:
        """The number that the next tile on a train must bear."""
        tiles = self.trains[train]
        return tiles[-1].far if tiles else self.hub

    def to_json(self) -> dict[str, Any]:
        """The object that makes one line of the bot protocol."""
        names = _train_names(len(self.hand_sizes))
        return {
            "rules": self.rules.to_json() | {"first_hub": self.rules.top_hub},
            "seat": self.seat,
            "hub": self.hub,
            "used_hubs": list(self.used_hubs),
            "totals": list(self.totals),
            "hand": [str(tile) for tile in self.hand],
            "hand_sizes": list(self.hand_sizes),
            "boneyard": self.boneyard,
            "trains": {name: [str(laid) for laid in self.trains[train]] for name, train in names.items()},
            "markers": sorted(self.markers),
            "open_doubles": [train_name(train) for train in self.open_doubles],
            "moves": [str(move) for move in self.moves],
            "legal": [str(move) for move in self.legal],
            "events": [event.to_json() for event in self.events],
        }

    @staticmethod
    def parse(line: str | bytes) -> View:
        """Read one line of the bot protocol."""
        data = expect(load_json(line, "view"), dict)
        hand_sizes = list_field(data, "hand_sizes", int, int)
        names = _train_names(len(hand_sizes))
        options, laid = field(data, "rules", dict), field(data, "trains", dict)
        with place("rules"):
            rules = Rules.from_json(options).for_players(len(hand_sizes))
        with place("trains"):
            trains = tuple(list_field(laid, name, str, Laid.parse) for name in names)
        open_doubles = list_field(data, "open_doubles", str, str)
        _agree("open_doubles", all(name in names for name in open_doubles))
        parsed = View(
            rules=rules,
            seat=field(data, "seat", int),
            hub=field(data, "hub", int),
            used_hubs=list_field(data, "used_hubs", int, int),
            totals=list_field(data, "totals", int, int),
            hand=list_field(data, "hand", str, Tile.parse),
            hand_sizes=hand_sizes,
            boneyard=field(data, "boneyard", int),
            trains=trains,
            markers=frozenset(list_field(data, "markers", int, int)),
            open_doubles=tuple(names[name] for name in open_doubles),
            moves=list_field(data, "moves", str, Move.parse),
            legal=list_field(data, "legal", str, Move.parse),
        )
        seats = range(len(hand_sizes))
        _agree("seat", parsed.seat in seats)
        _agree("hand", all(tile.high <= rules.set for tile in parsed.hand))
        _agree("totals", len(parsed.totals) == len(seats))
        _agree("markers", parsed.markers.issubset(seats))
        for key, moves in (("moves", parsed.moves), ("legal", parsed.legal)):
            _agree(key, all(move.seat in seats and move.train in (None, MEXICAN, *seats) for move in moves))
        events = list_field(data, "events", dict, lambda event: _read_event(event, names))
        _agree("events", all(event.seat in (None, *seats) for event in events))
        _agree("events", all(event.tile.high <= rules.set for event in events if event.tile))
        times = (0, *(event.after for event in events), len(parsed.moves))
        _agree("events", all(earlier <= later for earlier, later in pairwise(times)))
        return replace(parsed, events=events)


def _train_names(players: int) -> dict[str, int]:
    return {train_name(train): train for train in (*range(players), MEXICAN)}


def _read_event(data: dict[str, Any], trains: dict[str, int]) -> Event:
    kind: Any = field(data, "kind", str)
    if kind not in FIELDS:
        raise Unreadable("wrong-type", expected=f"one of {', '.join(FIELDS)}", found=quote(kind)).at("kind")
    needed, optional = FIELDS[kind]
    given = {*needed, *(key for key in optional if key in data)}
    seat = field(data, "seat", int) if "seat" in given else None
    tile = Tile.parse(field(data, "tile", str)) if "tile" in given else None
    train = trains.get(field(data, "train", str)) if "train" in given else None
    _agree("train", train is not None or "train" not in given)
    return Event(field(data, "after", int), kind, seat, tile, train)


def _agree(key: str, holds: bool) -> None:
    if not holds:
        raise Unreadable("inconsistent", key=key)


def view(game: Game, seat: int | None) -> View:
    """What `seat` sees of the latest round; with None, what a spectator sees."""
    round_ = game.round
    if round_ is None:
        raise IllegalMove("no-round")
    if seat is not None and not 0 <= seat < len(game.players):
        raise IndexError(f"there is no seat {seat}")
    earlier = game.results[:-1] if round_.result else game.results
    return View(
        rules=game.rules,
        seat=seat,
        hub=round_.hub,
        used_hubs=tuple(result.hub for result in earlier),
        totals=total_points(earlier, len(game.players)),
        hand=() if seat is None else round_.hands[seat],
        hand_sizes=tuple(len(hand) for hand in round_.hands),
        boneyard=len(round_.boneyard),
        trains=round_.trains,
        markers=round_.markers,
        open_doubles=round_.open_doubles,
        moves=round_.moves,
        legal=legal_moves(game) if seat == round_.turn.seat else (),
        events=seen_by(round_.events, seat),
    )
