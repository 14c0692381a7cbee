"""The sum of many whole games between bots that keep their seats."""

from __future__ import annotations

from typing import Any

import numpy as np

from mexican_train.lab.series import Played, Series


class Simulation:
    """Keeps sums and no games, so that memory does not grow with their number."""

    def __init__(self, series: Series) -> None:
        self._series = series
        self.games = 0
        self._points, self._wins = np.zeros((2, len(series.bots)), np.int64)

    def count(self, played: Played) -> None:
        self.games += len(played.points)
        self._points += played.points.sum((0, 1))
        self._wins += played.wins.sum((0, 1))

    def to_json(self, seconds: float) -> dict[str, Any]:
        series, rounds = self._series, self.games * self._series.rounds
        return {
            "games": self.games,
            "rounds": rounds,
            "seconds": seconds,
            "seed": series.seed,
            "rules": series.rules.to_json(),
            "seats": [
                {"bot": bot, "points_per_round": points / rounds, "wins": wins}
                for bot, points, wins in zip(series.bots, self._points.tolist(), self._wins.tolist(), strict=True)
            ],
        }
