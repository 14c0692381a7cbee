"""Start-up and memory with one slow game waiting and with 100,000, and the time to wake 1,000 that are overdue.

Each is a copy of one round in play, with a day for a turn. Linux only, since it reads /proc.
Run it from the repository's root: python -m benchmarks.slow_games
"""

from __future__ import annotations

import argparse
import re
import sqlite3
import statistics
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

from benchmarks.waits.copies import copy_table
from benchmarks.waits.stopwatch import Stopwatch
from mexican_train.tables.entries import DAY, Options
from tests.support.seeding import actions, find_position, seed_table
from tests.support.server import Server

WAITING, OVERDUE = 100_000, 1000
_SETTLING_SECONDS = 15


def megabytes(server: Server) -> float:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) / 1000


def print_at_rest(folders: dict[int, Path]) -> None:
    """The servers restart in turn, so that the machine's moods are shared."""
    with ExitStack() as stack:
        servers = {games: stack.enter_context(Server(folder)) for games, folder in folders.items()}
        starts = [[1000 * Stopwatch().seconds_for(server.restart) for server in servers.values()] for _ in range(9)]
        time.sleep(_SETTLING_SECONDS)
        print("| Waiting games | Start-up (median of 9) | Memory |")
        for (games, server), taken in zip(servers.items(), zip(*starts, strict=True), strict=True):
            print(f"| {games:,} | {statistics.median(taken):.0f} ms | {megabytes(server):.0f} MB |", flush=True)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    game = find_position(lambda game: len(game.round.moves) > 20 and "play" in actions(game), 2)
    with (
        tempfile.TemporaryDirectory() as small,
        tempfile.TemporaryDirectory() as name,
        closing(sqlite3.connect(Path(name) / "games.sqlite3")) as database,
    ):
        folder, url, slow = Path(name), f"sqlite:///{name}/games.sqlite3", Options(turn_seconds=DAY)
        seed_table(f"sqlite:///{small}/games.sqlite3", game, [0, 1], slow)
        table = seed_table(url, game, [0, 1], slow)
        copy_table(folder / "games.sqlite3", table.id, WAITING - 1, of_strangers=True)
        print_at_rest({1: Path(small), WAITING: folder})

        for _ in range(OVERDUE):
            seed_table(url, game, [0, 1], slow, seconds_ago=2 * DAY)
        with Server(folder) as server:
            started = time.time()
            while database.execute("SELECT 1 FROM tables WHERE wake_at < ? LIMIT 1", [started]).fetchall():
                time.sleep(0.2)
            print(
                f"{OVERDUE:,} overdue got their grace in {time.time() - started:.0f} s, in {megabytes(server):.0f} MB"
            )


if __name__ == "__main__":
    main()
