"""A view of a table of which only a little was told: the trains' ends, and not how they came about."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import Final

from mexican_train.engine.chance import Chance
from mexican_train.engine.tiles import Tile, full_set
from mexican_train.engine.views import View

_MOST_SWAPS: Final = 5_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Sketch(View):
    """It has no moves or events, and `trains` has only each train's last tiles, as far as they are known."""

    #: For each train; None if it has not been started.
    ends: tuple[int | None, ...]
    #: The seats that have yet to finish an opening run, in playing order.
    running: tuple[int, ...]
    #: What the seat to move has done in this turn.
    has_played: bool
    has_drawn: bool

    def end(self, train: int) -> int:
        end = self.ends[train]
        return self.hub if end is None else end

    @property
    def known(self) -> list[Tile]:
        """The tiles that are on the table for certain."""
        return [Tile(self.hub, self.hub), *(laid.tile for train in self.trains for laid in train)]

    @property
    def unseen(self) -> list[Tile]:
        """Each of these may be on the table, in a rival's hand or in the boneyard."""
        seen = {*self.known, *self.hand}
        return [tile for tile in full_set(self.rules.set) if tile not in seen]

    @property
    def untold(self) -> int:
        """How many of the unseen tiles are on the table."""
        return len(full_set(self.rules.set)) - len(self.known) - sum(self.hand_sizes) - self.boneyard

    @property
    def gaps(self) -> list[int]:
        """For each train that must have untold tiles, the number to which those lead from the hub."""
        return [
            tiles[0].near if tiles else end
            for end, tiles in zip(self.ends, self.trains, strict=True)
            if end is not None and not (tiles and tiles[0].near == self.hub)
        ]

    @property
    def loose_ends(self) -> Counter[int]:
        """For each number, how many untold tiles must begin or end a train's gap with it."""
        return Counter(number for gap in self.gaps for number in (self.hub, gap))


def possible_table(sketch: Sketch, chance: Chance) -> list[Tile]:
    """The known tiles, and as many of the unseen ones as are untold, at random.

    Within a train the numbers meet in pairs. So tiles are swapped until each number is on the table as often as the
    ends need, with only pairs beyond that, and until each open double has a cover left.
    """
    tiles, count, needed = sketch.unseen, sketch.untold, sketch.loose_ends
    for place in range(count):
        other = place + chance.randrange(len(tiles) - place)
        tiles[place], tiles[other] = tiles[other], tiles[place]
    laid, most = bearing(tiles[:count]), bearing(tiles) + bearing(list(sketch.hand))
    uncovered = {sketch.end(train) for train in sketch.open_doubles}

    def fault(number: int, times: int) -> int:
        beyond = times - needed[number]
        return (beyond % 2 if beyond > 0 else -beyond) + 2 * (number in uncovered and times == most[number])

    numbers = range(sketch.rules.set + 1)
    faults = [[fault(number, times) for times in range(len(numbers) + 1)] for number in numbers]
    times = [laid[number] for number in numbers]

    def shift(tile: Tile, by: int) -> int:
        """Lay the tile or take it up, and give the change in the faults."""
        change = 0
        for number in () if tile.is_double else tile:
            change += faults[number][times[number] + by] - faults[number][times[number]]
            times[number] += by
        return change

    left = sum(faults[number][times[number]] for number in numbers)
    for _ in range(_MOST_SWAPS if 0 < count < len(tiles) else 0):
        if not left:
            break
        one, other = chance.randrange(count), count + chance.randrange(len(tiles) - count)
        if (change := shift(tiles[one], -1) + shift(tiles[other], 1)) <= 0:
            tiles[one], tiles[other], left = tiles[other], tiles[one], left + change
        else:
            shift(tiles[other], -1)
            shift(tiles[one], 1)
    return [*sketch.known, *tiles[:count]]


def bearing(tiles: list[Tile]) -> Counter[int]:
    """How many of these tiles bear each number, doubles left out."""
    return Counter(number for tile in tiles if not tile.is_double for number in tile)
