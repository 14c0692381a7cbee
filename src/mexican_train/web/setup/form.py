"""The form that sets up a table."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from pydantic import ValidationError
from starlette.datastructures import FormData, QueryParams

from mexican_train import Rules
from mexican_train.engine.rules import DEFAULT_PRESET, OPTIONS, option_from_text
from mexican_train.refusals import Refusal
from mexican_train.tables.commands.seating import USUAL_BOT
from mexican_train.tables.entries import COLOURS, Colour, Options


def field_text(value: object) -> str:
    return "" if value is None else str(value).lower()


def colour_named(text: str) -> Colour | None:
    return next((colour for colour in COLOURS if colour == text), None)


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
    def posted(data: FormData | QueryParams) -> SetupForm:
        texts = [(name, value) for name, value in data.multi_items() if isinstance(value, str)]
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
