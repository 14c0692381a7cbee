"""A record book's page with 2,000 games of 13 rounds among 4 to 6 of 60 members. The target is 50 ms and 100 KB.

Run it from the repository's root: python -m benchmarks.book
"""

import argparse
import asyncio
import random
import statistics
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path

import httpx

from mexican_train import Rules
from mexican_train.books.state import Ladder
from mexican_train.logs.person import Person
from mexican_train.sheets.sheets import Row, Sheet
from mexican_train.store import Store
from mexican_train.web.features import Features
from tests.support.pads import open_pad, score_round
from tests.support.person import Person as Browser
from tests.support.server import Server

MEMBERS = [f"Member {number}" for number in range(60)]


def random_sheet(chance: random.Random) -> Sheet:
    names = chance.sample(MEMBERS, chance.randint(4, 6))
    rounds = []
    for hub in range(12, -1, -1):
        out = chance.randrange(len(names))
        rounds.append(Row(hub, tuple(0 if seat == out else chance.randint(1, 90) for seat in range(len(names))), out))
    return Sheet(tuple(names), tuple(rounds), (0,) * len(names))


async def stored_book(url: str, games: int) -> str:
    features, keeper, chance = Features(Store(url), keeps_time=False), Person.alone("keeper"), random.Random(0)
    link = (await features.books.open(keeper, "The club", MEMBERS, "Europe/Oslo")).link
    await features.books.change(await features.books.at(link), lambda book, _: book.changed(ladder=Ladder(by="rating")))
    sheets = [random_sheet(chance) for _ in range(games)]
    days = [date.today() - timedelta(1 + game) for game in range(games)]
    await features.pads.open_imported(
        keeper, Rules(), list(zip(sheets, days, strict=True)), await features.books.admit(link)
    )
    await features.close()
    features.registry.store.close()
    return link


def timed(http: httpx.Client, path: str) -> tuple[float, int]:
    started = time.perf_counter()
    size = len(http.get(path).raise_for_status().content)
    return 1000 * (time.perf_counter() - started), size


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    with tempfile.TemporaryDirectory() as folder:
        link = asyncio.run(stored_book(f"sqlite:///{folder}/games.sqlite3", parser.parse_args().games))
        with Server(Path(folder)) as server:
            reader, path = Browser(server), f"/book/{link}"
            print(f"At once after a start: {timed(reader.http, path)[0]:.0f} ms")

            def after_a_game() -> tuple[float, int]:
                score_round(open_pad(Browser(server), MEMBERS[:4], book=link, rounds="1"), 12, 0, 5, 9, 30)
                return timed(reader.http, path)

            views = {
                "Nothing has changed": [timed(reader.http, path) for _ in range(15)],
                "An older page": [timed(reader.http, f"{path}?page={page}") for page in range(2, 17)],
                "First view of a year": [
                    timed(reader.http, f"{path}?period={date.today().year - back}") for back in (1, 2, 3)
                ],
                "A game has just ended": [after_a_game() for _ in range(15)],
            }
            print("| View | Median ms | Worst ms | KB before compression |")
            for name, found in views.items():
                times, sizes = zip(*found, strict=True)
                print(f"| {name} | {statistics.median(times):.0f} | {max(times):.0f} | {max(sizes) / 1000:.0f} |")


if __name__ == "__main__":
    main()
