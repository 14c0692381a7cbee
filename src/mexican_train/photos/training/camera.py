"""What light and a phone do to a scene: glare, shadows, tint, blur, noise and JPEG."""

from __future__ import annotations

from random import Random

import cv2
import numpy as np

from mexican_train.photos.frames import Pixels, as_pixels, floats
from mexican_train.photos.training.surfaces import noise


def _over(image: Pixels, paint: float, cover: Pixels) -> Pixels:
    """`cover` is 255 where the paint hides all."""
    rest = cv2.merge([255 - cover] * 3)
    return as_pixels(
        cv2.multiply(image, rest, scale=1 / 255) if paint == 0 else 255 - cv2.multiply(255 - image, rest, scale=1 / 255)
    )


def _above(pattern: Pixels, level: float, steepness: float, most: float) -> Pixels:
    return as_pixels(cv2.LUT(pattern, as_pixels(((np.arange(256) - level) * steepness).clip(0, 255 * most))))


def shaded(image: Pixels, cover: Pixels) -> Pixels:
    return _over(image, 0, cover)


def glossy(image: Pixels, faces: Pixels, chance: Random, tile: float) -> Pixels:
    """Faces that mirror a lamp in patches, as film or lacquer does. They are much darker than the lamp."""
    (height, width, _), between = image.shape, chance.uniform
    where = _above(noise(chance, height, width, tile * between(0.3, 1)), between(115, 150), between(3, 10), 1)
    ripples = _above(
        noise(chance, height, width, max(tile * between(0.03, 0.12), 1), between(1, 3)),
        between(80, 135),
        between(4, 12),
        1,
    )
    cover = cv2.multiply(cv2.min(where, faces), ripples, scale=between(0.5, 1) / 255)
    return _over(cv2.convertScaleAbs(image, alpha=between(0.55, 0.9)), 255, cover)


def photographed(image: Pixels, chance: Random, tile: float) -> Pixels:
    (height, width, _), between = image.shape, chance.uniform
    shadow = _above(noise(chance, height, width, between(80, 400)), 90, between(0, 1.3), 0.6)
    if chance.random() < 0.35:  # Of a hand or the phone itself.
        edge = _above(
            noise(chance, height, width, tile * between(2, 8)), between(120, 150), between(3, 40), between(0.15, 0.6)
        )
        shadow = cv2.max(shadow, edge)
    image = shaded(image, shadow)
    if chance.random() < 0.3:  # A sheen.
        image = _over(
            image,
            255,
            _above(
                noise(chance, height, width, tile * between(1, 6)),
                between(120, 170),
                between(1, 4),
                between(0.15, 0.55),
            ),
        )
    if chance.random() < 0.3:  # Sharp glints, as on film or worn lacquer.
        where = _above(noise(chance, height, width, tile * between(0.4, 1.5)), between(135, 170), 10, 1)
        glints = _above(
            noise(chance, height, width, max(tile * between(0.025, 0.1), 1), between(1, 5)),
            between(115, 150),
            12,
            between(0.5, 1),
        )
        glints = cv2.multiply(where, glints, scale=1 / 255)
        image = _over(image, 255, glints)
    gain = between(0.25, 0.7) if chance.random() < 0.15 else between(0.75, 1.25)
    warmth, gamma, floor = chance.gauss(0.03, 0.09), 1.4 ** between(-1, 1), between(0, 0.35) ** 2
    tints = floats([1 + warmth, 1 + chance.gauss(0, 0.03), 1 - 1.5 * warmth])
    curve = (floor + (1 - floor) * (np.linspace(0, 1, 256)[:, None] ** gamma) * gain * tints).clip(0, 1)
    image = cv2.LUT(image, as_pixels(255 * curve)[None])
    if chance.random() < 0.04:
        image = cv2.merge([cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)] * 3)
    image = _focused(image, chance, tile)
    if chance.random() < 0.7:
        grain = cv2.merge([noise(chance, height, width, between(1, 1.8)) for _ in range(3)])
        amount = between(0.1, 0.5) ** 2 * min(gain, 1) * 0.7
        image = cv2.addWeighted(image, 1, grain, amount, -128 * amount)
    if chance.random() < 0.5:
        image = cv2.imdecode(
            cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, chance.randint(35, 92)])[1], cv2.IMREAD_COLOR
        )
    return image


def _focused(image: Pixels, chance: Random, tile: float) -> Pixels:
    kind = chance.random()
    if kind < 0.4:
        return as_pixels(cv2.GaussianBlur(image, (0, 0), 0.3 + tile * 0.035 * chance.random() ** 2))
    if kind < 0.5:  # A shaking hand.
        kernel, reach = np.zeros((7, 7), np.float32), min(tile * 0.045, 3)
        x, y = round(chance.uniform(-reach, reach)), round(chance.uniform(-reach, reach))
        cv2.line(kernel, (3 - x, 3 - y), (3 + x, 3 + y), (1,))
        return as_pixels(cv2.filter2D(image, -1, kernel / kernel.sum()))
    if kind < 0.7:  # A phone's sharpening.
        amount = chance.uniform(0.3, 1.2)
        return as_pixels(
            cv2.addWeighted(image, 1 + amount, cv2.GaussianBlur(image, (0, 0), chance.uniform(0.8, 2)), -amount, 0)
        )
    return image
