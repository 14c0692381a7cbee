"""Logs as a device with no server writes them, made by the commands that it runs."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, TypeAdapter

from mexican_train import Rules, legal_moves
from mexican_train.logs.device_file import FORMAT, OWNER, DeviceLog, DeviceRow
from mexican_train.logs.ids import new_id, new_key
from mexican_train.logs.person import Person
from mexican_train.pads import commands as pad_commands
from mexican_train.pads import opening as pad_opening
from mexican_train.pads.rights import Writer
from mexican_train.pads.state import Pad, evolve
from mexican_train.tables.changes import changes_from
from mexican_train.tables.commands.decide import decide
from mexican_train.tables.commands.models import Command
from mexican_train.tables.commands.seating import person_seat
from mexican_train.tables.entries import Entry, Moved, Options
from mexican_train.tables.opening import hosted_opening
from mexican_train.tables.rights import rights_at
from mexican_train.tables.state import Table

AT = 1_798_000_000.0
SHORT = Rules(set=6, rounds=2)
_OWNER = Person.alone(OWNER)
_read_command = TypeAdapter[Command](Command).validate_python
_read_pad_command = TypeAdapter[pad_commands.PadCommand](pad_commands.PadCommand).validate_python


def _rows(entries: Sequence[BaseModel]) -> list[DeviceRow]:
    return [DeviceRow(at=AT + place, data=entry.model_dump_json()) for place, entry in enumerate(entries)]


class DeviceTable:
    def __init__(
        self, names: Sequence[str] = ("Ann",), bots: Sequence[str] = ("planner",), rules: Rules = SHORT, **opened: Any
    ) -> None:
        """The first name is the owner's."""
        others = (person_seat(name, new_id(), None, OWNER) for name in names[1:])
        self.table, self.entries = Table(new_id()), list[Entry]()
        self.add(
            *hosted_opening([person_seat(names[0], OWNER), *others], rules, Options(), bots, lobby=False, **opened)
        )

    def add(self, *entries: Entry) -> None:
        own, *_ = changes_from(self.table, entries, AT)
        self.table, self.entries = own.after, self.entries + own.entries

    def ask(self, kind: str, **fields: Any) -> DeviceTable:
        command = _read_command({"id": "1", "type": kind, "position": self.table.position, **fields})
        self.add(*decide(self.table, rights_at(self.table, _OWNER), command, AT, ()))
        return self

    def step(self) -> None:
        assert self.table.game
        if self.table.phase == "playing":
            self.add(Moved(move=str(legal_moves(self.table.game)[0])))
        else:
            self.ask("ready")

    def play(self, moves: int = 100_000) -> DeviceTable:
        """To the end, or for so many moves and then until a person is waited for."""
        while self.table.phase != "over" and (moves > 0 or self.table.awaited[0] not in self.table.people):
            self.step()
            moves -= 1
        return self

    @property
    def log(self) -> DeviceLog:
        return DeviceLog(id=self.table.id, kind="table", rows=_rows(self.entries))


class DevicePad:
    def __init__(self, names: Sequence[str] = ("Ann", "Bob"), rules: Rules = SHORT) -> None:
        self.id, self.entries = (
            new_id(),
            pad_opening.opening(OWNER, rules, pad_opening.blank_sheet(names, rules), AT, None),
        )
        self.pad = evolve(Pad(), self.entries[0], AT)

    def ask(self, kind: str, **fields: Any) -> DevicePad:
        command = _read_pad_command({"id": new_key(), "type": kind, **fields})
        for entry in pad_commands.decide(self.pad, Writer(_OWNER), command):
            self.pad, self.entries = evolve(self.pad, entry, AT), [*self.entries, entry]
        return self

    def score(self, hub: int, *scores: int) -> DevicePad:
        for player, value in enumerate(scores):
            self.ask("set", what="score", slot=hub, player=player, value=value, was=self.pad.get("score", hub, player))
        return self

    @property
    def log(self) -> DeviceLog:
        return DeviceLog(id=self.id, kind="pad", rows=_rows(self.entries))


def edited(log: DeviceLog, kind: str, **changes: Any) -> DeviceLog:
    """With these fields changed in its first entry of that kind."""
    rows = list(log.rows)
    place = next(place for place, row in enumerate(rows) if json.loads(row.data)["kind"] == kind)
    rows[place] = DeviceRow(at=rows[place].at, data=json.dumps(json.loads(rows[place].data) | changes))
    return log.model_copy(update={"rows": rows})


def device_file(*logs: DeviceLog, **more: Any) -> dict[str, Any]:
    return {"format": FORMAT, "logs": [log.model_dump() for log in logs], "saved_rules": {}, **more}
