"""How each part of the store reaches the database."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import sqlalchemy as sa

from mexican_train.store.database import cause
from mexican_train.store.errors import StoreError

if TYPE_CHECKING:
    from mexican_train.store.writer import Writer

T = TypeVar("T")


class Access:
    def __init__(self, engine: sa.Engine, writer: Writer) -> None:
        self._engine, self._writer = engine, writer

    async def read(self, query: sa.Executable) -> Sequence[Any]:
        return await self.look(lambda connection: connection.execute(query).all())

    async def look(self, read: Callable[[sa.Connection], T]) -> T:
        def in_thread() -> T:
            try:
                with self._engine.connect() as connection:
                    return read(connection)
            except sa.exc.SQLAlchemyError as error:
                raise StoreError(cause(error)) from None

        return await asyncio.to_thread(in_thread)

    async def commit(self, write: Callable[[sa.Connection], T]) -> T:
        """What `write` returned. It is run again if its batch fails. A broken key raises `Conflict`.

        A refusal that `write` raises undoes it, and is raised here.
        """
        outcomes: list[T] = []
        await self._writer.commit(lambda connection: outcomes.append(write(connection)))
        return outcomes[-1]

    async def execute(self, *statements: sa.Executable) -> None:
        await self.commit(lambda connection: [connection.execute(statement) for statement in statements])


def storable(key: str) -> str:
    """For text from an address or a form. PostgreSQL refuses even to look for a NUL."""
    return key.encode(errors="replace").decode().replace("\x00", "?")
