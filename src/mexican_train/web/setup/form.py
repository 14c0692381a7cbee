"""The form that sets up a table."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from pydantic import ValidationError

from mexican_train import Rules
from mexican_train.engine.rules import DEFAULT_PRESET, OPTIONS, option_from_text
from mexican_train.refusals import Refusal
from mexican_train.tables.commands.seating import USUAL_BOT, person_seat
from mexican_train.tables.entries import COLOURS, Colour, Options, Seat


def field_text(value: object) -> str:
    return "" if value is None else str(value).lower()


def colour_named(text: str) -> Colour | None:
    return next((colour for colour in COLOURS if colour == text), None)


class Posted(Protocol):
    def multi_items(self) -> Iterable[tuple[str, object]]: ...


@dataclass(frozen=True, slots=True)
class SetupForm:
    """The fields as typed, so that a refused form can be shown again with nothing lost."""

    fields: Mapping[str, str]
    bots: list[str] = field(default_factory=lambda: [USUAL_BOT] * 3)
    #: The names on a score pad.
    players: list[str] = field(default_factory=list)
    #: The names of the others who play on this device.
    local: list[str] = field(default_factory=list)

    @staticmethod
    def posted(data: Posted) -> SetupForm:
        return SetupForm.of(data.multi_items())

    @staticmethod
    def of(pairs: Iterable[tuple[str, object]]) -> SetupForm:
        texts = [(name, value) for name, value in pairs if isinstance(value, str)]
        bots, players, local = (
            [value for name, value in texts if name == wanted] for wanted in ("bot", "player", "local")
        )
        return SetupForm(dict(texts), bots, players, local)

    @staticmethod
    def filled(rules: Rules, options: Options) -> SetupForm:
        return SetupForm({name: field_text(value) for name, value in (rules.to_json() | options.model_dump()).items()})

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "").strip()

    def number(self, name: str, otherwise: int) -> int:
        if not re.fullmatch("[0-9]{0,10}", self[name]):
            raise Refusal("unreadable")
        return int(self[name] or otherwise)

    @property
    def is_lent(self) -> bool:
        """The first name is a guest's, and not a new one for the device's owner."""
        return self["guest"] == "true" and bool(self["name"])

    def names(self, alone: str) -> list[str]:
        """Of those who play on this device. Somebody who plays `alone` need not give one."""
        others = [name for name in self.local if name.strip()]
        return [self["name"] or ("" if others or self["friends"] == "true" else alone), *others]

    def seats(self, names: Iterable[str], persons: Iterable[str], owner: str) -> list[Seat]:
        return [
            person_seat(
                name, person, None if place else colour_named(self["colour"]), None if person == owner else owner
            )
            for place, (name, person) in enumerate(zip(names, persons, strict=True))
        ]

    def rules(self) -> Rules:
        options = {name: option_from_text(self[name]) for name in OPTIONS if self[name]}
        return Rules(self["preset"] or DEFAULT_PRESET, **options)

    def options(self) -> Options:
        try:
            return Options.model_validate(
                {name: option_from_text(self[name]) for name in Options.model_fields if self[name]}
            )
        except ValidationError:
            raise Refusal("unreadable") from None
