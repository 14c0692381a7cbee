"""House rules that a person or a record book has saved under a name."""

import time

from mexican_train.people.house_rules import Saved, Saving, read_saved
from mexican_train.store import Store
from mexican_train.store.people.persons import Session


class SavedRules:
    def __init__(self, store: Store) -> None:
        self._persons = store.persons

    async def of(self, owner: str) -> dict[str, Saved]:
        """By a person's id or a book's."""
        return read_saved(await self._persons.saved_rules([owner]))

    async def save(self, session: Session, book: str | None, saving: Saving) -> None:
        await self._persons.change_saved_rules(session, book, lambda stored: saving.added_to(stored, time.time()))

    async def forget(self, session: Session, book: str | None, name: str) -> None:
        await self._persons.change_saved_rules(
            session, book, lambda stored: {own: stored[own] for own in stored.keys() - {name}}
        )
