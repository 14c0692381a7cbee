"""A hand as people type it.

The numbers are paired from the start. What stands between them must agree: a tile's two numbers may never be further
apart than it is from its neighbours. So a missing number is refused, and never shifts the tiles that follow it.
"""

from __future__ import annotations

import re
import unicodedata

from mexican_train.engine.errors import quote
from mexican_train.engine.tiles import Tile
from mexican_train.phrases import N_, Phrase
from mexican_train.refusals import BadInput

MAX_CHARACTERS = 10_000
NOT_IN_SET = N_("{tile} is not in the double-{set} set: {number} is too high.")
TWICE = N_("{tile} is given twice, but a set has each tile once.")

_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"), "-")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))
_JOINER = re.compile(r"[-/|:xX×]")
_BREAK = re.compile("[\\][(){}<>;\"'\u2018\u2019\u201c\u201d«»•\n\r]")
_STRAY = re.compile(rf"(?:(?!{_BREAK.pattern})[^-/|:×,\s])+")
_JOINED, _COMMA, _SPACE, _COMMA_AND_SPACE, _APART = range(5)


def read_hand(text: str, highest: int = 12) -> tuple[Tile, ...]:
    """The tiles of a typed hand from the double-`highest` set. `BadInput` names what cannot be read."""
    if len(text) > MAX_CHARACTERS:
        raise BadInput(Phrase(N_("A hand can have at most {most} characters."), most=MAX_CHARACTERS))
    text = unicodedata.normalize("NFKC", text).translate(_DASHES | _INVISIBLE).strip().removesuffix(".")
    for word in _STRAY.findall(text):
        if not re.fullmatch("[0-9]+(?:[xX][0-9]*)?|[xX][0-9]*", word):
            raise _not_a_tile(word)
    if re.fullmatch(r"[0-9]+,?(?:[ \t]*[\r\n]\s*[0-9]+,?)+", text):  # As a spreadsheet's column is pasted.
        text = " ".join(re.findall("[0-9]+", text))
    pieces = re.split("([0-9]+)", text)
    numbers, gaps = pieces[1::2], ["\n", *pieces[2:-1:2], "\n"]
    if stray := re.search("[xX]", pieces[0] + pieces[-1]):
        raise _not_a_tile(stray[0])
    tiles: list[Tile] = []
    for index in range(0, len(numbers), 2):
        if index + 1 == len(numbers) or _distance(gaps[index + 1]) == _APART:
            raise BadInput(
                Phrase(N_("The number {number} stands alone. A tile has two, like 12-5."), number=numbers[index][:20])
            )
        before, within, after = gaps[index : index + 3]
        written = numbers[index] + within + numbers[index + 1]
        if not _parts_tiles(before, within):
            raise _not_a_tile(numbers[index - 1] + before + written)
        if not _parts_tiles(after, within):
            raise _not_a_tile(written + after + numbers[index + 2])
        for number in numbers[index : index + 2]:
            if len(number) > 3 or int(number) > highest:
                raise BadInput(Phrase(NOT_IN_SET, tile=written[:40], set=highest, number=number[:20]))
        tile = Tile(int(numbers[index]), int(numbers[index + 1]))
        if tile in tiles:
            raise BadInput(Phrase(TWICE, tile=str(tile)))
        tiles.append(tile)
    return tuple(tiles)


def _distance(gap: str) -> int:
    joiners = len(_JOINER.findall(gap))
    if _BREAK.search(gap) or (joiners and "," in gap) or gap.count(",") > 1:
        return _APART
    if joiners:
        return _JOINED
    return _COMMA if gap == "," else _COMMA_AND_SPACE if "," in gap else _SPACE


def _parts_tiles(gap: str, within: str) -> bool:
    if _distance(gap) == _JOINED:
        return _distance(within) == _JOINED and gap.strip() != within.strip()
    return _distance(gap) >= _distance(within)


def _not_a_tile(text: str) -> BadInput:
    return BadInput(Phrase(N_("{text} is not a tile. Write tiles like this: 12-5 5-3"), text=quote(text)))
