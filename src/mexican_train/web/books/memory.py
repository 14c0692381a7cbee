"""What a browser that has a record book's link keeps of the book. A game's own page is never told any of it."""

from __future__ import annotations

from typing import Any

from mexican_train.books.state import Book
from mexican_train.logs.person import Person


def book_memory(book_id: str, book: Book, person: Person) -> dict[str, Any]:
    own = {name.casefold() for name in book.members}
    return {
        "id": book_id,
        "name": book.name,
        "link": book.link,
        "members": book.members,
        "others": [name for name in book.names_in_use if name not in own],
        "you": book.member_of(person),
    }
