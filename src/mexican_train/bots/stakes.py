"""What the end of a round is worth to a seat: its margin, and late in a game its chance of winning."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from mexican_train.engine.views import View

_LAST_ROUNDS = 3
#: With one round to come, a lead of this many points (double-12) multiplies the odds of winning by e.
_POINTS_A_ROUND = 16.0
#: When the game is as good as won or lost, the margin still decides.
_MARGIN_SHARE = 0.1


def margins(points: NDArray[np.float64], seat: int) -> NDArray[np.float64]:
    """The others' mean points minus this seat's. The last axis of `points` is the seats."""
    own: NDArray[np.float64] = points[..., seat]
    others: NDArray[np.float64] = (points.sum(-1) - own) / (points.shape[-1] - 1)
    return others - own


def totals_matter(view: View) -> bool:
    return bool(view.used_hubs) and 0 <= _rounds_to_come(view) < _LAST_ROUNDS


def _rounds_to_come(view: View) -> int:
    return view.rules.rounds - len(view.used_hubs) - 1


def worth(points: NDArray[np.float64], view: View) -> NDArray[np.float64]:
    """In points, or on about that scale."""
    seat, to_come = view.legal[0].seat, _rounds_to_come(view)
    if not totals_matter(view):
        return margins(points, seat)
    usual = _POINTS_A_ROUND * view.rules.set / 12
    totals = points + np.array(view.totals, float)
    odds = np.exp((totals.min(-1, keepdims=True) - totals) / max(usual * to_come**0.5, 0.1))
    # In an even race, one point then moves the result about as far as it moves the margin.
    stake = 4 * usual * (to_come + 1) ** 0.5
    winning: NDArray[np.float64] = stake * odds[..., seat] / odds.sum(-1)
    return winning + _MARGIN_SHARE * margins(points, seat)
