"""One run of LLVM for each entry to the kernel.

Left to itself, Numba optimises each function together with all that it calls, and makes machine code of the lot: so
again at every level of calls, and for every constant argument. Here a function that only the kernel calls is just
translated, once for its argument types. The rest waits until an entry links it in.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, Self

from llvmlite.binding import Linkage
from numba import types
from numba.core import compiler
from numba.core.codegen import JITCodeLibrary
from numba.core.registry import cpu_target
from numba.extending import lower_builtin, type_callable


class _Part(JITCodeLibrary):  # type: ignore[misc]
    """One function's own code."""

    def __init__(self, name: str) -> None:
        super().__init__(cpu_target.target_context.codegen(), name)
        #: All that it calls, at any depth. Each comes after its callers, as the linker skips what nothing calls yet.
        self.needs: list[Any] = []

    def add_linking_library(self, library: Any) -> None:
        self.needs = [*(needed for needed in self.needs if needed is not library), library]

    def finalize(self) -> None:
        pass


class _Whole(_Part):
    """An entry, with all that it calls."""

    def finalize(self) -> None:
        for library in self.needs:
            JITCodeLibrary.add_linking_library(self, library)
        JITCodeLibrary.finalize(self)

    def _optimize_final_module(self) -> None:
        """Once LLVM knows that it sees every call, it drops unused arguments and the checks for exceptions."""
        for function in self.get_defined_functions():
            if function.linkage == Linkage.linkonce_odr:
                function.linkage = Linkage.internal
        super()._optimize_final_module()


class EntryCompiler(compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.library = _Whole(function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class _FixedFlags(compiler.Flags):  # type: ignore[misc]
    """Numba looks these up for each operator that it meets, and would compare them option by option."""

    __hash__, __eq__ = object.__hash__, object.__eq__

    def copy(self) -> Self:
        return self


@cache
def _flags(**options: object) -> _FixedFlags:
    flags = _FixedFlags()
    cpu_target.options.parse_as_flags(flags, {"nopython": True, "no_cpython_wrapper": True, **options})
    flags.no_compile = True
    return flags


def make_callable(function: Callable[..., Any], **options: object) -> None:
    """Let compiled code call this function, which must not call itself. The options are those of `numba.njit`."""

    @cache
    def translated(*kinds: Any) -> Any:
        contexts, part = (cpu_target.typing_context, cpu_target.target_context), _Part(function.__qualname__)
        return compiler.compile_extra(*contexts, function, kinds, None, _flags(**options), {}, part)

    @wraps(function)
    def signature(*kinds: Any) -> Any:
        return translated(*kinds).signature

    def call(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
        callee = translated(*called.args)
        context.add_linking_libs([callee.library, *callee.library.needs])
        return context.call_internal(builder, callee.fndesc, called, arguments)

    type_callable(function)(lambda _context: signature)
    lower_builtin(function, types.VarArg(types.Any))(call)
