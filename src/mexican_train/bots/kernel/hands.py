"""A hand, and the best train in it. The search is that of `bots.best_train`, node for node."""

from __future__ import annotations

import numpy as np

from mexican_train.bots.kernel.compiling import compiled, inlined
from mexican_train.bots.kernel.layout import NOTHING, NUMBERS, PLANS_KEPT, SHORT_ROUTE, TILES, Desk, Hand
from mexican_train.bots.kernel.machine import highest_bit
from mexican_train.bots.kernel.plays import numbers_of, weight
from mexican_train.engine.chance import Seeded

TILE_BONUS, MAX_NODES = 12, 2000

# A random number for each tile, and in the last row for each end.
_chance = Seeded(0)
_FINGERPRINTS = np.array([[_chance.randrange(2**63) for _ in range(NUMBERS)] for _ in range(NUMBERS + 1)])


@inlined
def empty(hand: Hand) -> None:
    for number in range(NUMBERS):
        hand.partners[number] = 0
    hand.numbers = hand.points = hand.fingerprint = 0
    hand.plan_from = NOTHING


@inlined
def holds(hand: Hand, one: int, other: int) -> int:
    held: int = hand.partners[one] >> other & 1
    return held


@inlined
def add(hand: Hand, tile: int, double_blank: int) -> None:
    high, low = numbers_of(tile)
    hand.partners[high] |= 1 << low
    hand.partners[low] |= 1 << high
    hand.numbers |= 1 << high | 1 << low
    hand.points += weight(high, low, double_blank)
    hand.fingerprint ^= _FINGERPRINTS[high, low]
    hand.drawn_high, hand.drawn_low = high, low
    hand.plan_from = NOTHING


@compiled
def remove(hand: Hand, high: int, low: int, double_blank: int) -> None:
    """A plan survives the loss of a spare, and of its own first tile: a new search would find the same train."""
    hand.points -= weight(high, low, double_blank)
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
    partners: int = hand.partners[number] & ~hand.planned[number]
    return partners


@inlined
def is_next(hand: Hand, high: int, low: int) -> bool:
    """Whether this is the first tile of the plan."""
    near, far = hand.route[hand.first], hand.route[hand.first + 1]
    found: bool = (hand.first < hand.last) & (max(near, far) == high) & (min(near, far) == low)
    return found


@inlined
def plan(hand: Hand, end: int, double_blank: int, desk: Desk) -> None:
    if hand.plan_from != end:
        _plan_afresh(hand, end, double_blank, desk)


@compiled
def _plan_afresh(hand: Hand, end: int, double_blank: int, desk: Desk) -> None:
    """Playouts meet the same hands again and again, so the desk remembers their trains."""
    key = hand.fingerprint ^ _FINGERPRINTS[NUMBERS, end]
    memory = desk.plans[key & PLANS_KEPT - 1]
    if memory.key == key:
        hand.last, hand.plan_is_exact = memory.last, 1
        for index in range(SHORT_ROUTE):
            hand.route[index] = memory.route[index]
    else:
        find_route(hand, end, double_blank, desk)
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
def find_route(hand: Hand, end: int, double_blank: int, desk: Desk) -> None:
    """Set `route[: last + 1]` from `partners` alone."""
    doubles = 0
    for number in range(NUMBERS):
        doubles |= hand.partners[number] & 1 << number
        desk.free[number] = hand.partners[number] & ~(1 << number)
    length, nodes = _search(end, doubles, double_blank, desk)
    desk.effort += nodes
    last = -1
    for depth in range(length + 1):
        number = desk.best_path[depth]
        hand.route[last + 1] = hand.route[last + 2] = number
        last += 1 + (doubles >> number & 1)
        doubles &= ~(1 << number)
    hand.last, hand.plan_is_exact = last, nodes < MAX_NODES


@inlined
def _search(end: int, doubles: int, double_blank: int, desk: Desk) -> tuple[int, int]:
    """Leave the best train's numbers in `desk.best_path`, without its doubles. Gives its length, and the nodes."""
    depth = length = nodes = value = best = 0
    desk.best_path[0] = end
    while True:
        nodes += 1
        value += (doubles >> end & 1) * (weight(end, end, double_blank) + TILE_BONUS)
        doubles &= ~(1 << end)
        desk.path[depth] = end
        untried = desk.free[end] + 0
        # A train that can go on is beaten by its own continuation, unless the search stops here.
        if (value > best) & ((untried == 0) | (nodes == MAX_NODES)):
            best, length = value, depth
            for index in range(TILES):  # A fixed count is quicker than a shorter one that varies.
                desk.best_path[index] = desk.path[index]
        if nodes == MAX_NODES:
            return length, nodes
        while not untried:
            if depth == 0:
                return length, nodes
            depth -= 1
            far, end = end, desk.path[depth]
            desk.free[end] |= 1 << far
            desk.free[far] |= 1 << end
            untried, doubles, value = desk.untried[depth], desk.doubles_left[depth], desk.values[depth]
        far = highest_bit(untried)
        desk.untried[depth], desk.doubles_left[depth], desk.values[depth] = untried ^ 1 << far, doubles, value
        desk.free[end] &= ~(1 << far)
        desk.free[far] &= ~(1 << end)
        value += end + far + TILE_BONUS
        depth, end = depth + 1, far
