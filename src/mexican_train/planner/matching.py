"""The cheapest way to pair up to 20 things."""

from __future__ import annotations

import math
from collections.abc import Sequence

Costs = Sequence[Sequence[float]]


def cheapest_pairs(costs: Costs, limit: int) -> list[tuple[int, int]] | None:
    """Pairs of indexes, the lower first, if any pairing costs less than `limit`. Costs are whole and symmetric.

    Each thing gets a price such that no pair costs less than its two prices. The search then counts only what pairs
    cost beyond that, which is nothing for most of the good ones, so it ends almost at once.
    """
    if limit <= 0:
        return None
    count = len(costs)
    capped = [
        [limit if near == far else min(cost, limit) for far, cost in enumerate(row)] for near, row in enumerate(costs)
    ]
    prices = _prices(capped)
    extras = [
        sorted((capped[near][far] - prices[near] - prices[far], far) for far in range(near + 1, count))
        for near in range(count)
    ]
    best, least = None, limit - sum(prices)
    reached: dict[int, float] = {}
    pairs: list[tuple[int, int]] = []

    def pair_up(unpaired: int, extra: float) -> None:
        nonlocal best, least
        if not unpaired:
            best, least = pairs.copy(), extra
            return
        reached[unpaired] = extra
        near = (unpaired & -unpaired).bit_length() - 1
        for more, far in extras[near]:
            if extra + more >= least:
                return
            rest = unpaired ^ 1 << near ^ 1 << far
            if unpaired >> far & 1 and extra + more < reached.get(rest, math.inf):
                pairs.append((near, far))
                pair_up(rest, extra + more)
                pairs.pop()

    if least > 0:
        pair_up((1 << count) - 1, 0)
    return best


def _prices(costs: Costs) -> list[float]:
    """The mean of each thing's row and column potentials in the cheapest assignment, by the Hungarian method."""
    count = len(costs)
    rows, columns = [0.0] * count, [0.0] * count
    row_of: list[int | None] = [None] * count
    for start in range(count):
        distance = [cost - potential for cost, potential in zip(costs[start], columns, strict=True)]
        came_from: list[int | None] = [None] * count
        unvisited, visited = list(range(count)), []
        while True:
            column = min(unvisited, key=distance.__getitem__)
            unvisited.remove(column)
            if (row := row_of[column]) is None:
                break
            visited.append((column, row))
            base = distance[column] - rows[row]
            for other in unvisited:
                if (longer := base + costs[row][other] - columns[other]) < distance[other]:
                    distance[other], came_from[other] = longer, column
        rows[start] = distance[column]
        for seen, row in visited:
            rows[row] += distance[column] - distance[seen]
            columns[seen] -= distance[column] - distance[seen]
        while (before := came_from[column]) is not None:
            row_of[column], column = row_of[before], before
        row_of[column] = start
    return [(row + column) / 2 for row, column in zip(rows, columns, strict=True)]
