"""Train the network of `strong` from nothing, by playing rounds against itself and the rule-based bots."""

from __future__ import annotations

import argparse
import math
import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from mexican_train.bots.kernel.games import play_seeded
from mexican_train.bots.kernel.policies.network import Network
from mexican_train.bots.kernel.policies.workspace import new_workspace
from mexican_train.engine.rules import Rules
from mexican_train.lab.training.learner import Examples, Learner
from mexican_train.lab.training.tables import fill_examples, no_examples

_AT_A_TABLE, _TABLES_A_LESSON, _LESSONS_KEPT = 256, 64, 48
_BATCH, _STEPS_A_LESSON, _RATE = 1024, 48, 3e-3
_PROGRESS_SEED = 999


def train(lessons: int, seed: int, out: Path, workers: int) -> None:
    """In each lesson new examples are played with the latest network, while it learns from the earlier ones."""
    chance = np.random.default_rng(seed)
    learner, size = Learner(chance), _AT_A_TABLE * _TABLES_A_LESSON
    kept, fresh = no_examples(size * min(lessons, _LESSONS_KEPT)), no_examples(size)
    started = time.monotonic()

    def study(lesson: int) -> None:
        rate = _RATE * (0.02 + 0.49 * (1 + math.cos(math.pi * lesson / lessons)))
        for _ in range(_STEPS_A_LESSON if lesson else 0):
            rows = chance.integers(min(lesson, _LESSONS_KEPT) * size, size=_BATCH)
            learner.learn(Examples(*(part[rows] for part in kept)), rate)

    with ThreadPoolExecutor(workers) as pool:
        for lesson in range(lessons):
            network, jobs = learner.network(), [pool.submit(study, lesson)]
            for table in range(_TABLES_A_LESSON):
                share = Examples(*(part[table * _AT_A_TABLE :][:_AT_A_TABLE] for part in fresh))
                jobs.append(pool.submit(fill_examples, share, network, np.random.default_rng([seed, lesson, table])))
            for job in jobs:
                job.result()
            for old, new in zip(kept, fresh, strict=True):
                old[lesson % _LESSONS_KEPT * size :][:size] = new
            if (lessons - 1 - lesson) % max(lessons // 12, 1) == 0:
                learner.save(out)
                print(
                    f"{time.monotonic() - started:5.0f} s, {(lesson + 1) * size:>11,} positions: "
                    f"margin about {_margin(learner.network()):+.1f} against three planner",
                    flush=True,
                )


def _margin(network: Network) -> float:
    """For showing progress only. benchmarks/strength.py measures on other seeds."""
    sums = np.zeros((8000, 3, 4), np.int64)
    bots = ["strong", "planner", "planner", "planner"]
    play_seeded(Rules(), new_workspace(bots), _PROGRESS_SEED, range(len(sums)), 3, 0, sums, network=network)
    return float(sums[:, 0, 1:].mean() - sums[:, 0, 0].mean()) / 3


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m mexican_train.lab.training", description=__doc__)
    parser.add_argument("out", type=Path, help="where to write the weights, as .npz")
    parser.add_argument("--lessons", type=int, default=1000, help="each plays 16,384 new positions")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--workers", type=int, default=os.cpu_count() or 1)
    options = parser.parse_args()
    if min(options.lessons, options.workers) < 1 or options.seed < 0 or not options.out.parent.is_dir():
        parser.error("give at least one lesson and worker, a seed from 0 up, and a file in a folder that exists")
    try:
        from threadpoolctl import threadpool_limits
    except ImportError:
        parser.error('training needs the extra "train": pip install ".[train]"')
    # The matrices are small, so BLAS's own threads would only take the cores from the games.
    with threadpool_limits(1):
        train(options.lessons, options.seed, options.out, options.workers)


if __name__ == "__main__":
    main()
