"""The planner, hints, the lesson and the strategy guide."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Form, Response

from mexican_train import Rules, Tile
from mexican_train.coach.tips import TIPS
from mexican_train.engine.rules import CHOICES, DEFAULT_PRESET
from mexican_train.planner import best_train, read_hand
from mexican_train.practice.hints import hint_for
from mexican_train.practice.openings import lesson_opening
from mexican_train.refusals import Refusal
from mexican_train.tables.commands.seating import person_seat
from mexican_train.web.practice.words import shown_advice
from mexican_train.web.replies import Hint, Plan, Plans
from mexican_train.web.setup.form import colour_named
from mexican_train.web.shell.context import Context, Live, Text, see

router = APIRouter()
#: `make strategy` measures them afresh.
FIGURES = Path(__file__).with_name("strategy.json")


@router.get("/strategy")
async def strategy(context: Context, preset: str = DEFAULT_PRESET, details: bool = False) -> Response:
    return context.page(
        "strategy.html",
        details=details,
        preset=Rules(preset).preset,
        figures=json.loads(FIGURES.read_bytes()),
        tips=TIPS,
    )


@router.get("/plan")
async def planner_page(context: Context) -> Response:
    return context.page("plan.html", sets=CHOICES["set"])


@router.post("/plan")
async def plan(
    tiles: Text = "",
    end: Annotated[int | None, Form()] = None,
    highest: Annotated[int, Form(alias="set", ge=1, le=18)] = 12,
) -> Plans:
    if end is not None and not 0 <= end <= highest:
        raise Refusal("unreadable")
    return await asyncio.to_thread(_plans, read_hand(tiles, highest), end)


def _plans(hand: Sequence[Tile], end: int | None) -> Plans:
    return Plans(
        hand=list(map(str, hand)),
        tiles=Plan(**best_train(hand, end).to_json()),
        pips=Plan(**best_train(hand, end, "pips").to_json()),
        plain=Plan(**best_train(hand, end, ends_plain=True).to_json()),
    )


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
