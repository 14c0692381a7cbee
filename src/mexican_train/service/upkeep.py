"""What a server does by itself: waking and expiring tables, pushing, studying games, and keeping up with peers."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import NamedTuple

from mexican_train.service import Services
from mexican_train.service.registry import Registry
from mexican_train.service.scheduler import HORIZON_SECONDS
from mexican_train.store import StoreError
from mexican_train.store.peers import DEVICE_CHANGED

_DAY = 24 * 3600
#: A bot's turn that is this late has no server, because its own died or the table was restored from a backup.
_OVERDUE_SECONDS = 3.0
#: The server is idle if its own process has used less than this share of a core for so long.
_IDLE_SHARE, _IDLE_SECONDS = 0.1, 2.0
_HEARTBEAT_SECONDS, _SILENCE_OF_THE_DEAD = 3.0, 12.0

logger = logging.getLogger(__name__)


class Expiry(NamedTuple):
    """Days without a change. 0 is for ever."""

    lobby_days: int
    game_days: int


@asynccontextmanager
async def upkeep(services: Services, expiry: Expiry, *, idle_coach: bool) -> AsyncIterator[None]:
    loop, registry, store = asyncio.get_running_loop(), services.registry, services.registry.store
    chores: list[tuple[Callable[[], Awaitable[None]], float]] = [
        (lambda: services.tables.wake(time.time() - _OVERDUE_SECONDS), _OVERDUE_SECONDS),
        (lambda: expire(registry, expiry), 3600),
        (services.notifier.run, 0.05),
        (lambda: _while_idle(services, coach=idle_coach), 10),
    ]
    if store.is_shared:
        chores.append((lambda: _heartbeat(registry), _HEARTBEAT_SECONDS))
    listener = store.listen(
        lambda log_id, seq: loop.call_soon_threadsafe(_heard, services, log_id, seq),
        lambda: loop.call_soon_threadsafe(_catch_up, services),
    )
    tasks: list[asyncio.Task[object]] = [asyncio.create_task(_repeat(*chore)) for chore in chores]
    # What is due soon keeps its own time, once it is in memory.
    tasks.append(asyncio.create_task(_once(lambda: services.tables.wake(time.time() + HORIZON_SECONDS))))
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


def _heard(services: Services, subject: str, seq: int) -> None:
    if seq == DEVICE_CHANGED:
        services.players.changed([subject])
    else:
        services.registry.heard(subject, seq)


def _catch_up(services: Services) -> None:
    services.registry.catch_up()
    services.registry.in_background(services.players.catch_up)


async def _while_idle(services: Services, *, coach: bool) -> None:
    histories = services.histories
    has_work = True
    while has_work and await _is_idle():
        has_work = await histories.credit_old_games() or (coach and await histories.study_a_round())


async def _is_idle() -> bool:
    used = time.process_time()
    await asyncio.sleep(_IDLE_SECONDS)
    return time.process_time() - used < _IDLE_SHARE * _IDLE_SECONDS


async def _heartbeat(registry: Registry) -> None:
    if not await registry.store.heartbeat(_SILENCE_OF_THE_DEAD):
        registry.catch_up()  # The others had taken this server for dead, and forgotten who is connected to it.


async def _repeat(chore: Callable[[], Awaitable[None]], seconds: float) -> None:
    while True:
        worked = await _once(chore)
        await asyncio.sleep(seconds if worked else max(seconds, _OVERDUE_SECONDS))


async def _once(chore: Callable[[], Awaitable[None]]) -> bool:
    try:
        await chore()
    except StoreError as error:
        logger.warning("The database cannot be reached: %s", error)
        return False
    return True
