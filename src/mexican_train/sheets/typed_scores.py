"""One score, as somebody typed it. The pad's client reads it alike, and tests/cases/typed-scores.json holds both."""

from __future__ import annotations

import math
import re

from mexican_train.sheets.sheets import MAX_SCORE

_SIGNS = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-") | dict.fromkeys("xX×·", "*"))
_HIGHEST_HALF = 18
_SUM = r"[-+]?[0-9]{1,4}(?:[+*][0-9]{1,4})*"
#: Only one dash, and no year before it or 0 after it, so that a date is no score.
_DIFFERENCE = r"(?:[0-9]{1,4}[+*])*([0-9]{1,3})-[1-9][0-9]{0,3}(?:[+*][0-9]{1,4})*"


def score_in(text: str) -> int | None:
    """A whole number, or a sum such as 2×12+7. None for what could mean two things, such as `5 3` and `12-5`."""
    if len(text) < 5 and text.isascii() and text.isdigit():
        return int(text)
    plain = re.sub(r"^[\s*']*=?", "", text).translate(_SIGNS)
    plain = re.sub(r"\s*([-+*])\s*", r"\1", plain).strip()
    plain = re.sub(r"(?:[.,]00?)?[+*]?$", "", plain)
    difference = re.fullmatch(_DIFFERENCE, plain)
    if not (int(difference[1]) > _HIGHEST_HALF if difference else re.fullmatch(_SUM, plain)):
        return None
    score = sum(math.prod(map(int, term.split("*"))) for term in re.findall(r"-?[0-9*]+", plain))
    return score if abs(score) <= MAX_SCORE else None


def is_starred(text: str) -> bool:
    """A star before or after a score marks who went out."""
    return "*" in (text.strip("' ")[:1], text[-1:])
