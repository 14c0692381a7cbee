"""A Dask cluster as the place where batches are played. Dask plays a batch again if its worker dies."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any

from mexican_train.lab.program_bots import BotFailure

_SECONDS_TO_CONNECT = 10


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise BotFailure('--scheduler needs the extra "dask": pip install ".[dask]"') from None
        # A lost cluster is reported in one line, not in the tracebacks of Dask's own tasks.
        for name in ("distributed", "distributed.client", "tornado", "asyncio", "concurrent.futures"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        try:
            self._client: Any = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise BotFailure(f"cannot reach a Dask scheduler at {address}: {error}") from None
        try:
            self._client.wait_for_workers(1, timeout=_SECONDS_TO_CONNECT)
            found = set(self._client.run(version, "mexican-train").values())
        except TimeoutError:
            self.close()
            raise BotFailure(f"the cluster at {address} has no workers") from None
        except ImportError:
            found = set()
        if found != {wanted := version("mexican-train")}:
            self.close()
            raise BotFailure(f"the cluster at {address} needs workers that all have mexican-train {wanted} installed")

    @property
    def threads(self) -> int:
        return max(sum(self._client.nthreads().values()), 1)

    @contextmanager
    def reporting_dead_workers(self) -> Iterator[None]:
        """Dask gives up on a batch once a few workers have died of it."""
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker:
            raise BotFailure("worker after worker died in the same games; see the workers' logs") from None

    def executor(self) -> Executor:
        executor: Executor = self._client.get_executor(pure=False)
        return executor

    def close(self) -> None:
        self._client.close()
