"""A record book in memory."""

from __future__ import annotations

from collections.abc import Sequence

from mexican_train.books.state import Book, BookSummary
from mexican_train.logs.live import LiveLog, Server, rows_of
from mexican_train.store import Append, Row


class LiveBook(LiveLog[Book, Book]):
    kind = "book"
    missing = "no-such-book"

    def __init__(self, book_id: str, server: Server) -> None:
        super().__init__(book_id, server, Book())

    @property
    def rules_owner(self) -> str:
        return f"book:{self.id}"

    def _caught_up(self, rows: Sequence[Row]) -> Book:
        return Book.model_validate_json(rows[-1].data)

    def _pending(self, entries: Sequence[Book], now: float, command: str | None) -> tuple[Book, list[Append]]:
        book, rows = entries[-1], rows_of(entries, self.seq, now, command)
        summary = BookSummary(name=book.name).model_dump_json()
        return book, [Append(self.id, book.link, rows, self.kind, None, summary, frozenset(book.keepers), self.kind)]

    def _insiders(self) -> frozenset[str]:
        return frozenset(self.state.keepers)
