"""One socket to a table or a score pad: commands in, views out."""

from __future__ import annotations

import asyncio
import contextlib
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterator
from typing import Any

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import BaseModel, Field, ValidationError

from mexican_train import Refusal
from mexican_train.store import StoreError
from mexican_train.tables.errors import Denied
from mexican_train.tables.journal import Journal
from mexican_train.web.limits import MAX_MESSAGE_BYTES
from mexican_train.web.messages import Refused, Reply
from mexican_train.web.outbox import Outbox
from mexican_train.web.refusals import in_words
from mexican_train.web.visit import Visit


class _Identified(BaseModel):
    id: str = Field(max_length=64)


class Line(ABC):
    def __init__(self, visit: Visit, live: Journal[Any, Any], device: str | None) -> None:
        self._visit, self._journal, self._device = visit, live, device

    @abstractmethod
    def _news(self) -> Iterator[str]:
        """What to send when something has changed."""

    @abstractmethod
    async def _carry_out(self, data: bytes) -> Reply:
        """Read one message, and do as it says."""

    @property
    def _sender(self) -> str:
        if self._device is None:
            raise Denied("not-seated" if self._visit.known_device else "no-cookie")
        return self._device

    async def serve(self, socket: WebSocket) -> None:
        outbox = Outbox(socket.scope["send_directly"], self._news)
        with self._journal.watched(self._device, outbox.mark_outdated), self._visit.metrics.sockets.track_inprogress():
            sending = asyncio.create_task(outbox.run())
            try:
                # In a task of its own, or each message would climb through every layer of the framework again.
                await asyncio.create_task(self._listen(socket, outbox))
            finally:
                sending.cancel()
                with contextlib.suppress(asyncio.CancelledError):
                    await sending

    async def _listen(self, socket: WebSocket, outbox: Outbox) -> None:
        while (event := await socket.receive())["type"] == "websocket.receive":
            started = time.perf_counter()
            reply = await self._answer(event.get("bytes") or event.get("text", "").encode(), outbox)
            if self._visit.settings.metrics:
                outcome = reply.code if isinstance(reply, Refused) else reply.type
                self._visit.metrics.commands.labels(outcome).observe(time.perf_counter() - started)
            if not outbox.reply(reply):
                return
            await asyncio.sleep(0)  # A burst of messages must not starve the sender.

    async def _answer(self, data: bytes, outbox: Outbox) -> Reply:
        try:
            self._visit.limits.commands.spend(self._device or self._visit.sender)
            if len(data) > MAX_MESSAGE_BYTES:
                raise Denied("too-big", kilobytes=MAX_MESSAGE_BYTES // 1024)
            return await self._carry_out(data)
        except ValidationError as error:
            where = ".".join(map(str, error.errors()[0]["loc"][1:]))
            refused = _refused(self._visit, _id_in(data), Denied("unreadable"))
            refused.text += f" ({where or 'type'}: {error.errors()[0]['type']})"
            return refused
        except (Denied, Refusal, StoreError) as error:
            outbox.mark_outdated()
            return _refused(self._visit, _id_in(data), error)


async def answer_socket(socket: WebSocket, line_for: Callable[[Visit], Awaitable[Line]]) -> None:
    visit = Visit(socket)
    await socket.accept()
    # Sending to a peer that has gone raises any of these, depending on who noticed first.
    with contextlib.suppress(WebSocketDisconnect, RuntimeError, OSError):
        try:
            await (await line_for(visit)).serve(socket)
        except (Denied, StoreError) as error:
            await socket.send_text(_refused(visit, None, error).model_dump_json())
            await socket.close(1008)


def _id_in(data: bytes) -> str | None:
    try:
        return _Identified.model_validate_json(data).id
    except ValidationError:
        return None


def _refused(visit: Visit, command_id: str | None, error: Denied | Refusal | StoreError) -> Refused:
    refusal = Denied("not-stored") if isinstance(error, StoreError) else error
    return Refused(id=command_id, code=refusal.code, text=in_words(refusal, visit.language))
