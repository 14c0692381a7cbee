import asyncio
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from mexican_train.store import Append, Conflict, Row, Store, StoreError
from mexican_train.store.database import open_database
from mexican_train.store.schema import metadata
from tests.support.seeding import run


@pytest.fixture
def url(tmp_path):
    return f"sqlite:///{tmp_path}/new folder/games.sqlite3"


@pytest.fixture
def store(url):
    with closing(Store(url)) as opened:
        yield opened


def append(table, *seqs, data="x", devices=None):
    return Append(table, f"code of {table}", [Row(seq, seq, None, data) for seq in seqs], "playing", None, "", devices)


def test_of_racing_appends_one_wins_and_the_others_in_its_batch_are_unharmed(store):
    async def race():
        await store.append(append("a", 1), append("b", 1))
        writes = [append("a", 2, data=str(number)) for number in range(20)] + [append("b", 2)]
        return await asyncio.gather(*map(store.append, writes), return_exceptions=True)

    outcomes = run(race())
    assert [type(outcome) for outcome in outcomes] == [type(None), *[Conflict] * 19, type(None)]
    assert [row.data for row in run(store.rows("a"))] == ["x", "0"]
    assert [row.seq for row in run(store.rows("b", after=1))] == [2]


def test_an_append_to_several_tables_is_all_or_nothing(store):
    run(store.append(append("a", 1, 2)))
    with pytest.raises(Conflict):
        run(store.append(append("b", 1), append("a", 3, 2)))
    assert (len(run(store.rows("a"))), run(store.with_code("code of b"))) == (2, None)


def test_a_devices_tables_follow_its_seats(store):
    run(store.append(append("a", 1, devices=frozenset({"old"}))))
    run(store.append(append("a", 2, devices=frozenset({"new"})), append("a", 3)))
    assert [len(run(store.listings(device, ["playing"], 9))) for device in ("old", "new")] == [0, 1]


def test_the_migrations_build_the_schema_and_commits_are_synced(url):
    engine = open_database(url)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        pragmas = [connection.scalar(sa.text(f"PRAGMA {name}")) for name in ("journal_mode", "synchronous")]
    engine.dispose()
    assert pragmas == ["wal", 2]


def test_a_database_from_a_newer_release_is_refused(url):
    Store(url).close()
    with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '999'")
    with pytest.raises(StoreError, match="newer release"):
        Store(url)
