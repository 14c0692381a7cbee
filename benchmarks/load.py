"""Many tables of four people on real sockets, each moving every two seconds, beside a bare echo server.

A move's time runs from when it was due until the last of the four sockets has the view that shows it.
Run it from the repository's root, on Linux: python -m benchmarks.load
"""

from __future__ import annotations

import argparse
import asyncio
import contextlib
import json
import random
import re
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import psutil
import uvloop
from pydantic_core import from_json
from websockets.asyncio.client import ClientConnection, connect

from mexican_train import Seeded, deal, new_game, shuffle
from mexican_train.bots.kernel.playouts import compile_now
from mexican_train.logs.ids import new_id
from mexican_train.store import Store
from mexican_train.tables import entries as log
from mexican_train.tables.commands.play import entries_of
from mexican_train.tables.state import Table
from mexican_train.web.serving.tuning import tune_for_many_sockets
from tests.support.seeding import pending_change, seated
from tests.support.server import Server

SECONDS_A_MOVE = 2.0
_POSITION = re.compile(rb'"position": ?(\d+)')


async def seed(db: str, count: int, people: list[int]) -> dict[str, list[str]]:
    """New games, with Expert in the seats that people do not have. Gives each table's cookies."""
    tables, appends = {}, []
    for number in range(count):
        game = new_game("ABCD")
        first, secrets = seated(game, people)
        seats = tuple(seat.model_copy(update={"bot": seat.bot and "expert"}) for seat in first[2].seats)
        first[2] = log.Seated(seats=seats, host=first[2].host)
        table, new = pending_change(
            Table(new_id()), [*first, *entries_of(deal(game, shuffle(game, Seeded(number))))], time.time()
        )
        tables[table.id] = list(secrets.values())
        appends += new
    with contextlib.closing(Store(db)) as store:
        await store.append(*appends)
    return tables


class Players:
    """The people of one table. Only the view of whoever must act is parsed, to leave the processor to the server."""

    def __init__(self, sockets: list[ClientConnection], errors: Counter[str], *, echo: bool) -> None:
        self._sockets, self._errors, self._echo = sockets, errors, echo
        self._views, self._positions = [b""] * len(sockets), [-1] * len(sockets)
        self._wanted, self._all_seen = 0, asyncio.Event()
        self.listening = [asyncio.create_task(self._listen(seat)) for seat in range(len(sockets))]
        self.moves = 0

    async def _listen(self, seat: int) -> None:
        try:
            while True:
                message = await self._sockets[seat].recv(decode=False)
                if found := _POSITION.search(message, 0, 120):
                    self._views[seat], self._positions[seat] = message, int(found[1])
                    if min(self._positions) >= self._wanted:
                        self._all_seen.set()
                elif message.startswith(b'{"type":"refused"'):
                    self._errors[json.loads(message)["code"]] += 1
        except Exception as error:
            self._errors[type(error).__name__] += 1

    async def _send(self, seat: int, command: dict[str, Any]) -> None:
        self.moves += 1
        await self._sockets[seat].send(json.dumps({"position": self._positions[seat], "id": str(self.moves)} | command))

    async def move(self) -> bool:
        """Make the next move, or ask for the next round, and wait until everyone has seen it. False on a bot's turn."""
        self._wanted = self._positions[0] + 1
        self._all_seen.clear()
        if self._echo:
            await self._send(0, {"position": self._wanted})
        elif (view := from_json(self._views[0]))["phase"] == "between-rounds":
            for seat in view["awaited"]:
                await self._send(seat, {"type": "ready"})
        elif (seat := view["awaited"][0]) < len(self._sockets):
            legal = (from_json(self._views[seat]) if seat else view)["round"]["legal"]
            await self._send(seat, {"type": "move", "move": legal[0]})
        else:
            return False
        await self._all_seen.wait()
        return True

    async def play(self, seconds: float, times: list[float]) -> None:
        due = time.perf_counter() + random.random() * SECONDS_A_MOVE
        for _ in range(round(seconds / SECONDS_A_MOVE)):
            await asyncio.sleep(due - time.perf_counter())
            try:
                async with asyncio.timeout(20):
                    if await self.move():
                        times.append(time.perf_counter() - due)
            except TimeoutError:
                self._errors["unanswered"] += 1
                return
            due += SECONDS_A_MOVE


def peak_memory(pid: int) -> int:
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024


async def measure(server: Server, tables: dict[str, list[str]], seconds: float, *, echo: bool = False) -> str:
    errors: Counter[str] = Counter()
    everyone, times, process = [], [], psutil.Process(server.process.pid)
    for table, secrets in tables.items():
        address = f"ws://127.0.0.1:{server.port}/t/{table}/socket"
        options = {"proxy": None, "compression": None, "ping_interval": None, "open_timeout": 60}
        opening = (connect(address, additional_headers={"Cookie": f"mt_device={each}"}, **options) for each in secrets)
        everyone.append(Players(list(await asyncio.gather(*opening)), errors, echo=echo))
    await asyncio.sleep(3)
    process.cpu_percent()
    used = -sum(process.cpu_times()[:2])
    await asyncio.gather(*(players.play(seconds, times) for players in everyone))
    busy, failures = process.cpu_percent(), dict(errors)
    used += sum(process.cpu_times()[:2])
    peak = peak_memory(process.pid)
    workers = sum(child.memory_info().rss for child in process.children())
    server.kill()
    await asyncio.gather(*(task for players in everyone for task in players.listening))
    median, most, worst = np.percentile(times, [50, 99, 100]) * 1000
    return (
        f"| {len(times):,} | {median:.1f} | {most:.1f} | {worst:.0f} | {failures or 0} "
        f"| {busy:.0f}% | {1000 * used / len(times):.2f} | {peak / 1e6:.0f} + {workers / 1e6:.0f} |"
    )


async def run(count: int, experts: int, seconds: float, *, echo: bool = False) -> None:
    with tempfile.TemporaryDirectory() as folder:
        db = f"sqlite:///{folder}/games.sqlite3"
        tables = await seed(db, count, [0, 1, 2, 3]) | await seed(db, experts, [0])
        command = {"command": (sys.executable, Path(__file__).with_name("echo.py"))} if echo else {}
        with Server(Path(folder), **command) as server:
            name = f"{'Echo, ' * echo}{count:,} tables{f' and {experts} of Experts' * bool(experts)}, {seconds:.0f} s"
            print(f"| {name}", await measure(server, tables, seconds, echo=echo), flush=True)


async def main(options: argparse.Namespace) -> None:
    print("| Run | Moves | Median ms | 99% ms | Worst ms | Errors | CPU | CPU ms a move | MB, server + workers |")
    if options.seconds:
        await run(options.tables, 0, options.seconds)
    if options.short_seconds:
        await run(options.tables, 0, options.short_seconds, echo=True)
        await run(options.tables, 50, options.short_seconds)
    for count in options.more:
        await run(count, 0, options.short_seconds or 30)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--short-seconds", type=float, default=60, help="for each of the other runs")
    parser.add_argument("--more", type=int, nargs="*", default=[2000, 2500], help="to find the breaking point")
    compile_now()  # So that the server's worker finds it compiled.
    tune_for_many_sockets()  # This process never collects, or its own pauses would count against the server.
    uvloop.run(main(parser.parse_args()))
