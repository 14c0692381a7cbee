"""The dates of a season's games. One that could be two days is not guessed."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import date

from mexican_train.sheets.cells import MONTHS

_TIME = re.compile(r"[ t][0-9]{1,2}:[0-9]{2}.*")


def days_in(texts: Sequence[str]) -> list[date | None]:
    """One column is written one way, so 17/4/2025 says how to read the 3/5/2025 below it."""
    day_first, month_first = ([_day(text, month_first=each) for text in texts] for each in (False, True))
    if day_first.count(None) != month_first.count(None):
        return min(day_first, month_first, key=lambda days: days.count(None))
    return [one if one == other else None for one, other in zip(day_first, month_first, strict=True)]


def is_day(text: str) -> bool:
    """It may lack its year."""
    return any(_day(text, month_first=each) for each in (False, True)) or bool(_day(f"{text} 2024", month_first=False))


def _day(text: str, *, month_first: bool) -> date | None:
    text = _TIME.sub("", text.casefold())
    parts = [int(part) for part in re.findall("[0-9]+", text)]
    named = [month for month, name in enumerate(MONTHS, 1) if re.search(rf"\b{name}", text)]
    if len(parts) == 2 and len(named) == 1 and parts[1] > 31 and len(text) < 30:
        (day, year), month = parts, named[0]
    elif len(parts) == 2 and len(named) == 1 and re.fullmatch(r"[0-9]+-[a-z]+-[0-9]{2}", text):
        day, month, year = parts[0], named[0], parts[1]
    elif len(parts) != 3 or not re.search(r"[0-9]([-/.]) ?[0-9]+\1 ?[0-9]", text):
        return None
    elif parts[0] > 31:
        year, month, day = parts
    elif month_first and "." not in text:  # Nobody who writes dots puts the month first.
        month, day, year = parts
    else:
        day, month, year = parts
    try:
        return date(year + 2000 * (year < 100), month, day)
    except (ValueError, OverflowError):
        return None
