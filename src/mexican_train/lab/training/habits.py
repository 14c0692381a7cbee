"""Fit the likings that make the plays of `strong` most probable: python -m mexican_train.lab.training.habits OUT."""

from __future__ import annotations

import argparse

import numpy as np
from numpy.typing import NDArray

from mexican_train.bots.kernel.inference.habits import HABITS, watch
from mexican_train.bots.kernel.policies.network import networks_with, shipped_networks
from mexican_train.bots.kernel.rules.state import new_rounds
from mexican_train.lab.training.examples import any_table

_MOST_PLAYS, _AT_A_TABLE, _STEPS = 8, 250, 80
#: Every habit is taken to have been seen this often more, so that none is ruled out.
_DOUBT = 2.0


def fit(tables: int, seed: int) -> tuple[NDArray[np.float32], float]:
    """Also gives the geometric mean of the chance that they give to the play that was made."""
    chance, networks = np.random.default_rng(seed), networks_with(guest=shipped_networks()[1])
    seen = np.full((tables, _AT_A_TABLE, _MOST_PLAYS, 2), HABITS, np.int16)
    for rows in seen:
        rules, players, work = any_table(chance)
        watch(new_rounds(rules, players)[0], networks, work, rows)
    habits = seen.reshape(-1, _MOST_PLAYS, 2)
    likings, chosen = np.append(np.ones(HABITS), 0), np.bincount(habits[:, 0].ravel(), minlength=HABITS + 1)
    for _ in range(_STEPS):
        shares = likings[habits[..., 0]] * likings[habits[..., 1]]
        shares /= shares.sum(1, keepdims=True)
        expected = np.bincount(habits.ravel(), shares.repeat(2), HABITS + 1)
        likings *= ((chosen + _DOUBT) / (expected + _DOUBT * 2 * likings / (1 + likings) + 1e-9)) ** 0.5
    return likings[:-1].astype(np.float32), float(np.exp(np.log(shares[:, 0]).mean()))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m mexican_train.lab.training.habits", description=__doc__)
    parser.add_argument("out", type=argparse.FileType("wb"), help="where to write them, as .npz")
    options = parser.parse_args()
    likings, chance = fit(800, 2026)
    np.savez(options.out, likings=likings)
    print(f"The play that was made gets a chance of {chance:.0%}.")


if __name__ == "__main__":
    main()
