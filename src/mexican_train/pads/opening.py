"""The first entry of a new score pad."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date

from mexican_train import Rules
from mexican_train.logs.ids import new_code
from mexican_train.logs.models import InBook
from mexican_train.logs.text import clean_name, require_distinct
from mexican_train.pads.entries import PadEntry, PadOpened
from mexican_train.refusals import Refusal
from mexican_train.sheets.sheets import Sheet

_EARLIEST_DAY = date(1971, 1, 1)


def blank_sheet(names: Sequence[str], rules: Rules) -> Sheet:
    players = tuple(clean_name(name) for name in names if name.strip())
    require_distinct(players)
    rules.hand_size(len(players))
    return Sheet(players, (), (0,) * len(players))


def opening(
    keeper: str,
    rules: Rules,
    sheet: Sheet,
    started: float,
    book: InBook | None,
    day: date | None = None,
    *,
    shared: bool = False,
) -> list[PadEntry]:
    """A sheet that already has rounds is an old game, and opens as ended. One that names a tie-break keeps it."""
    if sheet.highest_hub > rules.set:
        raise Refusal("hub-outside-set", hub=sheet.highest_hub, set=rules.set)
    tie_break = {} if sheet.tie_break == "shared" else {"tie_break": sheet.tie_break}
    return [
        PadOpened(
            code=new_code(),
            rules=rules.to_json() | tie_break,
            keeper=keeper,
            started=started,
            day=day,
            sheet=sheet,
            ended=bool(sheet.rounds),
            book=book,
            sharing="all" if shared else None,
        )
    ]


def day_given(text: str, today: date) -> date:
    """As a form gives it."""
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise Refusal("bad-day") from None
    if day < _EARLIEST_DAY or day.year > today.year + 1:
        raise Refusal("bad-day")
    return day
