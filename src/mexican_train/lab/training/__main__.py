"""Train `strong` or the value network, by playing rounds in a league of itself, its snapshots and the other bots."""

from __future__ import annotations

import argparse
import math
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mexican_train.bots.kernel.games import play_seeded
from mexican_train.bots.kernel.policies.network import Network, networks_with, read_network, shipped_networks
from mexican_train.bots.kernel.policies.workspace import new_workspace
from mexican_train.bots.kernel.records import Row
from mexican_train.bots.stakes import margins
from mexican_train.engine.rules import Rules
from mexican_train.lab.training.examples import PLAYS_COMPARED, fill_examples, fill_values, no_examples
from mexican_train.lab.training.learner import Examples, Learner

_TABLES_A_LESSON = 64
_PROGRESS_SEED, _PROGRESS_DEALS = 999, 1000
_LESSONS_A_SNAPSHOT = 50
#: A network that has already been trained learns more gently.
_RATE, _RATE_OF_A_TRAINED = 3e-3, 1.5e-3


class TrainingPlan(NamedTuple):
    fill: Callable[[Examples, Row[Network], np.random.Generator], None]
    plays: int
    at_a_table: int
    lessons_kept: int
    steps_a_lesson: int


TRAINING_PLANS = {
    "plays": TrainingPlan(fill_examples, PLAYS_COMPARED, at_a_table=256, lessons_kept=64, steps_a_lesson=48),
    "values": TrainingPlan(fill_values, 1, at_a_table=2048, lessons_kept=16, steps_a_lesson=160),
}
_BATCH = 1024


def train(lessons: int, seed: int, out: Path, workers: int, start: Network | None = None, of: str = "plays") -> None:
    """In each lesson new examples are played with the latest network, while it learns from the earlier ones."""
    chance, (fill, plays, at_a_table, lessons_kept, steps) = np.random.default_rng(seed), TRAINING_PLANS[of]
    learner, size = Learner(chance, start), at_a_table * _TABLES_A_LESSON
    kept, fresh = no_examples(size * min(lessons, lessons_kept), plays), no_examples(size, plays)
    started, losses = time.monotonic(), [0.0]

    def study(lesson: int) -> None:
        rate = (_RATE if start is None else _RATE_OF_A_TRAINED) * (0.51 + 0.49 * math.cos(math.pi * lesson / lessons))
        for _ in range(steps if lesson else 0):
            rows = chance.integers(min(lesson, lessons_kept) * size, size=_BATCH)
            losses.append(learner.learn(Examples(*(part[rows] for part in kept)), rate))

    with ThreadPoolExecutor(workers) as pool:
        for lesson in range(lessons):
            latest = learner.network()
            if lesson % _LESSONS_A_SNAPSHOT == 0:
                past = latest
            networks = (
                networks_with(latest, past) if of == "plays" else networks_with(None, shipped_networks()[1], latest)
            )
            jobs = [pool.submit(study, lesson)]
            for table in range(_TABLES_A_LESSON):
                share = Examples(*(part[table * at_a_table :][:at_a_table] for part in fresh))
                jobs.append(pool.submit(fill, share, networks, np.random.default_rng([seed, lesson, table])))
            for job in jobs:
                job.result()
            for old, new in zip(kept, fresh, strict=True):
                old[lesson % lessons_kept * size :][:size] = new
            if (lessons - 1 - lesson) % max(lessons // 6, 1) == 0:
                learner.save(out)
                progress = f"loss {np.mean(losses[-20 * steps :]):.4f}"
                if of == "plays":
                    progress += f", margin about {_margin(learner.network()):+.1f} against three strong-1"
                print(
                    f"{time.monotonic() - started:5.0f} s, {(lesson + 1) * size:>11,} examples: {progress}", flush=True
                )


def _margin(network: Network) -> float:
    """For showing progress only. benchmarks/strength.py measures on other seeds."""
    sums, networks = np.zeros((4, _PROGRESS_DEALS, 3, 4), np.int64), networks_with(network)
    for seat in range(4):
        work = new_workspace(["strong" if player == seat else "strong-1" for player in range(4)])
        play_seeded(Rules(), work, _PROGRESS_SEED, range(_PROGRESS_DEALS), 1, seat, sums[seat], networks=networks)
    return float(np.mean([margins(sums[seat, :, 0].astype(float), seat) for seat in range(4)]))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m mexican_train.lab.training", description=__doc__)
    parser.add_argument("out", type=Path, help="where to write the weights, as .npz")
    parser.add_argument("--lessons", type=int, default=1000, help="each plays 16,384 new choices, or 131,072 values")
    parser.add_argument("--of", choices=TRAINING_PLANS, default="plays", help="what the network scores")
    parser.add_argument("--start", type=Path, help="weights to go on from; without them it starts from nothing")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--workers", type=int, default=os.cpu_count() or 1)
    options = parser.parse_args()
    if min(options.lessons, options.workers) < 1 or options.seed < 0 or not options.out.parent.is_dir():
        parser.error("give at least one lesson and worker, a seed from 0 up, and a file in a folder that exists")
    try:
        from threadpoolctl import threadpool_limits
    except ImportError:
        parser.error('training needs the extra "train": pip install ".[train]"')
    try:
        start = read_network(options.start) if options.start else None
    except (OSError, ValueError, KeyError) as error:
        parser.error(f"{options.start} does not hold a network's weights: {error}")
    # The matrices are small, so BLAS's own threads would only take the cores from the games.
    with threadpool_limits(1):
        train(options.lessons, options.seed, options.out, options.workers, start, options.of)


if __name__ == "__main__":
    main()
