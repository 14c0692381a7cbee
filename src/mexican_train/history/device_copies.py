"""The server's copy of a device's log: the same entries, with its own code and its own persons."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from mexican_train.hosting.live_table import LiveTable
from mexican_train.hosting.pads import LivePad
from mexican_train.logs.device_file import OWNER, DeviceLog
from mexican_train.logs.ids import new_code
from mexican_train.pads import bringing as pad_bringing
from mexican_train.pads import entries as pad_log
from mexican_train.store import Append, Row
from mexican_train.tables import bringing as table_bringing
from mexican_train.tables import entries as log

AnyEntry = log.Entry | pad_log.PadEntry

#: What the server's copy has of its own.
_NOT_COMPARED: dict[type, Any] = {
    log.Opened: {"code", "series", "device_log"},
    log.Seated: {"seats": {"__all__": {"person", "sits_with"}}},
    pad_log.PadOpened: {"code", "keeper", "started"},
    pad_log.Claimed: {"person"},
}


class Overlap(NamedTuple):
    """Of a device's log and the server's copy."""

    #: Neither has gone a way of its own. One may be longer.
    agrees: bool
    #: Whom the copy has for each of the device's persons.
    persons: dict[str, str]


class Checked(NamedTuple):
    device_log: DeviceLog
    entries: Sequence[tuple[AnyEntry, float]]

    @staticmethod
    def of(device_log: DeviceLog, now: float) -> Checked:
        if device_log.kind == "pad":
            return Checked(device_log, pad_bringing.checked(device_log, now))
        # A rematch comes as a game of its own, and may never come.
        entries = table_bringing.checked(device_log, now)
        return Checked(device_log, [(entry, at) for entry, at in entries if not isinstance(entry, log.Rematched)])

    @property
    def is_lesson(self) -> bool:
        first, _ = self.entries[0]
        return isinstance(first, log.Opened) and first.purpose == "lesson"

    @property
    def people(self) -> dict[str, str]:
        """The last name of each person who has had a seat, by their id on the device."""
        seatings = (entry for entry, _ in self.entries if isinstance(entry, log.Seated))
        return {seat.person: seat.name for seating in seatings for seat in seating.seats if seat.person}

    def overlap(self, stored: Sequence[Row]) -> Overlap:
        read = pad_log.read_entry if self.device_log.kind == "pad" else log.read_entry
        persons: dict[str, str] = {}
        for (entry, _), row in zip(self.entries, stored, strict=False):
            kept, own = read(row.data), _NOT_COMPARED.get(type(entry))
            if entry.model_dump(exclude=own) != kept.model_dump(exclude=own):
                return Overlap(False, {})
            if isinstance(entry, log.Seated) and isinstance(kept, log.Seated):
                pairs = zip(entry.seats, kept.seats, strict=True)
                persons |= {theirs.person: ours.person for theirs, ours in pairs if theirs.person and ours.person}
        return Overlap(True, persons)

    def appended(self, log_id: str, stored: Sequence[Row], persons: Mapping[str, str]) -> Append:
        """What `stored` lacks."""
        rows = [
            Row(seq, at, None, self._copied(entry, at, persons).model_dump_json())
            for seq, (entry, at) in enumerate(self.entries[len(stored) :], len(stored) + 1)
        ]
        kind: Any = LivePad if self.device_log.kind == "pad" else LiveTable
        empty = kind.empty(log_id)
        append: Append = kind.append_of(log_id, empty, kind.replayed(empty, [*stored, *rows]), rows)
        # No bot moves until somebody opens the table, so the game can still go on on the device.
        return append._replace(wake_at=None)

    def _copied(self, entry: AnyEntry, at: float, persons: Mapping[str, str]) -> AnyEntry:
        own = persons[OWNER]

        def seated(seat: log.Seat) -> log.Seat:
            person = seat.person and persons[seat.person]
            return seat.model_copy(update={"person": person, "sits_with": None if person in (own, None) else own})

        match entry:
            case log.Opened():
                return log.Opened(code=new_code(), device_log=self.device_log.id)
            case log.Seated():
                return entry.changed(seats=tuple(map(seated, entry.seats)))
            case pad_log.PadOpened():
                return entry.model_copy(update={"code": new_code(), "keeper": own, "started": min(entry.started, at)})
            case pad_log.Claimed():
                return entry.model_copy(update={"person": own})
        return entry
