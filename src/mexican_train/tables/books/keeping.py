"""Opening a record book, reading its games, and what its keeper can do."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime

from mexican_train import Rules
from mexican_train.scores.book import Played
from mexican_train.store import Listing, Store
from mexican_train.tables.books.live import Book, LiveBook
from mexican_train.tables.claims import MAX_DEVICES
from mexican_train.tables.draft import Summary
from mexican_train.tables.errors import Denied
from mexican_train.tables.keys import new_book_link, new_table_id
from mexican_train.tables.text import clean_name

MAX_MEMBERS, _MOST_ALIASES = 100, 1000


async def open_book(store: Store, keeper: str, name: str, members: Iterable[str]) -> Book:
    book = Book(name=clean_name(name), keepers=(keeper,))
    for member in filter(str.strip, members):
        (book,) = add_member(book, member)
    live = LiveBook(new_table_id(), store)
    await live.change(lambda _: book.changed(link=new_book_link()))
    return live.state


async def games_in(store: Store, live: LiveBook) -> list[Played]:
    """The games that have begun, latest first."""
    return await asyncio.to_thread(_games, await store.in_book(live.id), live.state)


def _games(listings: Sequence[Listing], book: Book) -> list[Played]:
    summaries = [(each, Summary.model_validate_json(each.summary)) for each in listings]
    begun = [(each, summary.scores, summary.phase) for each, summary in summaries if summary.scores]
    # However a name's letters were cased, it is shown as it was first written.
    known, games = {name.casefold(): name for name in book.members} | book.aliases, []
    for listing, scores, phase in sorted(begun, key=lambda each: each[1].started):
        written = scores.sheet.players
        names = tuple(
            name if place in scores.bots else known.setdefault(name.casefold(), name)
            for place, name in enumerate(written)
        )
        sheet = replace(scores.sheet, players=names if len(set(names)) == len(names) else written)
        day, rules = datetime.fromtimestamp(scores.started).date(), Rules.from_json(scores.rules)
        games.append(
            Played(listing.id, listing.kind == "table", day, rules, sheet, frozenset(scores.bots), phase == "over")
        )
    return games[::-1]


def members_of(book: Book, games: Sequence[Played]) -> list[str]:
    players = (game.sheet.players[player] for game in reversed(games) for player in game.people)
    return list(dict.fromkeys((*book.members, *players)))


def add_member(book: Book, text: str) -> list[Book]:
    name = clean_name(text)
    if len(book.members) >= MAX_MEMBERS:
        raise Denied("too-many-members", most=MAX_MEMBERS)
    name = book.aliases.get(name.casefold(), name)
    known = name.casefold() in map(str.casefold, book.members)
    return book.changed(members=book.members if known else (*book.members, name))


def rename_member(book: Book, games: Sequence[Played], old: str, text: str) -> list[Book]:
    """The name of another member merges the two. The old name goes on standing for this member in later games."""
    members, new = members_of(book, games), clean_name(text)
    if old not in members:
        raise Denied("no-such-member")
    if len(book.aliases) >= _MOST_ALIASES:
        raise Denied("too-many-members", most=MAX_MEMBERS)
    new = next((member for member in members if member != old and member.casefold() == new.casefold()), new)
    if new != old and any({old, new} <= {game.sheet.players[player] for player in game.people} for game in games):
        raise Denied("played-together", one=old, other=new)
    aliases = {key: new if member == old else member for key, member in book.aliases.items()}
    named = tuple(dict.fromkeys(new if member == old else member for member in book.members))
    return book.changed(members=named, aliases=aliases | {old.casefold(): new, new.casefold(): new})


def follow_keeper_link(book: Book, device: str, link: str) -> list[Book]:
    if book.keeper_link != link:
        raise Denied("dead-keeper-link")
    return [] if device in book.keepers else book.changed(keepers=(*book.keepers, device)[-MAX_DEVICES:])
