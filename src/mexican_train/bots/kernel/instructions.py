"""A few machine instructions that Numba does not offer, or does not find by itself."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from mexican_train.bots.kernel.records import Record

_I32, _I64, _FLOAT = ir.IntType(32), ir.IntType(64), ir.FloatType()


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


def layer_of(width: int, start: int, stop: int) -> Callable[..., None]:
    """`layer(out, base, inputs, weights)`: `out = base + inputs[start:stop] @ weights[start:stop]`.

    `inputs` is an array, or a record that holds only floats. About half of them are 0, and their rows are not read.
    The sums stay in registers. They are added in a fixed order and never fused, so every processor agrees.
    """
    vector, factors_kind = ir.VectorType(_FLOAT, width), ir.VectorType(_FLOAT, stop - start)
    bits = ir.IntType(64 if stop - start <= 64 else 128)

    def define(_context: Any, out: Any, base: Any, inputs: Any, weights: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, given: Any) -> Any:
            to, first, factors, rows = (_data(context, builder, signature.args[i], given[i]) for i in range(4))
            to, first, rows = (builder.bitcast(pointer, vector.as_pointer()) for pointer in (to, first, rows))
            factors, rows = builder.bitcast(factors, _FLOAT.as_pointer()), builder.gep(rows, [_I64(start)])
            factors = builder.gep(factors, [_I64(start)])
            every = builder.load(builder.bitcast(factors, factors_kind.as_pointer()), align=4)
            mask = builder.bitcast(builder.fcmp_ordered("!=", every, factors_kind(None)), ir.IntType(stop - start))
            left = cgutils.alloca_once_value(builder, builder.zext(mask, bits))
            total = cgutils.alloca_once_value(builder, builder.load(first, align=4))
            test, add, done = map(builder.append_basic_block, ("test", "add", "done"))
            builder.branch(test)
            builder.position_at_end(test)
            mask = builder.load(left)
            builder.cbranch(builder.icmp_unsigned("!=", mask, bits(0)), add, done)
            builder.position_at_end(add)
            index = builder.trunc(builder.cttz(mask, _NEVER_ZERO), _I64)
            one = builder.insert_element(vector(None), builder.load(builder.gep(factors, [index])), _I32(0))
            factor = builder.shuffle_vector(one, one, ir.VectorType(_I32, width)(None))
            product = builder.fmul(factor, builder.load(builder.gep(rows, [index]), align=4))
            builder.store(builder.fadd(builder.load(total), product), total)
            builder.store(builder.and_(mask, builder.sub(mask, bits(1))), left)
            builder.branch(test)
            builder.position_at_end(done)
            builder.store(builder.load(total), to, align=4)
            return context.get_dummy_value()

        return types.none(out, base, inputs, weights), emit

    return _intrinsic(define)


def _row_of(context: Any, builder: Any, kind: Any, row: Any, vector: Any) -> Any:
    return builder.bitcast(_data(context, builder, kind, row), vector.as_pointer())


def _rectified(builder: Any, values: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", values, values.type(None)), values, values.type(None))


def pooler_of(width: int) -> Callable[..., None]:
    """`pool(out, base, units)`: `out = base + units`, with the negative units taken as 0."""
    vector = ir.VectorType(_FLOAT, width)

    def define(_context: Any, out: Any, base: Any, units: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, given: Any) -> Any:
            to, *rows = (_row_of(context, builder, *pair, vector) for pair in zip(signature.args, given, strict=True))
            first, values = (builder.load(row, align=4) for row in rows)
            builder.store(builder.fadd(first, _rectified(builder, values)), to, align=4)
            return context.get_dummy_value()

        return types.none(out, base, units), emit

    return _intrinsic(define)


def rectifier_of(width: int) -> Callable[..., None]:
    """`rectify(units)` makes the negative ones 0."""
    vector = ir.VectorType(_FLOAT, width)

    def define(_context: Any, units: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, given: Any) -> Any:
            place = _row_of(context, builder, units, given[0], vector)
            builder.store(_rectified(builder, builder.load(place, align=4)), place, align=4)
            return context.get_dummy_value()

        return types.none(units), emit

    return _intrinsic(define)


def product_of(width: int) -> Callable[..., float]:
    """`product(one, other)` is `one @ other`, added in halves. `width` is a power of two."""
    vector = ir.VectorType(_FLOAT, width)

    def define(_context: Any, one: Any, other: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, given: Any) -> Any:
            rows = (_row_of(context, builder, *pair, vector) for pair in zip(signature.args, given, strict=True))
            terms, half = builder.fmul(*(builder.load(row, align=4) for row in rows)), width
            while half := half // 2:
                lanes = (ir.VectorType(_I32, half)(list(range(first, first + half))) for first in (0, half))
                terms = builder.fadd(*[builder.shuffle_vector(terms, terms, picked) for picked in lanes])
            return builder.extract_element(terms, _I32(0))

        return types.float32(one, other), emit

    return _intrinsic(define)


def mask_of(width: int) -> Callable[..., int]:
    """`mask(row)` has a bit for each of the row's 32-bit numbers that is not 0."""
    vector = ir.VectorType(_I32, width)

    def define(_context: Any, row: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, given: Any) -> Any:
            values = builder.load(_row_of(context, builder, row, given[0], vector), align=4)
            flags = builder.icmp_unsigned("!=", values, vector(None))
            return builder.zext(builder.bitcast(flags, ir.IntType(width)), _I64)

        return types.int64(row), emit

    return _intrinsic(define)
