"""What a process must change about itself to hold thousands of sockets."""

from __future__ import annotations

import contextlib
import gc
import sys
import threading
import time

_SHARE_FOR_COLLECTING, _SECONDS_BETWEEN_LOOKS, _GROWTH = 0.001, 2.0, 1.5
_MOST_FILES, _MOST_FILES_ON_MACOS = 65_536, 10_240


def tune_for_many_sockets() -> None:
    # The store's writer needs the interpreter back after each step of SQLite's, and would wait 5 ms every time.
    sys.setswitchinterval(0.001)
    gc.freeze()
    gc.disable()
    threading.Thread(target=_collect_rarely, name="collector", daemon=True).start()
    if sys.platform != "win32":
        import resource

        usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = min(most, _MOST_FILES) if 0 < most < sys.maxsize else _MOST_FILES_ON_MACOS
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, wanted), most))


def _collect_rarely() -> None:
    """Python's own collector would stall a thousand tables for 200 ms every ten seconds, and moves leave it nothing.

    This one runs as often as a small share of the time allows, and sooner if memory grows.
    """
    due, blocks = 0.0, 0
    while True:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        if (started := time.monotonic()) >= due or sys.getallocatedblocks() > _GROWTH * blocks:
            gc.collect()
            due, blocks = started + (time.monotonic() - started) / _SHARE_FOR_COLLECTING, sys.getallocatedblocks()
