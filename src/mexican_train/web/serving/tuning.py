"""What a process must change about itself to hold thousands of sockets."""

from __future__ import annotations

import contextlib
import gc
import sys
import threading
import time
from collections.abc import Sized

_SECONDS_BETWEEN_LOOKS, _GROWTH = 5.0, 1.5
#: An empty server has about as many objects as so many sockets bring with them.
_SOCKETS_WORTH_OF_CODE = 1000
_MOST_FILES, _MOST_FILES_ON_MACOS = 65_536, 10_240


def tune_for_many_sockets() -> None:
    """Garbage is then left to `collect_rarely`."""
    # The store's writer needs the interpreter back after each step of SQLite's, and would wait 5 ms every time.
    sys.setswitchinterval(0.001)
    gc.freeze()
    gc.disable()
    if sys.platform != "win32":
        import resource

        usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = min(most, _MOST_FILES) if 0 < most < sys.maxsize else _MOST_FILES_ON_MACOS
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, wanted), most))


def collect_rarely(connections: Sized) -> None:
    """A collection stalls a thousand tables for a second, and moves leave it nothing to find.

    So one is made only when memory has grown faster than the connections.
    """

    def weight() -> float:
        return sys.getallocatedblocks() / (len(connections) + _SOCKETS_WORTH_OF_CODE)

    def watch() -> None:
        collected = weight()
        while True:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
            if weight() > _GROWTH * collected:
                gc.collect()
                collected = weight()

    threading.Thread(target=watch, name="collector", daemon=True).start()
