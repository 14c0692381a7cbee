"""A few machine instructions that Numba does not offer, or does not find by itself."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from mexican_train.bots.kernel.records import Record

_I32, _I64 = ir.IntType(32), ir.IntType(64)


def _intrinsic(definition: Callable[..., Any]) -> Callable[..., Any]:
    return cast(Callable[..., Any], intrinsic(definition))


def _on_bits(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def define(_context: Any, _mask: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, _signature, given: emit(builder, given[0])

    return _intrinsic(define)


_NEVER_ZERO = ir.Constant(ir.IntType(1), 1)
count_bits = _on_bits(lambda builder, mask: builder.ctpop(mask))
lowest_bit = _on_bits(lambda builder, mask: builder.cttz(mask, _NEVER_ZERO))
highest_bit = _on_bits(lambda builder, mask: builder.sub(_I64(63), builder.ctlz(mask, _NEVER_ZERO)))


def _assume_not_negative(_context: Any, _index: Any) -> Any:
    """Numba lets a negative index count from the end, which costs instructions wherever it cannot rule one out."""

    def emit(context: Any, builder: Any, _signature: Any, given: Any) -> Any:
        builder.assume(builder.icmp_signed(">=", given[0], _I64(0)))
        return context.get_dummy_value()

    return types.none(types.int64), emit


#: A promise to the compiler, which nothing checks.
assume_not_negative: Callable[[int], None] = _intrinsic(_assume_not_negative)


def _data(context: Any, builder: Any, kind: Any, array: Any) -> Any:
    """Where an array's items, or a record's fields, begin."""
    return array if isinstance(kind, types.Record) else context.make_array(kind)(context, builder, array).data


def _copy_record(_context: Any, to: Any, source: Any) -> Any:
    """For an assignment Numba would spell out a move for each byte, which is slow to compile and to run."""

    def emit(context: Any, builder: Any, _signature: Any, given: Any) -> Any:
        cgutils.raw_memcpy(builder, given[0], given[1], _I64(1), to.size)
        return context.get_dummy_value()

    return (types.none(to, source), emit) if to == source else None


#: `copy_record(to, source)`, for two records of one kind.
copy_record: Callable[[Record, Record], None] = _intrinsic(_copy_record)


def layer_of(width: int) -> Callable[..., None]:
    """`layer(out, base, inputs, weights, start, stop)`: `out = base + inputs[start:stop] @ weights[start:stop]`.

    `inputs` is an array, or a record that holds only floats.
    The sums stay in registers. They are added in a fixed order and never fused, so every processor agrees.
    """
    vector = ir.VectorType(ir.FloatType(), width)

    def define(_context: Any, out: Any, base: Any, inputs: Any, weights: Any, _start: Any, _stop: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, given: Any) -> Any:
            to, first, factors, rows = (_data(context, builder, signature.args[i], given[i]) for i in range(4))
            to, first, rows = (builder.bitcast(each, vector.as_pointer()) for each in (to, first, rows))
            factors = builder.bitcast(factors, ir.FloatType().as_pointer())
            total = cgutils.alloca_once_value(builder, builder.load(first, align=4))
            with cgutils.for_range(builder, given[5], start=given[4]) as loop:
                one = builder.insert_element(vector(None), builder.load(builder.gep(factors, [loop.index])), _I32(0))
                factor = builder.shuffle_vector(one, one, ir.VectorType(_I32, width)(None))
                product = builder.fmul(factor, builder.load(builder.gep(rows, [loop.index]), align=4))
                builder.store(builder.fadd(builder.load(total), product), total)
            builder.store(builder.load(total), to, align=4)
            return context.get_dummy_value()

        return types.none(out, base, inputs, weights, types.int64, types.int64), emit

    return _intrinsic(define)
