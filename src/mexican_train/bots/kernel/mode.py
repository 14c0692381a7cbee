"""Whether this process compiles the kernel, or runs its source as it is."""

from __future__ import annotations

import os
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Final

from mexican_train.refusals import Refusal

#: An environment variable. If it is set when the kernel is first used, Numba is left alone.
UNCOMPILED: Final = "MEXICAN_TRAIN_UNCOMPILED"


class NeedsNumba(Refusal):
    """Playouts and whole games are too slow without it."""

    def __init__(self) -> None:
        super().__init__("needs-numba")
        self.args = ()  # So that it can be pickled, on its way from a worker.

    def _cause(self) -> str:
        return "this needs Numba, which cannot be imported here"


def require_compiled() -> None:
    if not is_compiled():
        raise NeedsNumba


def has_numba() -> bool:
    """For a process that does not want to spend the time and memory on importing it."""
    return not os.environ.get(UNCOMPILED) and find_spec("numba") is not None


@cache
def is_compiled() -> bool:
    if not has_numba():
        return False
    try:
        import_module("numba")
    except (ImportError, OSError):  # The second is for an LLVM that this machine cannot load.
        return False
    return True
