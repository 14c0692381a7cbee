"""Each command, from starting Python until it ends. It needs at least the import of the libraries for its job."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from functools import cache, partial

import httpx

from benchmarks.waits.inputs import moves_in
from benchmarks.waits.stopwatch import HINT, ITEM, JUDGEMENT, MOVE, PHOTO, Stopwatch
from benchmarks.waits.world import World
from mexican_train import legal_moves, view, write_record
from tests.support.server import Server

_KERNEL, _STORE = "numba", "sqlalchemy"
_PROGRAM = (sys.executable, "-m", "mexican_train")
#: What a round between simple bots needs in the kernel, and a megabyte of a database to be copied or compared.
_ROUND, _MEGABYTE = 50e-6, 0.01


@cache
def _start(watch: Stopwatch, *libraries: str) -> float:
    code = f"import gc; gc.disable(); import {', '.join(('os', 'typer', *libraries))}; os._exit(0)"
    return watch.seconds_for(lambda: subprocess.run([sys.executable, "-c", code], check=True), 1 if libraries else 3)


def visit(world: World) -> None:
    def run(name: str, *arguments: object, need: float, typed: str = "", case: str = "") -> None:
        if world.watch.lap < 2 and world.watch.wants(door := f"mexican-train {name}", case):
            with world.watch.timing(door, need, case):
                done = subprocess.run(
                    [*_PROGRAM, name, *map(str, arguments)],
                    input=typed,
                    capture_output=True,
                    text=True,
                    cwd=world.folder,
                    env=os.environ | {"MEXICAN_TRAIN_DB": world.db},
                )
            assert done.returncode == 0, (name, done.stderr)

    if not world.watch.lap:  # Or one of the commands would be charged with compiling its part of the kernel.
        subprocess.run(
            [*_PROGRAM, "arena", "--bots", "planner,greedy", "--deals", "2"], capture_output=True, check=True
        )
    start = partial(_start, world.watch)
    inputs, size, lap = world.inputs, world.size, world.watch.lap
    files = {"finished": inputs.finished, "choice": inputs.choice, "round": inputs.breaks[0]}
    for name, game in files.items():
        (world.folder / name).write_text(write_record(game), "utf-8")
    (world.folder / "season.csv").write_bytes(inputs.season)
    (world.folder / "photo.jpg").write_bytes(inputs.photo)
    replaying, rules = moves_in(inputs.finished) * MOVE, ("--rule", f"set={size.rules.set}")
    turns = [game for game in inputs.positions if legal_moves(game)][: size.deals]
    views = "\n".join(json.dumps(view(game, game.turn).to_json()) for game in turns)

    run("--help", need=start())
    run("play", f"save{lap}", "--bots", ",".join(["planner"] * (size.players - 1)), *rules, need=start(), typed="quit")
    run("replay", "finished", need=start() + replaying)
    run("plan", inputs.hand, "--set", size.rules.set, need=start() + 10 * size.hand * ITEM)
    run("puzzle", 1 + inputs.seed % 50, need=start())
    run(
        "score",
        "season.csv",
        "--games",
        "--rows",
        "games",
        "--players",
        ",".join(inputs.members[:6]),
        need=start() + inputs.season.count(b",") * ITEM,
    )
    run("bot", "planner", need=start() + views.count(",") * ITEM / 10, typed=views)
    run("count", "photo.jpg", need=start("onnxruntime", "PIL.Image") + PHOTO)
    run("hint", "choice", need=start(_KERNEL) + replaying + HINT)
    run("review", "round", "--seat", 0, need=start(_KERNEL) + inputs.choices_to_review * JUDGEMENT)
    bots, rounds = ("--bots", "planner,greedy,greedy,greedy", "--seed", inputs.seed), 13 * size.deals
    run("simulate", *bots, "--games", size.deals, need=start(_KERNEL) + rounds * _ROUND)
    run("arena", *bots, "--deals", size.deals, need=start(_KERNEL) + 4 * rounds * _ROUND)
    deals = max(size.deals // 50, 2)
    run("tips", "--deals", deals, need=start(_KERNEL) + 14 * 4 * 13 * deals * _ROUND)
    if lap:
        return

    copying = world.megabytes * _MEGABYTE
    run("seat-link", world.table(inputs.choice).id, 0, need=start(_STORE, "pydantic"))
    run("backup", "backup", need=start(_STORE) + copying)
    run("restore", "backup", need=start(_STORE) + 2 * copying, case="of what is there")
    _serve(world)
    _join(world)


def _serve(world: World) -> None:
    """Until its first home page."""
    (folder := world.folder / "copy").mkdir()
    (world.folder / "backup").rename(folder / "games.sqlite3")
    with world.watch.timing(
        "mexican-train serve", _start(world.watch, _STORE, "fastapi", "jinja2", "uvicorn", "uvloop")
    ):
        server = world.enter_context(Server(folder))
        httpx.get(server.url, trust_env=False, verify=False).raise_for_status()
    server.kill()


def _join(world: World) -> None:
    """Until the bot has its seat."""
    ada = world.person().host("Ada", set=world.size.rules.set, bot=["planner"] * (world.size.players - 2))
    with world.watch.timing(
        "mexican-train join", _start(world.watch, "websockets.sync.client") + 3 * world.empty_route
    ):
        guest = subprocess.Popen(
            [*_PROGRAM, "join", f"{world.server.url}/t/{ada.table}", "--bot", "planner"], stdout=subprocess.DEVNULL
        )
        world.callback(guest.wait)
        world.callback(guest.kill)
        ada.until(lambda view: len(view["seats"]) == world.size.players)
