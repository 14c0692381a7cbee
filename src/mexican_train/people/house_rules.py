"""House rules under a name, as they are stored. A server and the site keep them alike."""

from collections.abc import Mapping
from itertools import count
from typing import Any, NamedTuple

from pydantic import BaseModel, FiniteFloat

from mexican_train import Rules
from mexican_train.logs.models import Frozen
from mexican_train.logs.text import MAX_NAME, clean_name
from mexican_train.refusals import Refusal

MAX_SAVED = 20


class Saved(NamedTuple):
    name: str
    rules: Rules
    #: How a table is run.
    options: dict[str, Any]
    at: float


class _Stored(Frozen):
    rules: dict[str, Any]
    options: dict[str, Any]
    at: FiniteFloat = 0.0


def read_saved(stored: Mapping[str, str]) -> dict[str, Saved]:
    found = {name: _Stored.model_validate_json(data) for name, data in stored.items()}
    return {name: Saved(name, Rules.from_json(kept.rules), kept.options, kept.at) for name, kept in found.items()}


def latest(saved: Mapping[str, Saved]) -> Saved | None:
    """Those that were saved last, which a new game starts with."""
    return max(saved.values(), key=lambda kept: kept.at, default=None)


def merged(kept: dict[str, str], other: dict[str, str]) -> dict[str, str]:
    """Two sets of one name both stay, unless they are the same."""
    both, own = dict(kept), read_saved(kept)
    for name, theirs in read_saved(other).items():
        if name not in own:
            both[name] = other[name]
        elif own[name]._replace(at=0) != theirs._replace(at=0):
            numbered = (f"{name[: MAX_NAME - 6]} ({number})" for number in count(2))
            both[next(new for new in numbered if new not in both and new not in other)] = other[name]
    return both


def with_brought(
    stored: dict[str, str], given: str, text: str, now: float, options_of: type[BaseModel]
) -> dict[str, str]:
    """With a set from a device's file. It may be here already under a numbered name, from an earlier time.

    `options_of` checks how a table is run, of which this package knows nothing.
    """

    def read(text: str) -> _Stored:
        found = _Stored.model_validate_json(text)
        options = options_of.model_validate(found.options).model_dump() if found.options else {}
        return _Stored(rules=Rules.from_json(found.rules).to_json(), options=options, at=min(found.at, now))

    name, theirs = clean_name(given), read(text)
    namesakes = (read(stored[own]) for own in stored if own == name or own.startswith(f"{name[: MAX_NAME - 6]} ("))
    if any((kept.rules, kept.options) == (theirs.rules, theirs.options) for kept in namesakes):
        return stored
    if len(stored) >= MAX_SAVED:
        raise Refusal("too-many-saved", most=MAX_SAVED)
    return merged(stored, {name: theirs.model_dump_json()})


class Saving(NamedTuple):
    name: str
    rules: Rules
    #: None from a form that does not ask for them. Those that were saved under the name then stay.
    options: dict[str, Any] | None
    replaces: bool

    def check(self, saved: Mapping[str, Saved]) -> None:
        name = clean_name(self.name)
        if (old := saved.get(name)) is None:
            if len(saved) >= MAX_SAVED:
                raise Refusal("too-many-saved", most=MAX_SAVED)
        elif not self.replaces and (
            old.rules.in_effect() != self.rules.in_effect() or (old.options and self.options not in (None, old.options))
        ):
            raise Refusal("rules-name-taken", name=name)

    def added_to(self, stored: Mapping[str, str], now: float) -> dict[str, str]:
        self.check(saved := read_saved(stored))
        name, last = clean_name(self.name), latest(saved)
        options = self.options or (saved[name].options if name in saved else {})
        at = max(now, last.at + 0.001 if last else 0)
        return {**stored, name: _Stored(rules=self.rules.to_json(), options=options, at=at).model_dump_json()}
