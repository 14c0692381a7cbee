"""How each part of the store reaches the database."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from mexican_train.store.database import cause
from mexican_train.store.errors import StoreError
from mexican_train.store.writer import Write, Writer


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

    async def commit(self, write: Write) -> None:
        """`write` is run again if its batch fails. A broken key raises `Conflict`."""
        await self._writer.commit(write)


def storable(key: str) -> str:
    """For text from an address or a form. PostgreSQL refuses even to look for a NUL."""
    return key.encode(errors="replace").decode().replace("\x00", "?")
