"""A player's pages with 5,000 past games, each a copy of one reviewed game of 13 rounds among four.

Run it from the repository's root: python -m benchmarks.my_page
"""

from __future__ import annotations

import argparse
import sqlite3
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

import httpx

from benchmarks.storage import milliseconds
from mexican_train.coach.luck import luck_of, together
from mexican_train.coach.rating import Sums
from mexican_train.coach.reviews import METHOD
from mexican_train.coach.themes import SHED_WEIGHT
from mexican_train.history.games import Judged, Slip, Study
from tests.support.seeding import find_position, seed_table
from tests.support.server import Server

GAMES = 5000
PAGES = ["/me", "/me?page=100", "/fair", "/me.json", "/"]
# The pages read no log, so the copies have none.
_COPY = f"""
CREATE TEMP TABLE copies AS
  WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {GAMES - 1})
  SELECT n, printf('copy%010d', n) AS id FROM numbers;
INSERT INTO tables (id, code, phase, updated, summary)
  SELECT copies.id, 'x' || n, phase, updated - 3600 * n, summary FROM copies CROSS JOIN tables;
INSERT INTO seats (table_id, person) SELECT id, person FROM copies CROSS JOIN seats;
INSERT INTO results SELECT id, seat, person, at - 3600 * n, data, study, to_study, 0 FROM copies CROSS JOIN results;
"""


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    game = find_position(lambda game: game.finished)
    numbers = range(1, len(game.results) + 1)
    luck = together([luck_of(game, number, 0) for number in numbers])
    costs = {number: 5.0 + number % 5 for number in numbers}
    judged = {
        number: Judged([Slip(9, SHED_WEIGHT, cost)], Sums(10, cost, 50.1, 30.2, 5.3)) for number, cost in costs.items()
    }
    study = Study(method=METHOD, luck=luck, luck_to=numbers[-1], costs=costs, judged=judged)
    with tempfile.TemporaryDirectory() as folder:
        table = seed_table(f"sqlite:///{folder}/games.sqlite3", game, [0])
        with closing(sqlite3.connect(Path(folder) / "games.sqlite3")) as database:
            database.execute("UPDATE results SET study = ?, to_study = 0", [study.model_dump_json()])
            database.executescript(_COPY)
        cookies = {"mt_device": table.secrets[0]}
        with (
            Server(Path(folder)) as server,
            httpx.Client(base_url=server.url, cookies=cookies, trust_env=False) as http,
        ):

            def visit(page: str) -> None:
                http.get(page).raise_for_status()

            print(f"| Page | First visit | Median of the next 7 | (ms, {GAMES:,} games)")
            for page in PAGES:
                print(f"| {page} | {milliseconds(partial(visit, page), 1)} | {milliseconds(partial(visit, page), 7)} |")
            assert http.get("/me.json").json()["games"] == GAMES


if __name__ == "__main__":
    main()
