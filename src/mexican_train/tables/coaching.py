"""The coach at a table: hints, the lesson, and trying a position again."""

from __future__ import annotations

from itertools import islice

from mexican_train import Game, Rules, view
from mexican_train.bots.thinkers import NotThinking, Thinkers
from mexican_train.coach import hints, lesson, reviews
from mexican_train.tables import entries as log
from mexican_train.tables.errors import Denied
from mexican_train.tables.keys import new_key
from mexican_train.tables.live import LiveTable
from mexican_train.tables.opening import opening
from mexican_train.tables.play import entries_of
from mexican_train.tables.seating import USUAL_BOT, person_seat, with_bot
from mexican_train.tables.table import Table
from mexican_train.tables.thinking import run_in


async def take_hint(live: LiveTable, thinkers: Thinkers, device: str) -> tuple[Table, list[hints.Advice]]:
    """The advice for the position as it is now. It is given only once the others have been told."""
    before = live.table
    seat = before.own_seat(device)
    if not before.options.hints:
        raise Denied("hints-off")
    if before.game is None or before.turn != seat:
        raise Denied("not-your-turn")
    try:
        advice = await run_in(thinkers, hints.hint, view(before.game, seat), before.game.players)
    except NotThinking:
        raise Denied("coach-busy") from None

    def tell(table: Table) -> list[log.Entry]:
        if table.position != before.position or table.seat_of(device) != seat:
            raise Denied("stale")
        return [] if (len(table.moves), seat) in table.hints else [log.Hinted(seat=seat)]

    await live.change(tell)
    return before, advice


def lesson_opening(device: str, name: str) -> list[log.Entry]:
    seats = with_bot([person_seat(name, device)], USUAL_BOT)
    options = log.Options(take_back=False, hints=False)
    first = opening(lesson.RULES, options, seats, seats[0].key, lobby=False, purpose="lesson")
    return [*first, log.Dealt.of(lesson.DEAL)]


def retry_opening(device: str, game: Game, number: int, move: int) -> list[log.Entry]:
    """A table just before that move of that round, both from 1. Bots have the other seats. It ends with the round."""
    if not (1 <= number <= len(game.history) and 1 <= move <= len(game.history[number - 1].moves)):
        raise Denied("no-such-round")
    now = next(islice(reviews.positions(game, number), move - 1, None))
    seats = [
        person_seat(name, device) if seat == now.turn else log.Seat(key=new_key(), name=name, bot="strong")
        for seat, name in enumerate(game.players)
    ]
    rules = Rules.from_json(game.rules.to_json() | {"rounds": number})
    first = opening(rules, log.Options(), seats, seats[now.turn or 0].key, lobby=False, purpose="retry")
    return [*first, *entries_of(now)]
