"""The first entries of tables that are for practice: the lesson, and trying a position again."""

from __future__ import annotations

from itertools import islice

from mexican_train import Game, Rules
from mexican_train.coach import lesson, reviews
from mexican_train.logs.secrets import new_key
from mexican_train.refusals import Refusal
from mexican_train.tables import entries as log
from mexican_train.tables.commands.play import entries_of
from mexican_train.tables.commands.seating import USUAL_BOT, person_seat, with_bot
from mexican_train.tables.opening import opening


def lesson_opening(
    device: str, name: str, colour: log.Colour | None = None, *, self_paced: bool = False
) -> list[log.Entry]:
    seats = with_bot([person_seat(name, device, colour)], USUAL_BOT)
    options = log.Options(take_back=False, hints=False)
    opened, *rest = opening(lesson.RULES, options, seats, seats[0].key, lobby=False, purpose="lesson")
    return [opened.model_copy(update={"self_paced": self_paced}), *rest, log.Dealt.of(lesson.DEAL)]


def retry_opening(device: str, game: Game, number: int, move: int) -> list[log.Entry]:
    """A table just before that move of that round, both from 1. Bots have the other seats. It ends with the round."""
    if not (1 <= number <= len(game.history) and 1 <= move <= len(game.history[number - 1].moves)):
        raise Refusal("no-such-round")
    now = next(islice(reviews.positions(game, number), move - 1, None))
    seats = [
        person_seat(name, device) if seat == now.turn else log.Seat(key=new_key(), name=name, bot="strong")
        for seat, name in enumerate(game.players)
    ]
    rules = Rules.from_json(game.rules.to_json() | {"rounds": number})
    first = opening(rules, log.Options(), seats, seats[now.turn or 0].key, lobby=False, purpose="retry")
    return [*first, *entries_of(now)]
