"""The frozen values that describe a round, hidden tiles included."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TypedDict, Unpack

from mexican_train.engine.events import Event, EventKind
from mexican_train.engine.moves import Move
from mexican_train.engine.rules import Rules
from mexican_train.engine.tiles import Laid, Tile

Hand = tuple[Tile, ...]


@dataclass(frozen=True, slots=True)
class Deal:
    """A shuffle as it fell, before the hub is found. The boneyard is drawn from its front."""

    hands: tuple[Hand, ...]
    boneyard: tuple[Tile, ...]
    #: Random hex digits that keep the deal from being worked out from its seal. As secret as the hands.
    salt: str | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Result:
    """How a round ended. `out` is None when it was blocked; `left` holds each seat's leftover tiles."""

    hub: int
    out: int | None
    scores: tuple[int, ...]
    left: tuple[Hand, ...]


@dataclass(frozen=True, slots=True)
class Turn:
    """How far the seat to move has come in its turn."""

    seat: int
    played: bool = False
    #: The tile drawn since the last play. While there is one, it alone may be played.
    drawn: Tile | None = None
    knock_due: bool = False


class _Changes(TypedDict, total=False):
    """The fields of a `Round` that a move can change."""

    hands: tuple[Hand, ...]
    boneyard: tuple[Tile, ...]
    trains: tuple[tuple[Laid, ...], ...]
    turn: Turn
    runs_left: int
    markers: frozenset[int]
    open_doubles: tuple[int, ...]
    moves: tuple[Move, ...]
    events: tuple[Event, ...]
    result: Result | None


@dataclass(frozen=True)
class Round:
    """A position. `trains` has one train for each seat, then the Mexican train."""

    rules: Rules
    deal: Deal
    hub: int
    starter: int
    hands: tuple[Hand, ...]
    boneyard: tuple[Tile, ...]
    trains: tuple[tuple[Laid, ...], ...]
    turn: Turn
    #: Seats that have yet to finish their opening run.
    runs_left: int
    markers: frozenset[int] = frozenset()
    #: Trains that end in an open double, oldest first.
    open_doubles: tuple[int, ...] = ()
    moves: tuple[Move, ...] = ()
    events: tuple[Event, ...] = ()
    result: Result | None = None
    #: Kept by `legal_in`, since a position is asked several times. A changed copy starts without it.
    legal: tuple[Move, ...] | None = field(default=None, init=False, compare=False, repr=False)

    def but(self, **changes: Unpack[_Changes]) -> Round:
        """A changed copy. It is `dataclasses.replace` at a tenth of the cost, and a move makes several."""
        if not _Changes.__optional_keys__.issuperset(changes):
            raise TypeError(f"a move cannot change {', '.join(changes.keys() - _Changes.__optional_keys__)}")
        copy = object.__new__(Round)
        copy.__dict__.update(self.__dict__, legal=None, **changes)
        return copy

    def reporting(
        self, kind: EventKind, seat: int | None = None, tile: Tile | None = None, train: int | None = None
    ) -> Round:
        """A copy in which the latest move has caused one more event."""
        return self.but(events=(*self.events, Event(len(self.moves), kind, seat, tile, train)))

    def end(self, train: int) -> int:
        tiles = self.trains[train]
        return tiles[-1].far if tiles else self.hub

    def in_run(self, seat: int) -> bool:
        """Whether this seat's next play belongs to its opening run."""
        players = len(self.hands)
        return (seat - self.starter) % players >= players - self.runs_left

    def is_dead(self, number: int) -> bool:
        """Whether every tile that could cover this number's double is on the table."""
        laid = sum((near == number) != (far == number) for train in self.trains for near, far in train)
        return laid == self.rules.set
