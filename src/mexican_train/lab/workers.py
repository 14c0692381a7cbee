"""Playing a series on several cores or machines. Batches come back in order, so who played them cannot matter."""

from __future__ import annotations

import contextlib
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ThreadPoolExecutor

from mexican_train.lab.cluster import Cluster
from mexican_train.lab.program_bots import BotFailure
from mexican_train.lab.series import Played, Series
from mexican_train.processes import Pool, cores

#: So many of this machine's cores, or a cluster.
WorkerGroup = int | Cluster


@contextlib.contextmanager
def open_workers(workers: int | None, scheduler: str | None) -> Iterator[WorkerGroup]:
    if scheduler is None:
        yield workers or cores()
    else:
        with contextlib.closing(Cluster(scheduler)) as cluster:
            yield cluster


@contextlib.contextmanager
def playing(series: Series, games: range, worker_group: WorkerGroup) -> Iterator[Iterator[Played]]:
    """The batches of these games. Start-up is over on entering. Few batches are held at a time, however many follow."""
    size = series.games_in_a_batch
    batches = (games[first : first + size] for first in range(0, len(games), size))
    if isinstance(worker_group, Cluster):
        try:
            with worker_group.reporting_dead_workers():
                yield _in_order(worker_group.executor(), series, batches, 4 * worker_group.threads)
        except BotFailure as failure:
            raise failure.during("on the cluster, ") from None
        return
    workers = min(worker_group, -(-len(games) // size))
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
    except (BrokenExecutor, CancelledError):
        raise BotFailure("a worker died, or the connection was lost, in the middle of the games") from None
    finally:
        # A pool cancels its own as it stops. Before Python 3.12, doing it here could crash its thread.
        if not isinstance(pool, Pool):
            for future in running:
                future.cancel()
