"""Opening a record book, and what its keeper can change in it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from mexican_train.books.games import members_of
from mexican_train.books.state import Book
from mexican_train.logs.secrets import MAX_DEVICES, new_book_link
from mexican_train.logs.text import clean_name
from mexican_train.refusals import Refusal
from mexican_train.scores.book import Played

MAX_MEMBERS, _MOST_ALIASES = 100, 1000


def opening(keeper: str, name: str, members: Iterable[str]) -> list[Book]:
    book = Book(name=clean_name(name), keepers=(keeper,))
    for member in filter(str.strip, members):
        (book,) = add_member(book, member)
    return replace_link(book)


def rename(book: Book, text: str) -> list[Book]:
    return book.changed(name=clean_name(text))


def replace_link(book: Book) -> list[Book]:
    return book.changed(link=new_book_link())


def set_keeper_link(book: Book, device: str, link: str) -> list[Book]:
    """A new private link shuts out the devices that used the last."""
    return book.changed(keeper_link=link, keepers=(device,))


def confirm_name(book: Book, typed: str) -> None:
    if typed.strip().casefold() != book.name.casefold():
        raise Refusal("wrong-book-name")


def add_member(book: Book, text: str) -> list[Book]:
    name = clean_name(text)
    if len(book.members) >= MAX_MEMBERS:
        raise Refusal("too-many-members", most=MAX_MEMBERS)
    name = book.aliases.get(name.casefold(), name)
    known = name.casefold() in map(str.casefold, book.members)
    return book.changed(members=book.members if known else (*book.members, name))


def rename_member(book: Book, games: Sequence[Played], old: str, text: str) -> list[Book]:
    """The name of another member merges the two. The old name goes on standing for this member in later games."""
    members, new = members_of(book, games), clean_name(text)
    if old not in members:
        raise Refusal("no-such-member")
    if len(book.aliases) >= _MOST_ALIASES:
        raise Refusal("too-many-members", most=MAX_MEMBERS)
    new = next((member for member in members if member != old and member.casefold() == new.casefold()), new)
    if new != old and any({old, new} <= {game.sheet.players[player] for player in game.people} for game in games):
        raise Refusal("played-together", one=old, other=new)
    aliases = {key: new if member == old else member for key, member in book.aliases.items()}
    named = tuple(dict.fromkeys(new if member == old else member for member in book.members))
    return book.changed(members=named, aliases=aliases | {old.casefold(): new, new.casefold(): new})


def follow_keeper_link(book: Book, device: str, link: str) -> list[Book]:
    if book.keeper_link != link:
        raise Refusal("dead-keeper-link")
    return [] if device in book.keepers else book.changed(keepers=(*book.keepers, device)[-MAX_DEVICES:])
