"""`POST /count` on the site. The page has decoded the photo, and the worker's JavaScript runs the networks."""

from __future__ import annotations

from importlib import import_module
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import numpy as np

from mexican_train.photos.frames import Floats, Pixels
from mexican_train.photos.reading import Network, read_tiles
from mexican_train.web.photos.words import counted
from mexican_train.web.shell.language import Language


async def count(route: str, language: Language, rgba: Any, width: int, run_in_js: Any) -> dict[str, Any]:
    to_js = import_module("pyodide.ffi").to_js  # Only the site has it.

    async def run(network: Network, pictures: Pixels) -> Floats:
        outs = []
        for picture in pictures:  # One at a time, since WebAssembly never gives memory back.
            out = await run_in_js(network, to_js(picture.tobytes()), to_js((1, *picture.shape)))
            outs.append(np.frombuffer(out.data.to_memoryview(), np.float32).reshape(tuple(out.dims)))
        return np.concatenate(outs)

    query = {name: int(value) for name, value in parse_qsl(urlsplit(route).query)}
    pixels = np.frombuffer(rgba.to_bytes(), np.uint8).reshape(-1, width, 4)[..., :3]
    reading = await read_tiles(np.ascontiguousarray(pixels), run, query["set"], query.get("hub"))
    return counted(reading, language).model_dump(mode="json")
