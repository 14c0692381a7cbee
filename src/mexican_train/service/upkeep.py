"""What a server does by itself: waking tables, expiring them, and keeping up with its peers."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import NamedTuple

from mexican_train.service import Services
from mexican_train.service.registry import Registry
from mexican_train.store import StoreError

_DAY = 24 * 3600
#: A bot's turn that is this late has no server, because its own died or the table was restored from a backup.
_OVERDUE_SECONDS = 3.0
_HEARTBEAT_SECONDS, _SILENCE_OF_THE_DEAD = 3.0, 12.0

logger = logging.getLogger(__name__)


class Expiry(NamedTuple):
    """Days without a change. 0 is for ever."""

    lobby_days: int
    game_days: int


@asynccontextmanager
async def upkeep(services: Services, expiry: Expiry) -> AsyncIterator[None]:
    loop, registry, store = asyncio.get_running_loop(), services.registry, services.registry.store
    chores: list[tuple[Callable[[], Awaitable[None]], float]] = [
        (lambda: services.tables.wake(time.time() - _OVERDUE_SECONDS), _OVERDUE_SECONDS),
        (lambda: expire(registry, expiry), 3600),
    ]
    if store.is_shared:
        chores.append((lambda: _heartbeat(registry), _HEARTBEAT_SECONDS))
    listener = store.listen(
        lambda log_id, seq: loop.call_soon_threadsafe(registry.heard, log_id, seq),
        lambda: loop.call_soon_threadsafe(registry.catch_up),
    )
    tasks = [asyncio.create_task(_repeat(*chore)) for chore in chores]
    # What is not due yet keeps its own time, once it is in memory.
    tasks.append(asyncio.create_task(_once(lambda: services.tables.wake(float("inf")))))
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        if listener:
            await asyncio.to_thread(listener.close)
        await services.close()
        if store.is_shared:
            await _once(store.leave)


async def expire(registry: Registry, expiry: Expiry) -> None:
    for days, lobbies in ((expiry.lobby_days, True), (expiry.game_days, False)):
        if days:
            await registry.store.expire(time.time() - days * _DAY, lobbies=lobbies, spared=registry.in_memory)


async def _heartbeat(registry: Registry) -> None:
    if not await registry.store.heartbeat(_SILENCE_OF_THE_DEAD):
        registry.catch_up()  # The others had taken this server for dead, and forgotten who is connected to it.


async def _repeat(chore: Callable[[], Awaitable[None]], seconds: float) -> None:
    while True:
        await _once(chore)
        await asyncio.sleep(seconds)


async def _once(chore: Callable[[], Awaitable[None]]) -> None:
    try:
        await chore()
    except StoreError as error:
        logger.warning("The database cannot be reached: %s", error)
