"""A server keeps each try as a document of its person's. So it follows them, and is deleted with them."""

import time

from mexican_train.logs.person import Person
from mexican_train.practice.puzzles.problems import Problem
from mexican_train.practice.puzzles.progress import Progress
from mexican_train.store import Store
from mexican_train.store.schema import PUZZLE_TRY


class PuzzleTries:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def of(self, person: Person) -> Progress:
        return Progress.read((await self._store.documents_of(person.ids, PUZZLE_TRY)).values())

    async def note(self, person: Person, problem: Problem, move: str) -> Progress:
        """Keep an answer if it is a first one."""
        progress = await self.of(person)
        if (made := problem.new_try(move, progress, time.time())) is None:
            return progress
        await self._store.keep_document(PUZZLE_TRY, f"{person.id} {made.name}", made.to_json(), person.id)
        return Progress([*progress.tries, made])
