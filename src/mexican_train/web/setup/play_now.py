"""The few choices beside "Play now"."""

from typing import Any

from mexican_train import Rules
from mexican_train.engine.rules import DEFAULT_PRESET, rules_for
from mexican_train.people.house_rules import Saved
from mexican_train.refusals import Refusal
from mexican_train.tables.commands.seating import USUAL_BOT
from mexican_train.web.setup.family import rules_query
from mexican_train.web.setup.form import SetupForm, field_text

#: The length of a game for somebody who has not chosen one.
FIRST_ROUNDS = 3
_PLAYERS = 4


def rules_to_play_now(saved: Saved | None) -> dict[str, Rules]:
    offered = {preset: Rules(preset) for preset in (DEFAULT_PRESET, "classic")} | (
        {"saved": saved.rules} if saved else {}
    )
    return {name: rules_for(rules, _PLAYERS) for name, rules in offered.items()}


def play_now_values(saved: Saved | None) -> dict[str, Any]:
    sizes = {name: {"rounds": rules.rounds, "hand": rules.hand} for name, rules in rules_to_play_now(saved).items()}
    return {"saved": saved, "usual_preset": DEFAULT_PRESET, "sizes": sizes}


def whole_form(asked: SetupForm, saved: Saved | None) -> SetupForm:
    """As if New game had been filled in. A page may still offer saved rules that have been deleted."""
    offered, name = rules_to_play_now(saved), asked["rules"] or "saved"
    if name not in (*offered, "saved"):
        raise Refusal("unreadable")
    rules = offered.get(name, offered[DEFAULT_PRESET])
    rounds = rules.rounds if asked["rounds"] == "all" else min(asked.number("rounds", FIRST_ROUNDS), rules.rounds)
    # Nobody should get a timer by surprise.
    options = saved.options | {"turn_seconds": 0} if saved and name == "saved" else {}
    fields = {option: field_text(value) for option, value in options.items()} | rules_query(rules)
    fields |= {"name": asked["name"], "colour": asked["colour"], "rounds": str(rounds)}
    return SetupForm(fields, [asked["bot"] or USUAL_BOT] * (_PLAYERS - 1))
