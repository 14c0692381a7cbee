"""Records that Numba, Python and the type checker all know from one declaration.

    class Hand(Record):
        points: int
        partners: Annotated[Row[int], np.int32, NUMBERS]

An `int` has 64 bits and a `float` 32. After the type in `Annotated` come another width, if any, and an array's shape.
Where the kernel is not compiled, the records that are made are those of `plain.records`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from operator import itemgetter
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    ClassVar,
    Protocol,
    Self,
    TypeVar,
    cast,
    get_args,
    get_origin,
    get_type_hints,
    overload,
)

import numpy as np
from numpy.typing import NDArray

from mexican_train.bots.kernel.mode import is_compiled
from mexican_train.bots.kernel.plain.records import PlainRecord, Records, plain_kind, records

T = TypeVar("T")

_USUAL_WIDTHS = {int: np.int64, float: np.float32}


class Row(Protocol[T]):
    """A NumPy array of one dimension. Unlike `NDArray`, it gives its items a type."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[T]: ...
    @overload
    def __getitem__(self, index: int, /) -> T: ...
    @overload
    def __getitem__(self, index: slice, /) -> Row[T]: ...
    @overload
    def __setitem__(self, index: int, value: T, /) -> None: ...
    @overload
    def __setitem__(self, index: slice, value: T | Sequence[T], /) -> None: ...
    def tolist(self) -> list[T]: ...


class Grid(Protocol[T]):
    """The same, of two dimensions."""

    def __getitem__(self, index: tuple[int, int], /) -> T: ...
    def __setitem__(self, index: tuple[int, int], value: T, /) -> None: ...


# The type checker is not shown NumPy's `record["name"]`, which would let any name pass.
if TYPE_CHECKING:
    _Scalar = object
else:
    _Scalar = np.void


class Record(_Scalar):
    """An item of a structured array. Its fields are attributes, in compiled code and outside it."""

    layout: ClassVar[np.dtype[np.void]]

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        del hints["layout"]
        for name in hints:
            if hasattr(cls, name):
                raise TypeError(f"a field cannot be called {name}, which is taken")
            setattr(cls, name, _attribute(name))
        cls.layout = np.dtype((cls, _aligned({name: _stored_as(hint) for name, hint in hints.items()})))

    @classmethod
    def fields(cls) -> tuple[str, ...]:
        return cls.layout.names or ()

    @classmethod
    def zeros(cls, count: int) -> Row[Self]:
        if not is_compiled():
            return cast("Row[Self]", records(_plain(cls.layout), count))
        # Given the layout, `np.zeros` would first visit each of its fields, which takes longer than the zeroing.
        return cast("Row[Self]", np.ndarray(count, cls.layout, np.zeros(count * cls.layout.itemsize, np.uint8)))

    @classmethod
    def blank(cls) -> Self:
        return cls.zeros(1)[0]

    @classmethod
    def viewing(cls, memory: NDArray[np.generic]) -> Row[Self]:
        """The same memory, as records. Uncompiled, they are a copy of it."""
        row = memory.reshape(-1).view(cls.layout)
        return cast(
            "Row[Self]", row if is_compiled() else Records(map(_plain(cls.layout).of, cast("Any", row).tolist()))
        )


def row_of(numbers: list[int]) -> Row[int]:
    return cast("Row[int]", np.array(numbers, np.int64) if is_compiled() else numbers)


def as_list(row: Row[T]) -> list[T]:
    return row if isinstance(row, list) else row.tolist()


@cache
def _plain(layout: np.dtype[np.void]) -> type[PlainRecord]:
    hints = get_type_hints(layout.type)
    rows = (None, Row, Grid)
    return plain_kind(layout, frozenset(name for name in layout.names or () if get_origin(hints[name]) not in rows))


def _attribute(name: str) -> property:
    return property(itemgetter(name), lambda record, value: record.__setitem__(name, value))


def _stored_as(hint: Any) -> np.dtype[Any]:
    kind, *notes = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    item = get_args(kind)[0] if get_origin(kind) in (Row, Grid) else kind
    widths = [note for note in notes if isinstance(note, type)]
    stored = widths[0] if widths else _USUAL_WIDTHS.get(item) or item.layout
    return np.dtype((stored, tuple(note for note in notes if isinstance(note, int))))


def _aligned(fields: dict[str, np.dtype[Any]]) -> np.dtype[Any]:
    """NumPy forgets the alignment of a record that has a class, so the offsets come from a copy without classes."""
    plain: Any = _without_classes(np.dtype(list(fields.items())))
    offsets = [plain.fields[name][1] for name in fields]
    return np.dtype(
        {"names": list(fields), "formats": list(fields.values()), "offsets": offsets, "itemsize": plain.itemsize},
        align=True,
    )


def _without_classes(kind: np.dtype[Any]) -> np.dtype[Any]:
    if not kind.base.names:
        return kind
    fields = [(name, _without_classes(kind.base[name])) for name in kind.base.names]
    return np.dtype((np.dtype(fields, align=True), kind.shape))
