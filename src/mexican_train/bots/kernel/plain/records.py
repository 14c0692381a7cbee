"""Records as ordinary objects.

Python reads these many times faster than NumPy's records. Their whole numbers are Python's own, which cannot overflow
as NumPy's do where those have 32 bits. A `float` is rounded to 32 bits when it is stored, as in compiled code.
"""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial
from operator import attrgetter
from typing import Any, ClassVar, Self

import numpy as np

#: The records of a longer row are made when they are first used.
_SHORT_ROW = 64


class PlainRecord:
    __slots__ = ()
    names: ClassVar[tuple[str, ...]]
    _numbers: ClassVar[dict[str, float]]
    #: What makes each of the other fields: rows, grids and records.
    _parts: ClassVar[dict[str, Callable[[], Any]]]

    def __init__(self) -> None:
        for name, zero in self._numbers.items():
            setattr(self, name, zero)
        for name, make in self._parts.items():
            setattr(self, name, make())

    @classmethod
    def of(cls, values: tuple[Any, ...]) -> Self:
        """For a record of numbers or of weights."""
        record = cls.__new__(cls)
        for name, value in zip(cls.names, values, strict=True):
            setattr(record, name, value)
        return record

    def copy_from(self, source: Self) -> None:
        for name in self._numbers:
            setattr(self, name, getattr(source, name))
        for name in self._parts:
            _copy(getattr(self, name), getattr(source, name))

    def floats(self) -> list[float]:
        """All that a record of floats holds, in order."""
        found: list[float] = []
        for name in self.names:
            field = getattr(self, name)
            if name in self._numbers:
                found.append(field)
            elif isinstance(field, array):
                found += field
            else:
                for record in field if isinstance(field, list) else (field,):
                    found += record.floats()
        return found


class Records(list[Any]):
    """As in NumPy, a record that is put in a row is copied."""

    def __setitem__(self, index: Any, record: Any) -> None:
        self[index].copy_from(record)


class _FloatGrid(defaultdict[tuple[int, int], float]):
    def __setitem__(self, index: tuple[int, int], value: float) -> None:
        super().__setitem__(index, _rounded(value))


def _rounded(value: float) -> float:
    return array("f", (value,))[0]


def _copy(to: Any, source: Any) -> None:
    if isinstance(to, PlainRecord):
        to.copy_from(source)
    elif isinstance(to, dict):
        to.clear()
        to.update(source)
    elif isinstance(to, Records):
        for index, record in enumerate(source):
            to[index] = record
    else:
        to[:] = source


def _float_field(name: str) -> property:
    slot = f"rounded_{name}"
    return property(attrgetter(slot), lambda record, value: setattr(record, slot, _rounded(value)))


@cache
def plain_kind(layout: np.dtype[np.void], weights: frozenset[str] = frozenset()) -> type[PlainRecord]:
    """The class that stands in for a record. The fields named in `weights` stay NumPy's arrays."""
    names = layout.names or ()
    numbers = {name: 0 for name in names if not layout[name].shape and not layout[name].names}
    floats = [name for name in numbers if layout[name] == np.float32]
    parts = {name: _maker(layout[name], name in weights) for name in names if name not in numbers}
    slots = [f"rounded_{name}" if name in floats else name for name in names]
    members = {"__slots__": slots, "names": names, "_numbers": numbers, "_parts": parts}
    return type(layout.type.__name__, (PlainRecord,), members | {name: _float_field(name) for name in floats})


def _maker(field: np.dtype[Any], is_array: bool) -> Callable[[], Any]:
    item, shape = field.base, field.shape
    if item.names:
        kind = plain_kind(item)
        if not shape:
            return kind
        return partial(defaultdict, kind) if shape[0] > _SHORT_ROW else partial(records, kind, shape[0])
    if is_array or item == np.uint64:  # Random numbers must wrap around.
        return partial(np.zeros, shape, item)
    if len(shape) == 2:
        return partial(_FloatGrid, float) if item == np.float32 else partial(defaultdict, int)
    return partial(array, "f", bytes(field.itemsize)) if item == np.float32 else ([0] * shape[0]).copy


def records(kind: type[PlainRecord], count: int) -> Records:
    return Records([kind() for _ in range(count)])
