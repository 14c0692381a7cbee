"""The days before today: the week's table, and deals to play again for practice."""

from collections import defaultdict
from datetime import date, timedelta
from typing import NamedTuple

from mexican_train.logs.person import Person
from mexican_train.logs.results import GameResult
from mexican_train.store.results import Results

WEEKS_SHOWN = 5


class WeekRow(NamedTuple):
    place: int
    name: str
    days: int
    points: int
    is_you: bool


def monday_of(day: date) -> date:
    return day - timedelta(day.weekday())


async def finished_on(results: Results, day: date) -> dict[str, GameResult]:
    """Each person's try that counts."""
    tries = reversed(await results.tries_on(day.isoformat()))
    return {attempt.person: GameResult.model_validate_json(attempt.data) for attempt in tries if attempt.data}


async def week_table(results: Results, person: Person, today: date) -> list[WeekRow]:
    """From Monday, of the person and those they know. More days come first, since a missed day costs no points."""
    known, played = await results.acquaintances(person.ids, person.borrowed), defaultdict[str, list[GameResult]](list)
    for back in range(today.weekday() + 1):
        finished = await finished_on(results, today - timedelta(back))
        # As on the day's own table, others' points are for those who have finished it.
        for other in finished.keys() & known if back or person.id in finished else ():
            played[other].append(finished[other])
    keys = {other: (-len(days), sum(day.total for day in days)) for other, days in played.items()}
    order = sorted(keys.values())
    return sorted(
        WeekRow(order.index(key) + 1, played[other][0].name, -key[0], key[1], other == person.id)
        for other, key in keys.items()
    )
