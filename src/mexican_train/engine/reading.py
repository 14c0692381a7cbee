"""Strict reading of JSON from outside, with the place of each fault."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from mexican_train.engine.errors import Unreadable, quote
from mexican_train.refusals import Refusal

T = TypeVar("T")

MAX_BYTES = 5_000_000
_MOST_DIGITS = 100
_KINDS: dict[type, str] = {dict: "an object", list: "a list", str: "text", int: "a whole number"}
# What is left after the parser's last good token when a file ends inside a word or an escape.
_BROKEN_OFF = re.compile(r"\s*(t|tr|tru|f|fa|fal|fals|n|nu|nul|-|\\?u[0-9a-fA-F]{0,4})?\s*")


def load_json(data: str | bytes, what: str, most: int = MAX_BYTES) -> Any:
    """Parse a file's text or bytes. `what` names it in messages."""
    if len(data) > most:
        raise Unreadable("too-big", what=what, limit=f"{most // 1_000_000} MB")
    data = data.lstrip("\ufeff") if isinstance(data, str) else data
    try:
        return json.loads(data, object_pairs_hook=_without_repeats, parse_int=_short_int)
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise Unreadable("empty", what=what) from None
        ran_out = error.msg != "Extra data" and _BROKEN_OFF.fullmatch(error.doc, error.pos)
        if ran_out or error.msg.startswith("Unterminated string"):
            raise Unreadable("cut-short", what=what, line=error.lineno) from None
        raise Unreadable("not-json", what=what, line=error.lineno, column=error.colno, reason=error.msg) from None
    except UnicodeDecodeError as error:
        if error.reason in ("unexpected end of data", "truncated data"):
            raise Unreadable("cut-short", what=what, line=error.object.count(b"\n") + 1) from None
        raise Unreadable("not-text", what=what, position=error.start + 1) from None
    except RecursionError:
        raise Unreadable("too-deep", what=what) from None
    except Refusal:
        raise
    except ValueError:
        raise Unreadable("long-number", what=what) from None


def _short_int(digits: str) -> int:
    # Python reads some numbers that it then refuses to print, as a message about them would have to.
    if len(digits) > _MOST_DIGITS:
        raise ValueError(digits)
    return int(digits)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for key, value in pairs:
        if key in result:
            raise Unreadable("repeated-key", key=quote(key))
        result[key] = value
    return result


@contextmanager
def place(name: str) -> Iterator[None]:
    """Name where in the input a refusal arose."""
    try:
        yield
    except Refusal as refusal:
        refusal.at(name)
        raise


def expect(value: object, kind: type[T]) -> T:
    if type(value) is not kind:
        raise Unreadable("wrong-type", expected=_KINDS[kind], found=quote(value))
    return value


def field(data: Mapping[str, Any], key: str, kind: type[T]) -> T:
    if key not in data:
        raise Unreadable("missing-key", key=quote(key))
    if type(value := data[key]) is kind:  # To name the place takes ten times as long as to look.
        return value
    with place(key):
        return expect(value, kind)


def items(value: object, kind: type[Any], read: Callable[[Any], T]) -> tuple[T, ...]:
    """Read a list whose members are all of one kind."""
    return tuple(read(expect(item, kind)) for item in expect(value, list))


def list_field(data: Mapping[str, Any], key: str, kind: type[Any], read: Callable[[Any], T]) -> tuple[T, ...]:
    value = field(data, key, list)
    with place(key):
        return items(value, kind, read)
