"""What the text of one cell means, in English or Norwegian."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from mexican_train.scores.sheets import MAX_SCORE

Word = Literal["round", "hub", "players", "winner", "out", "total", "subtotal", "start", "other", "absent", "blocked"]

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
    "other": r"wins|seire|seiere|rounds won|runder vunnet|rank|place|position|plass|plassering|average|avg|mean|snitt"
    r"|gjennomsnitt|notes?|comments?|merknad(er)?|kommentar(er)?|notat(er)?|date|dato|dealer|giver|time|tid|min|max"
    r"|diff(erence|eranse)?|forskjell|lead|ledelse|tiles|brikker",
    "absent": r"absent|borte|n/a",
    "blocked": r"\(?(blocked|blokkert|låst|nobody|none|ingen)\)?",
}
_MONTHS = ("jan", "feb", "mar", "apr", "ma[yi]", "jun", "jul", "aug", "sep", "o[ck]t", "nov", "de[cs]")
_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-")
_N = "([0-9]{1,2})"
_DOUBLE = r"(?:doubles?|dobbel|dobbelt|dbl|d|hub|nav)[ .-]*"


class Label(NamedTuple):
    """A bare number is either kind, and only its column can say which."""

    kind: Literal["round", "hub", "bare"]
    number: int


def _plain(text: str) -> str:
    return text.casefold().translate(_DASHES).strip(" :.'")


def word_in(text: str) -> Word | None:
    plain = _plain(text) or text
    # A corner cell often names both sides, as in "Round / Player".
    for part in (plain, re.split(r" ?[/\\(]", plain)[0]):
        if found := next((word for word, pattern in _WORDS.items() if re.fullmatch(pattern, part)), None):
            return found
    return None


def is_dash(text: str) -> bool:
    return text.translate(_DASHES) in ("-", "--")


def score_in(text: str) -> int | None:
    """A whole number or a sum of them. A star, which marks who went out, is allowed."""
    plain = re.sub(r"(?<=[-+]) | (?=[-+*])", "", text.translate(_DASHES)).strip("*' ").removeprefix("=")
    if whole := re.fullmatch(r"([-+]?[0-9]{1,9})(?:[.,]0{1,2})?|[0-9]{1,4}(?:\+[0-9]{1,4})+", plain):
        value = int(whole[1]) if whole[1] else sum(map(int, plain.split("+")))
        return value if abs(value) <= MAX_SCORE else None
    return None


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
    return None if (number := _double_as_a_date(plain)) is None else Label("hub", number)


def _double_as_a_date(text: str) -> int | None:
    """A spreadsheet takes 9-9 for the 9th of September, or for September 2009."""
    text = re.sub(r"[ t]00:00(:00)?z?$", "", text)
    for month, name in enumerate(_MONTHS, 1):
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
