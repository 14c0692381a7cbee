"""What tiles lie on, and what lies beside them: wood, cloth, rugs, stone, paper and odds and ends."""

from __future__ import annotations

import math
from functools import cache
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from mexican_train.photos.frames import Pixels, as_pixels, floats, integers
from mexican_train.photos.training.makers import BLACK, WHITE, Colour, colour, disc, mixed

_NOISE_SIDE = 1600


@cache
def _noise() -> Pixels:
    return np.random.default_rng(0).normal(128, 40, (_NOISE_SIDE, _NOISE_SIDE)).clip(0, 255).astype(np.uint8)


def noise(chance: Random, height: int, width: int, grain: float, stretch: float = 1) -> Pixels:
    """Smooth over about `grain` pixels, and `stretch` times as far sideways. Its mean is 128."""
    rows, columns = (
        min(int(size / step) + 2, _NOISE_SIDE) for size, step in ((height, grain), (width, grain * stretch))
    )
    top, left = chance.randint(0, _NOISE_SIDE - rows), chance.randint(0, _NOISE_SIDE - columns)
    piece = _noise()[top : top + rows, left : left + columns]
    return as_pixels(
        cv2.resize(piece, (width, height), interpolation=cv2.INTER_CUBIC if grain > 6 else cv2.INTER_LINEAR)
    )


def _painted(pattern: Pixels, colours: list[Colour]) -> Pixels:
    stops = np.linspace(40, 215, len(colours))
    table = np.stack([np.interp(np.arange(256), stops, channel) for channel in zip(*colours, strict=True)], 1)
    return as_pixels(cv2.LUT(cv2.merge([pattern] * 3), table.astype(np.uint8)[None]))


def _stripes(chance: Random, height: int, width: int, period: float) -> NDArray[np.float32]:
    wave = np.sin(np.arange(max(height, width), dtype=np.float32) * (2 * math.pi / period))
    wave = np.sign(wave - chance.uniform(-0.8, 0.8)) if chance.random() < 0.5 else wave
    rows, columns = wave[:height, None], wave[:width]
    return floats(chance.choice((rows + 0 * columns, rows * columns, (rows + columns) / 2)))


def surface(chance: Random, height: int, width: int, tile: float) -> Pixels:
    """`tile` is a tile's short side, which sets the size of the pattern."""
    kind, between = chance.random(), chance.uniform
    base = chance.choice(
        (
            colour(chance),
            colour(chance, (0, 0.6)),
            colour(chance, (0, 0.3), (0, 0.3)),
            colour(chance, (0, 0.15), (0.7, 1)),
        )
    )
    if kind < 0.27:  # Plain, or nearly.
        image = _painted(
            noise(chance, height, width, between(1, 4)),
            [base, mixed(base, BLACK if sum(base) > 300 else WHITE, between(0, 0.5) ** 2)],
        )
    elif kind < 0.5:  # Wood.
        wood = mixed(
            chance.choice(((230, 190, 130), (170, 100, 50), (110, 55, 35), (200, 140, 60))), base, between(0, 0.4)
        )
        grain = cv2.addWeighted(
            noise(chance, height, width, between(1, 3), 20),
            0.5,
            noise(chance, height, width, between(4, 20), 10),
            0.5,
            0,
        )
        image = _painted(grain, [wood, mixed(wood, BLACK, between(0.1, 0.8))] * chance.randint(1, 2))
        for _ in range(chance.randint(0, 3)):
            y = chance.randrange(height)
            cv2.line(image, (0, y), (width, y), mixed(wood, BLACK, between(0.4, 0.9)), chance.randint(1, 3))
    elif kind < 0.67:  # A weave, or checks.
        period = between(2.5, 8) if chance.random() < 0.5 else tile * between(0.3, 3)
        image = _painted(
            as_pixels(128 + 85 * _stripes(chance, height, width, period)),
            [base, mixed(base, colour(chance), between(0.2, 1))],
        )
    elif kind < 0.9:  # A rug, or stone.
        pattern = cv2.addWeighted(
            noise(chance, height, width, max(tile * between(0.1, 1), 1.5)),
            0.8,
            noise(chance, height, width, between(1, 4)),
            0.2,
            0,
        )
        image = _painted(
            pattern,
            [
                chance.choice((base, base, colour(chance), colour(chance, (0, 0.3))))
                for _ in range(chance.randint(2, 8))
            ],
        )
        if chance.random() < 0.5:  # Vines and blossoms.
            vines = noise(chance, height, width, max(tile * between(0.3, 1.2), 2))
            motif = _painted(
                noise(chance, height, width, max(tile * between(0.08, 0.3), 1.5)), [colour(chance) for _ in range(4)]
            )
            cv2.copyTo(
                motif,
                cv2.inRange(vines, (level := chance.randint(110, 160),), (level + chance.choice((10, 25, 120)),)),
                image,
            )
    else:  # Dots or flowers.
        image, paint, step = (
            _painted(noise(chance, height, width, 2), [base, mixed(base, BLACK, 0.1)]),
            colour(chance),
            max(tile * between(0.3, 1.5), 12),
        )
        radius, scatter = step * between(0.08, 0.4), chance.choice((0, 0, 0.4))
        for row, top in enumerate(np.arange(0, height, step)):
            for x in np.arange(row % 2 * step / 2, width, step):
                disc(image, x + step * scatter * chance.random(), top + step * scatter * chance.random(), radius, paint)
    if chance.random() < 0.12:
        _print_flowers(image, chance, tile)
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), chance.choice((0, 90, between(0, 180))) + between(-5, 5), 1)
    image = cv2.warpAffine(image, turn, (width, height), borderMode=cv2.BORDER_REFLECT)
    for _ in range(chance.choice((0, 0, 1, 3, 6))):
        _odd_thing(image, chance, tile)
    return as_pixels(image)


def _print_flowers(image: Pixels, chance: Random, tile: float) -> None:
    """As on a tray or an oilcloth: petals, seeds and stalks."""
    paints, between = (
        [colour(chance, (0.3, 1), (0.5, 1)) for _ in range(3)] + [colour(chance, value=(0, 0.2))],
        chance.uniform,
    )
    for _ in range(min(int(image.size / 3 / tile**2), 30)):
        x, y, radius, paint = (
            between(0, image.shape[1]),
            between(0, len(image)),
            tile * between(0.15, 0.7),
            chance.choice(paints),
        )
        cv2.line(
            image, (int(x), int(y)), (int(x + between(-3, 3) * radius), int(y + between(-3, 3) * radius)), paints[-1], 2
        )
        for _ in range(chance.randint(0, 4)):
            disc(image, x + between(-radius, radius), y + between(-radius, radius), radius, paint)
        for _ in range(chance.randint(0, 5)):
            disc(
                image, x + between(-2, 2) * radius, y + between(-2, 2) * radius, tile * between(0.03, 0.12), paints[-1]
            )


def _odd_thing(image: Pixels, chance: Random, tile: float) -> None:
    height, width, _ = image.shape
    x, y, kind, between = chance.uniform(0, width), chance.uniform(0, height), chance.random(), chance.uniform
    paint = chance.choice(
        (
            colour(chance),
            colour(chance, (0, 0.1), (0.8, 1)),
            colour(chance, value=(0, 0.2)),
            mixed((235, 180, 150), (90, 55, 35), chance.random()),
        )
    )
    ink = mixed(BLACK if sum(paint) > 350 else WHITE, colour(chance), between(0, 0.5))
    if kind < 0.45:  # Paper, a box, a phone, a key or a die.
        sides = (tile * between(0.5, 5), tile * between(0.5, 3))
        box = cv2.boxPoints(((x, y), sides, between(0, 180)))
        cv2.fillConvexPoly(image, integers(box), paint, cv2.LINE_AA)
        for line in range(chance.choice((0, 1, 3)) if kind < 0.3 else 0):
            words = "".join(chance.choices("abcdehmnorst AMTE0123456789", k=chance.randint(1, 9)))
            cv2.putText(
                image,
                words,
                (int(x - sides[0] / 3), int(y + line * tile / 3)),
                chance.choice((0, 2, 3)),
                tile * between(0.006, 0.02),
                ink,
                chance.randint(1, 2),
                cv2.LINE_AA,
            )
        for _ in range(chance.randint(0, 6) if kind > 0.36 else 0):
            disc(image, x + between(-0.3, 0.3) * min(sides), y + between(-0.3, 0.3) * min(sides), tile * 0.09, ink)
    elif kind < 0.75:  # A pen, a finger, a cable or the table's edge.
        angle, reach = between(0, 2 * math.pi), tile * between(1, 10)
        end = (int(x + reach * math.cos(angle)), int(y + reach * math.sin(angle)))
        cv2.line(image, (int(x), int(y)), end, paint, max(int(tile * between(0.15, 1.1) ** 2), 1), cv2.LINE_AA)
    else:  # A coin, a cup or a plate.
        radius = tile * between(0.1, 2)
        disc(image, x, y, radius, paint)
        disc(image, x, y, radius * between(0.3, 0.9), ink, chance.choice((-1, 1, 3)))
