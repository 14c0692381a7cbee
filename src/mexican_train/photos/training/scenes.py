"""A made-up photo of tiles, with where each lies and what it is."""

from __future__ import annotations

import math
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from mexican_train.photos.frames import Floats, Pixels, floats, integers, points_at
from mexican_train.photos.training.camera import glossy, photographed, shaded
from mexican_train.photos.training.makers import BLACK, WHITE, Maker, mixed, outline
from mexican_train.photos.training.surfaces import surface

#: A tile's centre and angle on the table, where its short side is 1.
_Place = tuple[float, float, float]
_FINE = 16


class Lying(NamedTuple):
    frame: Floats
    #: At the frame's near end, and then at its far end.
    numbers: tuple[int, int]
    #: In the picture's pixels.
    pips: Floats
    is_whole: bool


class Scene(NamedTuple):
    pixels: Pixels
    tiles: list[Lying]
    highest: int


def _group(chance: Random, most: int, length: float) -> list[_Place]:
    """One tile, a row or a block of them, or a piece of a train."""
    kind, gap = chance.random(), chance.choice((0, 0, 0.01, 0.03, chance.uniform(0.05, 0.5)))
    loose = 0.004 + gap / 6
    if kind < 0.45:
        return [(0, 0, 0)]
    if kind < 0.85:
        across, stagger = chance.randint(1, 7), chance.choice((0, 0, 0.5, chance.random()))
        cells = [divmod(number, across) for number in range(min(most, chance.randint(2, 3 * across + 1)))]
        slide = chance.choice((0.01, 0.06, 0.3)) if len(cells) <= across else loose
        places = [
            (row * (length + gap) + chance.gauss(0, slide), (column + row % 2 * stagger) * (1 + gap))
            for row, column in cells
        ]
        return [(x, y, chance.gauss(0, loose)) for x, y in places]
    train, x = [], 0.0
    for _ in range(min(most, chance.randint(2, 5))):
        is_across = chance.random() < 0.3
        half = (0.5 if is_across else length / 2) + gap / 2
        train.append(
            (x + half, chance.choice((0, 0.5, -0.5)) * is_across + chance.gauss(0, 0.03), is_across * math.pi / 2)
        )
        x += 2 * half
    return train


def _touch(one: _Place, other: _Place, length: float) -> bool:
    x, y, turn = other[0] - one[0], other[1] - one[1], other[2] - one[2]
    if math.hypot(x, y) > length + 0.3:
        return False
    cos, sin = abs(math.cos(turn)), abs(math.sin(turn))
    along, across = (length * (1 + cos) + sin) / 2 - 0.04, (1 + cos + length * sin) / 2 - 0.04
    return all(
        abs(x * math.cos(angle) + y * math.sin(angle)) < along
        and abs(y * math.cos(angle) - x * math.sin(angle)) < across
        for angle in (one[2], other[2])
    )


def _arranged(chance: Random, count: int, length: float, room: tuple[float, float], margin: float) -> list[_Place]:
    """`room` is half of the table's width and height. No centre comes nearer to its edge than `margin`."""
    placed: list[_Place] = []
    usual = chance.choice((0, math.pi / 2, chance.uniform(0, math.pi))) + chance.gauss(0, 0.05)
    is_tidy, is_scattered = chance.random() < 0.4, chance.random() < 0.3
    for _ in range(4 * count + 20):
        if len(placed) >= count:
            break
        group = [(0.0, 0.0, 0.0)] if is_scattered else _group(chance, count - len(placed), length)
        angle = (
            usual + chance.choice((0, 0, 0, math.pi / 2)) + chance.gauss(0, 0.04)
            if is_tidy
            else chance.uniform(0, 2 * math.pi)
        )
        left, top = (chance.uniform(-half, half) for half in room)
        cos, sin, (middle_x, middle_y, _) = math.cos(angle), math.sin(angle), group[len(group) // 2]
        moved = [
            (
                left + (x - middle_x) * cos - (y - middle_y) * sin,
                top + (x - middle_x) * sin + (y - middle_y) * cos,
                turn + angle,
            )
            for x, y, turn in group
        ]
        inside = [place for place in moved if abs(place[0]) < room[0] - margin and abs(place[1]) < room[1] - margin]
        placed += [place for place in inside if not any(_touch(place, other, length) for other in placed)]
    return placed


def _camera(chance: Random, height: int, width: int, tile: float) -> tuple[Floats, Floats]:
    """From the table to the picture, and how far a tile's foot is seen from its face."""
    tilt, towards = (
        chance.choice((0.15, 0.4, 0.7, 1.0)) * chance.random(),
        chance.choice((math.pi / 2, chance.uniform(0, 2 * math.pi))),
    )
    down = np.array([math.cos(towards), math.sin(towards)])
    squeeze = np.eye(2) - (1 - math.cos(tilt)) * np.outer(down, down)
    if chance.random() < 0.15:  # A picture that has been stretched.
        squeeze = squeeze @ np.diag([stretch := chance.uniform(0.78, 1.28), 1 / stretch])
    matrix = np.eye(3)
    matrix[:2, :2], matrix[2, :2] = (
        squeeze * tile,
        -down * math.sin(tilt) * tile / (max(height, width) * chance.uniform(1, 3)),
    )
    return floats(floats([[1, 0, width / 2], [0, 1, height / 2], [0, 0, 1]]) @ matrix), floats(
        down * math.sin(tilt) * tile
    )


def _project(matrix: Floats, points: Floats) -> Floats:
    return floats(cv2.perspectiveTransform(points[None], matrix)[0])


def _paste(image: Pixels, face: Pixels, to_picture: Floats, edge: Floats) -> None:
    left, top = np.maximum(edge.min(0) - 2, 0).astype(int)
    part = image[top : max(int(edge[:, 1].max()) + 3, 0), left : max(int(edge[:, 0].max()) + 3, 0)]
    if not part.size:
        return
    size = len(face)
    from_face = floats([[1 / size, 0, 0.5 / size - 1], [0, 2 / size, 1 / size - 1], [0, 0, 1]])
    matrix = floats([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ to_picture @ from_face
    warped = cv2.warpPerspective(face, matrix, part.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
    mask = np.zeros(part.shape[:2], np.uint8)
    cv2.fillConvexPoly(mask, integers((edge - (left, top)) * _FINE), (255,), cv2.LINE_8, 4)
    cv2.copyTo(warped, mask, part)


def render(chance: Random, height: int, width: int, tile: float, count: int, *, margin: float = 0.0) -> Scene:
    """With up to `count` tiles, whose short side is about `tile` pixels. A `margin` of 1.3 keeps them whole."""
    maker, between = Maker(chance), chance.uniform
    camera, foot = _camera(chance, height, width, tile)
    places = _arranged(chance, count, maker.length, (width / tile / 2, height / tile / 2), margin)
    image, shape = surface(chance, height, width, tile), outline(maker.rounding)
    thickness, spread, light = between(0.12, 0.5), between(0, 0.8) * tile / max(height, width), between(0, 2 * math.pi)
    cast = floats([math.cos(light), math.sin(light)]) * -tile * thickness * between(0, 1.1) ** 2
    shadows, laid = np.zeros((height, width), np.uint8), []
    for x, y, angle in places:
        cos, sin = math.cos(angle) / 2, math.sin(angle) / 2
        to_picture = camera @ floats([[cos * maker.length, -sin, x], [sin * maker.length, cos, y], [0, 0, 1]])
        edge = _project(to_picture, shape)
        base = edge + thickness * (foot + (floats([width, height]) / 2 - edge[0]) * spread)
        cv2.fillConvexPoly(shadows, cv2.convexHull(integers(np.vstack([base, base + cast]))), (255,))
        laid.append((to_picture, edge, base, angle))
    soft = int(tile * between(0.04, 0.35)) | 1
    image = shaded(image, cv2.convertScaleAbs(cv2.blur(shadows, (soft, soft)), alpha=between(0.1, 0.85)))
    for _, edge, base, _ in laid:
        cv2.fillConvexPoly(image, cv2.convexHull(integers(np.vstack([edge, base]) * _FINE)), maker.side, cv2.LINE_AA, 4)
    numbers = [(high, low) for high in range(maker.highest + 1) for low in range(high + 1)]
    bevel = mixed(maker.face, WHITE if maker.is_dark and chance.random() < 0.6 else BLACK, between(0.06, 0.55))
    has_backs, tiles = chance.random() < 0.1, []
    for (to_picture, edge, _, angle), pair in zip(
        laid, chance.sample(numbers, min(len(laid), len(numbers))), strict=False
    ):
        shown = None if has_backs and chance.random() < 0.3 else pair if chance.random() < 0.5 else (pair[1], pair[0])
        face, pips = maker.draw(shown, int(max(tile * 1.2, 28)), light - angle)
        _paste(image, face, to_picture, edge)
        cv2.polylines(
            image,
            [integers(edge * _FINE)],
            True,
            mixed(maker.face, bevel, 0.6 if tile < 30 else 1),
            1 + (tile > 70),
            cv2.LINE_AA,
            4,
        )
        if shown:
            tiles.append(_lying(to_picture, shown, pips, image))
    if tiles and chance.random() < 0.15:
        faces = np.zeros((height, width), np.uint8)
        cv2.fillPoly(faces, [integers(edge) for _, edge, _, _ in laid], (255,))
        image = glossy(image, faces, chance, tile)
    return Scene(photographed(image, chance, tile), tiles, maker.highest)


def _lying(to_picture: Floats, numbers: tuple[int, int], pips: list[tuple[float, float]], image: Pixels) -> Lying:
    near, far, left, right, *rest = _project(to_picture, floats([(-1, 0), (1, 0), (0, -1), (0, 1), *pips]))
    frame = floats([(near + far + left + right) / 4, (far - near) / 2, (right - left) / 2])
    corners = points_at(frame, floats([(-0.93, -0.85), (0.93, -0.85), (0.93, 0.85), (-0.93, 0.85)]))
    is_whole = corners.min() >= 0 and (corners < image.shape[1::-1]).all()
    return Lying(frame, numbers, floats(rest).reshape(-1, 2), bool(is_whole))
