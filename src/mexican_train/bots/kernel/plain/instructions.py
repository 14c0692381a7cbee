"""The compiled kernel's `instructions`, in Python. Sums are made in 32 bits and in the same order, so they agree."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from mexican_train.bots.kernel.plain.records import PlainRecord

count_bits = int.bit_count
copy_record = PlainRecord.copy_from
#: It has nothing to do here, and a built-in function is the quickest to call.
assume_not_negative = abs


def lowest_bit(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def highest_bit(mask: int) -> int:
    return mask.bit_length() - 1


def layer_of(width: int, start: int, stop: int) -> Callable[..., None]:
    def layer(out: Any, base: Any, inputs: Any, weights: Any) -> None:
        factors = np.asarray(inputs.floats() if isinstance(inputs, PlainRecord) else inputs, np.float32)
        terms = np.empty((1 + stop - start, width), np.float32)
        terms[0], terms[1:] = base, factors[start:stop, None] * weights[start:stop]
        np.asarray(out)[:] = np.add.accumulate(terms)[-1]  # `sum` promises no order.

    return layer


def pooler_of(_width: int) -> Callable[..., None]:
    def pool(out: Any, base: Any, units: Any) -> None:
        np.add(base, np.maximum(units, 0), out=np.asarray(out))

    return pool


def rectifier_of(_width: int) -> Callable[..., None]:
    def rectify(units: Any) -> None:
        np.maximum(units, 0, out=np.asarray(units))

    return rectify


def product_of(width: int) -> Callable[..., float]:
    def product(one: Any, other: Any) -> float:
        terms, half = np.multiply(one, other), width
        while half := half // 2:
            terms = terms[:half] + terms[half:]
        return float(terms[0])

    return product


def mask_of(width: int) -> Callable[..., int]:
    return lambda row: sum(1 << index for index in range(width) if row[index])
