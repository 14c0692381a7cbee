from __future__ import annotations

from typing import Any


class Denied(Exception):
    """A table's refusal. Like the referee's, it is a code with parameters that the edge puts into words."""

    def __init__(self, code: str, /, **params: Any) -> None:
        super().__init__(code)
        self.code = code
        self.params = params
