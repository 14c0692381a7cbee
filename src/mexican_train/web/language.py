"""Translations. The English text is the key, and `{name}` marks a parameter."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po

LOCALE = Path(__file__).with_name("locale")
COOKIE = "mt_language"
#: Each language under its own name.
LANGUAGES = {"en": "English", "nb": "Norsk"}

_ALIASES = {"no": "nb", "nn": "nb"}
_PREFERENCE = re.compile(r"([a-z]+)[^;]*(?:;\s*q=([01](?:\.[0-9]*)?))?")


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self._texts: dict[str, str] = {}
        #: The part of the catalogue that the client's scripts use.
        self.for_client: dict[str, str] = {}
        if code == "en":
            return
        with (LOCALE / f"{code}.po").open("rb") as file:
            for message in read_po(file):
                # English and Norwegian both have one singular and one plural, so each form is an entry.
                keys = [message.id] if isinstance(message.id, str) else message.id
                forms = [message.string] if isinstance(message.string, str) else message.string or ()
                texts = {key: form for key, form in zip(keys, forms, strict=False) if key and form}
                self._texts |= texts
                if any(path.endswith(".js") for path, _ in message.locations):
                    self.for_client |= texts

    def gettext(self, text: str, /, **params: object) -> str:
        return self._texts.get(text, text).format(**params)

    def decimal(self, number: float, places: int = 1, *, signed: bool = False) -> str:
        text = f"{number:{'+' if signed else ''}.{places}f}".replace("-", "−")
        return text.replace(".", ",") if self.code == "nb" else text

    def percent(self, share: float) -> str:
        return self.decimal(100 * share) + ("\N{NO-BREAK SPACE}%" if self.code == "nb" else "%")

    def ngettext(self, singular: str, plural: str, count: int, /, **params: object) -> str:
        return self.gettext(singular if count == 1 else plural, count=count, **params)


@cache
def _loaded(code: str) -> Language:
    return Language(code)


def choose_language(chosen: str | None, accept_language: str) -> Language:
    """The person's own choice, or else the first that their browser prefers."""
    matches = (_PREFERENCE.match(part.strip()) for part in accept_language.lower().split(",")[:20])
    weighted = [(float(match[2] or 1), match[1]) for match in matches if match]
    preferred = [_ALIASES.get(code, code) for weight, code in sorted(weighted, key=lambda each: -each[0]) if weight]
    return _loaded(next((code for code in (chosen, *preferred) if code in LANGUAGES), "en"))
