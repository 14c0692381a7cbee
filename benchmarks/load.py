"""Many tables of four people on real sockets, each moving every two seconds, beside a bare echo server.

The tables are spread over all the rounds and moves of whole games, and the sockets send what a browser sends.
A move's time runs from when it was due until the last of the four sockets has the view that shows it.
Run it from the repository's root, on Linux: python -m benchmarks.load
"""

from __future__ import annotations

import argparse
import asyncio
import contextlib
import gc
import json
import random
import re
import sys
import tempfile
import time
from collections import Counter
from collections.abc import AsyncIterator
from functools import cache
from pathlib import Path
from secrets import token_hex
from typing import Any, NamedTuple

import numpy as np
import psutil
import uvloop
from pydantic_core import from_json
from websockets.asyncio.client import ClientConnection, connect

from mexican_train import apply, deal, legal_moves, new_game, shuffle
from mexican_train.bots.kernel.playouts import compile_now
from mexican_train.hosting.table_rows import append_of
from mexican_train.logs.ids import new_id
from mexican_train.rows import rows_of
from mexican_train.store import Row, Store
from mexican_train.tables.commands.play import entries_of
from mexican_train.tables.replay import catch_up, evolve
from mexican_train.tables.state import Table
from mexican_train.web.serving.tuning import tune_for_many_sockets
from tests.support.seeding import seated
from tests.support.server import Server

SECONDS_A_MOVE = 2.0
_POSITION = re.compile(rb'"position": ?(\d+)')
_BROWSER = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0 Mobile Safari/537.36"
_GAMES, _MOVES_BETWEEN_POSITIONS = 4, 47
#: The server, with the length of each collection of garbage written to its log.
_TIMING_GARBAGE = """
import gc, runpy, sys, time
def note(phase, _, times={}):
    times[phase] = time.perf_counter()
    if phase == "stop":
        print("Collected in", times["stop"] - times["start"], file=sys.stderr)
gc.callbacks.append(note)
runpy.run_module("mexican_train", run_name="__main__")
"""


@cache
def positions() -> list[tuple[Table, list[Row]]]:
    """Tables at even steps through whole games, short of the last round, each with the rows after its opening."""
    found = []
    for seed in range(_GAMES):
        game, chance = new_game("ABCD"), random.Random(seed)
        table, rows = catch_up(Table(""), [(entry, 0) for entry in seated(game, [0, 1, 2, 3])[0]]), []
        while len(game.history) < game.rules.rounds - 1:
            moves = legal_moves(game)
            game = apply(game, chance.choice(moves)) if moves else deal(game, shuffle(game, chance))
        for entry in entries_of(game):
            rows += rows_of([entry], table.seq, time.time(), token_hex(18))
            table = evolve(table, entry, time.time())
            if table.seq % _MOVES_BETWEEN_POSITIONS == 0 and table.turn is not None:
                found.append((table, rows.copy()))
    random.Random(0).shuffle(found)
    return found


async def seed(db: str, count: int, people: list[int]) -> dict[str, list[str]]:
    """Games under way, with Expert in the seats that people do not have. Gives each table's cookies."""
    tables, appends = {}, []
    for number in range(count):
        played, rows = positions()[number % len(positions())]
        first, secrets = seated(new_game("ABCD"), people, bot="expert")
        table = evolve(played._replace(id=new_id(), opened=first[0]), first[2], time.time())
        tables[table.id] = list(secrets.values())
        append = append_of(Table(table.id), table, [*rows_of(first, 0, time.time(), None), *rows])
        appends.append(append._replace(wake_at=None))
    with contextlib.closing(Store(db)) as store:
        await store.append(*appends)
    return tables


class Players:
    """The people of one table. Only the view of whoever must act is parsed, to leave the processor to the server."""

    def __init__(self, address: str, secrets: list[str], errors: Counter[str], *, echo: bool) -> None:
        self._address, self._secrets, self._errors, self._echo = address, secrets, errors, echo
        self._sockets: dict[int, ClientConnection] = {}
        self._views, self._positions = [b""] * len(secrets), [-1] * len(secrets)
        self._wanted, self._all_seen = 0, asyncio.Event()
        self.listening: dict[int, asyncio.Task[None]] = {}

    async def come(self) -> None:
        await asyncio.gather(*map(self._connect, range(len(self._secrets))))

    async def leave_and_come_back(self) -> None:
        """One closes the page and the others lose their network, so that the table leaves the server's memory."""
        for task in self.listening.values():
            task.cancel()
        await self._sockets.pop(0).close()
        for socket in self._sockets.values():
            socket.transport.abort()
        await asyncio.sleep(0.2)
        await self.come()

    async def _connect(self, seat: int) -> None:
        self._sockets[seat] = await connect(
            self._address,
            additional_headers={"Cookie": f"mt_device={self._secrets[seat]}", "Accept-Language": "nb,en;q=0.9"},
            user_agent_header=_BROWSER,
            proxy=None,
            ping_interval=None,
            open_timeout=60,
        )
        if not self._echo:
            self._heard(seat, await self._sockets[seat].recv(decode=False))
        self.listening[seat] = asyncio.create_task(self._listen(seat))

    async def _listen(self, seat: int) -> None:
        try:
            while True:
                self._heard(seat, await self._sockets[seat].recv(decode=False))
        except Exception as error:
            self._errors[type(error).__name__] += 1

    def _heard(self, seat: int, message: bytes) -> None:
        if found := _POSITION.search(message, 0, 120):
            self._views[seat], self._positions[seat] = message, int(found[1])
            if min(self._positions) >= self._wanted:
                self._all_seen.set()
        elif message.startswith(b'{"type":"refused"'):
            self._errors[json.loads(message)["code"]] += 1

    async def _send(self, seat: int, command: dict[str, Any]) -> None:
        await self._sockets[seat].send(json.dumps({"position": self._positions[seat], "id": token_hex(10)} | command))

    async def move(self) -> bool:
        """Make the next move, or ask for the next round, and wait until everyone has seen it. False on a bot's turn."""
        self._wanted = self._positions[0] + 1
        self._all_seen.clear()
        if self._echo:
            await self._send(0, {"position": self._wanted})
        elif (view := from_json(self._views[0]))["phase"] == "between-rounds":
            for seat in view["awaited"]:
                await self._send(seat, {"type": "ready"})
        elif view["awaited"] and (seat := view["awaited"][0]) in self._sockets:
            legal = (from_json(self._views[seat]) if seat else view)["round"]["legal"]
            await self._send(seat, {"type": "move", "move": random.choice(legal)})
        else:
            return False
        await self._all_seen.wait()
        return True

    async def play(self, seconds: float, times: list[float], leaving: float) -> None:
        """`leaving` is the chance that they leave and come back after a move."""
        due = time.perf_counter() + random.random() * SECONDS_A_MOVE
        for _ in range(round(seconds / SECONDS_A_MOVE)):
            await asyncio.sleep(due - time.perf_counter())
            try:
                async with asyncio.timeout(20):
                    if await self.move():
                        times.append(time.perf_counter() - due)
                    if random.random() < leaving:
                        await self.leave_and_come_back()
            except TimeoutError:
                self._errors["unanswered"] += 1
                return
            due += SECONDS_A_MOVE


class Load(NamedTuple):
    server: Server
    everyone: list[Players]
    errors: Counter[str]

    async def measure(self, seconds: float, leaving: float = 0) -> str:
        times, process = [], psutil.Process(self.server.process.pid)
        used, began, before = -sum(process.cpu_times()[:2]), time.perf_counter(), process.memory_info().rss
        await asyncio.gather(*(players.play(seconds, times, leaving) for players in self.everyone))
        used += sum(process.cpu_times()[:2])
        workers = sum(child.memory_info().rss for child in process.children())
        median, most, worst = np.percentile(times, [50, 99, 100]) * 1000
        pause = max(map(float, re.findall(r"Collected in (\S+)", self.server.log)), default=0)
        return (
            f"| {len(times):,} | {median:.1f} | {most:.1f} | {worst:.0f} | {dict(self.errors) or 0} "
            f"| {used / (time.perf_counter() - began):.0%} | {1000 * used / len(times):.2f} | {1000 * pause:.0f} "
            f"| {before / 1e6:.0f} to {process.memory_info().rss / 1e6:.0f} + {workers / 1e6:.0f} |"
        )


@contextlib.asynccontextmanager
async def loaded(count: int, experts: int = 0, *, echo: bool = False) -> AsyncIterator[Load]:
    """A server with everybody connected."""
    with tempfile.TemporaryDirectory() as folder:
        db = f"sqlite:///{folder}/games.sqlite3"
        if echo:
            tables, program = {new_id(): [""] * 4 for _ in range(count)}, [Path(__file__).with_name("echo.py")]
        else:
            tables = await seed(db, count, [0, 1, 2, 3]) | await seed(db, experts, [0])
            program = ["-c", _TIMING_GARBAGE]
        with Server(Path(folder), "--max-tables", "10000", command=(sys.executable, *program)) as server:
            load = Load(server, [], Counter())
            for table, secrets in tables.items():
                players = Players(f"ws://127.0.0.1:{server.port}/t/{table}/socket", secrets, load.errors, echo=echo)
                load.everyone.append(players)
                await players.come()
            await asyncio.sleep(3)
            yield load
        await asyncio.wait([task for players in load.everyone for task in players.listening.values()])


async def main(options: argparse.Namespace) -> None:
    print("| Run | Moves | Median ms | 99% ms | Worst ms | Errors | CPU | CPU ms a move | Garbage ms | MB + workers |")
    for run in options.runs:
        async with loaded(options.tables, 50 * (run == "experts"), echo=run == "echo") as load:
            figures = await load.measure(options.seconds, leaving=0.005 * (run == "leaving"))
            print(f"| {options.tables:,}, {run}", figures, flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=60, help="for each run")
    runs = ["echo", "people", "experts", "leaving"]
    parser.add_argument("--runs", nargs="+", choices=runs, default=runs)
    arguments = parser.parse_args()
    if "experts" in arguments.runs:
        compile_now()  # So that the server's worker finds it compiled.
    tune_for_many_sockets()
    gc.disable()  # Its own pauses would count against the server.
    uvloop.run(main(arguments))
