"""How the kernel's functions are compiled and cached. Without Numba they are left as they are."""

from __future__ import annotations

import hashlib
import os
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, Final, TypeVar, cast

from mexican_train.bots.kernel.mode import is_compiled

COMPILED: Final = is_compiled()
if COMPILED:
    import numba
    import platformdirs

F = TypeVar("F", bound=Callable[..., Any])

# Nothing in the kernel allocates, so it needs none of Numba's reference counting, which is slow.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def compiled(function: F) -> F:
    """For a function that only the kernel calls."""
    return cast(F, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function)) if COMPILED else function


def inlined(function: F) -> F:
    """For a short function in an inner loop."""
    return (
        cast(F, numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function)) if COMPILED else function
    )


def entry(function: F) -> F:
    """For a function that Python calls. It is cached with all that it calls, if a folder can be written."""
    if not COMPILED:
        return function
    folder = _cache_folder()
    config: Any = numba.config
    usual, config.CACHE_DIR = config.CACHE_DIR, str(folder)
    try:
        return cast(F, numba.njit(cache=folder is not None, **_OPTIONS)(function))
    finally:
        config.CACHE_DIR = usual


@cache
def _cache_folder() -> Path | None:
    """Numba notices a change only in the function's own file, so the folder is named for all the sources."""
    sources = hashlib.sha256(f"{sys.version} {numba.__version__}".encode())
    for path in sorted(Path(__file__).parent.rglob("*.py")):
        sources.update(path.read_bytes())
    try:
        root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_path("mexican-train", appauthor=False)
        folder = Path(root).expanduser() / f"kernel-{sources.hexdigest()[:16]}"
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except (OSError, RuntimeError):  # The second is for a user with no home folder.
        return None
    return folder
