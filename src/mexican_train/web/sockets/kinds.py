"""What a table's socket and a score pad's each send and read."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Annotated

from fastapi import WebSocket
from pydantic import Field, TypeAdapter

from mexican_train import view
from mexican_train.logs.models import Sent
from mexican_train.logs.watchers import Notify
from mexican_train.pads.views import pad_view
from mexican_train.service.pads import PadInUse
from mexican_train.tables.commands import models
from mexican_train.tables.live import LiveTable
from mexican_train.tables.round_views import replay_for
from mexican_train.tables.views import Wording, chat_since
from mexican_train.web.http.context import RequestContext
from mexican_train.web.sockets.messages import (
    Ack,
    Chat,
    ClientMessage,
    Line,
    PadClientMessage,
    Ping,
    Pong,
    Replay,
    Reply,
)
from mexican_train.web.sockets.session import SocketSession
from mexican_train.web.words.refusals import in_words
from mexican_train.web.words.rules import describe

_BY_TYPE, _LAZY = Field(discriminator="type"), Sent.model_config
_read_for_table = TypeAdapter[ClientMessage](Annotated[ClientMessage, _BY_TYPE], config=_LAZY).validate_json
_read_for_pad = TypeAdapter[PadClientMessage](Annotated[PadClientMessage, _BY_TYPE], config=_LAZY).validate_json


class TableSession(SocketSession):
    def __init__(
        self, context: RequestContext, live: LiveTable, device: str | None, *, replays: bool, lines: bool
    ) -> None:
        super().__init__(context, live, device)
        self._log = live
        self._chat_sent: int | None = None
        self._chat_read = 0
        self._replays, self._lines = replays, lines
        self._wording = Wording(
            refusal=lambda refusal: in_words(refusal, context.language),
            rules=lambda table: describe(table.rules, table.options, context.language),
            phrase=lambda phrase: phrase.worded(context.language.gettext),
        )

    async def serve(self, socket: WebSocket, stop: asyncio.Event) -> None:
        if self._device:
            self._chat_read = await self._log.chat_read_by(self._device)
        try:
            await super().serve(socket, stop)
        finally:
            self._log.cover(self)
            self._log.note_looking(self, self._device or "", on=True)

    def _news(self) -> Iterator[str]:
        table = self._log.table
        if self._replays and self._chat_sent is None and table.options.is_slow:
            seat = table.seat_of(self._device)
            if seat is not None and (steps := replay_for(table, seat)):
                yield Replay(round_number=table.rounds_dealt, steps=steps).model_dump_json()
        yield self._log.view_for(self._device, self._wording, self)
        if self._lines and table.game and table.turn is not None and table.seats_of(self._device) == [table.turn]:
            yield Line(
                position=table.position, line=json.dumps(view(table.game, table.turn).to_json())
            ).model_dump_json()
        lines = chat_since(table, self._chat_sent or 0)
        if lines or self._chat_sent is None:
            yield Chat(lines=lines, read=self._chat_read).model_dump_json()
        self._chat_sent = table.seq

    async def _carry_out(self, data: bytes) -> Reply:
        command, limits = _read_for_table(data), self._context.limits
        match command:
            case Ping():
                return Pong()
            case models.Uncover():
                await self._log.uncover(self._sender, self, command.position)
                return Ack(id=command.id)
            case models.Look():
                self._log.note_looking(self, self._sender, command.on)
                return Ack(id=command.id)
            case models.ReadChat():
                await self._log.note_chat_read(self._sender, command.seq)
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
    def __init__(self, context: RequestContext, in_use: PadInUse) -> None:
        super().__init__(context, in_use.pad, context.known_device)
        self._in_use, self._player = in_use, context.player if context.known_device else None

    def _also_watched(self, notify: Notify) -> AbstractContextManager[None]:
        return self._in_use.book.followed(notify) if self._in_use.book else nullcontext()

    def _news(self) -> Iterator[str]:
        yield pad_view(self._in_use.pad.state, self._in_use.writer(self._player, self._device)).model_dump_json()

    async def _carry_out(self, data: bytes) -> Reply:
        command = _read_for_pad(data)
        if isinstance(command, Ping):
            return Pong()
        await self._in_use.submit(self._context.player, self._sender, command)
        return Ack(id=command.id)
