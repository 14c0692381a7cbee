"""The house rules that the kernel plays by. Importing this module does not import Numba."""

from __future__ import annotations

from functools import cache
from typing import Annotated, Final, get_type_hints

import numpy as np

from mexican_train.bots.kernel.records import Record, Row
from mexican_train.engine.errors import InvalidRules, quote
from mexican_train.engine.rules import ROUND_OPTIONS, OptionValue, Rules
from mexican_train.engine.tiles import Tile
from mexican_train.engine.transition import points

#: One for each number of the largest set.
WEIGHTS_IN_A_ROW = 19


class Options(Record):
    """Each option, with the values that the kernel plays by. A word is stored as its `_code`."""

    players: int
    set: Annotated[int, (6, 9, 12, 15, 18)]
    hand: Annotated[int, range(2, 96)]
    hub: Annotated[int, ("highest-held", "countdown", "countdown-held")]
    opening: Annotated[int, ("single", "run")]
    open_play: Annotated[int, ("after-two-trains", "at-once", "after-own-train")]
    marker: Annotated[int, ("own-train", "pass")]
    own_train_first: Annotated[int, (False, True)]
    free_draw: Annotated[int, (False, True)]
    after_double: Annotated[int, ("cover", "anywhere", "chain")]
    doubles_bind: Annotated[int, (False, True)]
    out_on_double: Annotated[int, (False, True)]
    knock_penalty: Annotated[int, (0, 1, 2)]
    double_blank: Annotated[int, (0, 25, 50)]
    first_hub: Annotated[int, range(19)]
    hub_draw: Annotated[int, ("laps", "in-turn")]
    starter: Annotated[int, ("rotate", "winner")]
    mexican_train: Annotated[int, ("any-time", "after-all-trains")]
    blank_half: Annotated[int, (0, 25)]
    doubles_twice: Annotated[int, (False, True)]
    out_bonus: Annotated[int, (0, 10, 20, 25, 50)]
    out_in_run: Annotated[int, ("at-once", "after-all")]
    #: What the referee says that each tile costs, by its two numbers in either order.
    weights: Annotated[Row[int], np.int8, WEIGHTS_IN_A_ROW**2]


SUPPORTED: Final[dict[str, tuple[OptionValue, ...]]] = {
    name: tuple(hint.__metadata__[0])
    for name, hint in get_type_hints(Options, include_extras=True).items()
    if hasattr(hint, "__metadata__") and name != "weights"
}


def _code(option: str, word: str) -> int:
    return SUPPORTED[option].index(word)


HIGHEST_HELD = _code("hub", "highest-held")
COUNTDOWN = _code("hub", "countdown")
RUN = _code("opening", "run")
AFTER_TWO_TRAINS = _code("open_play", "after-two-trains")
AFTER_OWN_TRAIN = _code("open_play", "after-own-train")
ON_NO_FIT = _code("marker", "own-train")
ON_PASS = _code("marker", "pass")
COVER = _code("after_double", "cover")
ANYWHERE = _code("after_double", "anywhere")
IN_TURN = _code("hub_draw", "in-turn")
WINNER = _code("starter", "winner")
AFTER_ALL_TRAINS = _code("mexican_train", "after-all-trains")
AFTER_ALL_RUNS = _code("out_in_run", "after-all")


def unsupported(rules: Rules) -> list[str]:
    """The options that these rules set to a value which the kernel does not play by."""
    chosen = {name: getattr(rules, name) for name in ROUND_OPTIONS}
    return [name for name, value in chosen.items() if value is not None and value not in _played_by(name)]


def _played_by(option: str) -> tuple[OptionValue, ...]:
    """A new option's default is the game as it was, so it is played by before the kernel has heard of it."""
    return SUPPORTED.get(option) or (getattr(Rules(), option),)


@cache
def options_of(rules: Rules, players: int) -> Options:
    """Raises `InvalidRules`, which names the option, for rules that the kernel does not play by."""
    rules = rules.for_players(players)
    for name in unsupported(rules):
        choices = ", ".join(str(value).lower() for value in _played_by(name))
        refusal = InvalidRules("option-value", option=name, value=quote(getattr(rules, name)), choices=choices)
        raise refusal.at("for strong, expert and the coach")
    options = Options.blank()
    options.players = players
    for name in SUPPORTED:
        value = rules.top_hub if name == "first_hub" else getattr(rules, name)
        setattr(options, name, _code(name, value) if isinstance(value, str) else value)
    numbers = range(WEIGHTS_IN_A_ROW)
    options.weights[:] = [points(Tile(one, other), rules) for one in numbers for other in numbers]
    return options
