"""The daily deal."""

from __future__ import annotations

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Form, Response

from mexican_train.refusals import Refusal
from mexican_train.web.http.context import Context, RequestContext, see
from mexican_train.web.pages.setup_form import colour_named
from mexican_train.web.words.rules import UNNAMED

router = APIRouter()


@router.get("/daily")
async def daily_page(context: Context, table: str = "") -> Response:
    return await _page(context, table)


@router.post("/daily")
async def play(context: Context, name: Annotated[str, Form()] = "", colour: Annotated[str, Form()] = "") -> Response:
    context.limits.new_tables.spend(context.sender)
    name = name.strip() or context.profile.name or context.language.gettext(UNNAMED)
    try:
        return see(f"/t/{await context.services.daily.table_for(context.player, name, colour_named(colour))}")
    except Refusal as refusal:
        return await _page(context, refusal=refusal)


async def _page(context: RequestContext, table: str = "", refusal: Refusal | None = None) -> Response:
    daily = context.services.daily
    progress = await daily.progress(context.player, table)
    return context.form_page(
        "daily.html",
        refusal,
        progress=progress,
        standing=await daily.standing(progress) if progress.result else None,
        is_today=progress.day == date.today(),
        link=f"{context.origin.url}/daily",
    )
