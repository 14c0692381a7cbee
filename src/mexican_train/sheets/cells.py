"""What the text of one cell means, in English or Norwegian."""

from __future__ import annotations

import math
import re
from functools import lru_cache
from typing import Literal, NamedTuple

from babel.dates import get_month_names

from mexican_train.sheets.sheets import MAX_SCORE

Word = Literal[
    "round", "hub", "players", "winner", "out", "total", "subtotal", "start", "extreme", "day", "other", "absent",
    "blocked", "tie-break", "whole-game",
]  # fmt: skip

_WORDS: dict[Word, str] = {
    "round": r"rounds?|runder?|rnd|rd|omgang|hand|game|spill|#|nr|no|(round|runde) ?(no|nr|number|nummer|#)",
    "hub": r"hubs?|nav|doubles?|dobbel|dobler|engine|spinner|tile|brikke|domino"
    r"|(start(ing)?|hub|engine) ?(double|tile|brikke|dobbel)|lokomotiv|midtbrikke",
    "players": r"players?|spillere?|names?|navn|(player|spiller) ?(name|navn)",
    "winner": r"winners?|vinner|won|vant|won by|(round|runde) ?(winner|vinner)",
    "out": r"(went |first )?out|(gikk )?ut|ute",
    "subtotal": r"sub-? ?(total|sum).*|delsum.*|mellomsum.*|running.*|so far|hittil"
    r"|(total|sum|totalt) (after|etter) .*",
    "total": r"(grand |final )?totals?( score| points)?|sum|summa|totalt|totalsum|sluttsum|poengsum|i alt"
    r"|til sammen|tot|final( score)?|score|points|poeng|result|resultat",
    "start": r"start(ing)? ?(score|points|sum|poeng)?|handicap|bonus(es)?|penalty|straff|adjustment|justering",
    "extreme": r"min|max|maks",
    "day": r"dat[eo]",
    "tie-break": r"tie-break|ved likt",
    "whole-game": r"whole game|hele spillet",
    "other": r"wins|seire|seiere|rounds won|runder vunnet|rank|place|position|plass|plassering|average|avg|mean|snitt"
    r"|gjennomsnitt|notes?|comments?|merknad(er)?|kommentar(er)?|notat(er)?|dealer|giver|time|tid"
    r"|diff(erence|eranse)?|forskjell|lead|ledelse|tiles|brikker",
    "absent": r"absent|borte|n/a|did not play|dnp|spilte ikke",
    "blocked": r"\(?(blocked|blokkert|låst|nobody|none|ingen)\)?",
}
#: A pattern for each month: the three letters that begin its name in either language.
MONTHS = tuple(
    f"(?:{'|'.join(get_month_names(locale=code)[month][:3].casefold() for code in ('en', 'nb'))})"
    for month in range(1, 13)
)
_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-")
_SCORE_CHARACTERS = re.compile("[-+*0-9xX×·=' .,\u2010-\u2014\u2212]+")
_N = "([0-9]{1,2})"
_DOUBLE = r"(?:doubles?|dobbel|dobbelt|dbl|d|hub|nav)[ .-]*"


class Label(NamedTuple):
    """A bare number is either kind, and only its column can say which."""

    kind: Literal["round", "hub", "bare"]
    number: int


def _plain(text: str) -> str:
    return text.casefold().translate(_DASHES).strip(" :.'")


@lru_cache(maxsize=4096)
def word_in(text: str) -> Word | None:
    plain = _plain(text) or text
    # A corner cell often names both sides, as in "Round / Player".
    for part in (plain, re.split(r" ?[/\\(]", plain)[0]):
        if found := next((word for word, pattern in _WORDS.items() if re.fullmatch(pattern, part)), None):
            return found
    return None


def is_dash(text: str) -> bool:
    return text.translate(_DASHES) in ("-", "--")


def is_starred(text: str) -> bool:
    """A star before or after a score marks who went out."""
    return "*" in (text.strip("' ")[:1], text[-1:])


def score_in(text: str) -> int | None:
    """A whole number, or tiles as people add them up: 2*12+10."""
    if len(text) < 5 and text.isascii() and text.isdigit():
        return int(text)
    if not _SCORE_CHARACTERS.fullmatch(text):
        return None
    plain = re.sub("[xX×·]", "*", text.translate(_DASHES).strip("*' ").removeprefix("="))
    plain = re.sub(r"(?<=[-+*]) | (?=[-+*])", "", plain)
    if whole := re.fullmatch(r"([-+]?[0-9]{1,9})(?:[.,]0{1,2})?|[0-9]{1,4}(?:[+*][0-9]{1,4})+", plain):
        terms = (math.prod(map(int, term.split("*"))) for term in plain.split("+"))
        value = int(whole[1]) if whole[1] else sum(terms)
        return value if abs(value) <= MAX_SCORE else None
    return None


@lru_cache(maxsize=4096)
def label_in(text: str) -> Label | None:
    plain = re.sub(r"blanks?|blank[ae]|null|zero", "0", _plain(text))
    if found := re.fullmatch(rf"{_N}(?:[.,]0+)?", plain):
        return Label("bare", int(found[1]))
    round_ = rf"(?:round|runde|rnd|rd|r|omgang|hand|game|spill|#)[ .#]*{_N}|{_N}(?:st|nd|rd|th|\.)? ?(?:round|runde)?"
    if found := re.fullmatch(rf"(?:{round_})(?:[ :,(-]+(.+?)\)?)?", plain):
        if found[1] and found[3] and (hub := label_in(found[3])) and hub.kind != "round":
            return Label("hub", hub.number)
        if not found[3]:
            return Label("round", int(found[1] or found[2]))
    if found := re.fullmatch(rf"{_DOUBLE}{_N}(?:s|-\1)?|\[?{_N} ?[-/|:x] ?\2\]?|{_N}'?s", plain):
        return Label("hub", int(found[1] or found[2] or found[3]))
    doubles = (number for number in (_double_as_a_time(plain), _double_as_a_date(plain)) if number is not None)
    return next((Label("hub", number) for number in doubles), None)


def _double_as_a_time(text: str) -> int | None:
    """A spreadsheet takes 9:9 for nine minutes past nine, and may write it on a twelve-hour clock."""
    found = re.fullmatch(r"(?:(?:1899|190[04])-[0-9-]+[ t])?([0-9]{1,2}):([0-9]{2})(?::00)?(?: ?([ap])\.?m)?", text)
    if not found:
        return None
    hour = int(found[1]) % 12 + 12 * (found[3] == "p") if found[3] else int(found[1])
    return hour if hour == int(found[2]) else None


def _double_as_a_date(text: str) -> int | None:
    """A spreadsheet takes 9-9 for the 9th of September, or for September 2009."""
    text = re.sub(r"[ t]00:00(:00)?z?$", "", text)
    for month, name in enumerate(MONTHS, 1):
        text = re.sub(rf"{name}[a-z]*", f" {month} ", text)
    if not re.fullmatch(r"[0-9 ,./-]+", text):
        return None
    parts = [int(part) for part in re.findall("[0-9]+", text)]
    if len(parts) == 3 and parts[0] > 31:
        parts.reverse()
    if len(parts) in (2, 3) and parts[0] == parts[1] and 1 <= parts[0] <= 12:
        return parts[0]
    if len(parts) == 3 and min(parts[:2]) == 1 and max(parts[:2]) == parts[2] % 100 <= 12:
        return parts[2] % 100
    return None


def name_in(text: str) -> str:
    """Undoes `files.as_text`."""
    return re.sub(r"^'(?=[-=+@'])", "", text)
