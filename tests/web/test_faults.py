"""A short run of benchmarks/faults.py."""

import sqlite3
from contextlib import closing

from benchmarks.faults import audit, play_through
from tests.support.seeding import run


def test_killing_the_server_loses_and_doubles_nothing_and_the_audit_would_notice(own_server):
    ledger = run(play_through([own_server], [own_server.restart] * 4, tables=8, seed=1))
    own_server.kill()
    database = own_server.folder / "games.sqlite3"
    assert not any(audit(own_server.db, ledger).values())
    assert min(len(ledger.refused), ledger.counts["sent twice"], ledger.counts["sent again after a kill"]) > 0

    (_, lost), (_, doubled), *_ = ledger.acknowledged
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("DELETE FROM entries WHERE command LIKE ?", [f"%:{lost}"])
        connection.execute(
            "INSERT INTO entries SELECT table_id, 99999, at, command, data FROM entries WHERE command LIKE ?",
            [f"%:{doubled}"],
        )
    faults = audit(own_server.db, ledger)
    assert faults["lost"] == 1
    assert faults["doubled"] == 1
    assert faults["shown, then changed"] == 1
