"""Collecting garbage in short pauses. A full collection would stall a thousand tables for a second.

Only young objects are searched, which finds what a request leaves. So whatever lives longer, such as a socket or a
table, must leave no cycle of references when it goes. Tests hold that.
"""

from __future__ import annotations

import gc
import sys
from collections.abc import Sized

import uvicorn
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

#: New objects after which Python collects by itself, as when thousands of sockets open at once.
_MOST_YOUNG, _NEVER = 20_000, 2**30
#: uvicorn ticks ten times a second.
_TICKS_A_COLLECTION, _TICKS_A_WEIGHING = 5, 50
#: Blocks of memory. These are about twice what a socket takes, and a table in its last round.
_ROOM_FOR_A_CONNECTION, _ROOM_FOR_A_LOG = 1000, 3000
_GROWTH = 1.5


class SocketProtocol(WebSocketsSansIOProtocol):
    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # A generator and a traceback, each of which holds the connection that holds it.
        self.conn.parser.close()
        self.conn.parser_exc = None


class CollectingServer(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, logs: Sized) -> None:
        super().__init__(config)
        self._logs, self._needed = logs, 0

    async def main_loop(self) -> None:
        gc.freeze()
        gc.set_threshold(_MOST_YOUNG, 1, _NEVER)
        gc.enable()
        self._needed = sys.getallocatedblocks()
        await super().main_loop()

    async def on_tick(self, counter: int) -> bool:
        # Python counts new objects less freed ones, so while people come and go it would let the young pile up.
        if counter % _TICKS_A_COLLECTION == 0:
            gc.collect(1)
        # A little garbage is old by the time it dies. It stands out when people have left, and a search is quick.
        if counter % _TICKS_A_WEIGHING == 0 and self._unexplained() > _GROWTH * self._needed:
            gc.collect()
            self._needed = max(self._needed, self._unexplained())
        return await super().on_tick(counter)

    def _unexplained(self) -> int:
        room = _ROOM_FOR_A_CONNECTION * len(self.server_state.connections) + _ROOM_FOR_A_LOG * len(self._logs)
        return sys.getallocatedblocks() - room
