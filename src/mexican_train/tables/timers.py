"""What happens at a table when nobody asks. Each deadline is derived from times in the log."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from mexican_train import Move
from mexican_train.tables import slow
from mexican_train.tables.commands.claims import give_back
from mexican_train.tables.commands.play import moves_kept_by_take_back
from mexican_train.tables.entries import DAY, Entry, Moved, Pace, Readied, Request
from mexican_train.tables.state import BotWait, Table

# Seconds before a bot's move, and before one that ends a person's chance to take back or follows a deal.
_PAUSES: dict[Pace, tuple[float, float]] = {"slow": (1.8, 6.0), "normal": (0.9, 3.0), "fast": (0.3, 1.2)}
_PAUSE_IN_A_LESSON = 3.5
#: At a slow table, for whoever watches the last tile land.
_PAUSE_BEFORE_A_DEAL = 5.0


@dataclass(frozen=True, slots=True)
class Timing:
    """Durations in seconds."""

    #: Multiplies the pauses that bots leave.
    bot_pause: float = 1.0
    #: The player's own device reports a miss after this long, so a slow network costs nobody a tile.
    knock: float = 8.0
    #: A device that has still said nothing is taken for disconnected, and knocks.
    knock_grace: float = 4.0
    #: How long a seat's owner has to refuse a request for it, once somebody else has allowed it.
    refuse_request: float = 180.0
    refuse_request_slowly: float = DAY
    host_away: float = 180.0
    #: No turn timer or request runs out this soon after a start, before people have reconnected.
    after_start: float = 15.0


@dataclass(slots=True)
class Presence:
    """Who is connected. It is the one thing about a table that is not stored."""

    server_started: float = 0.0
    #: When each connected device arrived, and when each of the others was last here.
    #: Both are replaced, never changed.
    here: dict[str, float] = field(default_factory=dict)
    left: dict[str, float] = field(default_factory=dict)
    #: Those of `here` that have the table on no screen.
    not_looking: frozenset[str] = frozenset()
    #: The sockets of shared devices that show the hand of the seat to move, and since when.
    uncovered: dict[object, float] = field(default_factory=dict)
    #: Why the bot that is to move cannot think yet.
    bot_waits: BotWait | None = None


class Due(NamedTuple):
    at: float
    #: From the time at which it is carried out. None when a bot is to choose a move.
    entries: Callable[[float], list[Entry]] | None


def next_due(table: Table, presence: Presence, timing: Timing) -> Due | None:
    due = _next_round(table, presence, timing) if table.turn is None else _turn(table, presence, timing)
    if (host := _host(table, presence, timing)) or table.requests:
        timers = filter(None, (due, *_requests(table, presence, timing), host))
        return min(timers, key=lambda each: each.at, default=None)
    return due


def turn_deadline(table: Table, presence: Presence, timing: Timing) -> float | None:
    """When the table's turn timer runs out: a bot then plays for the person to move, or the next round is dealt."""
    if table.options.is_slow:
        rests = slow.is_deserted(table) and table.devices.isdisjoint(presence.here)
        return None if waits_for(table) is None or rests else slow.deadline(table)
    if not table.options.turn_seconds:
        return None
    if table.phase == "between-rounds" and table.ready:
        since: float | None = table.clock
    elif table.turn is None or table.bot_plays(table.turn):
        return None
    else:
        since = _clock(table, table.turn, presence)
    return (
        None if since is None else max(since + table.options.turn_seconds, presence.server_started + timing.after_start)
    )


def waits_for(table: Table) -> int | None:
    """The person without whose move the round cannot go on."""
    return None if table.turn is None or table.bot_plays(table.turn) or slow.forced_move(table) else table.turn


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


def request_deadline(table: Table, request: Request, presence: Presence, timing: Timing) -> float | None:
    """When a seat that somebody has vouched for is handed back, unless its old device refuses."""
    if request.name is not None or request.agreed_at is None:
        return None
    wait = timing.refuse_request_slowly if table.has_been_slow else timing.refuse_request
    return max(request.agreed_at + wait, presence.server_started + timing.after_start)


def host_deadline(table: Table, presence: Presence, timing: Timing) -> float | None:
    due = _host(table, presence, timing)
    return due.at if due else None


def _turn(table: Table, presence: Presence, timing: Timing) -> Due | None:
    turn = table.turn
    if turn is None or table.game is None or table.game.round is None:
        return None
    is_timed = table.options.turn_seconds or table.game.round.turn.knock_due
    if not (is_timed or table.bot_plays(turn)):
        return None
    if table.scripted:
        if table.bot_plays(turn) and not table.self_paced:
            return Due(table.clock + _PAUSE_IN_A_LESSON * timing.bot_pause, lambda _: [Moved(move=str(table.scripted))])
    elif table.bot_plays(turn):
        return Due(table.clock + _bot_pause(table) * timing.bot_pause, None)
    elif forced := slow.forced_move(table):
        return Due(table.clock + _bot_pause(table) * timing.bot_pause, lambda _: [Moved(move=str(forced), forced=True)])
    elif table.options.is_slow:
        if turn_deadline(table, presence, timing):
            return Due(slow.next_step_at(table), partial(slow.next_step, table, turn, presence.server_started))
    elif table.game.round.turn.knock_due:
        connected = _arrival(table, turn, presence.here) is not None
        wait = timing.knock + timing.knock_grace if connected else 0
        if (since := _clock(table, turn, presence)) is not None:
            return Due(since + wait, lambda _: [Moved(move=str(Move(turn, "knock")))])
    elif deadline := turn_deadline(table, presence, timing):
        return Due(deadline, lambda _: [table.seating(seats=table.seats_with(turn, stand_in=True))])
    return None


def _next_round(table: Table, presence: Presence, timing: Timing) -> Due | None:
    if table.phase != "between-rounds" or not table.awaited:
        return None
    soon = table.clock + _PAUSE_BEFORE_A_DEAL * timing.bot_pause
    if at := soon if table.options.is_slow else turn_deadline(table, presence, timing):
        return Due(at, lambda _: [Readied(seat=seat) for seat in table.awaited])
    return None


def _bot_pause(table: Table) -> float:
    usual, long = max(_PAUSES[table.seats[seat].pace] for seat in table.people)
    if not table.moves:
        return long
    last = table.moves[-1].seat
    return long if last in table.people and moves_kept_by_take_back(table, last) is not None else usual


def _requests(table: Table, presence: Presence, timing: Timing) -> Iterator[Due]:
    for request in table.requests:
        if deadline := request_deadline(table, request, presence, timing):
            yield Due(deadline, partial(_handed_over, table, request))


def _handed_over(table: Table, request: Request, now: float) -> list[Entry]:
    return [give_back(table, request, now)]


def _host(table: Table, presence: Presence, timing: Timing) -> Due | None:
    """Hosting passes to whoever has waited longest, once they have waited long enough for the host."""
    if not presence.here:
        return None
    host = table.numbered(table.host)
    if not presence.here.keys().isdisjoint(table.seats[host].devices) or table.options.is_slow:
        return None
    arrivals = {seat: at for seat in table.people if (at := _arrival(table, seat, presence.here)) is not None}
    if not arrivals:
        return None
    heir = min(arrivals, key=arrivals.__getitem__)
    since = max(arrivals[heir], *(presence.left.get(device, 0.0) for device in table.seats[host].devices))
    return Due(since + timing.host_away, lambda _: [table.seating(host=table.seats[heir].key)])


def _arrival(table: Table, seat: int, here: Mapping[str, float]) -> float | None:
    return min((here[device] for device in table.seats[seat].devices if device in here), default=None)
