"""A history that is kept in memory is what a fresh reading gives, whatever has changed."""

from contextlib import closing

import pytest
import sqlalchemy as sa

from mexican_train import Rules
from mexican_train.history import cache
from mexican_train.history.cache import Pasts
from mexican_train.logs.person import Person
from mexican_train.people.secrets import digest
from mexican_train.store import Store
from mexican_train.store.schema import results
from tests.support.seeding import find_position, run, seed_table

GAME = find_position(lambda game: game.finished, 2, Rules(set=6, rounds=1))
SECRET = "a" * 32
ADA = Person.alone(digest(SECRET))


def execute(url, statement):
    """As another server would."""
    engine = sa.create_engine(url)
    with engine.begin() as connection:
        connection.execute(statement)
    engine.dispose()


@pytest.mark.parametrize("picked_out", [0, 500])
def test_only_what_has_changed_is_read_again(tmp_path, monkeypatch, picked_out):
    monkeypatch.setattr(cache, "LEAST_GAMES", 1)
    monkeypatch.setattr(cache, "_MOST_PICKED_OUT", picked_out)
    url = f"sqlite:///{tmp_path}/games.sqlite3"
    first, second, _ = (seed_table(url, GAME, [0], None, ago, {0: SECRET}).id for ago in (10, 2000, 30))
    renamed = sa.func.replace(results.c.data, '"Bo"', '"Cy"')

    async def check(store):
        pasts = Pasts(store.results)

        async def read():
            kept, fresh = await pasts.of(ADA), await Pasts(store.results).of(ADA)
            assert [game.row for game in kept.games] == [game.row for game in fresh.games]
            return kept

        before = await read()
        assert await read() is before
        seed_table(url, GAME, [0], None, 0, {0: SECRET})
        after = await read()
        assert (after.tally.games, after.games[1:]) == (4, before.games)
        assert after.games[1] is before.games[0]
        await store.results.keep_study(after.games[0].row, '{"luck_to":1}', 0)
        assert (await read()).games[0].study.luck_to == 1
        execute(url, results.update().filter_by(table_id=first).values(data=renamed))
        assert (await read()).games[1].result.rivals[0].name == "Cy"
        await store.append(deleting={second: None})
        assert [game.row.is_kept for game in (await read()).games] == [True, True, True, False]
        execute(url, results.delete().filter_by(table_id=first))
        assert (await read()).tally.games == 3

    with closing(Store(url)) as store:
        run(check(store))
