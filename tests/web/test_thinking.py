"""Hard and Expert at a live table."""

import os
import signal
import sys
import time
from concurrent.futures import BrokenExecutor
from contextlib import closing
from pathlib import Path

import pytest

from mexican_train import legal_moves
from mexican_train.bots.pool import BotPool, PoolUnavailable
from tests.support.jobs import wait_for_file
from tests.support.person import play_out
from tests.support.seeding import find_position, seed_table
from tests.support.server import Server


def descendants(pid):
    return [
        int(child) for task in Path(f"/proc/{pid}/task").iterdir() for child in (task / "children").read_text().split()
    ]


def test_hard_and_expert_play_a_round_and_the_server_never_loads_the_kernel(server, person):
    ada = person().host("Ada", set="9", bot=["strong", "expert"])
    ada.do("start")
    play_out([ada])
    assert [seat["bot"] for seat in ada.view["seats"]] == [None, "strong", "expert"]
    if Path("/proc/self/maps").exists():
        loaded = [
            ("llvmlite" in Path(f"/proc/{pid}/maps").read_text())
            for pid in (server.process.pid, *descendants(server.process.pid))
        ]
        assert loaded[0] is False
        assert any(loaded)


def test_no_weaker_bot_moves_during_compilation_and_no_worker_outlives_the_server(tmp_path, person):
    # A compiler that never finishes, so that no race with a real one decides the test.
    began = tmp_path / "began"
    (tmp_path / "numba.py").write_text(f"import threading; open({str(began)!r}, 'w'); threading.Event().wait()")
    path = os.pathsep.join([str(tmp_path), *sys.path])
    env = {"PYTHONPATH": path, "XDG_DATA_HOME": str(tmp_path), "HOME": str(tmp_path)}
    with Server(tmp_path, "--bot-pause", "0", "--db", f"sqlite:///{tmp_path}/games.sqlite3", env=env) as server:
        game = find_position(lambda game: game.turn == 1 and len(legal_moves(game)) > 1, 2)
        table = seed_table(server.db, game, [0], bot="expert")
        ada = person(table.secrets[0], server).connect(table.id)
        wait_for_file(1, began)
        ada.until(lambda view: view["bot_waits"] == "starting")
        assert len(ada.view["round"]["moves"]) == len(game.round.moves)
        workers = descendants(server.process.pid) if Path("/proc/self/task").exists() else []
    while any(Path(f"/proc/{pid}/exe").exists() for pid in workers):
        time.sleep(0.05)


def test_hints_shrink_under_load_the_queue_is_bounded_and_a_dead_worker_is_survived(tmp_path):
    with closing(BotPool(time.time, workers=1)) as pool:
        pool.warm()[0].result()
        assert pool.submit(float).result() == 1
        held, shares = pool.submit(wait_for_file, tmp_path / "go"), [pool.submit(float) for _ in range(63)]
        assert pool.is_busy
        with pytest.raises(PoolUnavailable):
            pool.submit(float)
        (tmp_path / "go").touch()
        assert held.result() == 1
        assert [share.result() for share in shares][::31] == [1 / 2, 1 / 33, 0.02]
        (worker,) = pool._pool._processes
        os.kill(worker, signal.SIGKILL)
        with pytest.raises((BrokenExecutor, PoolUnavailable)):
            pool.submit(wait_for_file, tmp_path / "never").result()
        with pytest.raises(PoolUnavailable):
            pool.submit(float)
