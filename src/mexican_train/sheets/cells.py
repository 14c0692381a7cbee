"""What the text of one cell means, in English or Norwegian."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from mexican_train.sheets import typed_scores
from mexican_train.sheets.days import MONTHS, is_day

Word = Literal[
    "round", "game", "number", "hub", "day", "players", "out", "total", "subtotal", "start", "taken-off", "extreme",
    "fact", "absent", "blocked", "tie-break", "whole-game",
]  # fmt: skip

_WORDS: dict[Word, str] = {
    "round": r"(round|runde|rnd|rd|omgang|hand) ?(no|nr|number|nummer|#)?",
    "game": r"(games?|spill|year|år|week|uke) ?(no|nr|number|nummer|#)?",
    "number": r"#|nr|no|rounds|runder",
    "hub": r"(start(ing)? ?|hub |engine )?(hubs?|nav|doubles?|dobbel|dobler|tile|brikke)"
    r"|engine|spinner|station|stasjon|domino|lokomotiv|midtbrikke",
    "day": r"dat[eo]",
    "players": r"players?|spillere?|names?|navn|(player|spiller) ?(name|navn)",
    "out": r"(round |runde ?)?(winners?|vinner)|won( by)?|vant|(went |first )?out|(gikk )?ut",
    "subtotal": r"sub-? ?(total|sum).*|delsum.*|mellomsum.*|running.*|so far|hittil"
    r"|(total|sum|totalt) (after|etter) .*",
    "total": r"(.+ )?\(?(totals?|totalt|sum)\)?( score| points)?|summa|totalsum|sluttsum|poengsum|i alt"
    r"|til sammen|tot|final score|score|points|poeng|result|resultat",
    "start": r"start(ing)? ?(score|points|sum|poeng)?|handicap|penalty|straff|adjustment|justering",
    "extreme": r"min|max|maks",
    "fact": r"wins|seire|seiere|rounds won|runder vunnet|rank|place|pos(ition)?|plass(ering)?|average|avg|mean"
    r"|(gjennom)?snitt|notes?|comments?|merknad(er)?|kommentar(er)?|notat(er)?|dealer|giver|time|tid|minut(es|ter)"
    r"|diff(erence|eranse)?|forskjell|lead|ledelse|tiles|brikker|pott?|kitty|prize|premie|.+ (players|spillere)",
    "absent": r"absent|borte|n/a|did not play|dnp|spilte ikke",
    "blocked": r"\(?(blocked|blokkert|låst|nobody|none|ingen)\)?",
    "tie-break": r"tie-break|ved likt",
    "whole-game": r"whole game|hele spillet",
}
_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-")
_N = "([0-9]{1,2})"
HIGHEST_HUB = 18

_remembered = lru_cache(maxsize=16384)
score_in = _remembered(typed_scores.score_in)


class Label(NamedTuple):
    """Only its column can say what a bare number counts."""

    kind: Literal["round", "game", "hub", "bare"]
    number: int


def _plain(text: str) -> str:
    return text.casefold().translate(_DASHES).strip(" :.'")


@_remembered
def word_in(text: str) -> Word | None:
    # A corner cell often names both sides, as in "Round / Player".
    parts = (_plain(text), re.split(r" ?[/\\(]", _plain(text))[0])
    return next((word for part in parts for word, pattern in _WORDS.items() if re.fullmatch(pattern, part)), None)


def numbers_in(cells: dict[int, str]) -> dict[int, int]:
    return {place: score for place, text in cells.items() if (score := score_in(text)) is not None}


def is_blank(text: str) -> bool:
    return text.translate(_DASHES) in ("", "-", "--")


@_remembered
def is_name(text: str) -> bool:
    """Whether somebody could be called this."""
    is_sum = score_in(text) is not None and not name_in(text).startswith("=")
    is_taken = is_sum or label_in(text) or word_in(text) not in (None, "extreme") or is_day(text)
    return not (is_taken or is_blank(text) or text[0] in "0123456789?")


def name_in(text: str) -> str:
    """Undoes `files.as_text`."""
    return re.sub(r"^'(?=[-=+@'])", "", text)


@_remembered
def label_in(text: str) -> Label | None:
    plain = re.sub(r"blanks?|blank[ae]|null|zero", "0", _plain(text))
    if found := re.fullmatch(r"([0-9]{1,5})(?:[.,]0+)?", plain):
        return Label("bare", int(found[1]))
    if found := re.fullmatch(r"(?:game|spill|week|uke)[ .#]*([0-9]{1,5})", plain):
        return Label("game", int(found[1]))
    if found := re.fullmatch(rf"(?:round|runde|rnd|rd|r|omgang|hand|#)[ .#]*{_N}(?:[ :,(-]+(.+?)\)?)?", plain):
        hub = label_in(found[2]) if found[2] else None
        return Label("hub", hub.number) if hub else None if found[2] else Label("round", int(found[1]))
    if found := re.fullmatch(rf"{_N}(?:st|nd|rd|th|\.)? ?(?:round|runde)?", plain):
        return Label("round", int(found[1]))
    double = rf"(?:doubles?|dobbelt?|dbl|d|hub|nav)[ .-]*{_N}(?:s|-\1)?|\[?{_N} ?[-/|:x] ?\2\]?|{_N}'?s"
    if found := re.fullmatch(double, plain):
        return Label("hub", int(found[1] or found[2] or found[3]))
    return None if (number := _mangled_double(plain)) is None else Label("hub", number)


def _mangled_double(text: str) -> int | None:
    """A spreadsheet takes 9:9 for nine minutes past nine, and 9-9 for the 9th of September or for September 2009."""
    if time := re.fullmatch(r"(?:(?:1899|190[04])-[0-9-]+[ t])?([0-9]{1,2}):([0-9]{2})(?::00)?(?: ?([ap])\.?m)?", text):
        hour = int(time[1]) % 12 + 12 * (time[3] == "p") if time[3] else int(time[1])
        return hour if hour == int(time[2]) else None
    words = re.split(r"[ ,./-]+", re.sub(r"[ t]00:00(:00)?z?$", "", text))
    if all(word in MONTHS for word in words) or not all(word in MONTHS or word.isdecimal() for word in words):
        return None
    parts = [MONTHS.get(word) or int(word) for word in words]
    if len(parts) == 3 and parts[0] > 31:
        parts.reverse()
    if len(parts) in (2, 3) and parts[0] == parts[1] and 1 <= parts[0] <= 12:
        return parts[0]
    return (
        parts[2] % 100 if len(parts) == 3 and min(parts[:2]) == 1 and max(parts[:2]) == parts[2] % 100 <= 12 else None
    )
