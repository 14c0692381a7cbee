"""The planner, hints and the lesson."""

from __future__ import annotations

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Form, Response

from mexican_train.engine.rules import CHOICES
from mexican_train.planner import best_train, read_hand
from mexican_train.tables import coaching
from mexican_train.tables.errors import Denied
from mexican_train.web.move_words import shown_move
from mexican_train.web.visit import Visiting, see

router = APIRouter()


@router.get("/plan")
async def planner_page(visit: Visiting) -> Response:
    return visit.page("plan.html", sets=CHOICES["set"])


@router.post("/plan")
async def plan(
    visit: Visiting,
    tiles: Annotated[str, Form()] = "",
    end: Annotated[int | None, Form()] = None,
    highest: Annotated[int, Form(alias="set", ge=1, le=18)] = 12,
) -> dict[str, Any]:
    visit.limits.planning.spend(visit.sender)
    if end is not None and not 0 <= end <= highest:
        raise Denied("unreadable")
    hand = read_hand(tiles, highest)

    def plans() -> dict[str, Any]:
        return {
            "hand": list(map(str, hand)),
            "tiles": best_train(hand, end).to_json(),
            "pips": best_train(hand, end, "pips").to_json(),
            "plain": best_train(hand, end, ends_plain=True).to_json(),
        }

    return await asyncio.to_thread(plans)


@router.post("/t/{table_id}/hint")
async def hint(visit: Visiting, table_id: str) -> dict[str, Any]:
    visit.limits.hints.spend(visit.device)
    table, advice = await coaching.take_hint(await visit.hall.table(table_id), visit.hall.thinkers, visit.device)
    names, gettext = [seat.name for seat in table.seats], visit.language.gettext
    moves = [
        shown_move(each.move, names, visit.language)
        | {"cost": each.cost, "error": each.error, "why": [reason.worded(gettext) for reason in each.why]}
        for each in advice
    ]
    return {"position": table.position, "moves": moves}


@router.post("/learn")
async def learn(visit: Visiting, name: Annotated[str, Form()] = "") -> Response:
    visit.limits.new_tables.spend(visit.sender)
    name = name.strip() or visit.language.gettext("Player")
    return see(f"/t/{await visit.hall.open_with(lambda: coaching.lesson_opening(visit.device, name))}")
