"""Measure `planner` against three `greedy`: first rounds, default rules, each deal from every seat."""

from __future__ import annotations

import argparse
import time
from statistics import NormalDist, fmean, stdev

from mexican_train import Seeded, new_game, shuffle
from mexican_train.bots import make_bot
from mexican_train.lab.games import play_round

SEATS = range(4)


def play_from_every_seat(seed: int, number: int) -> tuple[float, float]:
    """The mean points a round of `planner`, and of the others, on one deal."""
    game = new_game([str(seat) for seat in SEATS])
    tiles = shuffle(game, Seeded(seed, number))
    own, others = [], []
    for planner in SEATS:
        bots = [make_bot("planner" if seat == planner else "greedy") for seat in SEATS]
        scores = list(play_round(game, tiles, bots).totals)
        own.append(scores.pop(planner))
        others += scores
    return fmean(own), fmean(others)


def with_interval(values: list[float]) -> str:
    """Each value is one deal, since the four rounds of a deal are not independent."""
    half_width = NormalDist().inv_cdf(0.975) * stdev(values) / len(values) ** 0.5
    return f"{fmean(values):5.2f} ± {half_width:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.deals < 2:
        parser.error("an interval needs at least 2 deals")
    started = time.process_time()
    deals = [play_from_every_seat(options.seed, number) for number in range(options.deals)]
    speed = len(deals) * len(SEATS) / (time.process_time() - started)
    print(f"Points a round with 95% intervals: {len(deals)} deals, {speed:.0f} rounds a second of CPU time")
    print("planner", with_interval([own for own, _ in deals]))
    print("greedy ", with_interval([others for _, others in deals]))
    print("margin ", with_interval([others - own for own, others in deals]))


if __name__ == "__main__":
    main()
