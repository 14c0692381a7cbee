"""Work that takes a while, kept off the event loop."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from typing import TypeVar

from mexican_train import Move, View
from mexican_train.bots import make_bot
from mexican_train.bots.pool import BotPool, PoolUnavailable, think
from mexican_train.bots.roster import COMPILED_BOTS, SEARCHING_BOTS

T = TypeVar("T")

#: After `PoolUnavailable`. Asking is what replaces a worker that has died.
SECONDS_BEFORE_ASKING_AGAIN = 0.25


async def run_in(pool: BotPool, job: Callable[..., T], *arguments: object) -> T:
    """Raises `PoolUnavailable` rather than wait for compilation."""
    ready, seconds = pool.warm()
    if not ready.done():
        waiting = asyncio.wrap_future(ready)
        waiting.add_done_callback(lambda done: done.cancelled() or done.exception())
        await asyncio.wait([waiting], timeout=seconds)
    try:
        return await asyncio.wrap_future(pool.submit(job, *arguments))
    except BrokenExecutor:
        raise PoolUnavailable from None


async def bot_move(pool: BotPool, bot: str, view: View) -> Move:
    """Raises `PoolUnavailable` rather than let a weaker bot move. Uncompiled, a bot makes the same moves."""
    if len(view.legal) == 1:
        return view.legal[0]
    if bot in COMPILED_BOTS:
        pool.warm()
        return await run_in(pool if pool.is_ready or bot in SEARCHING_BOTS else pool.uncompiled(), think, bot, view)
    return await asyncio.to_thread(make_bot(bot).choose, view)
