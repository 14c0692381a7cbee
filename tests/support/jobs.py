"""Jobs for a pool's workers, which must be able to import them."""

import os
import time
from concurrent.futures import ThreadPoolExecutor


def wait_for_file(share, path):
    while not path.exists():
        time.sleep(0.01)
    return share


def own_policy(_share):
    return os.sched_getscheduler(0)


def until_ready(ask, ready):
    deadline = time.monotonic() + 120
    while not ready(answer := ask().json()):
        assert time.monotonic() < deadline, answer
        time.sleep(0.5)
    return answer


def at_once(*jobs):
    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(lambda job: job(), jobs))
