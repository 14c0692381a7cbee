"""Sentences that are put into a person's language at the edge. The English is the key of the translation."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any


def N_(text: str) -> str:
    """Mark text for the catalogue, to be translated where it is shown."""
    return text


class Phrase:
    """`{name}` marks a parameter, which may be a phrase too. `str()` gives the English."""

    def __init__(self, text: str, /, **params: Any) -> None:
        self.text, self.params = text, params

    def worded(self, gettext: Callable[..., str]) -> str:
        params = {
            name: value.worded(gettext) if isinstance(value, Phrase) else value for name, value in self.params.items()
        }
        return gettext(self.text, **params)

    def to_json(self) -> dict[str, Any]:
        params = {name: value.to_json() if isinstance(value, Phrase) else value for name, value in self.params.items()}
        return {"text": self.text, "params": params}

    @staticmethod
    def from_json(data: dict[str, Any]) -> Phrase:
        params = data["params"].items()
        return Phrase(data["text"], **{name: Phrase.from_json(v) if isinstance(v, dict) else v for name, v in params})

    def __str__(self) -> str:
        return self.worded(lambda text, /, **params: text.format(**params))

    def __repr__(self) -> str:
        return f"Phrase({str(self)!r})"
