"""Record books: opening and finding them, crediting them with their games, and what any member may ask."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mexican_train import Rules
from mexican_train.books import commands, members
from mexican_train.books.evenings import Evening
from mexican_train.books.games import Kept, games_of
from mexican_train.books.live import LiveBook, LiveEvening
from mexican_train.books.state import Book
from mexican_train.books.statistics import Played
from mexican_train.logs.secrets import digest
from mexican_train.logs.summaries import GameSummary
from mexican_train.players.identity import Player
from mexican_train.refusals import Refusal
from mexican_train.service.house_rules import HouseRules
from mexican_train.service.registry import Listed, Registry
from mexican_train.service.summaries import is_outdated, renewed
from mexican_train.service.tables import stored_table
from mexican_train.store import Listing
from mexican_train.tables.entries import Options
from mexican_train.tables.live import LiveTable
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
    saved: dict[str, tuple[Rules, Options]]


class OnNow(NamedTuple):
    evenings: dict[str, Evening]
    #: Lobbies first. An evening's pads are left to it.
    games: list[Listed[GameSummary]]


class Books:
    def __init__(self, registry: Registry, house_rules: HouseRules) -> None:
        self._registry, self._store, self._house_rules = registry, registry.store, house_rules

    async def open(self, keeper: str, name: str, names: Iterable[str]) -> Book:
        return (await self._registry.open(LiveBook, lambda: commands.opening(keeper, name, names))).state

    async def live(self, book_id: str) -> LiveBook:
        return await self._registry.get(LiveBook, book_id)

    async def at(self, link: str) -> LiveBook:
        found = await self._store.with_code(link)
        if found is None:
            raise Refusal("no-such-book")
        return await self.live(found.id)

    async def id_at(self, link: str) -> str | None:
        """For a form, in which no link means no book."""
        return (await self.at(link)).id if link else None

    async def contents(self, link: str, *, keeper: Player | None = None, reader: Player | None = None) -> Contents:
        """With `keeper`, it is refused unless that player keeps the book."""
        live = await self.at(link)
        if keeper is not None:
            live.state.require_keeper(keeper.devices)
        if reader and members.readmit(live.state, reader.devices):
            await live.change(lambda book: members.readmit(book, reader.devices) if book.link == link else [])
        listings = await self._store.in_book(live.id)
        games = await self.games_in(live, listings)
        if members.settle_members(live.state, games):
            await live.change(lambda book: members.settle_members(book, games))
        saved = await self._house_rules.saved(Player.alone(live.rules_owner))
        return Contents(live.id, live.state, games, _evenings(listings), saved)

    async def on_now(self, book_id: str) -> OnNow:
        since = time.time() - _ON_FOR_SECONDS
        listings = await self._store.in_book_now(book_id, ("lobby", "playing", "between-rounds", LiveEvening.kind))
        evenings = _evenings([each for each in listings if each.updated > since])
        theirs = {table.pad for evening in evenings.values() for tables in evening.games for table in tables}
        listings = [each for each in listings if each.kind != LiveEvening.kind and each.id not in theirs]
        games = [
            Listed(each.id, each.kind, each.code, each.updated, summary)
            for each, summary in zip(listings, _summaries(listings[: _MOST_ON_NOW * 4]), strict=False)
            if each.updated > since or summary.phase == "lobby" or (summary.table and summary.table.slow)
        ]
        return OnNow(evenings, sorted(games, key=lambda game: game.summary.phase != "lobby")[:_MOST_ON_NOW])

    async def table(self, table_id: str) -> Table:
        """One of a book's games, without waking it."""
        return await stored_table(self._store, table_id)

    async def games(self, live: LiveBook) -> list[Played]:
        return await self.games_in(live, await self._store.in_book(live.id))

    async def games_in(self, live: LiveBook, listings: Sequence[Listing]) -> list[Played]:
        listings, kept = [each for each in listings if each.kind != LiveEvening.kind], []
        for listing, stored in zip(listings, await asyncio.to_thread(_summaries, listings), strict=True):
            summary = await renewed(self._store, listing, stored) if is_outdated(listing, stored) else stored
            if summary.scores:
                kept.append(Kept(listing.id, listing.kind == LiveTable.kind, summary, summary.scores))
        return await asyncio.to_thread(games_of, live.state, kept)

    async def answer_names(self, link: str, names: Sequence[str], answer: str, member: str) -> None:
        live = await self.at(link)
        games = await self.games(live) if answer == "is" else []

        def decide(book: Book) -> list[Book]:
            after = book
            for name in names:
                after = next(iter(members.answer_name(after, games, name, answer, member)), after)
            return [] if after == book else [after]

        await live.change(decide)

    async def tie(self, link: str, player: Player, name: str) -> None:
        devices = sorted(player.devices, key=lambda device: device != player.id)
        await (await self.at(link)).change(lambda book: members.tie(book, devices, name))

    async def follow_keeper_link(self, book_id: str, device: str, secret: str) -> Book:
        live = await self.live(book_id)
        await live.change(lambda book: commands.follow_keeper_link(book, device, digest(secret)))
        return live.state


def _summaries(listings: Sequence[Listing]) -> list[GameSummary]:
    return [GameSummary.model_validate_json(each.summary) for each in listings]


def _evenings(listings: Sequence[Listing]) -> dict[str, Evening]:
    found = {each.id: Evening.model_validate_json(each.summary) for each in listings if each.kind == LiveEvening.kind}
    return dict(sorted(found.items(), key=lambda each: -each[1].started))
