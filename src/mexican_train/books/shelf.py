"""Record books: opening and finding them, crediting them with their games, and what any member may ask."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import NamedTuple

from mexican_train.books import members
from mexican_train.books.evenings.seating import Evening
from mexican_train.books.figures.statistics import Played
from mexican_train.books.games import Kept, games_of
from mexican_train.books.live import LiveBook, LiveEvening
from mexican_train.books.state import Book, BookSummary
from mexican_train.hosting.game_lists import Listed, listed
from mexican_train.hosting.registry import Registry
from mexican_train.hosting.tables import stored_table
from mexican_train.logs.ids import new_book_link
from mexican_train.logs.models import InBook
from mexican_train.logs.person import Person
from mexican_train.logs.summaries import UNFINISHED
from mexican_train.logs.text import clean_name
from mexican_train.people.saved_rules import Saved, SavedRules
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


class OnNow(NamedTuple):
    evenings: dict[str, Evening]
    #: Lobbies first. An evening's pads are left to it.
    games: list[Listed]


class Books:
    def __init__(self, registry: Registry, saved_rules: SavedRules) -> None:
        self._registry, self._store, self._saved_rules = registry, registry.store, saved_rules
        registry.kinds |= {LiveBook.kind: LiveBook, LiveEvening.kind: LiveEvening}

    async def open(self, keeper: Person, name: str, names: Iterable[str]) -> Book:
        book = reduce(members.add_member, filter(str.strip, names), Book(name=clean_name(name), keeper=keeper.id))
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
            await self.change(live, lambda book: book)
        return InBook(id=live.id, link_number=live.state.link_number)

    async def settled(self, live: LiveBook) -> Book:
        """As its page shows it: one that began with no members has its first players as them."""
        return members.settle_members(live.state, [] if live.state.confirms_names else await self.games(live))

    async def change(self, live: LiveBook, change: Callable[[Book], Book]) -> None:
        """Of the settled book."""
        games = [] if live.state.confirms_names else await self.games(live)
        await live.update(lambda book: change(members.settle_members(book, games)))

    async def contents(self, link: str, *, keeper: Person | None = None) -> Contents:
        """With `keeper`, it is refused unless that person keeps the book."""
        live = await self.at(link)
        if keeper is not None:
            live.require_keeper(keeper)
        listings = await self._store.listings.in_book(live.id)
        games, saved = await self.games_in(live, listings), await self._saved_rules.of(live.id)
        return Contents(live.id, members.settle_members(live.state, games), games, _evenings(listings), saved)

    async def on_now(self, book_id: str) -> OnNow:
        since = time.time() - _ON_FOR_SECONDS
        listings = await self._store.listings.in_book(book_id, (*UNFINISHED, LiveEvening.kind))
        evenings = _evenings([listing for listing in listings if listing.updated > since])
        theirs = {table.pad for evening in evenings.values() for tables in evening.games for table in tables}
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

    async def games(self, live: LiveBook) -> list[Played]:
        return await self.games_in(live, await self._store.listings.in_book(live.id))

    async def games_in(self, live: LiveBook, listings: Sequence[Listing]) -> list[Played]:
        games = await asyncio.to_thread(listed, [listing for listing in listings if listing.kind != LiveEvening.kind])
        kept = [
            Kept(game.id, game.kind == "table", game.summary, game.summary.scores)
            for game in games
            if game.summary.scores
        ]
        ties, mains = live.state.ties, await self._store.persons.main_ids(live.state.ties)
        by_main = {mains.get(person, person): member for person, member in ties.items()}
        return await asyncio.to_thread(
            games_of, live.state, kept, {own: by_main[main] for own, main in mains.items()} | ties
        )

    async def answer_names(self, link: str, names: Sequence[str], answer: str, member: str) -> None:
        live = await self.at(link)
        games = await self.games(live) if answer == "is" else []

        def answered(book: Book, name: str) -> Book:
            return members.answer_name(book, games, name, answer, member)

        await self.change(live, lambda book: reduce(answered, names, book))

    async def tie(self, link: str, person: Person, name: str) -> None:
        await self.change(await self.at(link), lambda book: members.tie(book, person, name))


def _evenings(listings: Sequence[Listing]) -> dict[str, Evening]:
    found = [(row.id, Evening.model_validate_json(row.summary)) for row in listings if row.kind == LiveEvening.kind]
    return dict(sorted(found, key=lambda evening: -evening[1].started))
