"""Train `strong` or the value network, by playing rounds in a league of itself, its snapshots and the other bots."""

from __future__ import annotations

import argparse
import math
import os
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mexican_train.bots.kernel.games import play_seeded
from mexican_train.bots.kernel.policies.network import Network, networks_with, read_network, shipped_networks
from mexican_train.bots.kernel.policies.workspace import new_workspace
from mexican_train.bots.kernel.records import Row
from mexican_train.bots.stakes import margins
from mexican_train.engine.rules import Rules
from mexican_train.intervals import estimate_of
from mexican_train.lab.training.examples import play_examples, value_examples
from mexican_train.lab.training.learner import Examples, Learner, squared_error

_TABLES_A_LESSON = 128
_PROGRESS_SEED, _PROGRESS_DEALS = 999, 1000
_LESSONS_A_SNAPSHOT, _LESSONS_A_REPORT = 50, 50


class TrainingPlan(NamedTuple):
    make: Callable[[int, Row[Network], np.random.Generator], Examples]
    at_a_table: int
    lessons_kept: int
    steps_a_lesson: int
    tables_a_step: int


TRAINING_PLANS = {
    "plays": TrainingPlan(play_examples, at_a_table=128, lessons_kept=24, steps_a_lesson=20, tables_a_step=12),
    "values": TrainingPlan(value_examples, at_a_table=512, lessons_kept=16, steps_a_lesson=32, tables_a_step=6),
}


def train(
    lessons: int,
    seed: int,
    out: Path,
    workers: int,
    start: Network | None = None,
    of: str = "plays",
    rate: float = 2e-3,
) -> None:
    """In each lesson new examples are played with the latest network, while it learns from the earlier ones."""
    chance, plan = np.random.default_rng(seed), TRAINING_PLANS[of]
    learner = Learner(chance, start)
    kept: deque[Examples] = deque(maxlen=plan.lessons_kept * _TABLES_A_LESSON)
    started, before = time.monotonic(), learner.network()
    past, gains = [before if start is None else start], []

    def study(lesson: int) -> None:
        for _ in range(plan.steps_a_lesson if kept else 0):
            tables = [kept[place] for place in chance.integers(len(kept), size=plan.tables_a_step)]
            learner.learn(tables, rate * (0.52 + 0.48 * math.cos(math.pi * lesson / lessons)))

    with ThreadPoolExecutor(workers) as pool:
        for lesson in range(1, lessons + 1):
            latest, guest = learner.network(), past[chance.integers(len(past)) * chance.integers(2)]
            past += [latest] * (lesson % _LESSONS_A_SNAPSHOT == 0)
            networks = (
                networks_with(latest, guest) if of == "plays" else networks_with(None, shipped_networks()[0], latest)
            )
            studied = pool.submit(study, lesson)
            chances = (np.random.default_rng([seed, lesson, table]) for table in range(_TABLES_A_LESSON))
            fresh = list(pool.map(partial(plan.make, plan.at_a_table, networks), chances))
            studied.result()
            kept += fresh
            gains += [squared_error(before, table) - squared_error(latest, table) for table in fresh[::4]]
            if lesson % _LESSONS_A_REPORT == 0 or lesson == lessons:
                learner.save(out)
                progress = f"the squared error on new examples has fallen by {estimate_of(gains):.2f}"
                if of == "plays":
                    progress += f", margin about {_margin(learner.network()):+.1f} against three strong-1"
                print(f"{time.monotonic() - started:5.0f} s, lesson {lesson}: {progress}", flush=True)
                before, gains = (learner.network() if of == "values" else before), []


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
    parser.add_argument("--rate", type=float, default=2e-3, help="the learning rate at first")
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
        train(options.lessons, options.seed, options.out, options.workers, start, options.of, options.rate)


if __name__ == "__main__":
    main()
