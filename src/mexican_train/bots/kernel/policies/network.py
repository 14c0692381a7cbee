"""The networks: their weights, and the space in which they score plays."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from importlib.resources import as_file, files
from pathlib import Path
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from mexican_train.bots.kernel.policies.inputs import INPUTS, NUMBER_INPUTS, POOLED, RIVALS, Inputs, NumberInputs
from mexican_train.bots.kernel.policies.value_inputs import SeatInputs, ValueInputs
from mexican_train.bots.kernel.records import Grid, Record, Row
from mexican_train.bots.kernel.rules.state import MOST_PLAYS, NUMBERS, SEATS, Hand

WIDE, NARROW = 128, 32
#: A row of networks has `strong`, `strong-1`, a guest that training or a measurement brings, and the value network.
NETWORKS, VALUE = 4, 3
#: For the rivals' chances of holding a number: four for each of them, and two for a train's owner.
CHANCES = 16
_CACHE_LINE = 64


class Network(Record):
    """A smaller network is padded with zeros. Only one that is `detailed` reads the inputs from `Inputs.table` on."""

    by_number: Annotated[NDArray[np.float32], np.float32, NUMBER_INPUTS, POOLED]
    first: Annotated[NDArray[np.float32], np.float32, INPUTS, WIDE]
    first_bias: Annotated[NDArray[np.float32], np.float32, WIDE]
    second: Annotated[NDArray[np.float32], np.float32, WIDE, NARROW]
    second_bias: Annotated[NDArray[np.float32], np.float32, NARROW]
    last: Annotated[NDArray[np.float32], np.float32, NARROW]
    #: The value network's second output.
    last_for_rivals: Annotated[NDArray[np.float32], np.float32, NARROW]
    #: Only the first counts. The rest keep the next network on a cache line.
    detailed: Annotated[NDArray[np.float32], np.float32, _CACHE_LINE // 4]


class NumberSums(Record):
    units: Annotated[Row[float], POOLED]


class Scoring(Record):
    #: One for each legal play, in points.
    scores: Annotated[Row[float], MOST_PLAYS]
    #: The hand after the play that is being described, and its spares.
    after: Hand
    spares: Hand
    #: For each number, the share of the hidden tiles that bear it.
    unseen: Annotated[Row[float], NUMBERS]
    #: The next player, whoever is nearest to going out, and the next player but one.
    rivals: Annotated[Row[int], RIVALS]
    #: For each number, the numbers that share a hidden tile with it.
    hidden: Annotated[Row[int], np.int32, NUMBERS]
    #: For each of `rivals` and each number, how many such tiles they are expected to hold.
    bearing: Annotated[Grid[float], RIVALS, NUMBERS]
    chances: Annotated[Row[float], CHANCES]
    #: The inverse of the set's highest number, since a division is slow.
    per_pip: float
    #: The turns that the leader needs.
    turns_left: int
    inputs: Inputs
    numbers: Annotated[Row[NumberInputs], NUMBERS]
    #: The hand after each cover that is tried.
    covered: Hand
    #: For each number, its layer's sums over the inputs that all plays share; and over all, for the latest number.
    shared: Annotated[Row[NumberSums], NUMBERS]
    sums: Annotated[Row[float], POOLED]
    nothing: Annotated[Row[float], POOLED]
    #: The first layer's sums over the inputs that all plays share.
    position: Annotated[Row[float], WIDE]
    wide: Annotated[Row[float], WIDE]
    narrow: Annotated[Row[float], NARROW]


class Valuing(Record):
    #: For each seat, what it is left with or can expect.
    points: Annotated[Row[float], SEATS]
    #: For each number, the numbers that share a tile with it: off the table, and in the boneyard.
    unlaid: Annotated[Row[int], np.int32, NUMBERS]
    boneyard: Annotated[Row[int], np.int32, NUMBERS]
    #: About how many turns each seat needs, and the seats in that order.
    turns: Annotated[Row[int], SEATS]
    quickest: Annotated[Row[int], SEATS]
    #: The last stays empty, for a table with few rivals.
    seats: Annotated[Row[SeatInputs], SEATS + 1]
    inputs: ValueInputs


def _copied(networks: Sequence[Network]) -> Row[Network]:
    """The row starts on a cache line, so that no load crosses two."""
    size = NETWORKS * Network.layout.itemsize
    space = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -space.ctypes.data % _CACHE_LINE
    row = Network.viewing(space[start : start + size])
    for place, network in enumerate(networks):
        row[place] = network
    return row


def read_network(path: Path) -> Network:
    network = Network.blank()
    with np.load(path, allow_pickle=False) as weights:
        for name in {*Network.fields()} - ({"by_number", "last_for_rivals", "detailed"} - {*weights}):
            getattr(network, name)[tuple(map(slice, weights[name].shape))] = weights[name]
    return network


def _shipped(name: str) -> Network:
    with as_file(files("mexican_train.bots") / f"{name}.npz") as path:
        return read_network(path)


@cache
def shipped_networks() -> Row[Network]:
    return _copied([_shipped("strong"), _shipped("strong-1"), Network.blank(), _shipped("value")])


def networks_with(
    strong: Network | None = None, guest: Network | None = None, value: Network | None = None
) -> Row[Network]:
    """The shipped networks, but for these."""
    pairs = zip((strong, None, guest, value), shipped_networks(), strict=True)
    return _copied([usual if other is None else other for other, usual in pairs])
