"""Where compiled entries are kept. A folder that cannot be written is still read."""

from __future__ import annotations

import hashlib
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Self

import numba
import platformdirs
from numba.core.caching import CompileResultCacheImpl, FunctionCache


@cache
def cache_folder() -> Path | None:
    """Numba notices a change only in the function's own file, so the folder is named for all the sources."""
    sources = hashlib.sha256(f"{sys.version} {numba.__version__}".encode())
    for path in sorted(Path(__file__).parent.rglob("*.py")):
        sources.update(path.read_bytes())
    try:
        root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_path("mexican-train", appauthor=False)
        return Path(root).expanduser() / f"kernel-{sources.hexdigest()[:16]}"
    except RuntimeError:  # The user has no home folder.
        return None


class _Place:
    """What Numba calls a locator. Its own refuse a folder that they cannot write to."""

    def __init__(self, function: Callable[..., Any], file: str) -> None:
        self._line, self._py_file = function.__code__.co_firstlineno, file

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> Self:
        return cls(function, file)

    def get_cache_path(self) -> str:
        return str(cache_folder())

    def ensure_cache_path(self) -> None:
        Path(self.get_cache_path()).mkdir(parents=True, exist_ok=True)

    def get_disambiguator(self) -> str:
        return str(self._line)

    def get_source_stamp(self) -> bytes:
        """Not the file's time, which a container's image does not keep exactly."""
        return hashlib.sha256(Path(self._py_file).read_bytes()).digest()


class _Format(CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Place,)


class _Cache(FunctionCache):  # type: ignore[misc]
    _impl_class = _Format

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except OSError:
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, result)


def keep_in_cache(dispatcher: Any) -> None:
    if cache_folder():
        with suppress(OSError):  # The function has no source file.
            dispatcher._cache = _Cache(dispatcher.py_func)
