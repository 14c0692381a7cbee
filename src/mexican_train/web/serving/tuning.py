"""What a process must change about itself to hold thousands of sockets."""

from __future__ import annotations

import contextlib
import sys

_MOST_FILES, _MOST_FILES_ON_MACOS = 65_536, 10_240


def tune_for_many_sockets() -> None:
    # The store's writer needs the interpreter back after each step of SQLite's, and would wait 5 ms every time.
    sys.setswitchinterval(0.001)
    if sys.platform != "win32":
        import resource

        usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = min(most, _MOST_FILES) if 0 < most < sys.maxsize else _MOST_FILES_ON_MACOS
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, wanted), most))
