"""What a table's socket and a score pad's each send and read."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated

from fastapi import WebSocket
from pydantic import Field, TypeAdapter

from mexican_train.pads.live import LivePad
from mexican_train.pads.views import pad_view
from mexican_train.tables.commands import models
from mexican_train.tables.live import LiveTable
from mexican_train.tables.views import Wording, chat_since
from mexican_train.web.http.context import RequestContext
from mexican_train.web.sockets.messages import Ack, Chat, ClientMessage, PadClientMessage, Ping, Pong, Reply
from mexican_train.web.sockets.session import SocketSession
from mexican_train.web.words.refusals import in_words
from mexican_train.web.words.rules import describe

_BY_TYPE = Field(discriminator="type")
_read_for_table = TypeAdapter[ClientMessage](Annotated[ClientMessage, _BY_TYPE]).validate_json
_read_for_pad = TypeAdapter[PadClientMessage](Annotated[PadClientMessage, _BY_TYPE]).validate_json


class TableSession(SocketSession):
    def __init__(self, context: RequestContext, live: LiveTable, device: str | None) -> None:
        super().__init__(context, live, device)
        self._log = live
        self._chat_sent: int | None = None
        self._wording = Wording(
            refusal=lambda refusal: in_words(refusal, context.language),
            rules=lambda table: describe(table.rules, table.options, context.language),
            phrase=lambda phrase: phrase.worded(context.language.gettext),
        )

    async def serve(self, socket: WebSocket) -> None:
        try:
            await super().serve(socket)
        finally:
            self._log.cover(self)

    def _news(self) -> Iterator[str]:
        table = self._log.table
        yield self._log.view_for(self._device, self._wording, self)
        lines = chat_since(table, self._chat_sent or 0)
        if lines or self._chat_sent is None:
            yield Chat(lines=lines).model_dump_json()
        self._chat_sent = table.seq

    async def _carry_out(self, data: bytes) -> Reply:
        command, limits = _read_for_table(data), self._context.limits
        match command:
            case Ping():
                return Pong()
            case models.Uncover():
                await self._log.uncover(self._sender, self, command.position)
                return Ack(id=command.id)
            case models.Say() | models.React():
                limits.chat.spend(self._sender)
            case models.Ask() | models.Join():
                limits.asking.spend(self._context.sender)
            case models.Rematch() if self._log.table.rematch is None:
                limits.new_tables.spend(self._context.sender)
        await self._log.submit(self._sender, command)
        return Ack(id=command.id)


class PadSession(SocketSession):
    def __init__(self, context: RequestContext, live: LivePad) -> None:
        super().__init__(context, live, context.known_device)
        self._log = live

    def _news(self) -> Iterator[str]:
        yield pad_view(self._log.state, self._device).model_dump_json()

    async def _carry_out(self, data: bytes) -> Reply:
        command = _read_for_pad(data)
        if isinstance(command, Ping):
            return Pong()
        await self._log.submit(self._sender, command)
        return Ack(id=command.id)
