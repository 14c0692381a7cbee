"""Pausing one's own clock in a slow game."""

from mexican_train.tables.entries import DAY, Entry, Seat
from mexican_train.tables.rights import Rights
from mexican_train.tables.state import Table

#: For each seat in each game, so that nobody can hold a table up for good.
MOST_DAYS = 28


def pause(table: Table, rights: Rights, days: int, now: float) -> list[Entry]:
    """For so many days from now, or as many as are left. 0 ends a holiday. Other tables are left as they are."""
    if not table.options.is_slow or table.phase == "over":
        return []
    seats = tuple(_paused(seat, days, now) if at in rights.seats else seat for at, seat in enumerate(table.seats))
    return [] if seats == table.seats else [table.seating.changed(seats=seats)]


def _paused(seat: Seat, days: int, now: float) -> Seat:
    """Days that have not begun are given back."""
    used = max(seat.days_paused - int(max(seat.paused_until - now, 0) // DAY), 0)
    granted = min(days, MOST_DAYS - used)
    if not granted and (days or seat.paused_until <= now):
        return seat
    return seat.model_copy(update={"paused_until": now + granted * DAY, "days_paused": used + granted})
