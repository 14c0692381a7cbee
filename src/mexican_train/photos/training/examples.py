"""Batches of examples for the two networks, from scenes that are rendered as they are needed."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from mexican_train.photos import frames
from mexican_train.photos.frames import CELL, CROP_HEIGHT, CROP_WIDTH, Floats, as_pixels, floats
from mexican_train.photos.reading import for_the_finder, found_in
from mexican_train.photos.running import session_for
from mexican_train.photos.training.scenes import Lying, Scene, render

Example = tuple[NDArray[Any], ...]
_FINDER_SIDE, _READER_SIDE, _PIP_CELL = 224, 352, 4
_NO_NUMBER = -100


def finder_examples(chance: Random) -> Iterator[Example]:
    """A scene, how near each cell is to a tile's centre, and that tile's place and shape. Each scene serves twice."""
    tile = 13 * (62 / 13) ** chance.random()
    most = min(int((_FINDER_SIDE / tile) ** 2 / 3), 22)
    count = 0 if chance.random() < 0.1 else chance.randint(1, max(most, 2))
    scene = render(chance, _FINDER_SIDE, _FINDER_SIDE, tile, count, margin=chance.choice((-0.3, 0.5)))
    lying = floats([tile.frame for tile in scene.tiles]).reshape(-1, 3, 2)
    yield scene.pixels, *_finder_targets(lying)
    turned = scene.pixels.transpose(1, 0, 2)[..., chance.sample(range(3), 3)]
    yield turned, *_finder_targets(lying[..., ::-1])


def _finder_targets(lying: Floats) -> Example:
    cells = _FINDER_SIDE // CELL
    nearness, shapes = np.zeros((cells, cells), np.float32), np.zeros((7, cells, cells), np.float32)
    middles = (np.arange(cells) + 0.5) * CELL - 0.5
    for frame in lying:
        right, down = (frame[0, 0] - middles) / CELL, (frame[0, 1] - middles[:, None]) / CELL
        reach = 0.42 + frames.short_side(frame) / 90
        near = np.exp(-(right**2 + down**2) / (2 * reach**2))
        near /= max(near.max(), 0.5)
        rows, columns = np.nonzero((near > nearness) & (near > 0.05))
        nearness[rows, columns] = near[rows, columns]
        shapes[0, rows, columns], shapes[1, rows, columns] = right[columns], down[rows, 0]
        shapes[2:, rows, columns] = floats(frames.shape_of(frame))[:, None]
    return nearness, shapes


def reader_examples(chance: Random, finder: Path | None = None) -> Iterator[Example]:
    """A crop, whether it is of a tile, the correction of its frame, its two numbers, and where its pips are.

    What fools the `finder` teaches the reader the most about what is no tile.
    """
    tile = chance.uniform(26, 48) if chance.random() < 0.3 else chance.uniform(48, 75)
    side = int(min(_READER_SIDE, tile * 6.5))
    scene = render(chance, side, side, tile, 0 if chance.random() < 0.15 else chance.randint(4, 14), margin=0.9)
    whole = [lying for lying in scene.tiles if lying.is_whole]
    for lying in whole * 2:
        yield _of_a_tile(scene, lying, chance)
    wrong = [_wrong_frame(scene, chance, tile) for _ in range(1 + len(whole) // 4 if whole else 5)]
    if finder and (not whole or chance.random() < 0.3):
        halved = cv2.resize(scene.pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        outputs = session_for(finder).run(["out"], {"pixels": for_the_finder(halved)})[0]
        outputs[:, 0] += 1  # So that it also names what it only faintly suspects.
        suspects = [frame for _, frame in found_in(outputs, 2) if not _is_a_tile(frame, scene)]
        wrong += [_shaken(frame, chance, 0.4) for frame in chance.sample(suspects, min(len(suspects), 6))]
    for frame in wrong:
        if not _is_a_tile(frame, scene):
            yield (
                _cut(scene, frame, chance),
                floats(0),
                np.zeros(6, np.float32),
                np.full(2, _NO_NUMBER),
                _pip_map(frame, None),
            )


def _shaken(frame: Floats, chance: Random, amount: float) -> Floats:
    turn, size = chance.gauss(0, 0.07 * amount), chance.gauss(0, 0.06 * amount)
    change = floats([chance.gauss(0, spread * amount) for spread in (0.05, 0.09, 0.03, 0.02, 0.02, 0.04)])
    return frames.corrected(frame, change + floats([0, 0, size, 2 * turn, -turn / 2, size]))


def _cut(scene: Scene, frame: Floats, chance: Random) -> NDArray[np.uint8]:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    cut = cv2.warpAffine(
        scene.pixels, frames.crop_matrix(frame), (CROP_WIDTH, CROP_HEIGHT), flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    return as_pixels(cut if chance.random() < 0.6 else cv2.cvtColor(cut, cv2.COLOR_RGB2BGR))


def _of_a_tile(scene: Scene, lying: Lying, chance: Random) -> Example:
    way = chance.choice((1, -1))
    true = lying.frame * floats([[1], [way], [way]])
    used = _shaken(true, chance, chance.choice((0.3, 0.6, 1.1)))
    numbers = np.array(lying.numbers[::way])
    return _cut(scene, used, chance), floats(1), frames.correction(used, true), numbers, _pip_map(used, lying.pips)


def _pip_map(frame: Floats, pips: Floats | None) -> Floats:
    """Each pip has a weight of 1, shared between the cells round it."""
    rows, columns = CROP_HEIGHT // _PIP_CELL, CROP_WIDTH // _PIP_CELL
    if pips is None or not len(pips):
        return np.zeros((rows, columns), np.float32)
    matrix = cv2.invertAffineTransform(frames.crop_matrix(frame))
    x, y = ((pips @ matrix[:, :2].T + matrix[:, 2] + 0.5) / _PIP_CELL - 0.5).T
    across, down = (np.maximum(1 - abs(np.arange(size) - at[:, None]), 0) for size, at in ((columns, x), (rows, y)))
    return floats(down.T @ across)


def _wrong_frame(scene: Scene, chance: Random, tile: float) -> Floats:
    """Mostly the finder's likely mistakes: halves of two tiles, a tile crosswise, or a part or a group of them."""
    kind, angle = chance.random(), chance.uniform(0, math.pi)
    if scene.tiles and kind < 0.6:
        change = chance.choice(
            [
                (1, 0, 0, 0, 0, 0),
                (0, 1, 0, 0, 0, 0),
                (0.5, 1, -1, 2, -0.5, -1),
                (0, 0, -1, 2, -0.5, -1),
                (0.5, 0, -0.55, 0, 0, -0.55),
                (1, 1, 1, 0, 0, 1),
                (0, 1, -1, 2, -1, -1),
                (0.6, 0, 0, 0, 0, 0),
            ]
        )
        way = chance.choice((1, -1))
        frame = frames.corrected(chance.choice(scene.tiles).frame * floats([[1], [way], [way]]), floats(change))
        frame = _shaken(frame, chance, 0.6)
    else:
        along = floats([math.cos(angle), math.sin(angle)]) * tile * chance.uniform(0.55, 1.25) ** 2
        frame = floats(
            [[chance.uniform(0, size) for size in scene.pixels.shape[1::-1]], along, (-along[1] / 2, along[0] / 2)]
        )
    return frame


def _is_a_tile(frame: Floats, scene: Scene) -> bool:
    for other in scene.tiles:
        off = abs(frames.correction(frame, other.frame))
        if off[0] < 0.3 and off[1] < 0.5 and off[3] < 0.9 and min(off[2], abs(off[2] - 2)) < 0.35:
            return True
    return False


def batches(examples: Callable[[Random], Iterator[Example]], chance: Random, size: int) -> Iterator[Example]:
    """Drawn from a pool, so that one batch is of many scenes."""
    pool: list[Example] = []
    while True:
        while len(pool) < 24 * size:
            pool += examples(chance)
        chosen = [pool.pop(chance.randrange(len(pool))) for _ in range(size)]
        yield tuple(np.stack(part) for part in zip(*chosen, strict=True))
