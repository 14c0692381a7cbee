"""A set of tiles as some maker might have made it, and the face of each tile."""

from __future__ import annotations

import colorsys
import math
from functools import cache, lru_cache
from random import Random
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from mexican_train.photos.frames import NUMBERS, Pixels, floats, integers

Colour = tuple[float, float, float]
#: Along and across a half, from -1 to 1.
Layout = list[tuple[float, float]]

#: The numbers of pips in each row. A negative one is drawn in from the ends.
_ROWS: dict[int, list[tuple[int, ...]]] = {
    4: [(2, 2)],
    5: [(2, 1, 2)],
    6: [(3, 3)],
    7: [(3, 1, 3)],
    8: [(3, 2, 3), (3, 2, 3), (4, 4), (3, -2, 3)],
    9: [(3, 3, 3), (3, 3, 3), (4, 1, 4)],
    10: [(4, 2, 4), (4, 2, 4), (4, -2, 4), (3, 4, 3), (3, 2, 2, 3), (5, 5)],
    11: [(4, 3, 4), (4, 3, 4), (4, -3, 4), (3, 5, 3), (5, 1, 5)],
    12: [(4, 4, 4), (4, 4, 4), (4, 2, 2, 4), (5, 2, 5)],
    13: [(5, 3, 5), (4, 5, 4), (5, -3, 5), (4, 2, 3, 4), (3, -2, 3, -2, 3)],
    14: [(5, 4, 5), (5, -4, 5), (4, 3, 3, 4), (3, 4, 4, 3)],
    15: [(5, 5, 5), (5, 5, 5), (4, 3, 4, 4)],
    16: [(4, 4, 4, 4), (5, 6, 5), (6, 4, 6)],
    17: [(6, 5, 6), (5, 4, 4, 4)],
    18: [(6, 6, 6), (5, 4, 4, 5)],
}
_THIRD = 1 / 3
#: Inside a ring of twelve.
_IN_A_RING: dict[int, Layout] = {
    13: [(0, 0)],
    14: [(-_THIRD, -_THIRD), (_THIRD, _THIRD)],
    15: [(-_THIRD, -_THIRD), (_THIRD, -_THIRD), (0, _THIRD)],
}
_FINE = 16
_ROUND = _FINE * np.array([(math.cos(step * math.pi / 5), math.sin(step * math.pi / 5)) for step in range(10)])


def _spread(count: int) -> list[float]:
    reach = 1 if count > 0 else 1 - 2 / (1 - count)
    return np.linspace(-reach, reach, abs(count)).tolist() if abs(count) > 1 else [0]


def _in_rows(rows: tuple[int, ...]) -> Layout:
    return [(along, across) for across, count in zip(_spread(len(rows)), rows, strict=True) for along in _spread(count)]


def layout_of(number: int, chance: Random) -> Layout:
    if chance.random() < 0.08:  # So that the reader counts, and does not only know patterns.
        rows = chance.choice(
            [rows for rows in ((3,) * 3, (4,) * 3, (5,) * 3, (4,) * 4, (5,) * 4) if sum(rows) >= number]
        )
        layout = chance.sample(_in_rows(rows), number)
    elif number < 4:
        layout = [(place, place) for place in _spread(number)] if number else []
    elif number in _IN_A_RING and chance.random() < 0.35:
        layout = _in_rows((4, 2, 2, 4)) + _IN_A_RING[number]
    else:
        layout = _in_rows(chance.choice(_ROWS[number]))
    mirror = chance.choice((1, -1))
    return [(y, x * mirror) for x, y in layout] if chance.random() < 0.3 else [(x, y * mirror) for x, y in layout]


def colour(chance: Random, saturation: tuple[float, float] = (0, 1), value: tuple[float, float] = (0, 1)) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(chance.random(), chance.uniform(*saturation), chance.uniform(*value))
    return 255 * red, 255 * green, 255 * blue


def mixed(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (a + (b - a) * share for a, b in zip(one, other, strict=True))
    return red, green, blue


BLACK, WHITE = (0.0, 0.0, 0.0), (255.0, 255.0, 255.0)


@cache
def outline(rounding: float) -> NDArray[np.float32]:
    """Of a tile, in its frame's steps."""
    angles = [quarter * math.pi / 2 + step * math.pi / 8 for quarter in range(4) for step in range(5)]
    sides = [(x, y) for x, y in ((1, 1), (-1, 1), (-1, -1), (1, -1)) for _ in range(5)]
    return floats(
        [
            (x * (1 - rounding / 2) + math.cos(angle) * rounding / 2, y * (1 - rounding) + math.sin(angle) * rounding)
            for angle, (x, y) in zip(angles, sides, strict=True)
        ]
    )


@cache
def _numeral(text: str, font: int, weight: int, mark: str) -> Pixels:
    """A mask that is cut to the digits. Fonts of the two libraries are used, so every machine draws the same."""
    sheet = np.zeros((160, 200), np.uint8)
    if font < 0:
        image = Image.fromarray(sheet)
        ImageDraw.Draw(image).text((20, 10), text, 255, ImageFont.load_default(100), stroke_width=weight - 1)
        sheet = np.array(image)
    else:
        cv2.putText(sheet, text, (15, 110), font, 3, (255,), 2 + weight, cv2.LINE_AA)
        sheet = cv2.dilate(sheet, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (weight, weight)))
    x, y, width, height = cv2.boundingRect(sheet)
    if mark == "line":
        cv2.rectangle(sheet, (x, y + height + 6), (x + width, y + height + 10 + weight), (255,), -1)
    elif mark == "dot":
        cv2.circle(sheet, (x + width + 9, y + height - 4), 5 + weight // 2, (255,), -1)
    x, y, width, height = cv2.boundingRect(sheet)
    return sheet[y : y + height, x : x + width]


def disc(image: Any, x: float, y: float, radius: float, paint: Colour, width: int = -1) -> None:
    if width < 0 and radius < 10:  # OpenCV would draw a small one as a diamond.
        cv2.fillConvexPoly(image, (_ROUND * radius + (x * _FINE, y * _FINE)).astype(np.int32), paint, cv2.LINE_AA, 4)
        return
    cv2.circle(image, (int(x * _FINE), int(y * _FINE)), max(int(radius * _FINE), 1), paint, width, cv2.LINE_AA, 4)


class Maker:
    """Colours are drawn afresh for each set, so none of them says anything of a number."""

    def __init__(self, chance: Random) -> None:
        self._chance, between, kind = chance, chance.uniform, chance.random()
        self.highest = chance.choice((6, 6, 9, 9, 12, 12, 12, 12, 15, 15, 15, 18))
        self.is_dark = kind < 0.25
        if self.is_dark:
            self.face = colour(chance, value=(0.02, 0.22)) if kind < 0.19 else colour(chance, (0.5, 1), (0.2, 0.75))
        elif kind < 0.35:  # Wood, old bone, or coloured plastic.
            self.face = mixed(
                chance.choice(((225, 175, 110), colour(chance, (0.3, 0.9), (0.8, 1)))), WHITE, between(0, 0.5)
            )
        else:
            self.face = mixed(mixed(WHITE, (255, 240, 200), between(0, 1) ** 2), BLACK, between(0, 0.15))
        self.side = mixed(self.face if chance.random() < 0.85 else colour(chance), BLACK, between(0, 0.5))
        plain = mixed(WHITE, self.face, between(0, 0.3)) if self.is_dark else mixed(BLACK, self.face, between(0, 0.25))
        is_coloured = chance.random() < (0.25 if self.is_dark else 0.75)
        self._paints = [self._paint() if is_coloured else plain for _ in range(NUMBERS)]
        self._layouts: dict[int, Layout] = {}
        self.length, self.rounding = between(1.85, 2.12), chance.choice((0.03, 0.1, 0.16, 0.22, 0.3))
        self._pip, self._margin, self._shrinks = between(0.065, 0.125), between(0.03, 0.13), between(0.65, 1)
        self._shade, self._shine, self._rim = between(-0.5, 0.5), between(-0.3, 1), between(-0.4, 0.5)
        self._gleam, self._wear = chance.choice((0.2, 0.3, 0.3, 0.45, 0.7)), chance.choice((0, 0, 0, 0, 0.15, 0.5))
        self._specks, self._has_border = chance.choice((0, 0, 0, 3, 8)), chance.random() < 0.06
        self._is_hollow = chance.random() < 0.05
        is_groove = chance.random() < 0.15
        self._line = mixed(self.face, WHITE if self.is_dark else BLACK, between(0.18, 0.45)) if is_groove else plain
        self._line = self._paint() if chance.random() < 0.06 else self._line
        self._line_width, self._line_length = between(0.015, 0.11), between(0.62, 0.98)
        # Cheap dark sets are pressed with nine hollows in each half, or with a pattern, and only the pips are painted.
        self._relief = between(0.05, 0.3) if self.is_dark and chance.random() < 0.4 else 0
        if self._relief:
            self.highest, self._pip = chance.choice((6, 6, 6, 9)), between(0.09, 0.135)
            self._line = mixed(self.face, WHITE, between(0.03, 0.3))
            self._line_width, self._shrinks = between(0.015, 0.05), 1
        self._pin = between(0.03, 0.08) if chance.random() < 0.25 else 0
        self._font = (chance.choice((-1, -1, -1, 0, 2, 3, 4)), chance.randint(1, 7)) if chance.random() < 0.13 else None
        self._mark, self._turns = (
            chance.choice(("line", "line", "line", "dot", "")),
            chance.choice(((1, 3), (1, 3), (3, 1), (0, 0), (1, 1))),
        )
        self._numeral_height = between(0.42, 0.72)
        self._turns = self._turns if self._mark else (1, 3)  # Or a 6 could not be told from a 9.

    def _paint(self) -> Colour:
        chance = self._chance
        if self.is_dark:
            return mixed(colour(chance, (0, 0.9), (0.8, 1)), WHITE, chance.uniform(0, 0.4))
        if chance.random() < 0.25:  # Grey, lemon or silver, which hardly show on white.
            return mixed(
                chance.choice(
                    (colour(chance, (0, 0.15), (0.45, 0.7)), (245, 215, 40), colour(chance, (0.3, 0.8), (0.7, 0.95)))
                ),
                self.face,
                chance.uniform(0, 0.25),
            )
        return colour(chance, (0.4, 1), (0.15, 0.9))

    def draw(
        self, numbers: tuple[int, int] | None, size: int, light: float
    ) -> tuple[Pixels, list[tuple[float, float]]]:
        """A face `size` high, or with no numbers a back, and its pips in the frame's steps. `light` is an angle."""
        chance = self._chance
        face = np.empty((size, 2 * size, 3), np.uint8)
        cv2.rectangle(face, (0, 0), (2 * size, size), mixed(self.face, BLACK, chance.uniform(0, 0.06)), -1)
        pips: list[tuple[float, float]] = []
        for _ in range(chance.randint(0, self._specks)):  # Dirt, scratches and the grain of wood.
            x, y, dirt = (
                chance.uniform(0, 2 * size),
                chance.uniform(0, size),
                mixed(self.face, self._line, chance.uniform(0.1, 0.6)),
            )
            if chance.random() < 0.5:
                disc(face, x, y, size * chance.uniform(0.002, 0.014), dirt)
            else:
                end = int(x + chance.gauss(0, size / 2)), int(y + chance.gauss(0, size / 6))
                cv2.line(face, (int(x), int(y)), end, mixed(self.face, dirt, 0.5), 1, cv2.LINE_AA)
        if self._relief:
            self._draw_relief(face, light)
        if self._has_border:
            inset = round(size * self._margin / 2)
            cv2.rectangle(
                face, (inset, inset), (2 * size - 1 - inset, size - 1 - inset), mixed(self.face, self._line, 0.6)
            )
        if numbers is None:
            if chance.random() < 0.5:
                disc(face, size, size / 2, size * chance.uniform(0.15, 0.4), mixed(self.face, BLACK, 0.3), 2)
            return face, pips
        for half, number in enumerate(numbers):
            if self._font:
                self._draw_numeral(face[:, half * size : (half + 1) * size], number, self._turns[half], self._font)
            else:
                pips += self._draw_pips(face, number, 2 * half - 1, light)
        self._draw_line(face)
        return face, pips

    def _draw_relief(self, face: Pixels, light: float) -> None:
        size, chance = len(face), self._chance
        edge = mixed(self.face, WHITE, self._relief)
        radius, middle = self._pip * size, 0.5 + self._line_width / 4
        reach = (0.5 - self._margin - self._line_width / 4 - self._pip) * size
        for side in (-1, 1):
            for along, across in _in_rows((3, 3, 3)):
                x, y = (1 + side * middle) * size + along * reach - 0.5, size / 2 + across * reach - 0.5
                if self._shade > 0.35:
                    x, y = x + chance.gauss(0, radius), y + chance.gauss(0, radius)
                disc(face, x, y, radius, edge)
                inner = mixed(self.face, BLACK, max(self._rim, 0))
                disc(face, x + math.cos(light) * radius / 6, y + math.sin(light) * radius / 6, radius * 0.72, inner)
                if self._shine > 0.5:
                    disc(face, x - math.cos(light) * radius / 4, y - math.sin(light) * radius / 4, radius * 0.2, edge)

    def _draw_line(self, face: Pixels) -> None:
        size = len(face)
        x, y = size * self._line_width / 2, size * self._line_length / 2
        box = floats([(-x, -y), (x, -y), (x, y), (-x, y)]) + floats([size - 0.5, size / 2 - 0.5])
        cv2.fillConvexPoly(face, integers(box * _FINE), self._line, cv2.LINE_AA, 4)
        if self._shine > 0.5 and x > 1.5:
            top, bottom = int(size / 2 - y * 0.85), int(size / 2 + y * self._chance.uniform(0, 0.85))
            cv2.line(face, (size, top), (size, bottom), mixed(self._line, WHITE, self._shine * 0.6), 1, cv2.LINE_AA)
        if self._pin:
            disc(
                face,
                size - 0.5,
                size / 2 - 0.5,
                size * self._pin,
                (175, 140, 60) if self._shade > -0.2 else (160, 160, 160),
            )
            disc(face, size - 1, size / 2 - 1, size * self._pin * 0.35, (250, 235, 190))

    def _draw_pips(self, face: Pixels, number: int, side: int, light: float) -> Layout:
        chance, size, paint = self._chance, len(face), self._paints[number]
        if number not in self._layouts:
            self._layouts[number] = layout_of(number, chance)
        layout, radius = self._layouts[number], self._pip * (self._shrinks if number > 9 else 1)
        nearest = _nearest(tuple(layout))
        room = 0.5 - self._margin - self._line_width / 4
        radius = min(radius, 0.46 * nearest * room / (1 + 0.46 * nearest))
        reach, middle, pixels = room - radius, side * (0.5 + self._line_width / 4), radius * size
        places = [(middle + side * along * reach, 2 * side * across * reach) for along, across in layout]
        right, down = math.cos(light) * pixels, math.sin(light) * pixels
        rim, shade = (mixed(paint, WHITE if by < 0 else BLACK, abs(by)) for by in (self._rim, self._shade))
        for along, across in places:
            x, y = (along + 1) * size - 0.5, (across + 1) * size / 2 - 0.5
            disc(face, x, y, max(pixels - 0.5, 0.1), rim if pixels > 2.5 else paint)
            if pixels > 2.5:
                disc(face, x + right * 0.1, y + down * 0.1, pixels * 0.72, paint)
                hollow = mixed(self.face, paint, 0.25) if self._is_hollow else shade
                disc(face, x - right * 0.15, y - down * 0.15, pixels * 0.45, hollow)
                if self._shine > 0:
                    gleam = mixed(paint, WHITE, self._shine * chance.uniform(0.6, 1))
                    disc(face, x + right * 0.45, y + down * 0.45, pixels * self._gleam * chance.uniform(0.3, 1), gleam)
                if chance.random() < self._wear:
                    bare = x + pixels * chance.uniform(-0.5, 0.5), y + pixels * chance.uniform(-0.5, 0.5)
                    disc(
                        face, *bare, pixels * chance.uniform(0.2, 0.6), mixed(paint, self.face, chance.uniform(0.5, 1))
                    )
        return places

    def _draw_numeral(self, half: Pixels, number: int, turns: int, font: tuple[int, int]) -> None:
        if number == 0 and font[1] > 1:
            return
        size, mask = len(half), _numeral(str(number), *font, self._mark if number in (6, 9) else "")
        height = max(int(size * self._numeral_height), 3)
        width = max(min(int(height * mask.shape[1] / len(mask) * self._shrinks**0.5), int(size * 0.78)), 2)
        ink = np.rot90(cv2.resize(mask, (width, height), interpolation=cv2.INTER_AREA), turns)[..., None] / 255
        top, left = (size - ink.shape[0]) // 2, (size - ink.shape[1]) // 2
        part = half[top : top + ink.shape[0], left : left + ink.shape[1]]
        part[:] = part * (1 - ink) + floats(self._paints[number]) * ink


@lru_cache(maxsize=4096)
def _nearest(layout: tuple[tuple[float, float], ...]) -> float:
    return min((math.dist(one, other) for one in layout for other in layout if one != other), default=2.0)
