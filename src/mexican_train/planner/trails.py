"""The heaviest trail through a hand, where numbers are vertices and tiles are edges.

Tiles make a train exactly when they are connected and every number but the two ends is on an even count of them.
The cheapest tiles to leave out for the even counts are shortest paths between the odd numbers, paired by a matching.
That is a bound. If the tiles that remain are connected it is also the answer; if not, the search branches on how
the part that was cut off is joined, or left out.
"""

from __future__ import annotations

import heapq
import itertools
import math
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from mexican_train.engine.tiles import Tile
from mexican_train.planner.matching import cheapest_pairs

Tiles = frozenset[Tile]


class _Case(NamedTuple):
    tiles: Tiles
    #: The tiles that may not be left out.
    forced: Tiles = frozenset()


class Search:
    def __init__(self, weights: Mapping[Tile, int], ends_plain: bool) -> None:
        self._weights, self._ends_plain = weights, ends_plain
        self.best: Tiles = frozenset()
        self.start: int | None = None
        self._best_weight = 0

    def run(self, start: int | None) -> None:
        """Improve on `best`, if any train from `start` does. The case with the highest bound is always next."""
        order = itertools.count()
        waiting = [(-math.inf, 0, _Case(frozenset(self._weights)))]
        while waiting and -waiting[0][0] > self._best_weight:
            _, _, case = heapq.heappop(waiting)
            for part in _parts(case.tiles):
                if case.forced <= part and (start is None or start in _numbers(part)):
                    bound, branches = self._solve(_Case(part, case.forced), start)
                    for branch in branches:
                        heapq.heappush(waiting, (-bound, -next(order), branch))

    def _weigh(self, tiles: Iterable[Tile]) -> int:
        return sum(map(self._weights.__getitem__, tiles))

    def _solve(self, case: _Case, start: int | None) -> tuple[float, Iterable[_Case]]:
        """The bound of a connected case, and its branches if the bound is not reached."""
        links: dict[int, list[Tile]] = {number: [] for number in _numbers(case.tiles)}
        for tile in sorted(case.tiles):
            for number in () if tile.is_double else tile:
                links[number].append(tile)
        doubles = {tile.high: tile for tile in case.tiles if tile.is_double}
        if self._ends_plain:
            case = _Case(
                case.tiles - {doubles.pop(n) for n in [*doubles] if len(links[n]) < 2 - (n == start)}, case.forced
            )
        for number, double in doubles.items():
            if start in (None, number) and not self._ends_plain:
                self._offer(frozenset({double}), start)
        # A path that takes away all of a number's tiles loses its double too.
        tolls = {n: self._weights[tile] for n, tile in doubles.items() if n != start and 0 < len(links[n]) <= 2}
        whole = self._weigh(case.tiles)
        cost, left_out = self._evened(links, tolls, case.forced, start, whole - self._best_weight)
        if left_out is None:
            return 0, ()
        left_out |= {doubles[number] for number in tolls if left_out.issuperset(links[number])}
        parts = sorted(_parts(case.tiles - left_out), key=lambda part: (start in _numbers(part), self._weigh(part)))
        ending = self._offer(parts.pop(), start) if parts and start in (None, *_numbers(parts[-1])) else None
        if self._best_weight >= whole - cost:
            return 0, ()
        if parts:
            return whole - cost, _joining(case, _numbers(parts[-1]))
        assert ending is not None
        return whole - cost, _going_on(case, doubles[ending], links[ending], left_out)

    def _offer(self, tiles: Tiles, start: int | None) -> int | None:
        """Keep a train if it is the best so far. Gives the number of a last double that had to come off."""
        ending = None
        for double in (tile for tile in tiles if tile.is_double and self._ends_plain):
            if sum(double.high in tile for tile in tiles) + (double.high == start) <= 2:
                ending, tiles = double.high, tiles - {double}
        if (weight := self._weigh(tiles)) > self._best_weight:
            self.best, self.start, self._best_weight = tiles, start, weight
        return ending

    def _evened(
        self, links: dict[int, list[Tile]], tolls: dict[int, int], forced: Tiles, start: int | None, limit: int
    ) -> tuple[float, set[Tile] | None]:
        """The cheapest tiles to leave out so that only the ends are odd, if they cost less than `limit`."""
        odd = [number for number, tiles in links.items() if (len(tiles) + (number == start)) % 2]
        spare_ends = min(2 if start is None else 1, len(odd))
        steps = {
            number: [(tile.other(number), self._weights[tile], tile) for tile in tiles if tile not in forced]
            for number, tiles in links.items()
        }
        through = {number: toll for number, toll in tolls.items() if len(links[number]) == 2}
        paths = [_shortest_paths(steps, through, number) for number in odd]
        ends = [tolls.get(number, 0) for number in odd]
        costs = [
            [
                *(lengths.get(far, math.inf) + near_toll + toll for far, toll in zip(odd, ends, strict=True)),
                *[0] * spare_ends,
            ]
            for (lengths, _), near_toll in zip(paths, ends, strict=True)
        ]
        costs += [[0] * (len(odd) + spare_ends) for _ in range(spare_ends)]
        pairs = cheapest_pairs(costs, limit)
        if pairs is None:
            return math.inf, None
        left_out: set[Tile] = set()
        for near, far in pairs:
            number = odd[far] if far < len(odd) else None
            while number is not None and number != odd[near]:
                tile = paths[near][1][number]
                left_out ^= {tile}
                number = tile.other(number)
        return sum(costs[near][far] for near, far in pairs), left_out


def _shortest_paths(
    steps: dict[int, list[tuple[int, int, Tile]]], tolls: dict[int, int], source: int
) -> tuple[dict[int, int], dict[int, Tile]]:
    """Dijkstra. Gives each number's distance, and the last tile on the way to it."""
    lengths, last, waiting = {source: 0}, {}, [(0, source)]
    while waiting:
        length, number = heapq.heappop(waiting)
        if length == lengths[number]:
            length += tolls.get(number, 0) if number != source else 0
            for far, weight, tile in steps[number]:
                if far not in lengths or length + weight < lengths[far]:
                    lengths[far], last[far] = length + weight, tile
                    heapq.heappush(waiting, (length + weight, far))
    return lengths, last


def _joining(case: _Case, island: set[int]) -> Iterator[_Case]:
    """A train keeps off these numbers, keeps to them, or crosses by a first one of the tiles between."""
    bridges = sorted(tile for tile in case.tiles if (tile.high in island) != (tile.low in island))
    for index, bridge in enumerate(bridges):
        yield _Case(case.tiles.difference(bridges[:index]), case.forced | {bridge})
    yield _Case(case.tiles.difference(bridges), case.forced)


def _going_on(case: _Case, double: Tile, links: list[Tile], left_out: set[Tile]) -> Iterator[_Case]:
    """A train that may not end on this double does without it, or has other tiles at its number."""
    yield _Case(case.tiles - {double}, case.forced)
    for tile in links:
        yield _Case(case.tiles, case.forced | {tile}) if tile in left_out else _Case(case.tiles - {tile}, case.forced)


def _numbers(tiles: Iterable[Tile]) -> set[int]:
    return set(itertools.chain.from_iterable(tiles))


def _parts(tiles: Tiles) -> list[Tiles]:
    """The connected parts."""
    masks: list[int] = []
    for high, low in tiles:
        joined = 1 << high | 1 << low
        masks = [mask for mask in masks if not mask & joined] + [sum(mask for mask in masks if mask & joined) | joined]
    if len(masks) == 1:
        return [tiles]
    return [frozenset(tile for tile in tiles if mask >> tile.high & 1) for mask in sorted(masks)]
