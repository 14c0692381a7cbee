"""A table's log that comes from a device. Nothing in it is believed until the referee has replayed it."""

from __future__ import annotations

import math
import re

from mexican_train import Deal, Move, Rules, Tile
from mexican_train.bots import BOT_NAMES
from mexican_train.engine.rules import MAX_PLAYERS, REVISION
from mexican_train.logs.device_file import LOG_ID, OWNER, DeviceLog, entries_in, not_playable, too_long
from mexican_train.phrases import N_, Phrase
from mexican_train.refusals import BadInput, Refusal
from mexican_train.tables import entries as log
from mexican_train.tables.commands.play import consequence, moves_kept_by_take_back
from mexican_train.tables.commands.seating import USUAL_BOT, free_name
from mexican_train.tables.replay import evolve
from mexican_train.tables.state import Table

_BOTS = frozenset(BOT_NAMES) - {"expert"}
_OPENING = (log.Opened, log.Configured, log.Seated)
#: A take-back replays its round, so a log of little else would take hours to check.
_MOST_MOVES_REPLAYED = 50_000


def checked(device_log: DeviceLog, now: float = math.inf) -> list[tuple[log.Entry, float]]:
    """Its entries with their times. Raises `Refusal` unless they could have been played on a device, before `now`."""
    entries = entries_in(device_log, "table", log.read_entry, now)
    if sum(abs(entry.keep) for entry, _ in entries if isinstance(entry, log.TookBack)) > _MOST_MOVES_REPLAYED:
        raise too_long()
    table = Table(device_log.id)
    for entry, at in entries:
        try:
            after = evolve(table, entry, at) if _can_follow(table, entry) else None
        except Refusal:
            after = None
        if after is None:
            raise _fault(table, entry)
        table = after
    # What follows at once is stored together with its cause.
    if table.seq < len(_OPENING) or consequence(table):
        raise not_playable(table.seq + 1)
    return entries


def _fault(table: Table, entry: log.Entry) -> Refusal:
    if isinstance(entry, log.Moved) and table.phase == "playing":
        text = N_("Move {move} of round {round} breaks the rules.")
        return BadInput(Phrase(text, move=len(table.moves) + 1, round=table.rounds_dealt))
    if isinstance(entry, log.Scored) and table.rounds_dealt:
        return BadInput(Phrase(N_("The score of round {round} is not what its moves give."), round=table.rounds_dealt))
    return not_playable(table.seq + 1)


def _can_follow(table: Table, entry: log.Entry) -> bool:
    if table.seq < len(_OPENING) and not isinstance(entry, _OPENING[table.seq]):
        return False
    if isinstance(due := consequence(table), log.Scored):
        return entry == due
    match entry:
        case log.Opened():
            return table.seq == 0 and _is_plain_opening(entry)
        case log.Configured():
            return table.phase == "lobby" and not entry.options.turn_seconds
        case log.Seated():
            return _is_one_screen(entry) and (table.phase == "lobby" or _keeps_the_seats(table, entry))
        case log.Started():
            return table.phase == "lobby" and Rules.from_json(entry.rules) == table.rules.for_players(len(table.seats))
        case log.Dealt():
            return isinstance(due, log.Dealt) and _is_plain_deal(entry)
        case log.Moved():
            return table.phase == "playing" and not entry.forced and str(Move.parse(entry.move)) == entry.move
        case log.TookBack() if table.scripted:
            return entry.seat == 0 and entry.keep == len(table.moves) - 1 >= 0
        case log.TookBack():
            return entry.seat in table.people and entry.keep == moves_kept_by_take_back(table, entry.seat)
        case log.Hinted():
            return table.options.hints and entry.seat == table.turn and entry.seat in table.people
        case log.Readied():
            return table.phase == "between-rounds" and entry.seat in table.people
        case log.Ended():
            return table.phase != "over"
        case log.Lengthened():
            return entry.rounds == table.plays_on_to
        case log.Rematched():
            is_plain = entry.book is None and entry.host in (None, *(seat.key for seat in table.seats))
            return table.phase == "over" and not table.rematch and is_plain and _is_id(entry.table)
    return False


def _is_id(text: str) -> bool:
    return bool(re.fullmatch(LOG_ID, text))


def _is_plain_opening(entry: log.Opened) -> bool:
    return (
        entry.purpose in ("game", "lesson")
        and (entry.book, entry.outside_book, entry.day) == (None, False, None)
        and bool(re.fullmatch("[0-9]{0,8}", entry.code))
        and (entry.series is None or _is_id(entry.series))
    )


def _is_plain_deal(entry: log.Dealt) -> bool:
    if not 1 <= entry.revision <= REVISION or not re.fullmatch("[0-9a-f]{32}", entry.salt or ""):
        return False
    *hands, boneyard = (tuple(map(Tile.parse, texts)) for texts in (*entry.hands, entry.boneyard))
    written = log.Dealt.of(Deal(tuple(hands), boneyard, entry.salt))
    return (written.hands, written.boneyard) == (entry.hands, entry.boneyard)


def _is_one_screen(entry: log.Seated) -> bool:
    seats, people = entry.seats, [seat for seat in entry.seats if not seat.bot]
    if len(seats) > MAX_PLAYERS or entry != log.Seated(seats=seats, host=entry.host):
        return False
    table = Table("", seating=entry)
    return (
        all(_is_plain_seat(seat) and free_name(table, seat.name, at) == seat.name for at, seat in enumerate(seats))
        and len({seat.key for seat in seats}) == len(seats)
        and len({seat.person for seat in people}) == len(people)
        and entry.host in {seat.key for seat in people}
    )


def _is_plain_seat(seat: log.Seat) -> bool:
    if seat.handovers or seat.paused_until or seat.days_paused or not re.fullmatch("[0-9a-f]{8}", seat.key):
        return False
    if seat.bot is not None:
        return seat.bot in _BOTS and (seat.person, seat.sits_with, seat.stand_in) == (None, None, False)
    return bool(seat.person) and seat.sits_with == (None if seat.person == OWNER else OWNER)


def _keeps_the_seats(table: Table, entry: log.Seated) -> bool:
    """Once a game has begun, a seat changes hands only when a person leaves it to a bot."""
    earlier = {seat.key for lineup in table.lineups for seat in lineup.seats} | {seat.key for seat in table.seats}
    return len(entry.seats) == len(table.seats) and all(
        (now.key, now.bot, now.person) == (then.key, then.bot, then.person)
        or (then.bot is None and now.bot == USUAL_BOT and now.key not in earlier and table.phase != "over")
        for then, now in zip(table.seats, entry.seats, strict=True)
    )
