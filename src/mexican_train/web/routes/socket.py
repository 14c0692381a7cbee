"""The sockets of a table and of a score pad."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated

from fastapi import APIRouter, WebSocket
from pydantic import Field, TypeAdapter

from mexican_train.tables import commands
from mexican_train.tables.live import LiveTable
from mexican_train.tables.pads.live import LivePad
from mexican_train.tables.pads.views import pad_view
from mexican_train.tables.views import Wording, chat_since
from mexican_train.web.lines import Line, answer_socket
from mexican_train.web.messages import Ack, Chat, ClientMessage, PadClientMessage, Ping, Pong, Reply
from mexican_train.web.refusals import in_words
from mexican_train.web.rule_words import describe
from mexican_train.web.visit import Visit

router = APIRouter()

_BY_TYPE = Field(discriminator="type")
_read_for_table = TypeAdapter[ClientMessage](Annotated[ClientMessage, _BY_TYPE]).validate_json
_read_for_pad = TypeAdapter[PadClientMessage](Annotated[PadClientMessage, _BY_TYPE]).validate_json


@router.websocket("/t/{table_id}/socket")
async def table_socket(socket: WebSocket, table_id: str, screen: bool = False) -> None:
    async def line_for(visit: Visit) -> Line:
        return _TableLine(visit, await visit.hall.table(table_id), None if screen else visit.known_device)

    await answer_socket(socket, line_for)


@router.websocket("/p/{pad_id}/socket")
async def pad_socket(socket: WebSocket, pad_id: str) -> None:
    async def line_for(visit: Visit) -> Line:
        return _PadLine(visit, await visit.hall.pad(pad_id))

    await answer_socket(socket, line_for)


class _TableLine(Line):
    def __init__(self, visit: Visit, live: LiveTable, device: str | None) -> None:
        super().__init__(visit, live, device)
        self._live = live
        self._chat_sent: int | None = None
        self._wording = Wording(
            refusal=lambda refusal: in_words(refusal, visit.language),
            rules=lambda table: describe(table.rules, table.options, visit.language),
            phrase=lambda phrase: phrase.worded(visit.language.gettext),
        )

    def _news(self) -> Iterator[str]:
        table = self._live.table
        yield self._live.view_for(self._device, self._wording)
        lines = chat_since(table, self._chat_sent or 0)
        if lines or self._chat_sent is None:
            yield Chat(lines=lines).model_dump_json()
        self._chat_sent = table.seq

    async def _carry_out(self, data: bytes) -> Reply:
        command, limits = _read_for_table(data), self._visit.limits
        match command:
            case Ping():
                return Pong()
            case commands.Say() | commands.React():
                limits.chat.spend(self._sender)
            case commands.Ask() | commands.Join():
                limits.asking.spend(self._visit.sender)
            case commands.Rematch() if self._live.table.rematch is None:
                limits.new_tables.spend(self._visit.sender)
        await self._live.submit(self._sender, command)
        return Ack(id=command.id)


class _PadLine(Line):
    def __init__(self, visit: Visit, live: LivePad) -> None:
        super().__init__(visit, live, visit.known_device)
        self._live = live

    def _news(self) -> Iterator[str]:
        yield pad_view(self._live.state, self._device).model_dump_json()

    async def _carry_out(self, data: bytes) -> Reply:
        command = _read_for_pad(data)
        if isinstance(command, Ping):
            return Pong()
        await self._live.submit(self._sender, command)
        return Ack(id=command.id)
