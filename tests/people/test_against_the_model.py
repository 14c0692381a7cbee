"""People do everything that gives or takes away access, in any order, and the server agrees with a small model.

For the long test, MODEL_SEEDS=17 repeats any one seed, and MODEL_SEEDS=100-400 runs a range.
"""

import os
import sys

import pytest

from tests.people.driver import start_server
from tests.people.steps import Run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="each device needs loopback addresses of its own")

STEPS = 120
#: Chosen so that between them they meet every fault in benchmarks/put_back.py. Run that after changing a step.
USUAL_SEEDS = (4717, 11925, 5355)
#: Each of these has found a fault.
TELLING_SEEDS = (74, 394, 1028, 1071, 1971, 9872, 11400)


def long_seeds():
    first, _, last = os.environ.get("MODEL_SEEDS", "").partition("-")
    return range(int(first), int(last or first) + 1) if first else [*TELLING_SEEDS, *range(40)]


def run(folder, seeds):
    with start_server(folder) as server:
        for seed in seeds:
            Run(server, seed).take(STEPS)
    assert server.log == ""


def test_the_server_agrees_with_the_model(tmp_path):
    run(tmp_path, USUAL_SEEDS)


@pytest.mark.long
@pytest.mark.parametrize("seed", long_seeds())
def test_the_server_agrees_with_the_model_for_many_seeds(tmp_path, seed):
    run(tmp_path, [seed])
