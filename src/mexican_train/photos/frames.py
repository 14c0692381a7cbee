"""Where a tile lies in a picture, and cutting it out for the reader.

A *frame* is three points: the tile's centre, and the steps from there to the middle of an end and of a long side.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

Pixels = NDArray[np.uint8]
Floats = NDArray[np.float32]

#: The reader's picture has the tile lying down, with a margin. The finder's cells are this many pixels apart.
CROP_HEIGHT: Final = 64
CROP_WIDTH: Final = 128
CELL: Final = 8
#: The reader knows the numbers below this.
NUMBERS: Final = 19
#: How many of the crop's pixels each step of a frame takes.
_STEPS = np.array([54, 27], np.float32)
_CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]], np.float32)


def as_pixels(values: ArrayLike) -> Pixels:
    return np.asarray(values).astype(np.uint8, copy=False)


def floats(values: ArrayLike | Sequence[Any]) -> Floats:
    return np.asarray(values, np.float32)


def integers(values: ArrayLike) -> NDArray[np.int32]:
    return np.asarray(values).astype(np.int32)


def points_at(frame: Floats, places: Floats) -> Floats:
    """`places` are in the frame's own steps."""
    return np.asarray(frame[0] + places @ frame[1:], np.float32)


def places_of(frame: Floats, points: Floats) -> Floats:
    return np.asarray((points - frame[0]) @ np.linalg.inv(frame[1:]), np.float32)


def corners_of(frame: Floats) -> Floats:
    return points_at(frame, _CORNERS)


def short_side(frame: Floats) -> float:
    return 2 * float(np.hypot(*frame[2]))


def crop_matrix(frame: Floats) -> Floats:
    """From a crop's pixels to the picture's, as a 2×3 matrix."""
    steps = frame[1:] / _STEPS[:, None]
    middle = np.array([CROP_WIDTH - 1, CROP_HEIGHT - 1]) / 2
    return np.vstack([steps, frame[0] - middle @ steps]).T.astype(np.float32)


def crop(pixels: Pixels, frame: Floats) -> Pixels:
    """Sampled bilinearly. What lies outside the picture repeats its edge."""
    (height, width, _), matrix = pixels.shape, crop_matrix(frame)
    across, down = np.arange(CROP_WIDTH, dtype=np.float32), np.arange(CROP_HEIGHT, dtype=np.float32)[:, None]
    x = (matrix[0, 0] * across + matrix[0, 1] * down + matrix[0, 2]).clip(0, width - 1.01)
    y = (matrix[1, 0] * across + matrix[1, 1] * down + matrix[1, 2]).clip(0, height - 1.01)
    first, flat = y.astype(np.intp) * width + x.astype(np.intp), pixels.reshape(-1, 3)
    right, lower = (x % 1)[..., None], (y % 1)[..., None]
    rows = [flat.take(at, 0) * (1 - right) + flat.take(at + 1, 0) * right for at in (first, first + width)]
    return np.asarray(rows[0] * (1 - lower) + rows[1] * lower + 0.5).astype(np.uint8)


def correction(used: Floats, true: Floats) -> Floats:
    """What the reader should say of a crop that was made with the frame `used`. `corrected` undoes it."""
    steps = true[1:] @ np.linalg.inv(used[1:]) - np.eye(2)
    return np.concatenate([places_of(used, true[0]), steps.ravel()]).astype(np.float32)


def corrected(used: Floats, change: Floats) -> Floats:
    steps = (change[2:].reshape(2, 2) + np.eye(2)) @ used[1:]
    return np.vstack([points_at(used, change[:2]), steps]).astype(np.float32)


def shape_of(frame: Floats) -> list[float]:
    """As the finder gives it. The angle is doubled, since a tile looks the same after half a turn."""
    along, length = frame[1] / np.hypot(*frame[1]), np.hypot(*frame[1])
    width = along[0] * frame[2, 1] - along[1] * frame[2, 0]
    slant = along @ frame[2] / width
    return [along[0] ** 2 - along[1] ** 2, 2 * along[0] * along[1], np.log(length / 32), np.log(abs(width) / 16), slant]


def frame_with(centre: Floats, shape: Floats) -> Floats:
    angle = np.arctan2(shape[1], shape[0]) / 2
    along, across = np.array([np.cos(angle), np.sin(angle)]), np.array([-np.sin(angle), np.cos(angle)])
    return np.array(
        [centre, 32 * np.exp(shape[2]) * along, 16 * np.exp(shape[3]) * (across + shape[4] * along)], np.float32
    )
