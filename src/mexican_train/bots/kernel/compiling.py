"""The three kinds of function in the kernel. Without Numba they are left as they are."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, TypeVar, cast

from mexican_train.bots.kernel.mode import is_compiled

COMPILED: Final = is_compiled()
if COMPILED:
    import numba

    from mexican_train.bots.kernel.caching import keep_in_cache
    from mexican_train.bots.kernel.linking import EntryCompiler, make_callable

F = TypeVar("F", bound=Callable[..., Any])

# Nothing in the kernel allocates, so it needs none of Numba's reference counting, which is slow.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def compiled(function: F) -> F:
    """For a function that only the kernel calls."""
    if COMPILED:
        make_callable(function, **_OPTIONS)
    return function


def inlined(function: F) -> F:
    """For a short function in an inner loop."""
    if COMPILED:
        make_callable(function, forceinline=True, **_OPTIONS)
    return function


def entry(function: F) -> F:
    """For a function that Python calls. It is cached with all that it calls."""
    if not COMPILED:
        return function
    dispatcher = numba.njit(pipeline_class=EntryCompiler, **_OPTIONS)(function)
    keep_in_cache(dispatcher)
    return cast(F, dispatcher)
