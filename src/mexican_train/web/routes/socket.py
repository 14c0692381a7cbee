"""A table's socket: commands in, views out."""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections.abc import Iterator
from typing import Annotated

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from mexican_train import Refusal
from mexican_train.store import StoreError
from mexican_train.tables import commands
from mexican_train.tables.errors import Denied
from mexican_train.tables.live import LiveTable
from mexican_train.tables.views import Wording, chat_since, table_view
from mexican_train.web.limits import MAX_MESSAGE_BYTES
from mexican_train.web.messages import Ack, Chat, ClientMessage, Ping, Pong, Refused, Reply, ServerMessage
from mexican_train.web.outbox import Outbox
from mexican_train.web.refusals import in_words
from mexican_train.web.rule_words import describe
from mexican_train.web.visit import Visit

router = APIRouter()

_read_message = TypeAdapter[ClientMessage](Annotated[ClientMessage, Field(discriminator="type")]).validate_json


class _Identified(BaseModel):
    id: str = Field(max_length=64)


@router.websocket("/t/{table_id}/socket")
async def table_socket(socket: WebSocket, table_id: str, screen: bool = False) -> None:
    visit = Visit(socket)
    await socket.accept()
    # Sending to a peer that has gone raises either of these, depending on who noticed first.
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):
        try:
            live = await visit.hall.table(table_id)
            await _Line(socket, visit, live, None if screen else visit.known_device).serve()
        except (Denied, StoreError) as error:
            await socket.send_text(_refused(visit, None, error).model_dump_json())
            await socket.close(1008)


class _Line:
    def __init__(self, socket: WebSocket, visit: Visit, live: LiveTable, device: str | None) -> None:
        self._socket, self._visit, self._live, self._device = socket, visit, live, device
        self._outbox = Outbox(socket.send_text, self._news)
        self._chat_sent: int | None = None
        self._wording = Wording(
            refusal=lambda refusal: in_words(refusal, visit.language),
            rules=lambda table: describe(table.rules, table.options, visit.language),
            phrase=lambda phrase: phrase.worded(visit.language.gettext),
        )

    async def serve(self) -> None:
        with self._live.watched(self._device, self._outbox.mark_outdated):
            sending = asyncio.create_task(self._outbox.run())
            try:
                while (event := await self._socket.receive())["type"] == "websocket.receive":
                    reply = await self._answer(event.get("bytes") or event.get("text", "").encode())
                    if not self._outbox.reply(reply):
                        return
                    await asyncio.sleep(0)  # A burst of messages must not starve the sender.
            finally:
                sending.cancel()
                with contextlib.suppress(asyncio.CancelledError):
                    await sending

    def _news(self) -> Iterator[ServerMessage]:
        live, table = self._live, self._live.table
        yield table_view(table, self._device, live.presence, live.timing, time.time(), self._wording)
        lines = chat_since(table, self._chat_sent or 0)
        if lines or self._chat_sent is None:
            yield Chat(lines=lines)
        self._chat_sent = table.seq

    async def _answer(self, data: bytes) -> Reply:
        try:
            self._visit.limits.commands.spend(self._device or self._visit.sender)
            if len(data) > MAX_MESSAGE_BYTES:
                raise Denied("too-big", kilobytes=MAX_MESSAGE_BYTES // 1024)
            message = _read_message(data)
            if isinstance(message, Ping):
                return Pong()
            await self._carry_out(message)
        except ValidationError as error:
            where = ".".join(map(str, error.errors()[0]["loc"][1:]))
            refused = _refused(self._visit, _id_in(data), Denied("unreadable"))
            refused.text += f" ({where or 'type'}: {error.errors()[0]['type']})"
            return refused
        except (Denied, Refusal, StoreError) as error:
            self._outbox.mark_outdated()
            return _refused(self._visit, _id_in(data), error)
        return Ack(id=message.id)

    async def _carry_out(self, command: commands.Command) -> None:
        if self._device is None:
            raise Denied("not-seated" if self._visit.known_device else "no-cookie")
        limits = self._visit.limits
        match command:
            case commands.Say() | commands.React():
                limits.chat.spend(self._device)
            case commands.Ask() | commands.Join():
                limits.asking.spend(self._visit.sender)
            case commands.Rematch() if self._live.table.rematch is None:
                limits.new_tables.spend(self._visit.sender)
        await self._live.submit(self._device, command)


def _id_in(data: bytes) -> str | None:
    try:
        return _Identified.model_validate_json(data).id
    except ValidationError:
        return None


def _refused(visit: Visit, command_id: str | None, error: Denied | Refusal | StoreError) -> Refused:
    refusal = Denied("not-stored") if isinstance(error, StoreError) else error
    return Refused(id=command_id, code=refusal.code, text=in_words(refusal, visit.language))
