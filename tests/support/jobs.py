"""Jobs for a pool's workers, which must be able to import them."""

import time


def wait_for_file(share, path):
    while not path.exists():
        time.sleep(0.01)
    return share
