"""A score pad's log that comes from a device. Each entry must be what its scorekeeper's command would have made."""

from __future__ import annotations

import math
import re
from datetime import date

from mexican_train import Rules
from mexican_train.logs.days import day_at
from mexican_train.logs.device_file import OWNER, DeviceLog, checked_time, entries_in, not_playable
from mexican_train.logs.person import Person
from mexican_train.pads.commands import AddPlayer, Claim, PadCommand, SetCell, decide
from mexican_train.pads.entries import Changed, Claimed, Joined, PadEntry, PadOpened, read_entry
from mexican_train.pads.opening import blank_sheet, day_given
from mexican_train.pads.rights import Writer
from mexican_train.pads.state import Pad, evolve

_KEEPER = Writer(Person.alone(OWNER))


def checked(device_log: DeviceLog, now: float = math.inf) -> list[tuple[PadEntry, float]]:
    """Its entries with their times. Raises `Refusal` unless they could have been written on a device, before `now`."""
    entries, pad = entries_in(device_log, "pad", read_entry, now), Pad()
    today = day_at(now, None) if math.isfinite(now) else date.max
    if isinstance(first := entries[0][0], PadOpened):
        checked_time(first.started, now)
    for entry, at in entries:
        try:
            can_follow = _is_the_keepers(pad, entry, today) if pad.seq else _is_blank(entry, today)
        except ValueError:
            can_follow = False
        if not can_follow:
            raise not_playable(pad.seq + 1)
        pad = evolve(pad, entry, at)
    return entries


def _is_blank(entry: PadEntry, today: date) -> bool:
    return (
        isinstance(entry, PadOpened)
        and (entry.keeper, entry.book, entry.sharing, entry.ended) == (OWNER, None, None, False)
        and bool(re.fullmatch("[0-9]{0,8}", entry.code))
        and entry.sheet == blank_sheet(entry.sheet.players, Rules.from_json(entry.rules))
        and (entry.day is None or entry.day == day_given(entry.day.isoformat(), today))
    )


def _is_the_keepers(pad: Pad, entry: PadEntry, today: date) -> bool:
    command: PadCommand
    match entry:
        case Changed():
            cell = entry.model_dump(include={"what", "slot", "player", "value", "was"})
            command = SetCell(id="-", type="set", **cell)
        case Joined(key=str(key)):
            command = AddPlayer(id=key.removeprefix(f"{OWNER}:"), type="add-player", name=entry.name, start=entry.start)
        case Claimed():
            command = Claim(id="-", type="claim", player=entry.player)
        case _:
            return False
    return decide(pad, _KEEPER, command, today) == [entry]
