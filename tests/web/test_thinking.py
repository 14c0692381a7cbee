"""Hard and Expert at a live table."""

import os
import signal
import time
from concurrent.futures import BrokenExecutor
from contextlib import closing
from pathlib import Path

import pytest

from mexican_train.bots.thinkers import NotThinking, Thinkers
from tests.support.person import play_out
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
        assert (loaded[0], any(loaded)) == (False, True)


def test_the_first_game_does_not_wait_for_compilation_and_no_worker_outlives_the_server(tmp_path, person):
    env = {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "XDG_DATA_HOME": str(tmp_path), "HOME": str(tmp_path)}
    with Server(tmp_path, "--bot-pause", "0", env=env) as server:
        ada = person(at=server).host("Ada", set="9", bot=["expert", "expert"])
        ada.do("start")
        play_out([ada])
        assert not list(tmp_path.rglob("*explore*.nbc"))
        workers = descendants(server.process.pid) if Path("/proc/self/task").exists() else []
    deadline = time.monotonic() + 60
    while any(Path(f"/proc/{pid}/exe").exists() for pid in workers):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_budgets_shrink_under_load_the_queue_is_bounded_and_a_dead_worker_is_survived():
    with closing(Thinkers(time.time, workers=1)) as thinkers:
        thinkers.warm()[0].result(60)
        assert thinkers.submit(float).result() == 1
        # Each of these sleeps for its share of a second.
        sleeps, shares = thinkers.submit(time.sleep), [thinkers.submit(float) for _ in range(63)]
        with pytest.raises(NotThinking):
            thinkers.submit(float)
        assert (sleeps.result(), [share.result() for share in shares][::31]) == (None, [1 / 2, 1 / 33, 0.02])
        (worker,) = thinkers._pool._processes
        os.kill(worker, signal.SIGKILL)
        with pytest.raises((BrokenExecutor, NotThinking)):
            thinkers.submit(time.sleep).result()
        with pytest.raises(NotThinking):
            thinkers.submit(float)
