"""From a family's answers to their rules, and from rules to the link that holds them."""

from __future__ import annotations

from collections.abc import Mapping
from urllib.parse import urlencode

from mexican_train import Rules
from mexican_train.engine.rules import OptionValue
from mexican_train.web.setup.family_words import QUESTIONS
from mexican_train.web.setup.form import field_text


def rules_from(answers: Mapping[str, str]) -> Rules:
    """What they are not sure of follows the preset that is most like their other answers."""
    options: dict[str, OptionValue] = {}
    for key, question in QUESTIONS.items():
        if answer := question.answers.get(answers.get(key, "")):
            options |= answer.options
    boxed = "long-opening" if options.get("opening") == "run" else "classic"
    return Rules("highest-double" if options.get("hub") == "highest-held" else boxed, **options)


def rules_query(rules: Rules) -> dict[str, str]:
    """Only what differs from the preset, which keeps a QR code coarse enough to print small."""
    given, usual = rules.in_effect().to_json(), Rules(rules.preset).to_json() | {"rounds": rules.top_hub + 1}
    return {"preset": rules.preset} | {name: field_text(value) for name, value in given.items() if value != usual[name]}


def sheet_link(name: str, rules: Rules, **more: str) -> str:
    query = {"name": name, **rules_query(rules), **more}
    return f"/family/rules?{urlencode({key: value for key, value in query.items() if value})}"
