"""What a group has ahead of it: the next game, and its seasons."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from pydantic import ValidationError

from mexican_train.books.state import Book, Ladder, NextGame, Season
from mexican_train.logs.days import zone_named
from mexican_train.logs.ids import new_key
from mexican_train.logs.text import clean_name
from mexican_train.plain_text import one_line
from mexican_train.refusals import Refusal

MAX_SEASONS, MOST_LEAST_GAMES, LONGEST_PLACE = 100, 999, 100
#: A game is shown for this long after its time, for those who are late.
LASTS = timedelta(hours=3)
_FURTHEST = timedelta(days=3650)

Fields = Mapping[str, str]


def plan_game(book: Book, fields: Fields, now: float) -> Book:
    zone, weekly = zone_named(fields.get("zone") or book.zone or "UTC"), bool(fields.get("weekly"))
    try:
        at = datetime.fromisoformat(f"{fields['day']}T{fields['time']}").replace(tzinfo=zone).timestamp()
    except (KeyError, ValueError, OverflowError):
        raise Refusal("bad-time") from None
    if not zone or not -(_FURTHEST if weekly else LASTS).total_seconds() < at - now < _FURTHEST.total_seconds():
        raise Refusal("bad-time")
    place = one_line(fields.get("place", ""))[:LONGEST_PLACE]
    game = NextGame(at=at, zone=zone.key, weekly=weekly, place=place, key=new_key())
    if book.next_game and (before := next_time(book, now)):  # It is moved, and not followed by another.
        if (before.timestamp(), book.next_game.weekly, book.next_game.place) == (at, weekly, place):
            return book
        if before.timestamp() > now or book.next_game.weekly:
            game = game.model_copy(update={"key": book.next_game.key})
    return book.changed(next_game=game)


def set_zone(book: Book, fields: Fields) -> Book:
    if not (zone := zone_named(fields.get("zone", ""))):
        raise Refusal("unreadable")
    return book.changed(zone=zone.key)


def next_time(book: Book, now: float) -> datetime | None:
    """In the organiser's zone."""
    if (game := book.next_game) is None:
        return None
    start = datetime.fromtimestamp(game.at, ZoneInfo(game.zone))
    while (start + LASTS).timestamp() < now:
        if not game.weekly:
            return None
        start += timedelta(weeks=1)
    return start


def _ladder(fields: Fields) -> Ladder:
    try:
        ladder = Ladder.model_validate({"by": fields.get("by") or "wins", "least_games": fields.get("least") or 1})
    except ValidationError:
        raise Refusal("unreadable") from None
    if not 1 <= ladder.least_games <= MOST_LEAST_GAMES:
        raise Refusal("unreadable")
    return ladder


def set_ladder(book: Book, fields: Fields) -> Book:
    return book.changed(ladder=_ladder(fields))


def set_season(book: Book, key: str, fields: Fields) -> Book:
    """With no key it is a new one, unless one has that name."""
    try:
        first, last = (date.fromisoformat(fields.get(field, "")) for field in ("first", "last"))
    except ValueError:
        raise Refusal("bad-season") from None
    if last < first:
        raise Refusal("bad-season")
    name = clean_name(fields.get("name", ""))
    namesake = next((other for other in book.seasons if other.name.casefold() == name.casefold()), None)
    if namesake and namesake.key != key and (key or (namesake.first, namesake.last) != (first, last)):
        raise Refusal("season-name-taken", name=name)
    key = key if any(other.key == key for other in book.seasons) else namesake.key if namesake else new_key()
    others = [other for other in book.seasons if other.key != key]
    if len(others) >= MAX_SEASONS:
        raise Refusal("too-many-seasons", most=MAX_SEASONS)
    season = Season(key=key, name=name, first=first, last=last, ladder=_ladder(fields))
    return book.changed(seasons=tuple(sorted((*others, season), key=lambda other: other.first, reverse=True)))


def delete_season(book: Book, key: str) -> Book:
    return book.changed(seasons=tuple(other for other in book.seasons if other.key != key))
