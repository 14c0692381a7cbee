"""One socket to a table or a score pad: commands in, views out."""

from __future__ import annotations

import asyncio
import contextlib
import json
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Collection, Iterator
from typing import Any

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import BaseModel, Field, ValidationError

from mexican_train.hosting.live import LiveLog, Watcher
from mexican_train.logs.person import NOBODY, Person
from mexican_train.refusals import Refusal
from mexican_train.store import StoreError
from mexican_train.web.shell.context import RequestContext
from mexican_train.web.shell.limits import MAX_MESSAGE_BYTES
from mexican_train.web.shell.refusals import in_words
from mexican_train.web.sockets.messages import Refused, Reply
from mexican_train.web.sockets.outbox import PEER_HAS_GONE, Outbox

_POLICY_VIOLATION, _INTERNAL_ERROR, _CONNECT_AGAIN = 1008, 1011, 1012

logger = logging.getLogger(__name__)


class _Identified(BaseModel):
    id: str = Field(max_length=64)


class SocketSession(ABC):
    def __init__(self, context: RequestContext, live: LiveLog[Any, Any], *, is_screen: bool = False) -> None:
        """A screen is a spectator, whatever its cookie."""
        self._context, self._live, self._is_screen = context, live, is_screen
        self._watcher = Watcher(NOBODY if is_screen else context.person, _do_nothing)

    def person_changed(self) -> None:
        if not self._is_screen:
            self._watcher.person = self._context.person
        self._live.watchers_changed()
        self._watcher.notify()

    @abstractmethod
    def _news(self) -> Iterator[str]:
        """What to send when something has changed."""

    @abstractmethod
    async def _carry_out(self, data: bytes) -> Reply:
        """Read one message, and do as it says."""

    def _also_watched(self) -> contextlib.AbstractContextManager[None]:
        """For news that depends on more than this log."""
        return contextlib.nullcontext()

    @property
    def _sender(self) -> Person:
        if not self._watcher.person.id:
            raise Refusal("not-seated" if self._context.person.id else "no-cookie")
        return self._watcher.person

    async def serve(self, socket: WebSocket, stop: asyncio.Event) -> None:
        outbox = Outbox(socket.scope["send_directly"], self._news)
        self._watcher.notify = outbox.mark_outdated
        with (
            self._live.watched(self._watcher),
            self._also_watched(),
            self._context.metrics.sockets.track_inprogress(),
        ):
            # In tasks of their own, or each message would climb through every layer of the framework again.
            tasks = [asyncio.create_task(job) for job in (outbox.run(), self._listen(socket, outbox), stop.wait())]
            try:
                done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            finally:
                self._watcher.notify = _do_nothing  # Or the outbox and this would keep each other, and the log.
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
            self._context.limits.commands.spend(self._watcher.person.id or self._context.sender)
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
    is_shut_out, identifying, sessions = asyncio.Event(), asyncio.Lock(), list[SocketSession]()

    async def identify_again() -> None:
        async with identifying:
            try:
                await context.identify()
            except (Refusal, StoreError):
                context.forget_who()
                is_shut_out.set()
            for session in sessions:
                session.person_changed()

    def heard(ids: Collection[str] | None) -> Awaitable[None] | None:
        return (
            identify_again() if ids is None or identifying.locked() or not context.person.ids.isdisjoint(ids) else None
        )

    await socket.accept()
    try:
        with context.features.people.watching(heard):
            async with identifying:
                await context.identify()
                sessions.append(await session_for(context))
            await sessions[0].serve(socket, is_shut_out)
        if not is_shut_out.is_set():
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


def _do_nothing() -> None:
    pass


def _id_in(data: bytes) -> str | None:
    try:
        # Unlike Pydantic, this reads a message that has half of a character in its text.
        return _Identified.model_validate(json.loads(data)).id
    except (ValueError, RecursionError):
        return None


def _refused(context: RequestContext, command_id: str | None, error: Refusal | StoreError) -> Refused:
    refusal = Refusal("not-stored") if isinstance(error, StoreError) else error
    return Refused(id=command_id, code=refusal.code, text=in_words(refusal, context.language))
