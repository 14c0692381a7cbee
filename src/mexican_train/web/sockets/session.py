"""One socket to a table or a score pad: commands in, views out."""

from __future__ import annotations

import asyncio
import contextlib
import json
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterator
from typing import Any

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import BaseModel, Field, ValidationError

from mexican_train.logs.live import LiveLog
from mexican_train.logs.watchers import Notify
from mexican_train.refusals import Refusal
from mexican_train.store import StoreError
from mexican_train.web.http.context import RequestContext
from mexican_train.web.http.limits import MAX_MESSAGE_BYTES
from mexican_train.web.sockets.messages import Refused, Reply
from mexican_train.web.sockets.outbox import PEER_HAS_GONE, Outbox
from mexican_train.web.words.refusals import in_words

_POLICY_VIOLATION, _INTERNAL_ERROR, _CONNECT_AGAIN = 1008, 1011, 1012

logger = logging.getLogger(__name__)


class _Identified(BaseModel):
    id: str = Field(max_length=64)


class SocketSession(ABC):
    def __init__(self, context: RequestContext, live: LiveLog[Any, Any], device: str | None) -> None:
        self._context, self._live, self._device = context, live, device

    @abstractmethod
    def _news(self) -> Iterator[str]:
        """What to send when something has changed."""

    @abstractmethod
    async def _carry_out(self, data: bytes) -> Reply:
        """Read one message, and do as it says."""

    def _also_watched(self, notify: Notify) -> contextlib.AbstractContextManager[None]:
        """For news that depends on more than this log."""
        return contextlib.nullcontext()

    @property
    def _sender(self) -> str:
        if self._device is None:
            raise Refusal("not-seated" if self._context.known_device else "no-cookie")
        return self._device

    async def serve(self, socket: WebSocket, stop: asyncio.Event) -> None:
        outbox = Outbox(socket.scope["send_directly"], self._news)
        with (
            self._live.watched(self._device, outbox.mark_outdated),
            self._also_watched(outbox.mark_outdated),
            self._context.metrics.sockets.track_inprogress(),
        ):
            # In tasks of their own, or each message would climb through every layer of the framework again.
            tasks = [asyncio.create_task(job) for job in (outbox.run(), self._listen(socket, outbox), stop.wait())]
            try:
                done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)
            for task in done:
                task.result()

    async def _listen(self, socket: WebSocket, outbox: Outbox) -> None:
        while (event := await socket.receive())["type"] == "websocket.receive":
            started = time.perf_counter()
            reply = await self._answer(event.get("bytes") or event.get("text", "").encode(), outbox)
            if self._context.settings.metrics:
                outcome = reply.code if isinstance(reply, Refused) else reply.type
                self._context.metrics.commands.labels(outcome).observe(time.perf_counter() - started)
            if not outbox.reply(reply):
                return
            await asyncio.sleep(0)  # A burst of messages must not starve the sender.

    async def _answer(self, data: bytes, outbox: Outbox) -> Reply:
        try:
            self._context.limits.commands.spend(self._device or self._context.sender)
            if len(data) > MAX_MESSAGE_BYTES:
                raise Refusal("too-big", kilobytes=MAX_MESSAGE_BYTES // 1024)
            return await self._carry_out(data)
        except ValidationError as error:
            where = ".".join(map(str, error.errors()[0]["loc"][1:]))
            refused = _refused(self._context, _id_in(data), Refusal("unreadable"))
            refused.text += f" ({where or 'type'}: {error.errors()[0]['type']})"
            return refused
        except (Refusal, StoreError) as error:
            outbox.mark_outdated()
            return _refused(self._context, _id_in(data), error)


async def answer_socket(socket: WebSocket, session_for: Callable[[RequestContext], Awaitable[SocketSession]]) -> None:
    """Whatever goes wrong, the socket is closed, so that no client waits on one that has gone quiet."""
    context, last_words, code = RequestContext(socket), None, _INTERNAL_ERROR
    is_another_player = asyncio.Event()
    await socket.accept()
    try:
        with context.services.players.watching(context.browser or "", is_another_player.set):
            await context.identify()
            await (await session_for(context)).serve(socket, is_another_player)
        if not is_another_player.is_set():
            return
        code = _CONNECT_AGAIN
    except (Refusal, StoreError) as error:
        last_words, code = _refused(context, None, error), _POLICY_VIOLATION
    except Exception:
        logger.exception("A socket failed, and is closed")
    with contextlib.suppress(WebSocketDisconnect, *PEER_HAS_GONE):
        if last_words:
            await socket.send_text(last_words.model_dump_json())
        await socket.close(code)


def _id_in(data: bytes) -> str | None:
    try:
        # Unlike Pydantic, this reads a message that has half of a character in its text.
        return _Identified.model_validate(json.loads(data)).id
    except (ValueError, RecursionError):
        return None


def _refused(context: RequestContext, command_id: str | None, error: Refusal | StoreError) -> Refused:
    refusal = Refusal("not-stored") if isinstance(error, StoreError) else error
    return Refused(id=command_id, code=refusal.code, text=in_words(refusal, context.language))
