"""What happens at a table when nobody asks. Each deadline is derived from times in the log."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from mexican_train import Move
from mexican_train.tables import slow
from mexican_train.tables.commands.play import may_take_back
from mexican_train.tables.commands.requests import grant
from mexican_train.tables.entries import DAY, Entry, Moved, Pace, Readied, Request
from mexican_train.tables.state import BotWait, Table

# Seconds before a bot's move, before one that follows a deal, and before one that ends a person's chance to take back.
# The first is longer than a tile's flight on the page, so that one tile moves at a time.
_PAUSES: dict[Pace, tuple[float, float, float]] = {
    "slow": (1.8, 4.0, 6.0),
    "normal": (0.6, 2.0, 3.0),
    "fast": (0.3, 1.2, 1.2),
}
#: At a slow table, for whoever watches the last tile land.
_PAUSE_BEFORE_A_DEAL = 5.0


@dataclass(frozen=True, slots=True)
class Timing:
    """Durations in seconds."""

    #: Multiplies the pauses that bots leave.
    bot_pause: float = 1.0
    #: The player's own page reports a miss after this long, so a slow network costs nobody a tile.
    knock: float = 8.0
    #: A page that has still said nothing is taken for disconnected, and knocks.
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
    #: By the seat's key: since when somebody is there, and when the last one left. Both are replaced, never changed.
    here: dict[str, float] = field(default_factory=dict)
    left: dict[str, float] = field(default_factory=dict)
    #: Of those that are here: the seats that have the table on a screen, and those that are only at a shared one.
    looking: frozenset[str] = frozenset()
    sharing: frozenset[str] = frozenset()
    #: The shared screens that show the hand of the seat to move, and since when.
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
        return min(timers, key=lambda timer: timer.at, default=None)
    return due


def turn_deadline(table: Table, presence: Presence, timing: Timing) -> float | None:
    """When the table's turn timer runs out: a bot then plays for the person to move, or the next round is dealt."""
    if table.options.is_slow:
        rests = slow.is_deserted(table) and not presence.here
        return None if waits_for(table) is None or rests else slow.deadline(table)
    if not table.options.turn_seconds:
        return None
    if table.phase == "between-rounds" and table.latest.ready:
        since: float | None = table.clock.since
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
    key, since = table.seats[seat].key, table.clock.since
    if key in presence.sharing:
        return max(since, min(presence.uncovered.values())) if presence.uncovered else None
    return max(since, presence.left.get(key, 0.0)) if key not in presence.here and table.is_shared(seat) else since


def request_deadline(table: Table, request: Request, presence: Presence, timing: Timing) -> float | None:
    """When a seat that somebody has vouched for is handed back, unless somebody refuses."""
    if request.name is not None or request.agreed_at is None:
        return None
    wait = timing.refuse_request_slowly if table.clock.has_been_slow else timing.refuse_request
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
        return None  # The learner asks for each step.
    if table.bot_plays(turn):
        return Due(table.clock.since + _bot_pause(table) * timing.bot_pause, None)
    if forced := slow.forced_move(table):
        return Due(
            table.clock.since + _bot_pause(table) * timing.bot_pause, lambda _: [Moved(move=str(forced), forced=True)]
        )
    if table.options.is_slow:
        if turn_deadline(table, presence, timing):
            return Due(slow.next_step_at(table), partial(slow.next_step, table, turn, presence.server_started))
    elif table.game.round.turn.knock_due:
        wait = timing.knock + timing.knock_grace if table.seats[turn].key in presence.here else 0
        if (since := _clock(table, turn, presence)) is not None:
            return Due(since + wait, lambda _: [Moved(move=str(Move(turn, "knock")))])
    elif deadline := turn_deadline(table, presence, timing):
        return Due(deadline, lambda _: [table.reseated(turn, stand_in=True)])
    return None


def _next_round(table: Table, presence: Presence, timing: Timing) -> Due | None:
    if table.phase != "between-rounds" or not table.awaited:
        return None
    soon = table.clock.since + _PAUSE_BEFORE_A_DEAL * timing.bot_pause
    if at := soon if table.options.is_slow else turn_deadline(table, presence, timing):
        return Due(at, lambda _: [Readied(seat=seat) for seat in table.awaited])
    return None


def _bot_pause(table: Table) -> float:
    usual, after_deal, long = max(_PAUSES[table.seats[seat].pace] for seat in table.people)
    if not table.moves:
        return after_deal
    turn = table.turn
    if turn is not None and table.seats[turn].stand_in and table.is_shared(turn) and table.moves[-1].seat != turn:
        return long  # The cover offers this person their hand back only until somebody else's turn.
    return long if table.lone_player is None and may_take_back(table) is not None else usual


def _requests(table: Table, presence: Presence, timing: Timing) -> Iterator[Due]:
    for request in table.requests:
        if deadline := request_deadline(table, request, presence, timing):
            yield Due(deadline, partial(grant, table, request))


def _host(table: Table, presence: Presence, timing: Timing) -> Due | None:
    """Hosting passes to whoever has waited longest, once they have waited long enough for the host."""
    host, here = table.seating.host, presence.here
    if not here or host in here or table.options.is_slow:
        return None
    arrivals = {seat.key: here[seat.key] for seat in table.seats if seat.key in here}
    if not arrivals:
        return None
    heir = min(arrivals, key=arrivals.__getitem__)
    since = max(arrivals[heir], presence.left.get(host, 0.0))
    return Due(since + timing.host_away, lambda _: [table.seating.changed(host=heir)])


def retimed(table: Table, presence: Presence, moved: Callable[[float], float]) -> Table:
    """The table with every time that a wait is measured from moved. `presence` is changed in the same way."""
    presence.server_started = moved(presence.server_started)
    presence.here, presence.left = (
        {key: moved(at) for key, at in times.items()} for times in (presence.here, presence.left)
    )
    presence.uncovered = {screen: moved(at) for screen, at in presence.uncovered.items()}
    requests = (
        request.model_copy(update={"agreed_at": request.agreed_at and moved(request.agreed_at)})
        for request in table.requests
    )
    clock = table.clock._replace(since=moved(table.clock.since))
    return table._replace(clock=clock, seating=table.seating.changed(requests=tuple(requests)))
