"""Adam, run in the eigenvectors of a layer's gradients (SOAP), since inputs that overlap slow plain Adam down."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

_MOMENTUM, _SQUARES, _DECAY = 0.95, 0.995, 0.01
_STEPS_TO_WARM_UP, _STEPS_A_ROTATION = 50, 40


class Optimiser:
    def __init__(self, weights: NDArray[np.float32]) -> None:
        """It changes `weights` in place."""
        self._weights = weights.reshape(len(weights), -1)
        self._mean, self._square = np.zeros((2, *self._weights.shape), np.float32)
        self._spreads = [np.zeros((size, size), np.float32) for size in self._weights.shape]
        self._rows, self._columns = (np.eye(size, dtype=np.float32) for size in self._weights.shape)
        self._steps = 0

    def step(self, gradient: NDArray[np.float32], rate: float) -> None:
        gradient = gradient.reshape(self._weights.shape)
        self._steps += 1
        for spread, side in zip(self._spreads, (gradient, gradient.T), strict=True):
            spread += (1 - _SQUARES) * (side @ side.T - spread)
        if self._steps % _STEPS_A_ROTATION == 10:
            self._rotate()
        turned = self._rows.T @ gradient @ self._columns
        self._mean += (1 - _MOMENTUM) * (turned - self._mean)
        self._square += (1 - _SQUARES) * (turned**2 - self._square)
        size = np.sqrt(self._square / (1 - _SQUARES**self._steps)) + 1e-7
        change = self._rows @ (self._mean / size) @ self._columns.T + _DECAY * self._weights
        self._weights -= rate * min(self._steps / _STEPS_TO_WARM_UP, 1) * change

    def _rotate(self) -> None:
        rows, columns = (np.linalg.eigh(spread)[1] for spread in self._spreads)
        left, right = rows.T @ self._rows, self._columns.T @ columns
        self._mean, self._square = left @ self._mean @ right, left**2 @ self._square @ right**2
        self._rows, self._columns = rows, columns
        # An unused unit's numbers sink towards zero, and processors are very slow with the smallest floats.
        for values in (self._mean, self._square, *self._spreads, rows, columns, self._weights):
            values[np.abs(values) < 1e-18] = 0
