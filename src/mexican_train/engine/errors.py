"""The referee's refusals."""

from __future__ import annotations

import json

from mexican_train.engine.wording import ENGLISH
from mexican_train.refusals import Refusal

_LONGEST_QUOTE = 60


class _ByTheReferee(Refusal):
    def _cause(self) -> str:
        return ENGLISH[self.code].format(**self.params)


class Unreadable(_ByTheReferee):
    """Input that is not a tile, a move, a view or a record."""


class InvalidRules(_ByTheReferee):
    """An unknown option or value, or a deal that does not fit the set."""


class IllegalMove(_ByTheReferee):
    """A move that can be read, but breaks a rule."""


def quote(value: object) -> str:
    """Show a piece of input in a message: short, and with nothing that a terminal would obey."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = json.dumps(value, ensure_ascii=False, default=repr)
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "…"
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
