"""Playing a series on several cores. Batches come back in order, so no result depends on who played what."""

from __future__ import annotations

import contextlib
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor

from mexican_train.lab.programs import BotFailure
from mexican_train.lab.series import Played, Series
from mexican_train.processes import Pool


@contextlib.contextmanager
def playing(series: Series, games: range, workers: int) -> Iterator[Iterator[Played]]:
    """The batches of these games. Start-up is over on entering. Few batches are held at a time, however many follow."""
    size = series.games_in_a_batch
    batches = (games[first : first + size] for first in range(0, len(games), size))
    workers = min(workers, -(-len(games) // size))
    series.prepare()
    if workers <= 1:
        yield map(series.play, batches)
    elif series.in_kernel and not series.recorded:
        # The kernel lets go of the interpreter's lock, so threads are enough.
        with ThreadPoolExecutor(workers) as threads:
            yield _in_order(threads, series, batches, 2 * workers)
    else:
        with Pool(workers, prepare=series.prepare) as pool:
            list(pool.map(time.sleep, [0.05] * workers))
            yield _in_order(pool, series, batches, 4 * workers)


def _in_order(pool: Executor, series: Series, batches: Iterator[range], ahead: int) -> Iterator[Played]:
    running: deque[Future[Played]] = deque()
    try:
        for numbers in batches:
            running.append(pool.submit(series.play, numbers))
            if len(running) >= ahead:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    except BrokenExecutor:
        raise BotFailure("a worker process died in the middle of its games") from None
