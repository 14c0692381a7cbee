"""Hints, the lesson and the strategy guide."""

from __future__ import annotations

from fastapi import APIRouter, Response

from mexican_train.practice.hints import hint_for
from mexican_train.practice.openings import lesson_opening
from mexican_train.tables.commands.seating import person_seat
from mexican_train.web.practice.strategy import strategy_values
from mexican_train.web.practice.words import shown_advice
from mexican_train.web.replies import Hint
from mexican_train.web.setup.form import colour_named
from mexican_train.web.shell.context import Context, Live, Text, see

router = APIRouter()


@router.get("/strategy")
async def strategy(context: Context) -> Response:
    return context.page("strategy.html", **strategy_values())


@router.post("/t/{table_id}/hint")
async def hint(context: Context, live: Live) -> Hint:
    context.limits.hints.spend(context.person.id)
    table, advice = await hint_for(context.features.pool, live, context.person)
    names = [seat.name for seat in table.seats]
    moves = [shown_advice(move, names, context.language) for move in advice]
    return Hint(position=table.position, moves=moves)


@router.post("/learn")
async def learn(
    context: Context,
    name: Text = "",
    colour: Text = "",
) -> Response:
    context.limits.new_tables.spend(context.sender)
    own = person_seat(context.name_for_a_seat(name), context.person.id, colour_named(colour))
    return see(f"/t/{await context.features.tables.open(lambda: lesson_opening(own))}")
