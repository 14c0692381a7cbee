"""Refusals. Each is a code with parameters, so that an edge can word it in any language."""

from __future__ import annotations

import json
from typing import Any

from mexican_train.engine.wording import ENGLISH

_LONGEST_QUOTE = 60


class Refusal(ValueError):
    """Something that the referee will not accept. `str()` gives it in English."""

    def __init__(self, code: str, /, **params: Any) -> None:
        super().__init__(code)
        self.code = code
        self.params = params
        self.place = ""

    def at(self, place: str) -> Refusal:
        """Note where in a larger input this arose. The outermost place is named first."""
        self.place = f"{place}, {self.place}" if self.place else place
        return self

    def __str__(self) -> str:
        reason = ENGLISH[self.code].format(**self.params)
        return f"{self.place}: {reason}" if self.place else reason


class Unreadable(Refusal):
    """Input that is not a tile, a move, a view or a record."""


class InvalidRules(Refusal):
    """An unknown option or value, or a deal that does not fit the set."""


class IllegalMove(Refusal):
    """A move that can be read, but breaks a rule."""


def quote(value: object) -> str:
    """Show a piece of input in a message: short, and with nothing that a terminal would obey."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = json.dumps(value, ensure_ascii=False, default=repr)
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "…"
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
