"""A record book's next game as a calendar file."""

from __future__ import annotations

from datetime import UTC, datetime, timedelta

from mexican_train.books.plans import LASTS
from mexican_train.books.state import Book, NextGame


def calendar_file(book_id: str, version: int, book: Book, game: NextGame, start: datetime, address: str) -> bytes:
    from icalendar import Calendar, Event

    event, calendar = Event(), Calendar()
    fields = {"uid": f"{book_id}{game.key}@mexican-train", "sequence": version}
    fields |= {"dtstamp": datetime.now(UTC), "url": address, "description": address}
    fields |= {"summary": f"Mexican Train: {book.name}", "dtstart": start, "dtend": start + LASTS}
    fields |= ({"location": game.place} if game.place else {}) | ({"rrule": {"freq": "weekly"}} if game.weekly else {})
    for name, value in fields.items():
        event.add(name, value)
    calendar.add("prodid", "-//Mexican Train//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    calendar.add_missing_timezones(start.date() - timedelta(days=366), start.date() + timedelta(days=3660))
    return bytes(calendar.to_ical())
