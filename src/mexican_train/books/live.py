"""A record book in memory, and one of its evenings."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from mexican_train.books.evenings import Evening
from mexican_train.books.state import Book, BookSummary
from mexican_train.logs.live import LiveLog, Server, rows_of
from mexican_train.logs.watchers import Notify
from mexican_train.store import Append, Row


class LiveBook(LiveLog[Book, Book]):
    kind = "book"
    missing = "no-such-book"

    def __init__(self, book_id: str, server: Server) -> None:
        super().__init__(book_id, server, Book())
        self._followers: set[Notify] = set()

    @property
    def rules_owner(self) -> str:
        return f"book:{self.id}"

    @contextmanager
    def followed(self, notify: Notify) -> Iterator[None]:
        """For those who watch one of its pads. The pad limits how many they are."""
        self._followers.add(notify)
        try:
            yield
        finally:
            self._followers.discard(notify)

    def _announce(self) -> None:
        for notify in self._followers:
            notify()

    def _caught_up(self, rows: Sequence[Row]) -> Book:
        return Book.model_validate_json(rows[-1].data)

    def _pending(self, entries: Sequence[Book], now: float, command: str | None) -> tuple[Book, list[Append]]:
        book, rows = entries[-1], rows_of(entries, self.seq, now, command)
        summary, devices = BookSummary(name=book.name).model_dump_json(), frozenset({*book.keepers, *book.readers})
        return book, [Append(self.id, book.link, rows, self.kind, None, summary, devices, self.kind)]

    def _insiders(self) -> frozenset[str]:
        return frozenset(self.state.keepers)


class LiveEvening(LiveLog[Evening, Evening]):
    kind = "evening"
    missing = "no-such-evening"

    def __init__(self, evening_id: str, server: Server) -> None:
        super().__init__(evening_id, server, Evening())

    def _caught_up(self, rows: Sequence[Row]) -> Evening:
        return Evening.model_validate_json(rows[-1].data)

    def _pending(self, entries: Sequence[Evening], now: float, command: str | None) -> tuple[Evening, list[Append]]:
        evening, rows = entries[-1], rows_of(entries, self.seq, now, command)
        phase = "evening-over" if evening.ended else self.kind
        return evening, [
            Append(self.id, f"e{self.id}", rows, phase, None, rows[-1].data, None, self.kind, evening.book)
        ]

    def _insiders(self) -> frozenset[str]:
        return frozenset()
