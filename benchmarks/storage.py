"""Start-up and page times with 10,000 and with 100,000 stored games.

Each is a copy of one finished round of double-6, with a person of its own. The visitor has ten of them.
Run it from the repository's root: python -m benchmarks.storage
"""

from __future__ import annotations

import argparse
import sqlite3
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import httpx

from mexican_train import Rules
from tests.support.seeding import find_position, seed_table
from tests.support.server import Server

COPY = """
CREATE TEMP TABLE copies AS
  WITH RECURSIVE numbers(n) AS (SELECT {first} UNION ALL SELECT n + 1 FROM numbers WHERE n < {last})
  SELECT n, printf('copy%010d', n) AS id FROM numbers;
INSERT INTO tables (id, code, phase, updated, wake_at, summary)
  SELECT copies.id, 'x' || n, phase, updated, wake_at, summary
  FROM copies CROSS JOIN tables WHERE tables.id = '{table}';
INSERT INTO entries SELECT id, seq, at, command, data FROM copies CROSS JOIN entries WHERE table_id = '{table}';
INSERT INTO seats (table_id, person) SELECT id, CASE WHEN n < 10 THEN person ELSE hex(randomblob(32)) END
  FROM copies CROSS JOIN seats WHERE table_id = '{table}';
"""


def milliseconds(job: Callable[[], object], times: int) -> str:
    taken = []
    for _ in range(times):
        started = time.perf_counter()
        job()
        taken.append(1000 * (time.perf_counter() - started))
    return f"{statistics.median(taken):.1f}"


def measure(folder: Path, secret: str, games: int) -> list[str]:
    with (
        Server(folder) as server,
        httpx.Client(base_url=server.url, cookies={"mt_device": secret}, trust_env=False) as http,
        # Somebody else makes the new tables, or the visitor's home page would grow between the runs.
        httpx.Client(base_url=server.url, trust_env=False, follow_redirects=True) as stranger,
    ):
        cold = iter(range(games - 1, 0, -games // 200))
        return [
            milliseconds(server.restart, 5),
            milliseconds(lambda: http.get("/").raise_for_status(), 100),
            milliseconds(lambda: http.get(f"/t/copy{next(cold):010}").raise_for_status(), 100),
            milliseconds(lambda: stranger.post("/play").raise_for_status(), 50),
        ]


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    print("| Games | File | Start-up | Home page | A table not in memory | Play now | (median ms)")
    with tempfile.TemporaryDirectory() as folder:
        file, game = (
            Path(folder) / "games.sqlite3",
            find_position(lambda game: game.finished, rules=Rules(set=6, rounds=1)),
        )
        table, stored = seed_table(f"sqlite:///{file}", game), 1
        for games in (10_000, 100_000):
            with closing(sqlite3.connect(file)) as database:
                database.executescript(COPY.format(first=stored, last=games - 1, table=table.id))
            stored, figures = games, measure(Path(folder), table.secrets[0], games)
            print(f"| {games:,} | {file.stat().st_size / 1e6:.0f} MB | {' | '.join(figures)} |", flush=True)


if __name__ == "__main__":
    main()
