"""Opening a record book, and its name and links."""

from __future__ import annotations

from collections.abc import Iterable

from mexican_train.books.members import add_member
from mexican_train.books.state import Book
from mexican_train.logs.secrets import MAX_DEVICES, new_book_link
from mexican_train.logs.text import clean_name
from mexican_train.refusals import Refusal


def opening(keeper: str, name: str, members: Iterable[str]) -> list[Book]:
    book = Book(name=clean_name(name), keepers=(keeper,))
    for member in filter(str.strip, members):
        (book,) = add_member(book, member)
    return book.changed(link=new_book_link(), confirms_names=bool(book.members))


def rename(book: Book, text: str) -> list[Book]:
    return book.changed(name=clean_name(text))


def replace_link(book: Book, now: float) -> list[Book]:
    return book.changed(link=new_book_link(), link_since=now, readers=())


def private_link_mark(book: Book) -> str:
    """Says which private link a form was made under."""
    return (book.keeper_link or "none")[:8]


def set_keeper_link(book: Book, device: str, link: str, mark: str) -> list[Book]:
    """A new private link shuts out the devices that used the last. A form that is sent again makes no new one."""
    if book.keeper_link == link:
        return []
    if mark not in ("", private_link_mark(book)):
        raise Refusal("private-link-stands")
    return book.changed(keeper_link=link, keepers=(device,))


def confirm_name(book: Book, typed: str) -> None:
    if typed.strip().casefold() != book.name.casefold():
        raise Refusal("wrong-book-name")


def follow_keeper_link(book: Book, device: str, link: str) -> list[Book]:
    if book.keeper_link != link:
        raise Refusal("dead-keeper-link")
    return [] if device in book.keepers else book.changed(keepers=(*book.keepers, device)[-MAX_DEVICES:])
