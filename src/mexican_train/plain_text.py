"""Text from people, made safe for a page, a terminal and a spreadsheet."""

from __future__ import annotations

import re
import unicodedata

# Control characters, what XML cannot hold, and the marks that would reverse the text around a name.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]")
#: Letters and symbols that are drawn as a space.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"


def one_line(text: str) -> str:
    """Empty if nothing of it can be seen."""
    line = unicodedata.normalize("NFC", " ".join(_UNSAFE.sub(" ", text).split()))
    return line if any(map(_is_visible, line)) else ""


def _is_visible(character: str) -> bool:
    category = unicodedata.category(character)
    if category == "Cn":  # An emoji may be newer than this Python.
        return "\U0001f000" <= character <= "\U0001faff"
    return category[0] in "LNPS" and character not in _BLANKS
