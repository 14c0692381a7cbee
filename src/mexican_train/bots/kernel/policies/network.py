"""The network of `strong`: its weights, and the space in which it scores plays."""

from __future__ import annotations

from functools import cache
from importlib.resources import as_file, files
from pathlib import Path
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from mexican_train.bots.kernel.policies.inputs import INPUTS, RIVALS, Inputs
from mexican_train.bots.kernel.records import Record, Row
from mexican_train.bots.kernel.rules.state import MOST_PLAYS, NUMBERS, Hand

WIDE, NARROW = 64, 32
_CACHE_LINE = 64


class Network(Record):
    first: Annotated[NDArray[np.float32], np.float32, INPUTS, WIDE]
    first_bias: Annotated[NDArray[np.float32], np.float32, WIDE]
    second: Annotated[NDArray[np.float32], np.float32, WIDE, NARROW]
    second_bias: Annotated[NDArray[np.float32], np.float32, NARROW]
    last: Annotated[NDArray[np.float32], np.float32, NARROW]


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
    inputs: Inputs
    #: The first layer's sums over the inputs that all plays share.
    position: Annotated[Row[float], WIDE]
    wide: Annotated[Row[float], WIDE]
    narrow: Annotated[Row[float], NARROW]


def new_network() -> Network:
    """All zeros. It starts on a cache line, so that no row of weights is loaded across two."""
    space = np.zeros(Network.layout.itemsize + _CACHE_LINE, np.uint8)
    start = -space.ctypes.data % _CACHE_LINE
    return Network.viewing(space[start : start + Network.layout.itemsize])[0]


def read_network(path: Path) -> Network:
    network = new_network()
    with np.load(path, allow_pickle=False) as weights:
        for name in Network.fields():
            setattr(network, name, weights[name])
    return network


@cache
def shipped_network() -> Network:
    with as_file(files("mexican_train.bots") / "strong.npz") as path:
        return read_network(path)
