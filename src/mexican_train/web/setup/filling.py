"""What the form for a table or a score pad starts with, on a server and on the site."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from mexican_train import Rules
from mexican_train.engine.rules import CHOICES, MAX_PLAYERS, MIN_PLAYERS, PRESETS
from mexican_train.people.house_rules import Saved
from mexican_train.refusals import Refusal
from mexican_train.tables.commands.seating import USUAL_BOT
from mexican_train.tables.entries import Options
from mexican_train.web.setup.family import sheet_link
from mexican_train.web.setup.form import SetupForm, field_text
from mexican_train.web.setup.play_now import FIRST_ROUNDS

# For the form's script, which follows the preset and estimates the minutes.
_PRESET_FIELDS = {
    preset: {name: field_text(values[name]) for name in CHOICES if name != "set"} for preset, values in PRESETS.items()
}
_HAND_SIZES = {
    f"{preset} {size}": [Rules(preset, set=size).hand_size(count) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)]
    for preset in PRESETS
    for size in CHOICES["set"]
}
CHOICES_SHOWN = {
    "sets": CHOICES["set"],
    "script_data": {"presets": _PRESET_FIELDS, "hands": _HAND_SIZES, "mostPlayers": MAX_PLAYERS},
}


def filled_form(
    asked: SetupForm,
    saved: Mapping[str, Saved],
    newest: Saved | None,
    usual: tuple[Rules, Options],
    players: list[str],
    *,
    is_new_game: bool,
    at_table: bool = False,
) -> tuple[SetupForm, str]:
    """The form as its address asks for it, and the name of the saved rules that it holds."""
    chosen = asked["saved"] if asked["saved"] in saved else newest.name if newest else ""
    rules, options = (saved[chosen].rules, Options(**saved[chosen].options)) if chosen in saved else usual
    if asked["preset"]:
        rules, chosen = asked.rules(), ""
    if options.is_slow and not (asked["saved"] or at_table):  # Nobody should begin a slow game by surprise.
        options = options.model_copy(update={"turn_seconds": 0})
    company = "true" if at_table else asked["friends"] if asked["friends"] in ("true", "local") else "false"
    fields = {name: asked[name] for name in ("name", "colour", "book")} | {"friends": company}
    fields |= {"asked": asked["saved"] or asked["preset"], "saved_at": str(newest.at) if newest else ""}
    fields |= {"turn_seconds": asked["turn_seconds"]} if asked["turn_seconds"] else {}
    if is_new_game:
        is_slow = asked.options().is_slow
        if is_slow or (rules == Rules() and not chosen and not asked["book"]):
            fields["rounds"] = "1" if is_slow else str(FIRST_ROUNDS)
    bots = asked.bots or ([USUAL_BOT] * 3 if company == "false" else [])
    local = asked.local or ([""] if company == "local" else [])
    form = SetupForm(
        {**SetupForm.filled(rules, options).fields, **fields}, bots, players[:MAX_PLAYERS], local[:MAX_PLAYERS]
    )
    return form, chosen


def form_values(form: SetupForm, saved: Mapping[str, Saved], chosen: str, refusal: Refusal | None) -> dict[str, Any]:
    kept = {name: form[name] for name in ("friends", "book")}
    return {
        "form": form,
        "saved": {name: urlencode({"saved": name, **kept}) for name in saved},
        "chosen": chosen,
        "sheet_link": sheet_link(chosen, saved[chosen].rules) if chosen in saved else "",
        "asks_to_replace": bool(form["replace"] or (refusal and refusal.code == "rules-name-taken")),
        **CHOICES_SHOWN,
    }
