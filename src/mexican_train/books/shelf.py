"""Record books: opening and finding them, crediting them with their games, and what any member may ask."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from mexican_train.books import members
from mexican_train.books.cache import Reading, Readings
from mexican_train.books.evenings.seating import Evening
from mexican_train.books.figures.periods import Periods, period_of
from mexican_train.books.figures.played import Played
from mexican_train.books.live import LiveBook, LiveEvening
from mexican_train.books.state import Book, BookSummary
from mexican_train.hosting.game_lists import listed
from mexican_train.hosting.registry import Registry
from mexican_train.hosting.tables import stored_table
from mexican_train.logs.ids import new_book_link
from mexican_train.logs.models import InBook
from mexican_train.logs.person import Person
from mexican_train.logs.summaries import UNFINISHED, Listed
from mexican_train.logs.text import clean_name
from mexican_train.people.house_rules import Saved
from mexican_train.people.saved_rules import SavedRules
from mexican_train.refusals import Refusal
from mexican_train.store import Listing
from mexican_train.tables.state import Table

#: A game or an evening that nobody has touched for this long is no longer on, unless it is a slow game.
_ON_FOR_SECONDS = 18 * 3600
_MOST_ON_NOW = 30


class Contents(NamedTuple):
    id: str
    book: Book
    #: Those that have begun, latest first.
    games: list[Played]
    #: By id, latest first.
    evenings: dict[str, Evening]
    saved: dict[str, Saved]
    periods: Periods


class OnNow(NamedTuple):
    evenings: dict[str, Evening]
    #: Lobbies first. An evening's pads are left to it.
    games: list[Listed]


class Books:
    def __init__(self, registry: Registry, saved_rules: SavedRules) -> None:
        self._registry, self._store, self._saved_rules = registry, registry.store, saved_rules
        self._readings = Readings(registry.store)
        registry.kinds |= {LiveBook.kind: LiveBook, LiveEvening.kind: LiveEvening}

    async def open(self, keeper: Person, name: str, names: Iterable[str], zone: str = "") -> Book:
        book = Book(name=clean_name(name), keeper=keeper.id, zone=zone)
        for member in filter(str.strip, names):
            book = members.add_member(book, (), member)
        book = book.changed(confirms_names=bool(book.members))
        return (await self._registry.open(LiveBook, lambda: [book.changed(link=new_book_link())])).state

    async def of(self, person: Person) -> list[tuple[Listing, BookSummary]]:
        """Those that a person keeps, or is tied in and has the present link of."""
        listings = await self._store.listings.of(person.ids, person.borrowed, (LiveBook.kind,))
        found = ((listing, BookSummary.model_validate_json(listing.summary)) for listing in listings)
        return [
            (listing, book)
            for listing, book in found
            if person.holds(listing.id, [book.keeper]) or person.ids & set(book.readers)
        ]

    async def live(self, book_id: str) -> LiveBook:
        return await self._registry.get(LiveBook, book_id)

    async def at(self, link: str) -> LiveBook:
        found = await self._store.listings.with_code(link)
        if found is None:
            raise Refusal("no-such-book")
        return await self.live(found.id)

    async def admit(self, link: str) -> InBook | None:
        """For a new game whose form has this link, if any."""
        return await self._admit(await self.at(link)) if link else None

    async def admit_again(self, before: InBook | None, person: Person) -> InBook | None:
        """For a game that follows another. After the link is replaced, that is only for those who have the new one."""
        if before is None:
            return None
        live = await self.live(before.id)
        has_the_link = live.state.link_number == before.link_number or person.ids & set(live.state.readers)
        return await self._admit(live) if has_the_link or live.is_kept_by(person) else None

    async def _admit(self, live: LiveBook) -> InBook:
        if not live.state.confirms_names:
            await self.change(live, lambda book, _: book)
        return InBook(id=live.id, link_number=live.state.link_number)

    async def read(self, live: LiveBook) -> Reading:
        """For whoever needs both the settled book and its games."""
        return await self._readings.of(live)

    async def settled(self, live: LiveBook) -> Book:
        """As its page shows it."""
        return (await self._readings.of(live)).book

    async def games(self, live: LiveBook) -> list[Played]:
        """Those that have begun, latest first."""
        return (await self._readings.of(live)).games

    async def change(self, live: LiveBook, change: Callable[[Book, Sequence[Played]], Book]) -> None:
        """Of the settled book."""
        reading = await self._readings.of(live)
        await live.update(lambda book: change(members.settled(book, reading.kept, reading.waiting), reading.games))

    async def read_ahead(self, book_ids: Sequence[str] = ()) -> None:
        """So that nobody waits for a large book's page. With no ids, it reads the largest."""
        for book_id in book_ids or await self._readings.largest():
            with suppress(Refusal):
                reading = await self._readings.of(await self.live(book_id))
                period = period_of(reading.book, "", reading.book.day_at(time.time()))
                await asyncio.to_thread(reading.periods.figures, reading.book, reading.games, *period)

    async def settle_zone(self, link: str, zone: str) -> str:
        """A book that was made without one takes that of its first reader."""
        live = await self.at(link)
        await live.update(lambda book: book.changed(zone=book.zone or zone))
        return live.state.zone

    async def contents(self, link: str, *, keeper: Person | None = None) -> Contents:
        """With `keeper`, it is refused unless that person keeps the book."""
        live = await self.at(link)
        if keeper is not None:
            live.require_keeper(keeper)
        saved, reading = await self._saved_rules.of(live.id), await self._readings.of(live)
        return Contents(live.id, reading.book, reading.games, reading.evenings, saved, reading.periods)

    async def on_now(self, book_id: str) -> OnNow:
        since = time.time() - _ON_FOR_SECONDS
        listings = await self._store.listings.in_book(book_id, (*UNFINISHED, LiveEvening.kind))
        on = (listing for listing in listings if listing.kind == LiveEvening.kind and listing.updated > since)
        evenings = {listing.id: Evening.model_validate_json(listing.summary) for listing in on}
        theirs = {pad for evening in evenings.values() for pad in evening.pads}
        listings = [listing for listing in listings if listing.kind != LiveEvening.kind and listing.id not in theirs]
        games = [
            game
            for game in listed(listings[: _MOST_ON_NOW * 4])
            if game.updated > since or game.summary.phase == "lobby" or (game.summary.table and game.summary.table.slow)
        ]
        return OnNow(evenings, sorted(games, key=lambda game: game.summary.phase != "lobby")[:_MOST_ON_NOW])

    async def table(self, table_id: str) -> Table:
        """One of a book's games, without waking it."""
        return await stored_table(self._store, table_id)

    async def answer_names(self, link: str, names: Sequence[str], answer: str, member: str) -> None:
        def answered(book: Book, games: Sequence[Played]) -> Book:
            for name in names:
                book = members.answer_name(book, games, name, answer, member)
            return book

        await self.change(await self.at(link), answered)

    async def tie(self, link: str, person: Person, name: str) -> None:
        await self.change(await self.at(link), lambda book, _: members.tie(book, person, name))
