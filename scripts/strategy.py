"""Measure the figures of the strategy guide, and write them where the app reads them."""

from __future__ import annotations

import json
from typing import Any

from mexican_train import Rules
from mexican_train.bots.stakes import margins
from mexican_train.engine.rules import PRESETS
from mexican_train.intervals import Estimate, Running
from mexican_train.lab.arena import Arena
from mexican_train.lab.series import Series
from mexican_train.lab.tips import measure_tip, measure_tips
from mexican_train.lab.workers import playing
from mexican_train.processes import cores
from mexican_train.web.practice.strategy import FIGURES

PLAYERS, SEED, DEALS, ROUNDS = 4, 1, 1500, 50_000
#: Games among networks are slow.
DEALS_AMONG_THE_STRONG = 300
DUELS = (("greedy", "random"), ("planner", "greedy"), ("strong", "planner"))


def starting(rules: Rules) -> Estimate:
    """The starter's margin in first rounds."""
    found = Running()
    with playing(Series(("planner",) * PLAYERS, rules, SEED, 1), range(4 * ROUNDS), cores()) as batches:
        for played in batches:
            found.add(sum(margins(played.points[:, 0], seat) * played.starts[:, 0, seat] for seat in range(PLAYERS)))
    return found.estimate


def won(bot: str, field: str, rules: Rules, rounds: int) -> Estimate:
    arena = Arena(Series((bot, *[field] * (PLAYERS - 1)), rules, SEED, rounds, every_seat=True))
    list(arena.play(ROUNDS // PLAYERS if rounds == 1 else DEALS, None, cores()))
    return arena.tally.measures(arena.series, 0)["won"]


def among_the_strong(rules: Rules, tip: int) -> dict[str, float]:
    series = Series(("planner", *["strong-1"] * (PLAYERS - 1)), rules, SEED, rules.rounds, True)
    return measure_tip(series, tip, DEALS_AMONG_THE_STRONG, cores())


def measure(rules: Rules) -> dict[str, Any]:
    tips = measure_tips(rules, PLAYERS, DEALS, SEED, cores(), lambda _: None)["tips"]
    return {
        "tips": [
            {key: tip[key] for key in ("tip", "naive", "planner")} | {"strong": among_the_strong(rules, tip["tip"])}
            for tip in tips
        ],
        "starting": starting(rules),
        "duels": [
            {
                "bot": bot,
                "field": field,
                "round": won(bot, field, rules, 1),
                "game": won(bot, field, rules, rules.rounds),
            }
            for bot, field in DUELS
        ],
    }


if __name__ == "__main__":
    presets = {preset: measure(Rules(preset).for_players(PLAYERS)) for preset in PRESETS}
    figures = json.dumps(
        {"players": PLAYERS, "seed": SEED, "deals": DEALS, "strong_deals": DEALS_AMONG_THE_STRONG, "presets": presets}
    )
    rounded = json.loads(figures, parse_float=lambda text: round(float(text), 4))
    FIGURES.write_text(json.dumps(rounded, indent=1) + "\n", encoding="utf-8")
