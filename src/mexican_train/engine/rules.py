"""Presets and house rules, as data."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Final, Literal, get_args, get_origin, get_type_hints

from mexican_train.engine.errors import InvalidRules, quote
from mexican_train.engine.tiles import full_set

#: Raise this when a fix changes what is legal or scored. Stored rounds name the revision that judged them.
REVISION: Final = 1
MIN_PLAYERS: Final = 2
MAX_PLAYERS: Final = 12
MIN_HAND: Final = 2
DEFAULT_PRESET: Final = "highest-double"

OptionValue = str | int | bool | None

_DEFAULTS: dict[str, OptionValue] = {
    "set": 12,
    "hand": None,
    "rounds": None,
    "hub": "highest-held",
    "direction": "right",
    "opening": "single",
    "open_play": "after-two-trains",
    "marker": "own-train",
    "own_train_first": False,
    "free_draw": False,
    "after_double": "cover",
    "doubles_bind": True,
    "out_on_double": True,
    "knock_penalty": 1,
    "double_blank": 0,
    "tie_break": "shared",
}
_CLASSIC: dict[str, OptionValue] = _DEFAULTS | {
    "hub": "countdown",
    "direction": "left",
    "open_play": "at-once",
    "marker": "pass",
    "after_double": "anywhere",
    "knock_penalty": 0,
}
PRESETS: Final[Mapping[str, Mapping[str, OptionValue]]] = {
    DEFAULT_PRESET: _DEFAULTS,
    "classic": _CLASSIC,
    "long-opening": _CLASSIC | {"opening": "run", "after_double": "cover"},
}

# Tiles dealt to each of 2, 3, … 12 players.
_HANDS_BY_SET = {
    6: (7, 6, 5, 4, 3, 3, 2, 2, 2, 2, 2),
    9: (10, 10, 10, 7, 7, 5, 5, 4, 4, 3, 3),
    12: (15, 15, 15, 9, 9, 9, 9, 8, 7, 6, 6),
    15: (15, 15, 15, 15, 15, 9, 9, 9, 9, 9, 9),
    18: (15, 15, 15, 15, 15, 15, 15, 11, 11, 11, 11),
}
_HANDS_BY_PRESET = {
    ("classic", 12): (16, 16, 15, 14, 12, 10, 9, 8, 7, 6, 6),
    ("long-opening", 12): (15, 15, 15, 12, 12, 11, 11, 8, 7, 6, 6),
}


@dataclass(frozen=True, slots=True, init=False)
class Rules:
    """A preset with any house rules on top: `Rules("classic", set=9, double_blank=50)`."""

    preset: str
    set: Literal[6, 9, 12, 15, 18]
    #: None until the number of players is known; then the preset's table decides.
    hand: int | None
    rounds: int
    hub: Literal["highest-held", "countdown", "countdown-held"]
    direction: Literal["right", "left"]
    opening: Literal["single", "run"]
    open_play: Literal["after-two-trains", "at-once", "after-own-train"]
    marker: Literal["own-train", "pass"]
    own_train_first: Literal[False, True]
    free_draw: Literal[False, True]
    after_double: Literal["cover", "anywhere", "chain"]
    doubles_bind: Literal[True, False]
    out_on_double: Literal[True, False]
    knock_penalty: Literal[0, 1, 2]
    double_blank: Literal[0, 25, 50]
    tie_break: Literal["shared", "most-outs"]

    def __init__(self, preset: str = DEFAULT_PRESET, **options: OptionValue) -> None:
        for name, value in _checked(preset, options).items():
            object.__setattr__(self, name, value)

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> Rules:
        """Read the `rules` object of a record or a view."""
        _refuse_unknown({name: value for name, value in data.items() if name != "preset"})
        return Rules(**data)

    def to_json(self) -> dict[str, Any]:
        """Every option spelled out."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def hand_size(self, players: int) -> int:
        """The tiles dealt to each of `players`. Refuses a deal that does not fit the set."""
        if not MIN_PLAYERS <= players <= MAX_PLAYERS:
            raise InvalidRules("player-count", players=players)
        table = _HANDS_BY_PRESET.get((self.preset, self.set), _HANDS_BY_SET[self.set])
        hand = self.hand or table[players - MIN_PLAYERS]
        available = len(full_set(self.set)) - (self.hub == "countdown")
        if hand * players > available:
            raise InvalidRules("deal-too-big", players=players, hand=hand, needed=hand * players, available=available)
        return hand

    def for_players(self, players: int) -> Rules:
        """These rules with `hand` settled."""
        return replace(self, hand=self.hand_size(players))


#: The values of every option that has a fixed list of them: all but `hand` and `rounds`.
CHOICES: Final[Mapping[str, tuple[OptionValue, ...]]] = {
    name: get_args(hint) for name, hint in get_type_hints(Rules).items() if get_origin(hint) is Literal
}


def option_from_text(text: str) -> OptionValue:
    """An option's value as a command line or a form gives it."""
    text = text.strip().lower()
    if text in ("true", "false"):
        return text == "true"
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else text


def _refuse_unknown(options: Mapping[str, object]) -> None:
    for name in options:
        if name not in _DEFAULTS:
            raise InvalidRules("unknown-option", option=quote(name), choices=", ".join(_DEFAULTS))


def _checked(preset: object, options: Mapping[str, OptionValue]) -> dict[str, Any]:
    if not isinstance(preset, str) or preset not in PRESETS:
        raise InvalidRules("unknown-preset", value=quote(preset), choices=", ".join(PRESETS))
    _refuse_unknown(options)
    values: dict[str, Any] = {"preset": preset, **PRESETS[preset], **options}
    for name, choices in CHOICES.items():
        value = values[name]
        # Python holds that True == 1, but a record that mixes them up is not to be guessed at.
        if type(value) is not type(choices[0]) or value not in choices:
            listed = ", ".join(str(choice).lower() for choice in choices)
            raise InvalidRules("option-value", option=name, value=quote(value), choices=listed)
    hand, rounds, most = values["hand"], values["rounds"], values["set"] + 1
    if hand is not None and (type(hand) is not int or hand < MIN_HAND):
        raise InvalidRules("hand-size", value=quote(hand))
    if rounds is None:
        values["rounds"] = most
    elif type(rounds) is not int or not 1 <= rounds <= most:
        raise InvalidRules("round-count", value=quote(rounds), most=most)
    return values


#: The options that change a round.
ROUND_OPTIONS: Final[tuple[str, ...]] = (
    "set",
    "hand",
    "hub",
    "opening",
    "open_play",
    "marker",
    "own_train_first",
    "free_draw",
    "after_double",
    "doubles_bind",
    "out_on_double",
    "knock_penalty",
    "double_blank",
)
