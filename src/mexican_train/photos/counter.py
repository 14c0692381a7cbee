"""Counting photos for a server: one at a time, in a process of their own, and only ever in memory."""

from __future__ import annotations

import asyncio
import ctypes
import os
import sys
from collections.abc import AsyncIterable
from concurrent.futures import BrokenExecutor
from typing import TYPE_CHECKING

from mexican_train.photos.limits import MAX_BYTES, TOO_HEAVY
from mexican_train.phrases import Phrase
from mexican_train.processes import Pool
from mexican_train.refusals import BadInput, Refusal

if TYPE_CHECKING:
    from mexican_train.photos.reading import Reading

MOST_WAITING, MOST_BYTES_HELD = 16, 2 * MAX_BYTES
SECONDS_TO_ARRIVE, SECONDS_TO_COUNT, SECONDS_IDLE = 120, 30, 1800
#: Of address space, which is more than is ever in use. It stops a file that has lied about its size.
_WORKER_MEGABYTES = 500


class Counter:
    """Its worker starts with the first photo, and stops when none has come for a while."""

    def __init__(self) -> None:
        self._pool: Pool | None = None
        self._idle: asyncio.TimerHandle | None = None
        self._turn, self._waiting, self._bytes_held = asyncio.Lock(), 0, 0

    async def count(
        self, file: AsyncIterable[bytes], highest: int, hub: int | None, *, preview: bool = False
    ) -> tuple[Reading, bytes | None]:
        """Gives a small JPEG too, if asked. A photo joins the queue once it is whole, so a slow one delays nobody."""
        data = bytearray()
        try:
            await self._receive(file, data)
            if self._waiting >= MOST_WAITING:
                raise Refusal("counter-busy")
            self._waiting += 1
            try:
                async with self._turn:
                    return await self._in_worker(data, highest, hub, preview)
            finally:
                self._waiting -= 1
        finally:
            self._bytes_held -= len(data)
            data.clear()  # A refusal's traceback would keep it until garbage is next collected.

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False)
        self._pool = None

    async def _receive(self, file: AsyncIterable[bytes], data: bytearray) -> None:
        try:
            async with asyncio.timeout(SECONDS_TO_ARRIVE):
                async for chunk in file:
                    if self._bytes_held + len(chunk) > MOST_BYTES_HELD:
                        raise Refusal("counter-busy")
                    self._bytes_held += len(chunk)
                    data += chunk
        except TimeoutError:
            raise Refusal("unreadable") from None

    async def _in_worker(
        self, data: bytearray, highest: int, hub: int | None, preview: bool
    ) -> tuple[Reading, bytes | None]:
        if self._idle:
            self._idle.cancel()
        try:
            try:
                return await self._ask_worker(data, highest, hub, preview)
            except BrokenExecutor:  # It may have died before this photo came.
                self.close()
                return await self._ask_worker(data, highest, hub, preview)
        except (TimeoutError, BrokenExecutor, MemoryError):
            self.close()
            raise BadInput(Phrase(TOO_HEAVY)) from None
        finally:
            self._idle = asyncio.get_running_loop().call_later(SECONDS_IDLE, self.close)

    async def _ask_worker(
        self, data: bytearray, highest: int, hub: int | None, preview: bool
    ) -> tuple[Reading, bytes | None]:
        pool = self._pool = self._pool or Pool(1, niceness=5, prepare=_limit_this_process)
        # In a thread, since the first job starts the process.
        job = await asyncio.to_thread(pool.submit, _count, data, highest, hub, preview)
        return await asyncio.wait_for(asyncio.wrap_future(job), SECONDS_TO_COUNT)


def _count(data: bytearray, highest: int, hub: int | None, preview: bool) -> tuple[Reading, bytes | None]:
    from mexican_train.photos.decoding import pixels_of, preview_of
    from mexican_train.photos.running import count_pixels

    file = bytes(data)
    data.clear()
    # glibc keeps what the last photo freed, and the decoders may need all the room that there is.
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
        libc.malloc_trim(0)
    pixels = pixels_of(file)
    return count_pixels(pixels, highest, hub), preview_of(pixels) if preview else None


def _limit_this_process() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A dump would store the photo.
        resource.setrlimit(resource.RLIMIT_DATA, (_WORKER_MEGABYTES * 2**20,) * 2)
