"""A short run of benchmarks/waits, which fails if a route, a command or a documented function is not timed."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = [pytest.mark.long, pytest.mark.skipif(sys.platform != "linux", reason="it needs many loopback addresses")]


def test_every_wait_is_timed():
    command = [sys.executable, "-m", "benchmarks.waits", "--size", "small", "--times", "1", "--seed", "1"]
    done = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    timed, doors = map(int, re.search(r"Timed: (\d+) of (\d+)", done.stdout).groups())
    assert doors - done.stdout.count("Left out:") == timed > 150
