"""The study of a person's rounds, from reviews that are already kept."""

import json
import sqlite3
from contextlib import closing

import pytest

from mexican_train import Rules
from mexican_train.coach import reviews
from mexican_train.history.histories import Histories
from mexican_train.history.mistakes import Mistake
from mexican_train.hosting.reviewer import Reviewer
from mexican_train.logs.person import Person
from mexican_train.people.secrets import digest
from mexican_train.store import Store
from tests.support.seeding import find_position, run, seed_table

GAME = find_position(lambda game: game.finished, 2, Rules(set=9, rounds=2))
COSTS = (12.0, 3.0, 6.0)


def answers_of(number):
    """The first three choices are a blunder, an inaccuracy and a mistake."""
    choices = [question for question in reviews.questions(GAME, number, 0) if question.is_choice]
    for (seen, played, _), cost in zip(choices, (*COSTS, *[0.0] * len(choices)), strict=False):
        costs = dict.fromkeys(map(str, seen.legal), 4.0) | {str(played): cost}
        yield reviews.Answer(len(seen.moves) + 1, str(played), 0, str(played), cost, costs=costs, theme="shed-weight")


class Studied:
    def __init__(self, folder):
        self._path = folder / "games.sqlite3"
        table = seed_table(f"sqlite:///{self._path}", GAME, [0])
        self.id, self._person = table.id, Person.alone(digest(table.secrets[0]))

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self._path)) as database, database:
            database.execute(statement, values)

    def mistakes(self, *, coach=True):
        """After a server has started, and been idle for long enough."""

        async def study(store):
            for number in (1, 2):
                kept = json.dumps([answer._asdict() for answer in answers_of(number)])
                await store.keep_document("review", f"{self.id} {number} 0 {reviews.METHOD}", kept)
            histories = Histories(store, reviewer := Reviewer(store))
            while await histories.study(coach=coach):
                pass
            await reviewer.close()
            return list((await histories.mistakes(self._person)).values())

        with closing(Store(f"sqlite:///{self._path}")) as store:
            return run(study(store))


@pytest.fixture
def studied(tmp_path):
    return Studied(tmp_path)


def test_mistakes_and_blunders_are_listed_newest_first_while_the_game_is_kept(studied):
    numbers = {number: [answer.number for answer in answers_of(number)] for number in (1, 2)}
    assert studied.mistakes() == [
        Mistake(studied.id, number, 0, numbers[number][place], "shed-weight", COSTS[place])
        for number in (2, 1)
        for place in (2, 0)
    ]
    studied.sql("DELETE FROM tables")
    assert studied.mistakes() == []


def test_a_round_with_help_is_not_studied(studied):
    studied.sql("UPDATE results SET data = json_set(data, '$.rounds[1][5]', json('true'))")
    assert {mistake.round for mistake in studied.mistakes()} == {1}


@pytest.mark.parametrize(
    "outdated",
    ["json_remove(study, '$.method', '$.judged')", f"json_set(study, '$.method', {reviews.METHOD * 10})"],
    ids=["stored by an earlier version", "judged by another method"],
)
def test_an_outdated_study_is_left_out_until_it_is_made_again(studied, outdated):
    found = studied.mistakes()
    studied.sql(f"UPDATE results SET study = {outdated}")
    assert (len(found), studied.mistakes(coach=False), studied.mistakes()) == (4, [], found)
