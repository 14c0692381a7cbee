"""Presets and house rules, as data."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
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

# Tiles dealt to each of 2, 3, … 12 players.
_HANDS_BY_SET = {
    6: (7, 6, 5, 4, 3, 3, 2, 2, 2, 2, 2),
    9: (10, 10, 10, 7, 7, 5, 5, 4, 4, 3, 3),
    12: (15, 15, 15, 9, 9, 9, 9, 8, 7, 6, 6),
    15: (15, 15, 15, 15, 15, 9, 9, 9, 9, 9, 9),
    18: (15, 15, 15, 15, 15, 15, 15, 11, 11, 11, 11),
}
SETS: Final = tuple(_HANDS_BY_SET)
_HANDS_BY_PRESET = {
    ("classic", 12): (16, 16, 15, 14, 12, 10, 9, 8, 7, 6, 6),
    ("long-opening", 12): (15, 15, 15, 12, 12, 11, 11, 8, 7, 6, 6),
}


def _option(
    default: OptionValue, *, changes_a_round: bool = True, only_if: tuple[str, ...] = (), **by_preset: OptionValue
) -> Any:
    """A house rule's value in each preset. `long_opening` has the value of `classic`, which has the default.

    `only_if` is another option, and those of its values under which this one means anything.
    """
    classic = by_preset.pop("classic", default)
    presets = {DEFAULT_PRESET: default, "classic": classic, "long-opening": by_preset.pop("long_opening", classic)}
    assert not by_preset, f"no such preset: {by_preset}"
    return field(metadata={"presets": presets, "changes_a_round": changes_a_round, "only_if": only_if})


@dataclass(frozen=True, slots=True, init=False)
class Rules:
    """A preset with any house rules on top: `Rules("classic", set=9, double_blank=50)`."""

    # Each house rule is declared here, once. Validation, forms, `--rule`, the docs' table and the tests follow.
    preset: str
    set: Literal[6, 9, 12, 15, 18] = _option(12)
    #: None until the number of players is known; then the preset's table decides.
    hand: int | None = _option(None)
    rounds: int = _option(None, changes_a_round=False)
    hub: Literal["highest-held", "countdown", "countdown-held"] = _option("highest-held", classic="countdown")
    direction: Literal["right", "left"] = _option("right", classic="left", changes_a_round=False)
    opening: Literal["single", "run"] = _option("single", long_opening="run")
    open_play: Literal["after-two-trains", "at-once", "after-own-train"] = _option(
        "after-two-trains", classic="at-once"
    )
    marker: Literal["own-train", "pass"] = _option("own-train", classic="pass")
    own_train_first: Literal[False, True] = _option(False)
    free_draw: Literal[False, True] = _option(False)
    after_double: Literal["cover", "anywhere", "chain"] = _option("cover", classic="anywhere", long_opening="cover")
    doubles_bind: Literal[True, False] = _option(True)
    out_on_double: Literal[True, False] = _option(True)
    knock_penalty: Literal[0, 1, 2] = _option(1, classic=0)
    double_blank: Literal[0, 25, 50] = _option(0)
    tie_break: Literal["shared", "most-outs", "most-zeros", "last-round"] = _option("shared", changes_a_round=False)
    #: None is the set's highest double, so that it follows a change of set. `top_hub` has it as a number.
    first_hub: int | None = _option(None)
    hub_draw: Literal["laps", "in-turn"] = _option("laps", only_if=("hub", "highest-held", "countdown-held"))
    starter: Literal["rotate", "winner"] = _option("rotate", only_if=("hub", "countdown"))
    mexican_train: Literal["any-time", "after-all-trains"] = _option("any-time")
    blank_half: Literal[0, 25] = _option(0)
    doubles_twice: Literal[False, True] = _option(False)
    out_bonus: Literal[0, 10, 20, 25, 50] = _option(0)
    out_in_run: Literal["at-once", "after-all"] = _option("at-once", only_if=("opening", "run"))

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
        return {name: getattr(self, name) for name in ("preset", *OPTIONS)}

    @property
    def top_hub(self) -> int:
        """The highest double that can be a hub."""
        return self.set if self.first_hub is None else self.first_hub

    def in_effect(self) -> Rules:
        """The same game, with the preset's value for each option that means nothing under the others."""
        idle = [name for name, (other, *values) in ONLY_IF.items() if getattr(self, other) not in values]
        return Rules.from_json(self.to_json() | {name: PRESETS[self.preset][name] for name in idle})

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


_DECLARED = {option.name: option.metadata for option in fields(Rules) if option.metadata}
OPTIONS: Final = tuple(_DECLARED)
#: The options that change what is dealt, legal or scored in a round. The others are about the game, or how it is drawn.
ROUND_OPTIONS: Final = tuple(name for name, option in _DECLARED.items() if option["changes_a_round"])
ONLY_IF: Final[Mapping[str, tuple[str, ...]]] = {
    name: option["only_if"] for name, option in _DECLARED.items() if option["only_if"]
}
PRESETS: Final[Mapping[str, Mapping[str, OptionValue]]] = {
    preset: {name: option["presets"][preset] for name, option in _DECLARED.items()}
    for preset in _DECLARED["set"]["presets"]
}
#: The values of every option that has a fixed list of them: all but `hand`, `rounds` and `first_hub`.
CHOICES: Final[Mapping[str, tuple[OptionValue, ...]]] = {
    name: get_args(hint) for name, hint in get_type_hints(Rules).items() if get_origin(hint) is Literal
}


def rules_for(rules: Rules, players: int) -> Rules:
    """With `hand` settled: at the usual size, if the chosen one is too big for so many."""
    try:
        return rules.for_players(players)
    except InvalidRules:
        return replace(rules, hand=None).for_players(players)


def option_from_text(text: str) -> OptionValue:
    """An option's value as a command line or a form gives it."""
    text = text.strip().lower()
    if text in ("true", "false"):
        return text == "true"
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else text


def _refuse_unknown(options: Mapping[str, object]) -> None:
    for name in options:
        if name not in OPTIONS:
            raise InvalidRules("unknown-option", option=quote(name), choices=", ".join(OPTIONS))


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
    hand, rounds, first = values["hand"], values["rounds"], values["first_hub"]
    if first is not None and (type(first) is not int or not 0 <= first <= values["set"]):
        raise InvalidRules("first-hub", value=quote(first), most=values["set"])
    most = 1 + (values["set"] if first is None else first)
    values["first_hub"] = None if first == values["set"] else first
    if hand is not None and (type(hand) is not int or hand < MIN_HAND):
        raise InvalidRules("hand-size", value=quote(hand))
    if rounds is None:
        values["rounds"] = most
    elif type(rounds) is not int or not 1 <= rounds <= most:
        raise InvalidRules("round-count", value=quote(rounds), most=most)
    return values
