"""How each part of the store reaches the database."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import sqlalchemy as sa

from mexican_train.store.database import cause
from mexican_train.store.errors import StoreError
from mexican_train.store.writer import Writer

T = TypeVar("T")


class Access:
    def __init__(self, engine: sa.Engine, writer: Writer) -> None:
        self._engine, self._writer = engine, writer

    async def read(self, query: sa.Executable) -> Sequence[Any]:
        def read() -> Sequence[Any]:
            try:
                with self._engine.connect() as connection:
                    return connection.execute(query).all()
            except sa.exc.SQLAlchemyError as error:
                raise StoreError(cause(error)) from None

        return await asyncio.to_thread(read)

    async def commit(self, write: Callable[[sa.Connection], T]) -> T:
        """What `write` returned. It is run again if its batch fails. A broken key raises `Conflict`."""
        outcomes: list[T] = []
        await self._writer.commit(lambda connection: outcomes.append(write(connection)))
        return outcomes[-1]

    async def execute(self, *statements: sa.Executable) -> None:
        await self.commit(lambda connection: [connection.execute(each) for each in statements])


def storable(key: str) -> str:
    """For text from an address or a form. PostgreSQL refuses even to look for a NUL."""
    return key.encode(errors="replace").decode().replace("\x00", "?")
