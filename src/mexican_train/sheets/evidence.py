"""What a column's numbers say of it, whatever its heading. A column is its numbers by row."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import accumulate
from statistics import fmean

from mexican_train.phrases import N_

HIGHEST_HUB = 18

Numbers = dict[int, int]

_SUMMARIES: dict[str, Callable[[list[int]], float]] = {
    N_("it has the highest of the others’ scores"): max,
    N_("it has the lowest of the others’ scores"): min,
    N_("it has the sum of the others’ scores"): sum,
    N_("it has the average of the others’ scores"): fmean,
    N_("it has the gap between the others’ scores"): lambda scores: max(scores) - min(scores),
}


def worked_out_from(own: Numbers, others: Sequence[Numbers], *, expected: bool) -> str | None:
    """Why these are nobody's scores. Where the heading makes that `expected`, fewer rows will do."""
    rows = [(number, [other[row] for other in others if row in other]) for row, number in own.items()]
    rows = [(number, scores) for number, scores in rows if len(scores) > 1]
    if len(rows) < (1 if expected else 2):
        return None
    if all(number == len(scores) for number, scores in rows):
        return N_("it counts the players")
    numbers = list(own.values())
    if len(set(numbers)) == 1 and numbers[0] and len(numbers) > 2:
        return N_("it is always the same number")
    # Somebody who went out every time has the lowest score too, and is a player unless the heading says otherwise.
    if any(numbers) or expected:
        for why, summary in _SUMMARIES.items():
            by_chance = summary is fmean and not expected and len(rows) < 4
            if not by_chance and all(abs(number - summary(scores)) < 1 for number, scores in rows):
                return why
    return None


def is_running_total(own: Numbers, of: Numbers) -> bool:
    sums = dict(zip(of, accumulate(of.values()), strict=True))
    return len(own) > 1 and own != of and all(sums.get(row) == number for row, number in own.items())


def went_out(own: Numbers, others: Sequence[Numbers]) -> bool:
    """Whether it has the only 0 of some round, or the only bonus."""
    return any(number <= 0 and all(other.get(row, 1) > 0 for other in others) for row, number in own.items())


def wins_too_quietly(own: Numbers, others: Sequence[Numbers]) -> bool:
    """It wins without going out where somebody always does, or in every row, or by far too much."""
    if len(own) < 3 or len(others) < 2 or any(sum(other.values()) < sum(own.values()) for other in others):
        return False
    lowest = {row: min((other[row] for other in others if row in other), default=0) for row in own}
    is_small = 4 * sum(own.values()) < min(sum(other.values()) for other in others) and len(own) > 3
    never_out, always_lowest = all(low <= 0 for low in lowest.values()), all(0 < own[row] < lowest[row] for row in own)
    return never_out or always_lowest or (is_small and any(own.values()))


def could_be_hubs(own: Numbers, others: Sequence[Numbers]) -> bool:
    """Each double once, beside scores that are larger."""
    numbers = list(own.values())
    distinct = len(set(numbers)) == len(numbers) > 1 and 0 <= min(numbers) <= max(numbers) <= HIGHEST_HUB
    larger = [other for other in others if max(other.values(), default=0) > HIGHEST_HUB]
    return distinct and len(larger) > 1 and (len(numbers) > 5 or not went_out(own, others))


def counts_by(own: Numbers, step: int) -> bool:
    numbers = list(own.values())
    return len(numbers) > 2 and numbers == list(range(numbers[0], numbers[0] + step * len(numbers), step))
