"""A record book's own log: its name, its two links, and who is who. Its games are logs of their own."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from mexican_train.store import Append, Row, Store
from mexican_train.tables.draft import Summary
from mexican_train.tables.entries import Frozen
from mexican_train.tables.errors import Denied
from mexican_train.tables.journal import Journal, rows_of


class Book(Frozen):
    """Each entry is the whole book after a change. It is stored, so a field may be added but never changed."""

    kind: Literal["book"] = "book"
    name: str = ""
    #: The end of the link that the group shares. It is also the log's code.
    link: str = ""
    #: Digests of the keeper's devices, and of the private link that adds one.
    keepers: tuple[str, ...] = ()
    keeper_link: str | None = None
    #: The members who were named by hand. Anyone who has played is a member too.
    members: tuple[str, ...] = ()
    #: For a name in lower case, the member that it stands for.
    aliases: dict[str, str] = Field(default_factory=dict)

    def changed(self, **changes: object) -> list[Book]:
        return [self.model_copy(update=changes)]

    def require_keeper(self, device: str) -> None:
        if device not in self.keepers:
            raise Denied("book-keeper-only")


class LiveBook(Journal[Book, Book]):
    kind = "book"

    def __init__(self, book_id: str, store: Store) -> None:
        super().__init__(book_id, store, Book())

    @property
    def rules_owner(self) -> str:
        return f"book:{self.id}"

    def _caught_up(self, rows: Sequence[Row]) -> Book:
        return Book.model_validate_json(rows[-1].data)

    def _drafted(self, entries: Sequence[Book], now: float, command: str | None) -> tuple[Book, list[Append]]:
        book, rows = entries[-1], rows_of(entries, self.seq, now, command)
        summary = Summary(phase="over", names=[book.name], round=0, rounds=0, seats={}, awaited=[]).model_dump_json()
        return book, [Append(self.id, book.link, rows, "book", None, summary, frozenset(book.keepers), self.kind)]

    def _insiders(self) -> frozenset[str]:
        return frozenset(self.state.keepers)
