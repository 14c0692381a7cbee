"""Counting a photo in this process, with ONNX Runtime on one thread."""

from __future__ import annotations

import os
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from mexican_train.photos.decoding import pixels_of
from mexican_train.photos.frames import Floats, Pixels
from mexican_train.photos.reading import Network, Reading, read_tiles
from mexican_train.phrases import N_, Phrase
from mexican_train.refusals import BadInput

WEIGHTS = Path(__file__).parent
#: The runtime's memory grows with the number of pictures in a run.
_PICTURES_AT_ONCE = 8


def count_photo(data: bytes, highest: int, hub: int | None = None, *, weights: Path = WEIGHTS) -> Reading:
    """`data` is a picture's file. `weights` is a folder with `finder.onnx` and `reader.onnx`."""
    return count_pixels(pixels_of(data), highest, hub, weights=weights)


def count_pixels(pixels: Pixels, highest: int, hub: int | None = None, *, weights: Path = WEIGHTS) -> Reading:
    async def run(network: Network, pictures: Pixels) -> Floats:
        session = session_for(weights / f"{network}.onnx")
        batches = np.split(pictures, range(_PICTURES_AT_ONCE, len(pictures), _PICTURES_AT_ONCE))
        return np.concatenate([session.run(["out"], {"pixels": batch})[0] for batch in batches])

    # Nothing here waits, and an event loop would fail in a thread that already runs one.
    try:
        read_tiles(pixels, run, highest, hub).send(None)
    except StopIteration as done:
        reading: Reading = done.value
        return reading
    raise AssertionError("read_tiles waited for something other than a network")


@cache
def session_for(file: Path) -> Any:
    # The runtime reports to its maker as it is imported, unless this is set first.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import onnxruntime
    except ImportError:
        raise BadInput(Phrase(N_("Photos cannot be counted here, since ONNX Runtime is not installed."))) from None
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # An arena would keep its memory while the next picture is decoded.
    options.enable_cpu_mem_arena = False
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(file.read_bytes(), options, providers=["CPUExecutionProvider"])
