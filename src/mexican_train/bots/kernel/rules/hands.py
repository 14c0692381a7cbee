"""A hand, and the best train in it. The search is that of `bots.best_train`, node for node."""

from __future__ import annotations

from typing import Annotated

import numpy as np

from mexican_train.bots.kernel.compiling import COMPILED, compiled, inlined
from mexican_train.bots.kernel.intrinsics import assume_not_negative, highest_bit
from mexican_train.bots.kernel.records import Record, Row
from mexican_train.bots.kernel.rules.move_codes import numbers_of, weight
from mexican_train.bots.kernel.rules.state import NOTHING, NUMBERS, TILES, Hand
from mexican_train.bots.kernel.rules.supported import Options
from mexican_train.engine.chance import Seeded

TILE_BONUS, MAX_NODES = 12, 2000
PLANS_KEPT, SHORT_ROUTE = 2048, 23

# A random number for each tile, and in the last row for each end.
_chance = Seeded(0)
_FINGERPRINTS = np.array([[_chance.randrange(2**63) for _ in range(NUMBERS)] for _ in range(NUMBERS + 1)], np.int64)


class KeptPlan(Record):
    key: int
    last: Annotated[int, np.int8]
    route: Annotated[Row[int], np.int8, SHORT_ROUTE]


class TrainSearch(Record):
    """Working space for finding a hand's best train."""

    #: In all the searches so far.
    nodes: int
    #: `Hand.partners`, without the doubles and the tiles of `path`.
    free: Annotated[Row[int], np.int32, NUMBERS]
    path: Annotated[Row[int], np.int8, TILES]
    best_path: Annotated[Row[int], np.int8, TILES]
    #: What to go on with, on coming back to each depth.
    untried: Annotated[Row[int], np.int32, TILES]
    doubles_left: Annotated[Row[int], np.int32, TILES]
    values: Annotated[Row[int], np.int32, TILES]
    plans: Annotated[Row[KeptPlan], PLANS_KEPT]


@inlined
def empty(hand: Hand) -> None:
    for number in range(NUMBERS):
        hand.partners[number] = 0
    hand.numbers = hand.points = hand.fingerprint = 0
    hand.plan_from = NOTHING


@inlined
def holds(hand: Hand, one: int, other: int) -> int:
    return hand.partners[one] >> other & 1


@inlined
def add(hand: Hand, tile: int, rules: Options) -> None:
    high, low = numbers_of(tile)
    hand.partners[high] |= 1 << low
    hand.partners[low] |= 1 << high
    hand.numbers |= 1 << high | 1 << low
    hand.points += weight(high, low, rules)
    hand.fingerprint ^= _FINGERPRINTS[high, low]
    hand.drawn_high, hand.drawn_low = high, low
    hand.plan_from = NOTHING


@inlined
def remove(hand: Hand, high: int, low: int, rules: Options) -> None:
    """A plan survives the loss of a spare, and of its own first tile: a new search would find the same train."""
    hand.points -= weight(high, low, rules)
    hand.fingerprint ^= _FINGERPRINTS[high, low]
    hand.partners[high] &= ~(1 << low)
    hand.partners[low] &= ~(1 << high)
    hand.numbers &= ~((hand.partners[high] == 0) << high | (hand.partners[low] == 0) << low)
    if hand.plan_from == NOTHING:
        return
    if hand.plan_is_exact and is_next(hand, high, low):
        hand.first += 1
        hand.plan_from = hand.route[hand.first]
        hand.planned[high] &= ~(1 << low)
        hand.planned[low] &= ~(1 << high)
    elif not (hand.plan_is_exact and is_spare(hand, high, low)):
        hand.plan_from = NOTHING


@inlined
def is_spare(hand: Hand, one: int, other: int) -> bool:
    return not hand.planned[one] >> other & 1


@inlined
def spare_partners(hand: Hand, number: int) -> int:
    return hand.partners[number] & ~hand.planned[number]


@inlined
def is_next(hand: Hand, high: int, low: int) -> bool:
    """Whether this is the first tile of the plan."""
    near, far = hand.route[hand.first], hand.route[hand.first + 1]
    return (hand.first < hand.last) & (max(near, far) == high) & (min(near, far) == low)


@inlined
def plan(hand: Hand, end: int, rules: Options, search: TrainSearch) -> None:
    if hand.plan_from != end:
        _plan_afresh(hand, end, rules, search)


@compiled
def _plan_afresh(hand: Hand, end: int, rules: Options, search: TrainSearch) -> None:
    """Playouts meet the same hands again and again, so their trains are remembered."""
    key = hand.fingerprint ^ _FINGERPRINTS[NUMBERS, end]
    memory = search.plans[key & PLANS_KEPT - 1]
    if memory.key == key:
        hand.last, hand.plan_is_exact = memory.last, 1
        for index in range(SHORT_ROUTE):
            hand.route[index] = memory.route[index]
    else:
        find_route(hand, end, rules, search)
        if hand.plan_is_exact and hand.last < SHORT_ROUTE:
            memory.key, memory.last = key, hand.last
            for index in range(SHORT_ROUTE):
                memory.route[index] = hand.route[index]
    for number in range(NUMBERS):
        hand.planned[number] = 0
    for index in range(hand.last):
        near, far = hand.route[index], hand.route[index + 1]
        hand.planned[near] |= 1 << far
        hand.planned[far] |= 1 << near
    hand.plan_from, hand.first = end, 0


@compiled
def find_route(hand: Hand, end: int, rules: Options, search: TrainSearch) -> None:
    """Set `route[: last + 1]` from `partners` alone."""
    doubles = 0
    for number in range(NUMBERS):
        doubles |= hand.partners[number] & 1 << number
        search.free[number] = hand.partners[number] & ~(1 << number)
    length, nodes = _search(end, doubles, rules, search)
    search.nodes += nodes
    last = -1
    for depth in range(length + 1):
        number = search.best_path[depth]
        hand.route[last + 1] = hand.route[last + 2] = number
        last += 1 + (doubles >> number & 1)
        doubles &= ~(1 << number)
    hand.last, hand.plan_is_exact = last, nodes < MAX_NODES


@inlined
def _search(end: int, doubles: int, rules: Options, search: TrainSearch) -> tuple[int, int]:
    """Leave the best train's numbers in `search.best_path`, without its doubles. Gives its length, and the nodes."""
    depth = length = nodes = value = best = 0
    search.best_path[0] = end
    while True:
        assume_not_negative(depth)
        assume_not_negative(end)
        nodes += 1
        value += (doubles >> end & 1) * (weight(end, end, rules) + TILE_BONUS)
        doubles &= ~(1 << end)
        search.path[depth] = end
        untried = search.free[end] + 0
        # A train that can go on is beaten by its own continuation, unless the search stops here.
        if (value > best) & ((untried == 0) | (nodes == MAX_NODES)):
            best, length = value, depth
            # Compiled, a fixed count is quicker than a shorter one that varies.
            for index in range(TILES if COMPILED else depth + 1):
                search.best_path[index] = search.path[index]
        if nodes == MAX_NODES:
            return length, nodes
        while not untried:
            if depth == 0:
                return length, nodes
            depth -= 1
            assume_not_negative(depth)
            far, end = end, search.path[depth]
            assume_not_negative(far)
            assume_not_negative(end)
            search.free[end] |= 1 << far
            search.free[far] |= 1 << end
            untried, doubles, value = search.untried[depth], search.doubles_left[depth], search.values[depth]
        far = highest_bit(untried)
        assume_not_negative(depth)
        assume_not_negative(end)
        assume_not_negative(far)
        search.untried[depth], search.doubles_left[depth], search.values[depth] = untried ^ 1 << far, doubles, value
        search.free[end] &= ~(1 << far)
        search.free[far] &= ~(1 << end)
        value += weight(end, far, rules) + TILE_BONUS
        depth, end = depth + 1, far
