"""Reviews for the web: made one at a time in a process that yields to everything else, and kept.

They name each rival by the number of their seat, so what is kept holds nobody's name.
"""

from __future__ import annotations

import asyncio
import json
import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from mexican_train import Game
from mexican_train.bots.kernel.mode import NeedsNumba, has_numba
from mexican_train.bots.pool import BotPool, PoolUnavailable, load_kernel
from mexican_train.coach import reviews
from mexican_train.coach.reviews import Answer, Question
from mexican_train.hosting.thinking import SECONDS_BEFORE_ASKING_AGAIN, run_in
from mexican_train.refusals import Refusal
from mexican_train.store import Store, StoreError

T = TypeVar("T")

MAX_WAITING = 40
_LOWEST_PRIORITY = 19

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class Review:
    answers: list[Answer] = field(default_factory=list)
    #: None until its turn comes.
    questions: int | None = None
    failed: bool = False

    @property
    def progress(self) -> float:
        return len(self.answers) / (self.questions or 1)

    @property
    def finished(self) -> bool:
        return len(self.answers) == self.questions


class Reviewer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._pool = BotPool(load_kernel, workers=1, niceness=_LOWEST_PRIORITY)
        self._running: dict[str, tuple[Review, asyncio.Task[None]]] = {}
        self._one_at_a_time = asyncio.Lock()

    async def review(self, subject: str, game: Game, number: int, seat: int) -> Review:
        """The review of a seat in a finished round, as far as it has come. Asking starts it."""
        key = _key(subject, number, seat)
        if key not in self._running and (kept := await self._kept(key)) is not None:
            return Review(kept, len(kept))
        if key not in self._running:
            if not has_numba():
                raise NeedsNumba
            if len(self._running) >= MAX_WAITING:
                raise Refusal("coach-busy")
            review = Review()
            self._running[key] = review, asyncio.create_task(self._make(key, review, game, number, seat))
        review = self._running[key][0]
        if review.failed:
            raise Refusal("review-failed")
        return review

    async def kept(self, subject: str, number: int, seat: int) -> list[Answer] | None:
        """A review that has been made. Asking starts none."""
        return await self._kept(_key(subject, number, seat))

    async def review_at_leisure(self, subject: str, game: Game, number: int, seat: int) -> list[Answer]:
        """For nobody in particular, so it gives way between any two moves to a review that somebody asks for."""
        key = _key(subject, number, seat)
        if (answers := await self._kept(key)) is None:
            if not has_numba():
                raise NeedsNumba
            answers = []
            try:
                for question in await asyncio.to_thread(reviews.questions, game, number, seat):
                    async with self._one_at_a_time:
                        answers.append(await self.think(_answer, question))
            except Exception:
                logger.exception("A review could not be made")
                raise Refusal("review-failed") from None
            await self._keep(key, answers)
        return answers

    async def think(self, job: Callable[..., T], *arguments: object) -> T:
        """Run `job(share, *arguments)` in the reviewing process, however long that takes to start."""
        while True:
            try:
                return await run_in(self._pool, job, *arguments)
            except PoolUnavailable:
                await asyncio.sleep(SECONDS_BEFORE_ASKING_AGAIN)

    async def close(self) -> None:
        tasks = [task for _, task in self._running.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self._pool.close()

    async def _make(self, key: str, review: Review, game: Game, number: int, seat: int) -> None:
        try:
            async with self._one_at_a_time:
                questions = await asyncio.to_thread(reviews.questions, game, number, seat)
                review.questions = len(questions)
                for question in questions:
                    review.answers.append(await self.think(_answer, question))
            await self._keep(key, review.answers)
        except Exception as error:
            logger.exception("A review could not be made or kept")
            review.failed = not isinstance(error, StoreError)
            await asyncio.sleep(30)  # Whoever asked gets to see how it went.
        finally:
            del self._running[key]

    async def _kept(self, key: str) -> list[Answer] | None:
        kept = await self._store.document("review", key)
        return [Answer(**answer) for answer in json.loads(kept)] if kept else None

    async def _keep(self, key: str, answers: list[Answer]) -> None:
        await self._store.keep_document(
            "review", key, json.dumps([answer._asdict() for answer in answers]), key.split()[0]
        )


def _answer(_share: float, question: Question) -> Answer:
    """A review's budget never shrinks under load, since its result is kept."""
    return reviews.answer(question, [str(seat) for seat in range(len(question.view.hand_sizes))])


def _key(subject: str, number: int, seat: int) -> str:
    """It begins with the id of the table or the upload that the review is deleted with."""
    return f"{subject} {number} {seat} {reviews.METHOD}"


def replayed(game: Game, number: int) -> list[Game]:
    """A round that was played before a correction of the rules may no longer lead to its stored result."""
    try:
        found = list(reviews.positions(game, number))
    except Refusal:
        raise Refusal("cannot-replay") from None
    if found[-1].results != game.results[:number]:
        raise Refusal("cannot-replay")
    return found
