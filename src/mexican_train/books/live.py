"""A record book in memory, and one of its evenings. Each entry of either is the whole of it."""

from collections.abc import Callable, Collection, Sequence

from mexican_train.books.evenings.seating import Evening
from mexican_train.books.state import Book, BookSummary
from mexican_train.hosting.live import LiveLog
from mexican_train.logs.person import Person
from mexican_train.pads.rights import Writer
from mexican_train.refusals import Refusal
from mexican_train.store import Append, Row


class LiveBook(LiveLog[Book, Book]):
    kind = "book"
    missing = "no-such-book"

    @staticmethod
    def empty(log_id: str) -> Book:
        return Book()

    @staticmethod
    def replayed(state: Book, rows: Sequence[Row]) -> Book:
        return Book.model_validate_json(rows[-1].data)

    @staticmethod
    def append_of(log_id: str, before: Book, after: Book, rows: Sequence[Row]) -> Append:
        summary = BookSummary(name=after.name, keeper=after.keeper, readers=after.readers).model_dump_json()
        persons = dict.fromkeys(after.ties, False) | dict.fromkeys(filter(None, (after.keeper, *after.readers)), True)
        return Append(log_id, after.link, rows, "book", None, summary, persons, "book")

    async def update(self, change: Callable[[Book], Book]) -> None:
        """A change that leaves the book as it was stores nothing."""
        await self.change(lambda book: [] if (after := change(book)) == book else [after])

    def is_kept_by(self, person: Person) -> bool:
        return person.holds(self.id, [self.state.keeper])

    def require_keeper(self, person: Person) -> None:
        if not self.is_kept_by(person):
            raise Refusal("book-keeper-only")

    def writer(self, person: Person) -> Writer:
        """On one of its pads."""
        return Writer(person, self.is_kept_by(person), self.state.link_number)

    def _rows_without(self, rows: Sequence[Row], gone: Collection[str]) -> Sequence[Row]:
        return [row._replace(data=Book.model_validate_json(row.data).without(gone).model_dump_json()) for row in rows]

    def _after_erasing(self, state: Book, gone: Collection[str]) -> Sequence[Book]:
        return [state]


class LiveEvening(LiveLog[Evening, Evening]):
    kind = "evening"
    missing = "no-such-evening"

    @staticmethod
    def empty(log_id: str) -> Evening:
        return Evening()

    @staticmethod
    def replayed(state: Evening, rows: Sequence[Row]) -> Evening:
        return Evening.model_validate_json(rows[-1].data)

    @staticmethod
    def append_of(log_id: str, before: Evening, after: Evening, rows: Sequence[Row]) -> Append:
        phase = "evening-over" if after.ended else "evening"
        return Append(log_id, f"e{log_id}", rows, phase, None, rows[-1].data, None, "evening", after.book)
