"""The planner, hints and the lesson."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Form, Response

from mexican_train import Tile, view
from mexican_train.coach import hints
from mexican_train.engine.rules import CHOICES
from mexican_train.planner import best_train, read_hand
from mexican_train.refusals import Refusal
from mexican_train.web.http.context import Context, see
from mexican_train.web.pages.setup_form import colour_named
from mexican_train.web.replies import Hint, Plan, Plans
from mexican_train.web.words.coach import shown_advice
from mexican_train.web.words.rules import UNNAMED

router = APIRouter()


@router.get("/plan")
async def planner_page(context: Context) -> Response:
    return context.page("plan.html", sets=CHOICES["set"])


@router.post("/plan")
async def plan(
    context: Context,
    tiles: Annotated[str, Form()] = "",
    end: Annotated[int | None, Form()] = None,
    highest: Annotated[int, Form(alias="set", ge=1, le=18)] = 12,
) -> Plans:
    context.limits.planning.spend(context.sender)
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
async def hint(context: Context, table_id: str) -> Hint:
    context.limits.hints.spend(context.device)
    table, advice = await context.services.tables.hint(table_id, context.device)
    names = [seat.name for seat in table.seats]
    assert table.game
    plan = await asyncio.to_thread(hints.plan_of, view(table.game, table.turn))
    moves = [shown_advice(each, names, context.language) for each in advice]
    return Hint(position=table.position, moves=moves, plan=Plan(**plan.to_json()))


@router.post("/learn")
async def learn(
    context: Context,
    name: Annotated[str, Form()] = "",
    colour: Annotated[str, Form()] = "",
    paced: Annotated[bool, Form()] = False,
) -> Response:
    context.limits.new_tables.spend(context.sender)
    name = name.strip() or context.language.gettext(UNNAMED)
    table_id = await context.services.tables.open_lesson(context.device, name, colour_named(colour), paced=paced)
    return see(f"/t/{table_id}")
