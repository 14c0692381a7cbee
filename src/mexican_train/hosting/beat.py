"""A busy server takes its changes in groups. They share a sync to disk, and code that has just run is quicker."""

from __future__ import annotations

import asyncio
import math

SECONDS_A_BEAT = 0.025
#: With fewer logs changing in a beat, nobody waits for the next.
BUSY_LOGS = 4


class Beat:
    def __init__(self) -> None:
        self._ends, self._logs = -math.inf, set[str]()
        self._next: asyncio.Event | None = None

    async def wait(self, log_id: str) -> None:
        """Before a change to this log. Those who wait go on in the order in which they came."""
        if self._next is None and (now := asyncio.get_running_loop().time()) >= self._ends:
            self._begin(is_busy=len(self._logs) >= BUSY_LOGS and now < self._ends + SECONDS_A_BEAT)
        self._logs.add(log_id)
        if self._next:
            await self._next.wait()

    def _begin(self, *, is_busy: bool) -> None:
        loop = asyncio.get_running_loop()
        self._ends, self._logs = loop.time() + SECONDS_A_BEAT, set()
        self._next = asyncio.Event() if is_busy else None
        if self._next:
            loop.call_later(SECONDS_A_BEAT, self._end, self._next)

    def _end(self, waited_for: asyncio.Event) -> None:
        waited_for.set()
        self._begin(is_busy=len(self._logs) >= BUSY_LOGS)
