"""A score pad on this device."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from typing import Any

from mexican_train.in_browser.open_log import PERSON, OpenLog, Page
from mexican_train.in_browser.storage import Storage
from mexican_train.pads.commands import decide
from mexican_train.pads.entries import PadEntry, read_entry
from mexican_train.pads.rights import Writer
from mexican_train.pads.state import Pad, evolve, summary_of
from mexican_train.pads.views import pad_view
from mexican_train.rows import Row
from mexican_train.web.shell.language import Language
from mexican_train.web.sockets.messages import Ping, read_for_pad

_WRITER = Writer(PERSON)


class OpenPad(OpenLog[Pad, PadEntry]):
    kind = "pad"

    def __init__(self, log_id: str, storage: Storage, language: Language) -> None:
        super().__init__(log_id, Pad(), storage, language)

    def replayed(self, rows: Sequence[Row]) -> Pad:
        pad = self.state
        for row in rows:
            pad = evolve(pad, read_entry(row.data), row.at)
        return pad

    def to_store(self, state: Pad, rows: Sequence[Row]) -> dict[str, Any]:
        summary, view = summary_of(state), pad_view(state, _WRITER).model_dump_json()
        return self._stored(self.id, rows, summary.phase, summary.model_dump_json(), view)

    def view_for(self, page: Page) -> str:
        return pad_view(self.state, _WRITER).model_dump_json()

    async def carry_out(self, page: Page, message: str) -> None:
        if not isinstance(command := read_for_pad(message), Ping):
            await self.change(lambda pad: decide(pad, _WRITER, command, date.today()), command.id)
