"""Record books: opening and finding them, crediting them with their games, and their keepers' requests."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from mexican_train import Rules
from mexican_train.books import commands
from mexican_train.books.games import Kept, games_of, members_of
from mexican_train.books.live import LiveBook
from mexican_train.books.state import Book
from mexican_train.logs.secrets import digest, new_secret
from mexican_train.logs.summaries import GameSummary
from mexican_train.players.identity import Player
from mexican_train.refusals import Refusal
from mexican_train.scores.book import Played
from mexican_train.service.house_rules import HouseRules
from mexican_train.service.registry import Registry
from mexican_train.service.tables import stored_table
from mexican_train.store import Listing
from mexican_train.tables.entries import Options
from mexican_train.tables.live import LiveTable
from mexican_train.tables.pending import summary_of
from mexican_train.tables.state import Table


class Contents(NamedTuple):
    id: str
    book: Book
    #: Those that have begun, latest first.
    games: list[Played]
    members: list[str]
    saved: dict[str, tuple[Rules, Options]]


class Outcome(NamedTuple):
    """Of a keeper's request."""

    #: The group's link afterwards; None once the book has been deleted.
    link: str | None
    #: Of a new private link. It can be shown only now.
    secret: str = ""


class Books:
    def __init__(self, registry: Registry, house_rules: HouseRules) -> None:
        self._registry, self._store, self._house_rules = registry, registry.store, house_rules

    async def open(self, keeper: str, name: str, members: Iterable[str]) -> Book:
        return (await self._registry.open(LiveBook, lambda: commands.opening(keeper, name, members))).state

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

    async def contents(self, link: str, *, keeper: str | None = None) -> Contents:
        """With `keeper`, it is refused unless that device keeps the book."""
        live = await self.at(link)
        if keeper is not None:
            live.state.require_keeper(keeper)
        games, saved = await self._games(live), await self._house_rules.saved(Player.alone(live.rules_owner))
        return Contents(live.id, live.state, games, members_of(live.state, games), saved)

    async def table(self, table_id: str) -> Table:
        """One of a book's games, without waking it."""
        return await stored_table(self._store, table_id)

    async def _games(self, live: LiveBook) -> list[Played]:
        listings, kept = await self._store.in_book(live.id), []
        for listing, summary in zip(listings, await asyncio.to_thread(_summaries, listings), strict=True):
            online = listing.kind == LiveTable.kind
            if online and summary.scores and summary.scores.credits is None:
                # Its summary does not say who played each round, but its log does.
                summary = summary_of(await self.table(listing.id))
                await self._store.replace_summary(listing, summary.model_dump_json())
            if summary.scores:
                kept.append(Kept(listing.id, online, summary.phase == "over", summary.scores))
        return await asyncio.to_thread(games_of, live.state, kept)

    async def keep(self, link: str, device: str, do: str, which: str, name: str) -> Outcome:
        """docs/protocol.md lists what a keeper can `do`."""
        live, secret = await self.at(link), ""
        live.state.require_keeper(device)

        async def change(decide: Callable[[Book], Sequence[Book]]) -> None:
            await live.change(lambda book: decide(book.require_keeper(device)))

        match do:
            case "rename":
                await change(lambda book: commands.rename(book, name))
            case "add-member":
                await change(lambda book: commands.add_member(book, name))
            case "rename-member":
                games = await self._games(live)
                await change(lambda book: commands.rename_member(book, games, which, name))
            case "replace-link":
                await change(commands.replace_link)
            case "private-link":
                secret = new_secret()
                await change(lambda book: commands.set_keeper_link(book, device, digest(secret)))
            case "forget-rules":
                await self._house_rules.forget(Player.alone(live.rules_owner), which)
            case "delete-game" if any(game.id == which for game in await self._games(live)):
                await self._store.delete(which)
            case "delete":
                commands.confirm_name(live.state, name)
                await self._store.delete(live.id, live.rules_owner)
                return Outcome(None)
            case _:
                raise Refusal("unreadable")
        return Outcome(live.state.link, secret)

    async def follow_keeper_link(self, book_id: str, device: str, secret: str) -> Book:
        live = await self.live(book_id)
        await live.change(lambda book: commands.follow_keeper_link(book, device, digest(secret)))
        return live.state


def _summaries(listings: Sequence[Listing]) -> list[GameSummary]:
    return [GameSummary.model_validate_json(each.summary) for each in listings]
