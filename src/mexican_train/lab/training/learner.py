"""The network in NumPy, with its gradient."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mexican_train.bots.kernel.policies.inputs import POOLED
from mexican_train.bots.kernel.policies.network import Network
from mexican_train.lab.training.optimiser import Optimiser

Floats = NDArray[np.float32]

#: Scores are learnt in units of this many points, and the pooled units in these, so that the weights stay near 1.
_POINTS, _POOLED_SCALE = 10, 0.25
#: The running average reaches back over about one part in this many of all the steps.
_AVERAGE = 4
_LAYERS = ("by_number", "first", "first_bias", "second", "second_bias", "last", "last_for_rivals")


class Examples(NamedTuple):
    """From one table. For each position, up to a fixed number of plays. Those that are not real have a weight of 0.

    A value's position has one set of inputs, and two `margins` to learn: the seat's points and its rivals' mean.
    """

    inputs: Floats
    #: By position, play and number.
    numbers: Floats
    margins: Floats
    weights: Floats

    @property
    def are_values(self) -> bool:
        return len(self.inputs[0]) == 1


class _Pass(NamedTuple):
    by_number: Floats
    inputs: Floats
    wide: Floats
    narrow: Floats
    last: Floats
    scores: Floats


class Learner:
    def __init__(self, chance: np.random.Generator, start: Network | None = None) -> None:
        """Units that `start` does not use begin at random, and at first change no score."""
        # Each of these is one flat vector, which `_named` shows as the network's layers.
        self.weights = np.zeros(Network.layout.itemsize // 4, np.float32)
        layers = _named(self.weights)
        if start is None:
            layers.last[:] = chance.normal(0, len(layers.last) ** -0.5, len(layers.last))
        else:
            for name in _LAYERS:
                setattr(layers, name, getattr(start, name))
            _rescale(layers, -1)
        for layer in (layers.by_number, layers.first, layers.second):
            unused = ~layer.any(0)
            layer[:, unused] = chance.normal(0, len(layer) ** -0.5, (len(layer), unused.sum()))
        self._optimisers = {name: Optimiser(getattr(layers, name)) for name in _LAYERS}
        self._average, self._steps = self.weights.copy(), 0

    def loss_and_gradient(self, tables: Sequence[Examples]) -> tuple[float, Floats]:
        """Half the squared error of the differences between plays, or of values."""
        layers, gradient = _named(self.weights), np.zeros_like(self.weights)
        parts, positions, loss = _named(gradient), sum(len(table.weights) for table in tables), 0.0
        for examples in tables:
            by_number, inputs, wide, narrow, last, scores = _forward(layers, examples, _POOLED_SCALE)
            errors = _errors(scores - examples.margins / np.float32(_POINTS), examples)
            loss += float((np.square(errors) * examples.weights).sum()) / positions / 2
            at_scores = (errors * examples.weights).reshape(len(narrow), -1) / positions
            at_narrow = at_scores @ last * (narrow > 0)
            at_wide = at_narrow @ layers.second.T * (wide > 0)
            at_number = (at_wide @ layers.first[-POOLED:].T)[:, None] * (by_number > 0)
            for part, at_last in zip((parts.last, parts.last_for_rivals), at_scores.T @ narrow, strict=False):
                part[:] += at_last
            parts.second += wide.T @ at_narrow
            parts.second_bias += at_narrow.sum(0)
            parts.first += inputs.T @ at_wide
            parts.first_bias += at_wide.sum(0)
            parts.by_number += _rows(examples.numbers).T @ _rows(at_number) * _POOLED_SCALE
        return loss, gradient

    def learn(self, tables: Sequence[Examples], rate: float) -> float:
        """Gives the loss before the step."""
        loss, gradient = self.loss_and_gradient(tables)
        for name, optimiser in self._optimisers.items():
            optimiser.step(getattr(_named(gradient), name), rate)
        self._steps += 1
        self._average += _AVERAGE / (_AVERAGE + self._steps) * (self.weights - self._average)
        return loss

    def network(self) -> Network:
        """A running average of the weights, which is steadier than the latest. Its scores are in points."""
        network = _named(self._average.copy())
        _rescale(network, 1)
        network.detailed[0] = 1
        return network

    def save(self, path: Path) -> None:
        network = self.network()
        with path.open("wb") as file:
            np.savez(file, **{name: getattr(network, name) for name in Network.fields()})


def outputs(network: Network, examples: Examples) -> Floats:
    return _forward(network, examples, 1).scores


def squared_error(network: Network, examples: Examples) -> float:
    """The mean for a position, in points."""
    errors = _errors(outputs(network, examples) - examples.margins, examples)
    return float((np.square(errors) * examples.weights).sum()) / len(errors)


def _forward(layers: Network, examples: Examples, pooled_scale: float) -> _Pass:
    inputs = _rows(examples.inputs)
    by_number = (_rows(examples.numbers) @ (layers.by_number * pooled_scale)).reshape(len(inputs), -1, POOLED)
    np.maximum(by_number, 0, out=by_number)
    inputs = np.concatenate([inputs, np.ones(by_number.shape[1], np.float32) @ by_number], 1)
    wide = np.maximum(inputs @ layers.first + layers.first_bias, 0)
    narrow = np.maximum(wide @ layers.second + layers.second_bias, 0)
    last = np.stack([layers.last, layers.last_for_rivals][: 1 + examples.are_values])
    return _Pass(by_number, inputs, wide, narrow, last, (narrow @ last.T).reshape(examples.weights.shape))


def _errors(errors: Floats, examples: Examples) -> Floats:
    """Of a position's plays only the differences are learnt."""
    if not examples.are_values:
        errors -= (errors * examples.weights).sum(1, keepdims=True) / examples.weights.sum(1, keepdims=True)
    return errors


def _rescale(network: Network, power: int) -> None:
    network.last *= _POINTS**power
    network.last_for_rivals *= _POINTS**power
    network.by_number *= _POOLED_SCALE**power


def _rows(values: Floats) -> Floats:
    return values.reshape(-1, values.shape[-1])


def _named(values: Floats) -> Network:
    return Network.viewing(values)[0]
