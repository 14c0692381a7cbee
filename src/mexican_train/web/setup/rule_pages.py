"""What the page of the rules and a family's rule sheet show, on a server and on the site."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urlencode

from mexican_train import Rules
from mexican_train.engine.rules import CHOICES, DEFAULT_PRESET, MAX_PLAYERS, MIN_PLAYERS
from mexican_train.logs.text import MAX_NAME
from mexican_train.people.house_rules import Saved, latest
from mexican_train.plain_text import one_line
from mexican_train.refusals import Refusal
from mexican_train.tables.entries import Options
from mexican_train.web.setup.family import rules_query, sheet_link
from mexican_train.web.setup.form import SetupForm
from mexican_train.web.shell.qr import qr_image


def rules_values(own: Mapping[str, Saved], preset: str, saved: str) -> dict[str, Any]:
    chosen = "" if preset else saved if saved in own else last.name if (last := latest(own)) else ""
    shown = own[chosen].rules if chosen else Rules(preset or DEFAULT_PRESET)
    return {
        "rules": shown,
        "table": None,
        "saved": list(own),
        "chosen": chosen,
        "sheet_link": sheet_link(chosen, shown),
    }


def sheet_values(
    asked: SetupForm, saved: Mapping[str, Saved], whole_address: Callable[[str], str], refusal: Refusal | None
) -> tuple[dict[str, Any], Refusal | None]:
    """With the refusal to show. Rules that cannot be dealt come before any other."""
    rules, name, newest = asked.rules().in_effect(), one_line(asked["name"])[:MAX_NAME], latest(saved)
    try:
        rules.hand_size(MIN_PLAYERS)
    except Refusal as too_big:
        refusal = too_big
    # The link that is passed on leaves out the book's, which would open the book.
    link = whole_address(sheet_link(name, rules))
    return {
        "rules": rules,
        "name": name,
        "form": SetupForm({**SetupForm.filled(rules, Options()).fields, "book": asked["book"]}),
        "query": rules_query(rules),
        "to_play": urlencode({**rules_query(rules), "book": asked["book"]}),
        "is_saved": newest is not None and (newest.name, newest.rules.in_effect()) == (name, rules),
        "replaces": name in saved and saved[name].rules.in_effect() != rules,
        "hands": _hand_sizes(rules),
        "sets": CHOICES["set"],
        "link": link,
        "qr": qr_image(link),
    }, refusal


def _hand_sizes(rules: Rules) -> dict[int, list[int]]:
    """The numbers of players that get each size of hand, as far as the set goes round."""
    sizes: dict[int, list[int]] = {}
    for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
        try:
            sizes.setdefault(rules.hand_size(players), []).append(players)
        except Refusal:
            break
    return sizes
