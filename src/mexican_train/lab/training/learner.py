"""The network in NumPy, with its gradient and Adam."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mexican_train.bots.kernel.policies.network import Network

#: Scores are learnt in units of this many points, so that the weights stay near 1.
_POINTS = 10
_MOMENTUM, _SQUARES, _DECAY = 0.9, 0.999, 0.01
#: The running average reaches back over about one part in this many of all the steps.
_AVERAGE = 6


class Examples(NamedTuple):
    """For each position, up to a fixed number of plays. Those that are not real have a weight of 0."""

    inputs: NDArray[np.float32]
    margins: NDArray[np.float32]
    weights: NDArray[np.float32]


class Learner:
    def __init__(self, chance: np.random.Generator, start: Network | None = None) -> None:
        # Each of these is one flat vector, which `_named` shows as the network's layers.
        self.weights, self._mean, self._square = np.zeros((3, Network.layout.itemsize // 4), np.float32)
        layers = _named(self.weights)
        for layer in (layers.first, layers.second, layers.last):
            layer[:] = chance.normal(0, len(layer) ** -0.5, layer.shape)
        if start is not None:
            for name in Network.fields():
                setattr(layers, name, getattr(start, name))
            layers.last /= _POINTS
        self._average = self.weights.copy()
        self._steps = 0

    def loss_and_gradient(self, examples: Examples) -> tuple[float, NDArray[np.float32]]:
        """Half the squared error of the differences between plays, or of a value that stands alone."""
        layers, (positions, plays, width) = _named(self.weights), examples.inputs.shape
        inputs = examples.inputs.reshape(-1, width)
        wide = np.maximum(inputs @ layers.first + layers.first_bias, 0)
        narrow = np.maximum(wide @ layers.second + layers.second_bias, 0)
        errors, weights = (
            (narrow @ layers.last).reshape(positions, plays) - examples.margins / _POINTS,
            examples.weights,
        )
        if plays > 1:
            errors -= (errors * weights).sum(1, keepdims=True) / weights.sum(1, keepdims=True)
        at_score = (errors * weights).reshape(-1) / positions
        at_narrow = np.outer(at_score, layers.last) * (narrow > 0)
        at_wide = at_narrow @ layers.second.T * (wide > 0)
        gradient = np.empty_like(self.weights)
        parts = _named(gradient)
        parts.last = at_score @ narrow
        parts.second, parts.second_bias = wide.T @ at_narrow, at_narrow.sum(0)
        parts.first, parts.first_bias = inputs.T @ at_wide, at_wide.sum(0)
        return float((np.square(errors) * weights).sum()) / positions / 2, gradient

    def learn(self, examples: Examples, rate: float) -> float:
        """Gives the loss before the step."""
        loss, gradient = self.loss_and_gradient(examples)
        self._steps += 1
        self._mean += (1 - _MOMENTUM) * (gradient - self._mean)
        self._square += (1 - _SQUARES) * (gradient**2 - self._square)
        spread = np.sqrt(self._square / (1 - _SQUARES**self._steps)) + 1e-8
        self.weights -= rate * (self._mean / (1 - _MOMENTUM**self._steps) / spread + _DECAY * self.weights)
        self._average += _AVERAGE / (_AVERAGE + self._steps) * (self.weights - self._average)
        # An unused unit's numbers sink towards zero, and processors are very slow with the smallest floats.
        for values in (self.weights, self._average, self._mean, self._square):
            values[np.abs(values) < 1e-15] = 0
        return loss

    def network(self) -> Network:
        """A running average of the weights, which is steadier than the latest. Its scores are in points."""
        network = _named(self._average.copy())
        network.last *= _POINTS
        return network

    def save(self, path: Path) -> None:
        network = self.network()
        with path.open("wb") as file:
            np.savez(file, **{name: getattr(network, name) for name in Network.fields()})


def outputs(network: Network, inputs: NDArray[np.float32]) -> NDArray[np.float32]:
    wide = np.maximum(inputs.reshape(-1, inputs.shape[-1]) @ network.first + network.first_bias, 0)
    narrow = np.maximum(wide @ network.second + network.second_bias, 0)
    return np.reshape(narrow @ network.last, inputs.shape[:-1])


def _named(values: NDArray[np.float32]) -> Network:
    return Network.viewing(values)[0]
