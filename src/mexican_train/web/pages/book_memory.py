"""What a device that has a record book's link keeps of the book. A game's own page is never told any of it."""

from __future__ import annotations

from typing import Any

from mexican_train.books.state import Book
from mexican_train.players.identity import Player


def book_memory(book_id: str, book: Book, player: Player) -> dict[str, Any]:
    return {
        "id": book_id,
        "name": book.name,
        "link": book.link,
        "members": book.members,
        "others": [*(name for name, member in book.aliases.items() if member in book.members), *book.guests],
        "you": book.member_at(player.devices),
    }
