"""Filling a database with copies of one stored table."""

from __future__ import annotations

import sqlite3
from contextlib import closing
from pathlib import Path

_COPY = """
CREATE TEMP TABLE copies AS
  WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count})
  SELECT n, lower(hex(randomblob(7))) AS id, {person} AS owner FROM numbers WHERE n <= {count};
INSERT INTO tables (id, code, phase, updated, wake_at, summary)
  SELECT copies.id, copies.id, phase, updated - n, wake_at, summary FROM copies CROSS JOIN tables
  WHERE tables.id = '{table}';
INSERT INTO entries SELECT id, seq, at, command, CASE seq WHEN 1 THEN json_set(data, '$.code', id) ELSE data END
  FROM copies CROSS JOIN entries WHERE table_id = '{table}' AND {logs};
INSERT OR IGNORE INTO seats (table_id, person) SELECT id, coalesce(owner, person) FROM copies CROSS JOIN seats
  WHERE table_id = '{table}';
INSERT INTO results SELECT id, seat, coalesce(owner, person), at - 3600 * n, data, study, 0, n
  FROM copies CROSS JOIN results WHERE table_id = '{table}';
"""


def copy_table(file: Path, table: str, count: int, *, logs: bool = True, of_strangers: bool = False) -> None:
    person = "hex(randomblob(32))" if of_strangers else "NULL"
    with closing(sqlite3.connect(file)) as database:
        database.executescript(_COPY.format(table=table, count=count, logs=int(logs), person=person))
