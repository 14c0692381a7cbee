"""A log in memory, and the pages that show it. Nothing is shown before it is stored."""

from __future__ import annotations

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import BaseModel

from mexican_train.in_browser.storage import Storage
from mexican_train.logs.device_file import OWNER
from mexican_train.logs.person import Person
from mexican_train.refusals import Refusal
from mexican_train.rows import Row, commit_decided, rows_of
from mexican_train.web.shell.language import Language

State = TypeVar("State")
E = TypeVar("E", bound=BaseModel)
PERSON = Person.alone(OWNER)


@dataclass(eq=False)
class Page:
    language: Language
    send: Callable[[str], object]


class OpenLog(ABC, Generic[State, E]):
    kind: ClassVar[str]

    def __init__(self, log_id: str, state: State, storage: Storage, language: Language) -> None:
        self.id, self.state, self.seq, self._storage, self._language = log_id, state, 0, storage, language
        self.pages: list[Page] = []
        self._lock, self._applied = asyncio.Lock(), set[str | None]()

    @abstractmethod
    def replayed(self, rows: Sequence[Row]) -> State:
        """The present state after these further rows."""

    @abstractmethod
    def to_store(self, state: State, rows: Sequence[Row]) -> dict[str, Any]:
        """The rows, with what is kept beside them: a summary, and the view that a page draws first."""

    @abstractmethod
    def view_for(self, page: Page) -> str: ...

    @abstractmethod
    async def carry_out(self, page: Page, message: str) -> None: ...

    def _pending(self, entries: Sequence[E], command: str | None) -> tuple[State, list[dict[str, Any]]]:
        rows = rows_of(entries, self.seq, time.time(), command)
        state = self.replayed(rows)
        return state, [self.to_store(state, rows)]

    async def change(self, decide: Callable[[State], Sequence[E]], command: str | None = None) -> None:
        async def commit(entries: Sequence[E]) -> bool:
            state, logs = self._pending(entries, command)
            if is_first := await self._storage.commit(logs):
                self.state, self.seq = state, logs[0]["seq"]
                self._applied.add(command)
                self.announce()
            elif not await self._read():  # The browser's storage has been cleared meanwhile.
                raise Refusal("not-on-device")
            return is_first

        async with self._lock:
            await commit_decided(
                lambda: decide(self.state), commit, self._read, lambda: bool(command) and command in self._applied
            )

    async def refresh(self) -> None:
        async with self._lock:
            await self._read()

    async def _read(self) -> bool:
        if rows := await self._storage.rows(self.id, self.seq):
            self.state, self.seq = self.replayed(rows), rows[-1].seq
            self._applied.update(row.command for row in rows)
            self.announce()
        return bool(rows)

    def pages_changed(self) -> None:
        self.announce()

    def announce(self) -> None:
        for page in self.pages:
            page.send(self.view_for(page))

    def _stored(self, log_id: str, rows: Sequence[Row], phase: str, summary: str, view: str) -> dict[str, Any]:
        about = {"id": log_id, "kind": self.kind, "seq": rows[-1].seq, "updated": rows[-1].at}
        return about | {"phase": phase, "summary": summary, "rows": rows, "view": None if phase == "over" else view}
