"""A finished game with mistakes in it, as the idle coach would leave it."""

import json
from contextlib import closing
from typing import NamedTuple

from mexican_train import Rules
from mexican_train.coach import reviews
from mexican_train.history.histories import Histories
from mexican_train.hosting.reviewer import Reviewer
from mexican_train.store import Store
from tests.support.seeding import find_position, run, seed_table

WHY = {"text": "{name} went out.", "params": {"name": "1"}}


class Erred(NamedTuple):
    table: str
    secret: str
    #: Each mistake by its key, the latest first.
    answers: dict


def _answer(question):
    seen, played, _ = question
    best = next(str(move) for move in seen.legal if move != played and move.tile)
    costs = dict.fromkeys(map(str, seen.legal), 8.0) | {best: 0.0, str(played): 12.0}
    return reviews.Answer(len(seen.moves) + 1, str(played), 0, best, 12.0, 1, costs, WHY, "shed-weight")


def seed_mistakes(db, count=2, rules=None):
    """Seat 0 erred at its first choices. The database must be the test's own, since all of it is studied."""
    game = find_position(lambda game: game.finished, 3, rules or Rules(rounds=1))
    table = seed_table(db, game, [0])
    answers = [_answer(question) for question in reviews.questions(game, 1, 0) if question.is_choice][:count]
    assert len(answers) == count

    async def study(store):
        kept = json.dumps([answer._asdict() for answer in answers])
        await store.keep_document("review", f"{table.id} 1 0 {reviews.METHOD}", kept, table.id)
        histories = Histories(store, reviewer := Reviewer(store))
        while await histories.study(coach=True):
            pass
        await reviewer.close()

    with closing(Store(db)) as store:
        run(study(store))
    return Erred(table.id, table.secrets[0], {f"{table.id}-1-0-{answer.number}": answer for answer in answers[::-1]})
