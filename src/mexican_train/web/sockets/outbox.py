"""What waits to be sent on one socket."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterable

from starlette.types import Send

from mexican_train.web.sockets.messages import Reply

#: Sending to a peer that has gone raises one of these, depending on who noticed first.
PEER_HAS_GONE = (RuntimeError, OSError)
_MOST_REPLIES_WAITING = 64


class Outbox:
    """Views are made when they can be sent, so a slow reader gets only the newest and delays nobody."""

    def __init__(self, send: Send, news: Callable[[], Iterable[str]]) -> None:
        self._send = send
        self._news = news
        self._replies: list[str] = []
        self._outdated = False
        # A bare future, since an `Event` costs a busy server twice as much.
        self._work: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def mark_outdated(self) -> None:
        self._outdated = True
        if not self._work.done():
            self._work.set_result(None)

    def reply(self, message: Reply) -> bool:
        """Queue a reply. False means that the peer keeps asking and never reads."""
        self._replies.append(message.model_dump_json())
        if not self._work.done():
            self._work.set_result(None)
        return len(self._replies) <= _MOST_REPLIES_WAITING

    async def run(self) -> None:
        """Returns when the peer has gone. A fault in making the news is raised."""
        while True:
            await self._work
            self._work = self._work.get_loop().create_future()
            news = list(self._news()) if self._outdated else []
            replies, self._replies, self._outdated = self._replies, [], False
            try:
                for message in (*news, *replies):
                    await self._send({"type": "websocket.send", "text": message})
            except PEER_HAS_GONE:
                return
