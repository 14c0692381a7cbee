"""What happens at a table when nobody asks. Each deadline is derived from times in the log."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from mexican_train import Move
from mexican_train.tables.commands.claims import give_back
from mexican_train.tables.commands.play import moves_kept_by_take_back
from mexican_train.tables.entries import Entry, Moved, Pace, Request
from mexican_train.tables.state import Table

# Seconds before a bot's move, and before one that ends a person's chance to take back or follows a deal.
_PAUSES: dict[Pace, tuple[float, float]] = {"slow": (1.8, 6.0), "normal": (0.9, 3.0), "fast": (0.3, 1.2)}
_PAUSE_IN_A_LESSON = 3.5


@dataclass(frozen=True, slots=True)
class Timing:
    """Durations in seconds."""

    #: Multiplies the pauses that bots leave.
    bot_pause: float = 1.0
    #: The player's own device reports a miss after this long, so a slow network costs nobody a tile.
    knock: float = 8.0
    #: A device that has still said nothing is taken for disconnected, and knocks.
    knock_grace: float = 4.0
    refuse_request: float = 30.0
    host_away: float = 180.0
    #: No turn timer or request runs out this soon after a start, before people have reconnected.
    after_start: float = 15.0


@dataclass(slots=True)
class Presence:
    """Who is connected. It is the one thing about a table that is not stored."""

    server_started: float = 0.0
    #: When each connected device arrived, and when each of the others was last here.
    here: dict[str, float] = field(default_factory=dict)
    left: dict[str, float] = field(default_factory=dict)
    #: The sockets of shared devices that show the hand of the seat to move, and since when.
    uncovered: dict[object, float] = field(default_factory=dict)


class Due(NamedTuple):
    at: float
    #: None when a bot is to choose a move.
    entry: Callable[[], Entry] | None


def next_due(table: Table, presence: Presence, timing: Timing) -> Due | None:
    timers = (*_turn(table, presence, timing), *_requests(table, presence, timing))
    return min((*timers, *_host(table, presence, timing)), key=lambda due: due.at, default=None)


def turn_deadline(table: Table, presence: Presence, timing: Timing) -> float | None:
    """When the table's turn timer hands the person's seat to a bot."""
    if table.turn is None or not table.options.turn_seconds or _bot_plays(table, table.turn):
        return None
    since = _clock(table, table.turn, presence)
    return (
        None if since is None else max(since + table.options.turn_seconds, presence.server_started + timing.after_start)
    )


def _clock(table: Table, seat: int, presence: Presence) -> float | None:
    """When the person to move began to use up their time. None while their hand is under a cover."""
    devices = table.seats[seat].devices
    shared = [device for device in devices if table.is_shared(device)]
    if not shared:
        return table.clock
    here = [device for device in devices if device in presence.here]
    if not here:
        return max(table.clock, *(presence.left.get(device, 0.0) for device in shared))
    if any(device not in shared for device in here):
        return table.clock
    return max(table.clock, min(presence.uncovered.values())) if presence.uncovered else None


def request_deadline(request: Request, presence: Presence, timing: Timing) -> float | None:
    """When a seat that somebody has vouched for is handed back, unless its old device refuses."""
    if request.name is not None or request.agreed_at is None:
        return None
    return max(request.agreed_at + timing.refuse_request, presence.server_started + timing.after_start)


def _bot_plays(table: Table, seat: int) -> bool:
    return table.seats[seat].bot is not None or table.seats[seat].stand_in


def _turn(table: Table, presence: Presence, timing: Timing) -> Iterator[Due]:
    turn = table.turn
    if turn is None or table.game is None or table.game.round is None:
        return
    if table.scripted:
        if _bot_plays(table, turn):
            yield Due(table.clock + _PAUSE_IN_A_LESSON * timing.bot_pause, lambda: Moved(move=str(table.scripted)))
    elif _bot_plays(table, turn):
        yield Due(table.clock + _bot_pause(table) * timing.bot_pause, None)
    elif table.game.round.turn.knock_due:
        connected = _arrival(table, turn, presence.here) is not None
        wait = timing.knock + timing.knock_grace if connected else 0
        if (since := _clock(table, turn, presence)) is not None:
            yield Due(since + wait, lambda: Moved(move=str(Move(turn, "knock"))))
    elif deadline := turn_deadline(table, presence, timing):
        yield Due(deadline, lambda: table.seating(seats=table.seats_with(turn, stand_in=True)))


def _bot_pause(table: Table) -> float:
    usual, long = max(_PAUSES[table.seats[seat].pace] for seat in table.people)
    if not table.moves:
        return long
    last = table.moves[-1].seat
    return long if last in table.people and moves_kept_by_take_back(table, last) is not None else usual


def _requests(table: Table, presence: Presence, timing: Timing) -> Iterator[Due]:
    for request in table.requests:
        if deadline := request_deadline(request, presence, timing):
            yield Due(deadline, partial(give_back, table, request))


def _host(table: Table, presence: Presence, timing: Timing) -> Iterator[Due]:
    """Hosting passes to whoever has waited longest, once they have waited long enough for the host."""
    host = table.numbered(table.host)
    if not presence.here or _arrival(table, host, presence.here) is not None:
        return
    arrivals = {seat: at for seat in table.people if (at := _arrival(table, seat, presence.here)) is not None}
    if not arrivals:
        return
    heir = min(arrivals, key=arrivals.__getitem__)
    since = max(arrivals[heir], *(presence.left.get(device, 0.0) for device in table.seats[host].devices))
    yield Due(since + timing.host_away, lambda: table.seating(host=table.seats[heir].key))


def _arrival(table: Table, seat: int, here: Mapping[str, float]) -> float | None:
    return min((here[device] for device in table.seats[seat].devices if device in here), default=None)
